//! The schemas of requests and replies, in the forms that client generators understand.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::fields::Declaration;

/// Requests and replies differ in which fields are required.
pub struct Schemas {
    pub(super) requests: SchemaGenerator,
    replies: SchemaGenerator,
}

impl Schemas {
    pub(super) fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into())
            .with_transform(RecursiveTransform(suit_generators));
        Self {
            requests: settings.clone().for_deserialize().into_generator(),
            replies: settings.for_serialize().into_generator(),
        }
    }

    pub(super) fn reply_schema<T: JsonSchema>(&mut self) -> Value {
        self.replies.subschema_for::<T>().into()
    }

    /// Of those fields that a query can hold.
    pub(super) fn parameters(&mut self, declared: &[Declaration]) -> Vec<Value> {
        let mut parameters = Vec::new();
        for field in declared.iter().filter(|field| field.suits_query()) {
            let mut schema = (field.schema)(&mut self.requests);
            // The generator transforms only what it files under a name.
            RecursiveTransform(suit_generators).transform(&mut schema);
            parameters.push(json!({
                "name": field.name,
                "in": "query",
                "description": field.description,
                "schema": schema,
            }));
        }
        parameters
    }

    /// Files a schema under a name, which a generated client then gives its class.
    pub(super) fn named(&mut self, name: String, schema: Value) -> Value {
        let reference = json!({"$ref": format!("#/components/schemas/{name}")});
        self.requests.definitions_mut().insert(name, schema);
        reference
    }

    pub(super) fn into_definitions(mut self) -> Map<String, Value> {
        let mut definitions = self.requests.take_definitions(true);
        definitions.extend(self.replies.take_definitions(true));
        definitions.sort_keys();
        definitions
    }
}

fn suit_generators(schema: &mut Schema) {
    use_plain_enum(schema);
    use_signed_format(schema);
}

/// Client generators know a plain `enum`, but not a `oneOf` of constants.
fn use_plain_enum(schema: &mut Schema) {
    let Some(Value::Array(choices)) = schema.get("oneOf") else { return };
    let constants: Option<Value> =
        choices.iter().map(|choice| choice.get("const").cloned()).collect();
    if let Some(constants) = constants {
        schema.remove("oneOf");
        schema.insert("type".into(), "string".into());
        schema.insert("enum".into(), constants);
    }
}

/// OpenAPI has no unsigned formats. Generators take one that they do not know for 32 bits, which
/// hold any count but no seed.
fn use_signed_format(schema: &mut Schema) {
    let signed = match schema.get("format").and_then(Value::as_str) {
        Some("uint64") => "int64",
        Some(format) if format.starts_with("uint") => "int32",
        _ => return,
    };
    schema.insert("format".into(), signed.into());
}
