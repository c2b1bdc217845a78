//! What a field is called and what it holds. The readers, the flags and the API reference all go by this.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;

use super::Field;
use crate::diagnostic::Diagnostic;

pub type SchemaOf = fn(&mut SchemaGenerator) -> Schema;

#[derive(Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    pub description: &'static str,
    pub kind: Kind,
    pub schema: SchemaOf,
    /// How the command line takes it, if by a flag.
    pub flag: Option<Flag>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// A number, a truth value or a name. `check` says whether a field holds one of the right type.
    Scalar { check: fn(&Field) -> Result<(), Diagnostic> },
    /// One line of any text.
    String,
    /// A JSON object or array, whose objects have these members.
    Nested { members: &'static [Declaration] },
    /// A text or bytes of any size. Unlike the others, it may be an empty part.
    File,
    /// The same, but a form or a command line may give several.
    Files,
}

#[derive(Clone, Copy)]
pub enum Flag {
    /// `--long VALUE_NAME`, as the help shows it.
    Value { long: &'static str, value_name: &'static str },
    /// A flag with no value of its own, which sets the field to `value`.
    Switch { long: &'static str, value: &'static str, help: &'static str },
}

/// A declaration, with the type that its field is read as.
pub struct Key<T> {
    pub declaration: Declaration,
    pub(super) read: fn(&Field) -> Result<T, Diagnostic>,
}

impl Declaration {
    pub const fn file(name: &'static str, description: &'static str) -> Self {
        let schema = SchemaGenerator::subschema_for::<String>;
        Self { name, description, kind: Kind::File, schema, flag: None }
    }

    pub const fn files(name: &'static str, description: &'static str) -> Self {
        Self { kind: Kind::Files, ..Self::file(name, description) }
    }

    pub const fn with_flag(self, flag: Flag) -> Self {
        Self { flag: Some(flag), ..self }
    }

    /// Whether it is short and flat enough to be offered in a query.
    pub fn suits_query(&self) -> bool {
        matches!(self.kind, Kind::Scalar { .. } | Kind::String)
    }

    /// Empty unless it is nested.
    pub fn members(&self) -> &'static [Declaration] {
        match self.kind {
            Kind::Nested { members } => members,
            _ => &[],
        }
    }
}

impl<T: DeserializeOwned + JsonSchema> Key<T> {
    pub const fn scalar(name: &'static str, description: &'static str) -> Self {
        let kind = Kind::Scalar { check: |field| field.scalar::<T>().map(drop) };
        let schema = SchemaGenerator::subschema_for::<T>;
        let declaration = Declaration { name, description, kind, schema, flag: None };
        Self { declaration, read: |field| field.scalar() }
    }
}

impl Key<String> {
    pub const fn string(name: &'static str, description: &'static str) -> Self {
        let declaration =
            Declaration { kind: Kind::String, ..Declaration::file(name, description) };
        Self { declaration, read: |field| field.string() }
    }
}

impl<T> Key<T> {
    pub const fn nested(
        name: &'static str,
        description: &'static str,
        members: &'static [Declaration],
        schema: SchemaOf,
        read: fn(&Field) -> Result<T, Diagnostic>,
    ) -> Self {
        let kind = Kind::Nested { members };
        Self { declaration: Declaration { name, description, kind, schema, flag: None }, read }
    }

    pub const fn with_flag(self, flag: Flag) -> Self {
        Self { declaration: self.declaration.with_flag(flag), read: self.read }
    }
}

/// The schema of a JSON object with these fields, in which a null is the same as no field.
pub fn object_schema(declared: &[Declaration], generator: &mut SchemaGenerator) -> Schema {
    let mut properties = serde_json::Map::new();
    for field in declared {
        let choices = [(field.schema)(generator), json_schema!({"type": "null"})];
        let property = serde_json::json!({"description": field.description, "anyOf": choices});
        properties.insert(field.name.to_owned(), property);
    }
    json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
}
