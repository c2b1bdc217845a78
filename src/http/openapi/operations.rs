//! An operation's entry: its fields as it declares them, and an example that it has really run.

use serde_json::{Map, Value, json};

use super::examples::Documented;
use super::{ERRORS, EXAMPLE_WORKS, Schemas, error_reference, optional_token};
use crate::contest::Problem;
use crate::fields::{self, Declaration, Field, Fields, Json, Origin};
use crate::http::error::remedy;
use crate::operations::{Reply, Timing, run_alone};

const TIMING: Timing = Timing { queue_us: 9, parse_us: 2, solve_us: 4, total_us: 15 };

pub fn operation<O: Documented>(schemas: &mut Schemas) -> Value {
    let declared = Fields::declared_by(|fields| O::take(fields, &O::Problem::default()));
    let mut example = O::example().as_object().cloned().unwrap_or_default();
    example.retain(|name, _| declared.iter().any(|field| field.name == name));

    let mut parameters = schemas.parameters(&declared);
    // Without an optional parameter, openapi-python-client writes code that does not import.
    parameters.push(json!({"name": "X-Request-Id", "in": "header", "description": "Your id for the request, in the log.", "schema": {"type": "string"}}));

    let mut responses = json!({"200": success::<O>(example.clone(), schemas)});
    for (status, name, _) in ERRORS {
        responses[status.to_string()] = error_reference(name);
    }
    json!({"post": {
        "tags": [O::Problem::NAME],
        "operationId": format!("{}_{}", O::NAME, O::Problem::NAME),
        "summary": O::SUMMARY,
        "security": optional_token(),
        "parameters": parameters,
        "requestBody": {"content": bodies::<O>(&declared, example, schemas)},
        "responses": responses,
    }})
}

fn bodies<O: Documented>(
    declared: &[Declaration],
    example: Map<String, Value>,
    schemas: &mut Schemas,
) -> Value {
    let mut bodies = json!({});
    if O::TAKES_TEXT {
        bodies["text/plain"] = json!({"schema": {"type": "string"}, "example": example["input"]});
    }
    let object = match O::json_schema(&mut schemas.requests) {
        Some(schema) => schema.into(),
        None => {
            let schema = fields::object_schema(declared, &mut schemas.requests);
            schemas.named(O::schema_name() + "Request", schema.into())
        }
    };
    bodies["application/json"] = json!({"schema": object, "example": example});

    // With no example, Swagger UI would fill in the word "string".
    let part = |field: &Declaration| match field.is_scalar {
        true => (field.name.into(), json!({"type": "string", "examples": [""]})),
        false => (field.name.into(), json!({"type": "string", "format": "binary"})),
    };
    let mut form = json!({"type": "object", "properties": Map::from_iter(declared.iter().map(part)), "additionalProperties": false});
    O::extend_form(&mut form);
    bodies["multipart/form-data"] =
        json!({"schema": schemas.named(O::schema_name() + "Form", form)});
    bodies
}

fn success<O: Documented>(mut example: Map<String, Value>, schemas: &mut Schemas) -> Value {
    let header =
        |description: &str| json!({"description": description, "schema": {"type": "string"}});
    let mut success = json!({
        "description": "Done.",
        "headers": {"Server-Timing": header("`timing`, in milliseconds."), "X-Request-Id": header("The request's id in the log.")},
        "content": schemas.reply(&run::<O>(&example)),
    });
    if let Some((name, value)) = O::PLAIN_TEXT {
        example.insert(name.into(), value.into());
        let Reply { plain_text, label, .. } = run::<O>(&example);
        success["content"]["text/plain"] =
            json!({"schema": {"type": "string"}, "example": plain_text});
        success["headers"]["Puzzle-Judge-Warnings"] =
            header("With plain text: the codes of any warnings.");
        if let Some((name, _)) = label {
            let description = format!("The reply's `{name}`, as it is written in a query.");
            success["headers"][format!("Puzzle-Judge-{}", super::capitalised(name))] =
                header(&description);
        }
    }
    success
}

fn run<O: Documented>(example: &Map<String, Value>) -> Reply<O::Result> {
    let text = json!(example).to_string();
    let take = |fields: &mut Fields| O::take(fields, &O::Problem::default());
    let mut sent = Json::parse(&text).and_then(Json::members).expect(EXAMPLE_WORKS);
    // An example that leaves its seed to be drawn must still show the same reply each time.
    sent.push(Field::new("seed", Origin::Default, &b"1"[..], None));
    let request = Fields::new(sent).read(take).expect(EXAMPLE_WORKS);
    let mut reply = run_alone(remedy, |context| request.run(context)).expect(EXAMPLE_WORKS);
    reply.timing = TIMING;
    reply
}
