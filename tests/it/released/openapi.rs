//! The routes, fields, headers and codes that `openapi.yaml` describes. Names of schemas are free.

use std::collections::BTreeSet;

use serde_json::Value;

use super::read;
use crate::support::Server;

/// An OpenAPI document as statements such as `/wipe post 200 application/json .output: "string"`.
struct Surface<'a> {
    document: &'a Value,
    /// What a client may rely on. None may be lost.
    offers: BTreeSet<String>,
    /// What a client must send. None may be added to a released route.
    demands: BTreeSet<String>,
}

#[derive(Clone, Copy)]
enum Direction {
    Request,
    Reply,
}

impl<'a> Surface<'a> {
    /// Of the routes that the `released` document has too.
    fn of(document: &'a Value, released: &Value) -> Self {
        let mut surface = Self { document, offers: BTreeSet::new(), demands: BTreeSet::new() };
        for (path, _) in entries(&released["paths"]) {
            for (method, operation) in entries(&document["paths"][path]) {
                surface.add_operation(&format!("{path} {method}"), operation);
            }
        }
        surface
    }

    fn add_operation(&mut self, route: &str, operation: &'a Value) {
        self.offers.insert(format!("{route} is {}", operation["operationId"]));
        for parameter in items(&operation["parameters"]) {
            let parameter = self.resolve(parameter);
            let place = format!("{route} request ?{}", parameter["name"]);
            self.add_schema(&place, &parameter["schema"], Direction::Request);
            if parameter["required"] == true {
                self.demands.insert(place);
            }
        }
        self.add_body(&format!("{route} request"), &operation["requestBody"], Direction::Request);
        for (status, reply) in entries(&operation["responses"]) {
            self.add_body(&format!("{route} {status}"), reply, Direction::Reply);
        }
    }

    fn add_body(&mut self, place: &str, body: &'a Value, direction: Direction) {
        let body = self.resolve(body);
        for (header, _) in entries(&body["headers"]) {
            self.offers.insert(format!("{place} {header}"));
        }
        for (media_type, content) in entries(&body["content"]) {
            self.add_schema(&format!("{place} {media_type} "), &content["schema"], direction);
        }
    }

    fn add_schema(&mut self, place: &str, schema: &'a Value, direction: Direction) {
        let schema = self.resolve(schema);
        for keyword in ["type", "const", "enum"] {
            for value in one_or_many(&schema[keyword]) {
                self.offers.insert(format!("{place}: {value}"));
            }
        }
        // The list of codes may grow, so it gives its present ones as examples.
        if place.ends_with(".code") {
            for code in items(&schema["examples"]) {
                self.offers.insert(format!("{place}: {code}"));
            }
        }
        for field in items(&schema["required"]) {
            let statement = format!("{place} has {field}");
            match direction {
                Direction::Request => self.demands.insert(statement),
                Direction::Reply => self.offers.insert(statement),
            };
        }
        for (field, property) in entries(&schema["properties"]) {
            self.add_schema(&format!("{place}.{field}"), property, direction);
        }
        if let Some(item) = schema.get("items") {
            self.add_schema(&format!("{place}[]"), item, direction);
        }
        for choice in items(&schema["oneOf"]).iter().chain(items(&schema["anyOf"])) {
            self.add_schema(place, choice, direction);
        }
    }

    fn resolve(&self, node: &'a Value) -> &'a Value {
        match node["$ref"].as_str() {
            Some(reference) => self.document.pointer(reference.trim_start_matches('#')).unwrap(),
            None => node,
        }
    }
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Null | Value::Array(_) => items(value),
        one => std::slice::from_ref(one),
    }
}

#[test]
fn the_description_keeps_all_that_it_had() {
    let current: Value = yaml_serde::from_str(&Server::start().get("/openapi.yaml").text).unwrap();
    let released: Value = yaml_serde::from_str(&read("openapi.yaml")).unwrap();
    let before = Surface::of(&released, &released);
    let now = Surface::of(&current, &released);

    let known = "/wipe post 422 application/problem+json .code: \"count_mismatch\"";
    assert!(before.offers.contains(known));
    let mut lost: Vec<_> = before.offers.difference(&now.offers).collect();
    // One schema described every suite, but only fill's has ever had a training text.
    lost.retain(|offer| offer.starts_with("/fill/") || !offer.contains(".training_text"));
    assert!(lost.is_empty(), "lost: {lost:#?}");
    let demanded: Vec<_> = now.demands.difference(&before.demands).collect();
    assert!(demanded.is_empty(), "newly required: {demanded:#?}");
}
