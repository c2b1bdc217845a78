//! Routes, fields, headers, codes and metrics: as described, and as served.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{accepts, entries, items, read, records};
use crate::support::{Reply, Server, gzip, multipart};

/// What `CHANGELOG.md` takes out of the description.
const WITHDRAWN: &[&str] = &[
    "\"unknown_query\"",
    "\"old_generator\"",
    "\"public_tests\"",
    "generate post 200 application/json  has \"size\"",
    // These were described, but never sent or taken.
    "/fill post 200 application/json .engine: \"null\"",
    "/wipe post 200 application/json .engine",
    "/hangul post 200 application/json .engine",
    "/wipe post request ?\"format\": \"restored\"",
    "/hangul post request ?\"format\": \"restored\"",
];

/// An OpenAPI document as statements such as `/wipe post 200 application/json .output: "string"`.
#[derive(Default)]
struct Surface {
    /// What a client may rely on. None may be lost.
    offers: BTreeSet<String>,
    /// What a client must send. None may be added to a released route.
    demands: BTreeSet<String>,
}

fn resolve<'a>(document: &'a Value, node: &'a Value) -> &'a Value {
    node["$ref"].as_str().map_or(node, |path| document.pointer(&path[1..]).unwrap())
}

impl Surface {
    fn of(document: &Value, routes: &Value) -> Self {
        let mut surface = Self::default();
        for (path, methods) in
            entries(&document["paths"]).filter(|route| routes.get(route.0).is_some())
        {
            for (method, operation) in entries(methods) {
                surface.add_operation(document, &format!("{path} {method}"), operation);
            }
        }
        surface
    }

    fn add_operation(&mut self, document: &Value, name: &str, operation: &Value) {
        self.offers.insert(format!("{name} is {}", operation["operationId"]));
        for parameter in items(&operation["parameters"]) {
            let at = format!("{name} request ?{}", parameter["name"]);
            self.demands.extend((parameter["required"] == true).then(|| at.clone()));
            self.add_schema(document, &at, &parameter["schema"]);
        }
        let request = ("request", &operation["requestBody"]);
        let replies = entries(&operation["responses"]).map(|(status, reply)| (&**status, reply));
        for (part, body) in replies.chain([request]) {
            let body = resolve(document, body);
            self.offers.extend(
                entries(&body["headers"]).map(|header| format!("{name} {part} {}", header.0)),
            );
            for (media, content) in entries(&body["content"]) {
                self.add_schema(document, &format!("{name} {part} {media} "), &content["schema"]);
            }
        }
    }

    fn add_schema(&mut self, document: &Value, at: &str, schema: &Value) {
        let schema = resolve(document, schema);
        let is_request = at.contains(" request ");
        // A list of codes that may grow gives its present ones as examples.
        for key in ["type", "const", "enum", "examples"] {
            let values = items(&schema[key]).chain(schema.get(key).filter(|one| !one.is_array()));
            self.offers.extend(values.map(|value| format!("{at}: {value}")));
        }
        let required = items(&schema["required"]).map(|field| format!("{at} has {field}"));
        if is_request {
            self.demands.extend(required)
        } else {
            self.offers.extend(required)
        }
        for (field, schema) in entries(&schema["properties"]) {
            self.add_schema(document, &format!("{at}.{field}"), schema);
        }
        if let Some(item) = schema.get("items") {
            self.add_schema(document, &format!("{at}[]"), item);
        }
        for choice in items(&schema["oneOf"]).chain(items(&schema["anyOf"])) {
            self.add_schema(document, at, choice);
        }
    }
}

#[test]
fn the_description_keeps_all_that_it_had() {
    let current: Value = yaml_serde::from_str(&Server::start().get("/openapi.yaml").text).unwrap();
    let released: Value = yaml_serde::from_str(&read("openapi.yaml")).unwrap();
    let [before, now] =
        [&released, &current].map(|document| Surface::of(document, &released["paths"]));
    let known = "/wipe post 422 application/problem+json .code: \"count_mismatch\"";
    assert!(before.offers.contains(known));
    let is_kept = |offer: &&String| !WITHDRAWN.iter().any(|part| offer.contains(part));
    let lost: Vec<_> = before.offers.difference(&now.offers).filter(is_kept).collect();
    assert!(lost.is_empty(), "lost: {lost:#?}");
    let demanded: Vec<_> = now.demands.difference(&before.demands).collect();
    assert!(demanded.is_empty(), "newly required: {demanded:#?}");
}

fn replay(server: &Server, pin: &Value) -> Reply {
    let [method, path, body] =
        ["method", "path", "body"].map(|field| pin[field].as_str().unwrap_or_default());
    let mut headers: Vec<&str> = items(&pin["headers"]).filter_map(Value::as_str).collect();
    let mut body = body.as_bytes().to_vec();
    let parts: Vec<_> = entries(&pin["parts"])
        .map(|(name, content)| (&**name, content.as_str().unwrap().as_bytes()))
        .collect();
    if !parts.is_empty() {
        let (content_type, form) = multipart(&parts);
        headers.push(content_type);
        body = form;
    }
    if pin["gzip"] == true {
        headers.push("Content-Encoding: gzip");
        body = gzip(&body);
    }
    server.request(method, path, &headers, body)
}

#[test]
fn every_request_gets_the_reply_that_it_did() {
    let server = Server::start();
    for pin in records("exchanges.jsonl") {
        let reply = replay(&server, &pin);
        assert!(
            pin["status"] == reply.status && accepts(&reply.text, &pin["reply"]),
            "{pin}\n{reply:?}"
        );
        for (name, recorded) in entries(&pin["reply_headers"]) {
            assert_eq!(recorded.as_str(), reply.header(name), "{pin}");
        }
    }
    for page in ["/", "/docs", "/metrics"] {
        assert_eq!(server.get(page).status, 200, "{page}");
    }
}

/// What a query may name in a scrape: `# TYPE` lines, `NAME`, `NAME LABEL` and `NAME LABEL="VALUE"`.
fn series(scrape: &str) -> BTreeSet<String> {
    let (comments, samples): (Vec<_>, _) = scrape.lines().partition(|line| line.starts_with('#'));
    let mut series: BTreeSet<_> = comments.into_iter().map(str::to_owned).collect();
    for sample in samples {
        let mut words = sample.rsplit_once(' ').unwrap().0.split_terminator(['{', ',', '}']);
        let name = words.next().unwrap();
        series.insert(name.to_owned());
        for pair in words {
            let label = pair.split('=').next().unwrap();
            series.extend([format!("{name} {label}"), format!("{name} {pair}")]);
        }
    }
    series
}

#[test]
fn every_metric_keeps_its_name_and_labels() {
    let server = Server::start();
    for pin in records("exchanges.jsonl") {
        replay(&server, &pin);
    }
    let (before, now) = (read("metrics.txt"), series(&server.get("/metrics").text));
    let lost: Vec<_> = before.lines().filter(|line| !now.contains(*line)).collect();
    assert!(lost.is_empty(), "lost: {lost:#?}");
}
