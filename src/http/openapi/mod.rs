//! The OpenAPI document. Schemas come from the operations' own fields and types, and examples from the core.

mod errors;
mod examples;
mod operations;
mod schemas;
pub mod service;

use serde_json::{Map, Value, json};

use super::VERSION;
pub use examples::{Documented, SolveRoute, SuiteRoute, ValidateRoute};
pub use operations::operation;
pub use schemas::Schemas;

/// Gives a route's path item.
pub type Describe = fn(&mut Schemas) -> Value;

const DESCRIPTION: &str = "Solves, judges, grades, validates and generates three contest puzzles. \
    An option means the same in the query, in JSON and as a part of a form, and the body wins. \
    Any body may be sent with `Content-Encoding: gzip`.";

const EXAMPLE_WORKS: &str = "the tests compare every example with openapi.yaml";

pub fn document(routes: impl Iterator<Item = (String, Describe)>) -> String {
    let mut schemas = Schemas::new();
    let mut paths = Map::new();
    for (path, describe) in routes {
        paths.insert(path, describe(&mut schemas));
    }
    let responses = errors::definitions(&mut schemas);
    let token = json!({
        "type": "http",
        "scheme": "bearer",
        "description": "Needed only if the service has `--token`.",
    });
    let document = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "puzzle-judge",
            "version": VERSION,
            "description": DESCRIPTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        // Relative to this document, so that it holds under a proxy's path prefix.
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": token},
            "responses": responses,
            "schemas": schemas.into_definitions(),
        },
    });
    yaml_serde::to_string(&document).expect("JSON is YAML")
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

fn optional_token() -> Value {
    json!([{}, {"token": []}])
}
