//! The routes that are about the service itself.

use serde_json::{Value, json};

use super::{Schemas, errors, optional_token};
use crate::http::catalogue::{self, Catalogue};
use crate::http::encode::JSON;
use crate::http::server::metrics::OPEN_METRICS;

pub fn problems(schemas: &mut Schemas) -> Value {
    let schema = schemas.reply_schema::<Catalogue>();
    let mut item =
        operation("problems", "Each problem's statement, limits and samples", JSON, schema);
    item["get"]["parameters"] = schemas.parameters(catalogue::FIELDS).into();
    errors::add_references(&mut item["get"]["responses"], |status| status == 422);
    item
}

pub fn health(schemas: &mut Schemas) -> Value {
    operation("health", "Whether the service is up, however busy", JSON, status(schemas))
}

pub fn ready(schemas: &mut Schemas) -> Value {
    let mut item = operation("ready", "Whether the service takes new work", JSON, status(schemas));
    errors::add_references(&mut item["get"]["responses"], |status| status == 503);
    item
}

pub fn metrics(_: &mut Schemas) -> Value {
    let text = json!({"type": "string"});
    let mut item = operation("metrics", "Prometheus metrics", OPEN_METRICS, text.clone());
    item["get"]["responses"]["200"]["content"]["text/plain"] = json!({"schema": text});
    errors::add_references(&mut item["get"]["responses"], |status| status == 401);
    item["get"]["security"] = optional_token();
    item
}

pub fn openapi(_: &mut Schemas) -> Value {
    operation("openapi", "This document", "application/yaml", json!({}))
}

fn status(schemas: &mut Schemas) -> Value {
    let schema = json!({
        "type": "object",
        "required": ["status", "version"],
        "properties": {"status": {"type": "string", "const": "ok"}, "version": {"type": "string"}},
    });
    schemas.named("Status".into(), schema)
}

fn operation(id: &str, summary: &str, content_type: &str, schema: Value) -> Value {
    let success = json!({"description": "Done.", "content": {content_type: {"schema": schema}}});
    json!({"get": {
        "tags": ["service"],
        "operationId": id,
        "summary": summary,
        "responses": {"200": success},
    }})
}
