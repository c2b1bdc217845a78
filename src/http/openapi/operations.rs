//! An operation's entry: its fields as it declares them, and an example that it has really run.

use serde_json::{Map, Value, json};

use super::examples::Documented;
use super::{ERRORS, EXAMPLE_WORKS, Schemas, error_reference, optional_token};
use crate::contest::Problem;
use crate::fields::{self, Declaration, Field, Json, Origin};
use crate::operations::{self, Operation, Reply, Timing, run_alone};

const TIMING: Timing = Timing { queue_us: 9, parse_us: 2, solve_us: 4, total_us: 15 };

pub fn operation<D: Documented<Operation = O>, O: Operation>(schemas: &mut Schemas) -> Value {
    let declared = O::FIELDS;
    let mut example = D::example().as_object().cloned().unwrap_or_default();
    example.retain(|name, _| declared.iter().any(|field| field.name == name));

    let mut parameters = schemas.parameters(declared);
    // Without an optional parameter, openapi-python-client writes code that does not import.
    parameters.push(json!({"name": "X-Request-Id", "in": "header", "description": "Your id for the request, in the log.", "schema": {"type": "string"}}));

    let mut responses = json!({"200": success::<D>(example.clone(), schemas)});
    for (status, name, _) in ERRORS {
        responses[status.to_string()] = error_reference(name);
    }
    json!({"post": {
        "tags": [O::Problem::NAME],
        "operationId": format!("{}_{}", O::NAME, O::Problem::NAME),
        "summary": D::SUMMARY,
        "security": optional_token(),
        "parameters": parameters,
        "requestBody": {"content": bodies::<D>(declared, example, schemas)},
        "responses": responses,
    }})
}

fn bodies<D: Documented>(
    declared: &[Declaration],
    example: Map<String, Value>,
    schemas: &mut Schemas,
) -> Value {
    let mut bodies = json!({});
    if D::Operation::TAKES_TEXT {
        bodies["text/plain"] = json!({"schema": {"type": "string"}, "example": example["input"]});
    }
    let object = match D::json_schema(&mut schemas.requests) {
        Some(schema) => schema.into(),
        None => {
            let schema = fields::object_schema(declared, &mut schemas.requests);
            schemas.named(D::schema_name() + "Request", schema.into())
        }
    };
    bodies["application/json"] = json!({"schema": object, "example": example});

    // With no example, Swagger UI would fill in the word "string".
    let part = |field: &Declaration| match field.suits_query() {
        true => (field.name.into(), json!({"type": "string", "examples": [""]})),
        false => (field.name.into(), json!({"type": "string", "format": "binary"})),
    };
    let mut form = json!({"type": "object", "properties": Map::from_iter(declared.iter().map(part)), "additionalProperties": false});
    D::extend_form(&mut form);
    bodies["multipart/form-data"] =
        json!({"schema": schemas.named(D::schema_name() + "Form", form)});
    bodies
}

fn success<D: Documented>(mut example: Map<String, Value>, schemas: &mut Schemas) -> Value {
    let header =
        |description: &str| json!({"description": description, "schema": {"type": "string"}});
    let mut success = json!({
        "description": "Done.",
        "headers": {"Server-Timing": header("`timing`, in milliseconds."), "X-Request-Id": header("The request's id in the log.")},
        "content": schemas.reply(&run::<D::Operation>(&example)),
    });
    if let Some((name, value)) = D::PLAIN_TEXT {
        example.insert(name.into(), value.into());
        let Reply { plain_text, .. } = run::<D::Operation>(&example);
        success["content"]["text/plain"] =
            json!({"schema": {"type": "string"}, "example": plain_text});
        success["headers"]["Puzzle-Judge-Warnings"] =
            header("With plain text: the codes of any warnings.");
    }
    for label in D::Operation::LABELS {
        let name = format!("Puzzle-Judge-{}", super::capitalised(label.name));
        success["headers"][name] = header(label.description);
    }
    success
}

fn run<O: Operation>(example: &Map<String, Value>) -> Reply<O::Result> {
    let text = json!(example).to_string();
    let mut sent = Json::parse(&text).and_then(Json::members).expect(EXAMPLE_WORKS);
    // An example that leaves its seed to be drawn must still show the same reply each time.
    sent.push(Field::new("seed", Origin::Default, &b"1"[..], None));
    let request: O = operations::read(sent, &O::Problem::default()).expect(EXAMPLE_WORKS);
    let mut reply = run_alone(request).expect(EXAMPLE_WORKS);
    reply.timing = TIMING;
    reply
}
