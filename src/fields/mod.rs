//! The named values of a request, from wherever they came: a query, JSON, a form or flags.
//!
//! An operation takes its fields by name, and any that is left over is an error. So an option cannot
//! work in one place and be ignored in another. The same calls declare the fields to the API reference.

mod field;
mod json;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, quote, shorten};
pub use field::{Field, Origin};
pub use json::Json;

/// More than any request can use, so a reader may stop here and still meet an error.
pub const MOST_FIELDS: usize = 8192;

#[derive(Default)]
pub struct Fields<'a> {
    /// Of two with one name, the first wins.
    sent: Vec<Field<'a>>,
    /// The bytes of each name that are its group's.
    prefix: usize,
    declared: Vec<Declaration>,
    /// The first value that could not be read.
    fault: Option<Diagnostic>,
}

pub struct Declaration {
    pub name: &'static str,
    pub description: &'static str,
    pub schema: SchemaOf,
    /// False for a file or a nested value, which suits a query badly.
    pub is_scalar: bool,
}

type SchemaOf = fn(&mut SchemaGenerator) -> Schema;

impl<'a> Fields<'a> {
    pub fn new(sent: Vec<Field<'a>>) -> Self {
        Self { sent, declared: Vec::with_capacity(8), ..Self::default() }
    }

    /// `take` must ask for all of its fields before it fails. A misspelt name is then the error,
    /// and not the missing value that follows from it.
    pub fn read<T>(
        mut self,
        take: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let request = take(&mut self);
        match self.sent.iter().find(|field| field.origin != Origin::Default) {
            Some(unknown) => Err(self.unknown(unknown)),
            None => self.fault.map_or(request, Err),
        }
    }

    /// The fields that `take` asks for.
    pub fn declared_by<T>(take: impl FnOnce(&mut Self) -> T) -> Vec<Declaration> {
        let mut fields = Self::default();
        take(&mut fields);
        fields.declared
    }

    /// A number, a truth value or a name.
    pub fn scalar<T: DeserializeOwned + JsonSchema>(
        &mut self,
        name: &'static str,
        description: &'static str,
    ) -> Option<T> {
        let schema = SchemaGenerator::subschema_for::<T>;
        self.take(Declaration { name, description, schema, is_scalar: true }, |it| it.scalar())
    }

    pub fn string(&mut self, name: &'static str, description: &'static str) -> Option<String> {
        let schema = SchemaGenerator::subschema_for::<String>;
        self.take(Declaration { name, description, schema, is_scalar: true }, |it| it.string())
    }

    /// An object or an array, which outside JSON is written as JSON.
    pub fn nested<T>(
        &mut self,
        name: &'static str,
        description: &'static str,
        schema: SchemaOf,
        read: impl Fn(Json) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        self.take(Declaration { name, description, schema, is_scalar: false }, |it| it.json(&read))
    }

    /// A text or bytes, still to be decoded. Unlike the others, it may be an empty part.
    pub fn file(&mut self, name: &'static str, description: &'static str) -> Option<Field<'a>> {
        let sent = self.files(name, description);
        self.check_once(&sent);
        sent.into_iter().next()
    }

    /// The same, for a name that a form or a command line may repeat.
    pub fn files(&mut self, name: &'static str, description: &'static str) -> Vec<Field<'a>> {
        let schema = SchemaGenerator::subschema_for::<String>;
        let mut sent = self.remove(Declaration { name, description, schema, is_scalar: false });
        let winner = sent.first().map(|field| field.origin);
        sent.retain(|field| Some(field.origin) == winner);
        sent
    }

    /// A value that is overruled is read too, so that a mistake in it is still told.
    pub fn take<T>(
        &mut self,
        declaration: Declaration,
        read: impl Fn(&Field) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let (sent, mut value) = (self.remove(declaration), None);
        self.check_once(&sent);
        for field in sent.iter().filter(|field| !field.is_blank_part()) {
            match read(field) {
                Ok(read) => value = value.or(Some(read)),
                Err(fault) => self.fail(fault),
            }
        }
        value
    }

    /// The fields that are named GROUP.NAME, by group, in the order in which the groups first came.
    pub fn groups(&mut self) -> Vec<(String, Self)> {
        let mut groups = Vec::<(String, Self)>::new();
        for field in self.sent.extract_if(.., |field| field.name.contains('.')) {
            let (group, _) = field.name.rsplit_once('.').unwrap_or_default();
            let index = groups.iter().rposition(|known| known.0 == group).unwrap_or_else(|| {
                groups
                    .push((group.to_owned(), Self { prefix: group.len() + 1, ..Self::default() }));
                groups.len() - 1
            });
            groups[index].1.sent.push(field);
        }
        groups
    }

    fn remove(&mut self, declaration: Declaration) -> Vec<Field<'a>> {
        let name = self.declared.push_mut(declaration).name;
        let named = self.sent.extract_if(.., |field| field.name[self.prefix..] == *name);
        named.filter(|field| !field.is_null()).collect()
    }

    fn check_once(&mut self, sent: &[Field]) {
        if let Some([_, again]) = sent.array_windows().find(|[a, b]| a.origin == b.origin) {
            self.fail(again.fault("it is there twice"));
        }
    }

    fn fail(&mut self, fault: Diagnostic) {
        self.fault.get_or_insert(fault);
    }

    fn unknown(&self, field: &Field) -> Diagnostic {
        let names: Vec<_> = self.declared.iter().map(|declared| declared.name).collect();
        let typed = shorten(&field.name[self.prefix..], 40).to_lowercase();
        let likeness = |name: &&&str| (1000.0 * strsim::jaro_winkler(&typed, name)) as u32;
        let mut detail = format!("there is no option {} here", quote(&field.name));
        if let Some(nearest) = names.iter().rev().max_by_key(likeness) {
            detail += &format!(", and the nearest is `{nearest}`");
        }
        let fault = field.locate(detail);
        if names.is_empty() {
            fault
        } else {
            fault.hint(format!("it takes `{}`", names.join("`, `")))
        }
    }
}

/// Of a JSON object with these fields, in which a null is the same as no field.
pub fn object_schema(declared: &[Declaration], generator: &mut SchemaGenerator) -> Schema {
    let property = |Declaration { name, description, schema, .. }: &Declaration| {
        let choices = [schema(generator), json_schema!({"type": "null"})];
        (name.to_string(), serde_json::json!({"description": description, "anyOf": choices}))
    };
    let properties: serde_json::Map<_, _> = declared.iter().map(property).collect();
    json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
}
