//! The OpenAPI document. Schemas come from the operations' own fields and types, and examples from the core.

mod examples;
mod operations;
pub mod service;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::VERSION;
use super::error::{PROBLEM_JSON, ProblemDetails};
use crate::contest::solve;
use crate::fields::Declaration;
use crate::problems::wipe::Wipe;
pub use examples::{Documented, SolveRoute, SuiteRoute, ValidateRoute};
pub use operations::operation;

/// Gives a route's path item.
pub type Describe = fn(&mut Schemas) -> Value;

/// Requests and replies differ in which fields are required.
pub struct Schemas {
    requests: SchemaGenerator,
    replies: SchemaGenerator,
}

const ERRORS: [(u16, &str, &str); 10] = [
    (400, "Malformed", "Broken JSON, multipart or gzip, or not exactly one `Host`."),
    (401, "Unauthorized", "The service has a token, and the request does not bear it."),
    (408, "SlowUpload", "The body took too long to arrive."),
    (413, "OverLimit", "The request is over the limit that `detail` names."),
    (415, "Unsupported", "An unknown content encoding or charset."),
    (
        422,
        "Invalid",
        "A bad puzzle, bad jury data, or an option that is unknown or has a bad value.",
    ),
    (500, "Failed", "The service failed on this request."),
    (502, "BadGateway", "Another server, which this request needs, has failed."),
    (
        503,
        "Full",
        "The service is full, or is shutting down. Try again after `Retry-After` seconds.",
    ),
    (504, "PastDeadline", "The work passed its deadline."),
];

const EXAMPLE_WORKS: &str = "the tests compare every example with openapi.yaml";

pub fn document(routes: impl Iterator<Item = (String, Describe)>) -> String {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into())
        .with_transform(RecursiveTransform(plain_enum));
    let requests = settings.clone().for_deserialize().into_generator();
    let mut schemas = Schemas { requests, replies: settings.for_serialize().into_generator() };
    let paths: Map<_, _> = routes.map(|(path, describe)| (path, describe(&mut schemas))).collect();
    let responses = error_responses(&mut schemas);
    let mut definitions = schemas.requests.take_definitions(true);
    definitions.extend(schemas.replies.take_definitions(true));
    definitions.sort_keys();
    let document = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "puzzle-judge",
            "version": VERSION,
            "description": "Solves, judges, grades, validates and generates three contest puzzles. An option means the same in the query, in JSON and as a part of a form, and the body wins. Any body may be sent with `Content-Encoding: gzip`.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        // Relative to this document, so that it holds under a proxy's path prefix.
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "Needed only if the service has `--token`."}},
            "responses": responses,
            "schemas": definitions,
        },
    });
    yaml_serde::to_string(&document).expect("JSON is YAML")
}

impl Schemas {
    fn reply<T: JsonSchema + Serialize>(&mut self, example: &T) -> Value {
        // Through text, or an `f32` would gain digits.
        let example =
            serde_json::to_string(example).and_then(|text| serde_json::from_str::<Value>(&text));
        json!({"application/json": {"schema": self.replies.subschema_for::<T>(), "example": example.ok()}})
    }

    fn parameters(&mut self, declared: &[Declaration]) -> Vec<Value> {
        let parameter = |field: &Declaration| {
            let schema = (field.schema)(&mut self.requests);
            json!({"name": field.name, "in": "query", "description": field.description, "schema": schema})
        };
        declared.iter().filter(|field| field.suits_query()).map(parameter).collect()
    }

    /// Files a schema under a name, which a generated client then gives its class.
    fn named(&mut self, name: String, schema: Value) -> Value {
        let reference = json!({"$ref": format!("#/components/schemas/{name}")});
        self.requests.definitions_mut().insert(name, schema);
        reference
    }
}

/// Client generators know a plain `enum`, but not a `oneOf` of constants.
fn plain_enum(schema: &mut Schema) {
    let choices = schema.get("oneOf").and_then(Value::as_array);
    let values = choices.and_then(|choices| {
        choices.iter().map(|choice| choice.get("const").cloned()).collect::<Option<Value>>()
    });
    if let Some(values) = values {
        schema.remove("oneOf");
        schema.insert("type".into(), "string".into());
        schema.insert("enum".into(), values);
    }
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

fn error_reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/responses/{name}")})
}

fn error_responses(schemas: &mut Schemas) -> Map<String, Value> {
    let fault = solve::output::<Wipe>("1\nroute 66\n#\n").expect_err(EXAMPLE_WORKS);
    let example = json!(ProblemDetails::new(fault, "5e0c1a7b9d3f2468"));
    let response = |(status, name, description): (u16, &str, &str)| {
        let mut content = json!({"schema": schemas.replies.subschema_for::<ProblemDetails>()});
        if example["status"] == status {
            content["example"] = example.clone();
        }
        (name.to_owned(), json!({"description": description, "content": {PROBLEM_JSON: content}}))
    };
    ERRORS.into_iter().map(response).collect()
}

fn optional_token() -> Value {
    json!([{}, {"token": []}])
}
