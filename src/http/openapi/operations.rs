//! An operation's entry: its fields as it declares them, and an example that it has really run.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::examples::{Documented, PlainText};
use super::{EXAMPLE_WORKS, Schemas, capitalised, errors, optional_token};
use crate::contest::Problem;
use crate::fields::{self, Field, Json, Origin};
use crate::operations::{self, Operation, Reply, Timing, run_alone};

const TIMING: Timing = Timing { queue_us: 9, parse_us: 2, solve_us: 4, total_us: 15 };

type Example = Map<String, Value>;

pub fn operation<D: Documented<Operation = O>, O: Operation>(schemas: &mut Schemas) -> Value {
    let mut example = D::example().as_object().cloned().unwrap_or_default();
    example.retain(|name, _| O::FIELDS.iter().any(|field| field.name == name));

    let mut parameters = schemas.parameters(O::FIELDS);
    // Without an optional parameter, openapi-python-client writes code that does not import.
    parameters.push(json!({
        "name": "X-Request-Id",
        "in": "header",
        "description": "Your id for the request, in the log.",
        "schema": {"type": "string"},
    }));

    let mut responses = json!({"200": success::<D>(example.clone(), schemas)});
    errors::add_references(&mut responses, |_| true);
    json!({"post": {
        "tags": [O::Problem::NAME],
        "operationId": format!("{}_{}", O::NAME, O::Problem::NAME),
        "summary": D::SUMMARY,
        "security": optional_token(),
        "parameters": parameters,
        "requestBody": {"content": bodies::<D>(&example, schemas)},
        "responses": responses,
    }})
}

/// JSON comes first, because openapi-generator types a body by its first media type and sends it as JSON.
fn bodies<D: Documented>(example: &Example, schemas: &mut Schemas) -> Value {
    let object = json_schema::<D>(schemas);
    let mut bodies = json!({"application/json": {"schema": object, "example": example}});
    if D::Operation::TAKES_TEXT {
        bodies["text/plain"] = json!({"schema": {"type": "string"}, "example": example["input"]});
    }
    bodies["multipart/form-data"] = json!({"schema": form_schema::<D>(schemas)});
    bodies
}

fn json_schema<D: Documented>(schemas: &mut Schemas) -> Value {
    if let Some(own) = D::json_schema(&mut schemas.requests) {
        return own.into();
    }
    let object = fields::object_schema(D::Operation::FIELDS, &mut schemas.requests);
    schemas.named(D::schema_name() + "Request", object.into())
}

fn form_schema<D: Documented>(schemas: &mut Schemas) -> Value {
    let mut parts = Map::new();
    for field in D::Operation::FIELDS {
        let part = if field.suits_query() {
            // With no example, Swagger UI would fill in the word "string".
            json!({"type": "string", "examples": [""]})
        } else {
            json!({"type": "string", "format": "binary"})
        };
        parts.insert(field.name.to_owned(), part);
    }
    let mut form = json!({"type": "object", "properties": parts, "additionalProperties": false});
    D::extend_form(&mut form);
    schemas.named(D::schema_name() + "Form", form)
}

fn success<D: Documented>(mut example: Example, schemas: &mut Schemas) -> Value {
    let mut headers = json!({
        "Server-Timing": header("`timing`, in milliseconds."),
        "X-Request-Id": header("The request's id in the log."),
    });
    let reply = run::<D::Operation>(&example);
    let mut content = json!({"application/json": json_content(&reply, schemas)});
    if let Some(PlainText { field, value }) = D::PLAIN_TEXT {
        example.insert(field.into(), value.into());
        let text = run::<D::Operation>(&example).plain_text;
        content["text/plain"] = json!({"schema": {"type": "string"}, "example": text});
        headers["Puzzle-Judge-Warnings"] = header("With plain text: the codes of any warnings.");
    }
    for label in D::Operation::LABELS {
        headers[format!("Puzzle-Judge-{}", capitalised(label.name))] = header(label.description);
    }
    json!({"description": "Done.", "headers": headers, "content": content})
}

fn json_content<T: JsonSchema + Serialize>(reply: &T, schemas: &mut Schemas) -> Value {
    // Through text, or an `f32` would gain digits.
    let text = serde_json::to_string(reply).expect(EXAMPLE_WORKS);
    let example: Value = serde_json::from_str(&text).expect(EXAMPLE_WORKS);
    json!({"schema": schemas.reply_schema::<T>(), "example": example})
}

fn header(description: &str) -> Value {
    json!({"description": description, "schema": {"type": "string"}})
}

fn run<O: Operation>(example: &Example) -> Reply<O::Result> {
    let text = json!(example).to_string();
    let mut sent = Json::parse(&text).and_then(Json::members).expect(EXAMPLE_WORKS);
    // An example that leaves its seed to be drawn must still show the same reply each time.
    sent.push(Field::new("seed", Origin::Default, &b"1"[..], None));
    let request: O = operations::read(sent, &O::Problem::default()).expect(EXAMPLE_WORKS);
    let mut reply = run_alone(request).expect(EXAMPLE_WORKS);
    reply.timing = TIMING;
    reply
}
