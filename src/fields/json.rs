//! A value within a JSON document, which is decoded only when it is taken, and knows its place.

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Declaration, Field, Fields, MOST_FIELDS};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{Position, position_after};

#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub(super) raw: &'a str,
    document: &'a str,
}

/// The items of an array, or the keys and values of an object in turn. Their syntax has been checked.
pub struct Children<'a> {
    /// It starts with the bracket, comma or colon before the next child.
    rest: &'a str,
    document: &'a str,
}

impl<'a> Json<'a> {
    pub fn parse(document: &'a str) -> Result<Self, Diagnostic> {
        match serde_json::from_str::<IgnoredAny>(document) {
            Ok(_) => Ok(Self { raw: document.trim(), document }),
            Err(error) => Err(malformed(document, &error)),
        }
    }

    /// Generated clients send `null` for no options, and PHP sends `[]`.
    pub fn is_nothing(self) -> bool {
        self.raw == "null" || self.array().is_ok_and(|mut items| items.next().is_none())
    }

    pub fn string<T: DeserializeOwned>(self) -> Result<T, Diagnostic> {
        self.expect('"', "a string")?;
        serde_json::from_str(self.raw).map_err(|error| self.fault(without_place(&error)))
    }

    pub fn array(self) -> Result<Children<'a>, Diagnostic> {
        self.expect('[', "an array")?;
        Ok(self.children())
    }

    pub fn members(self) -> Result<Vec<Field<'a>>, Diagnostic> {
        self.expect('{', "an object")?;
        let mut children = self.children();
        let mut members = Vec::new();
        while members.len() <= MOST_FIELDS
            && let Some(key) = children.next()
            && let Some(value) = children.next()
        {
            members.push(Field::of_json(key.string()?, value));
        }
        Ok(members)
    }

    pub fn object(self, declared: &[Declaration]) -> Result<Fields<'a>, Diagnostic> {
        Fields::new(self.members()?, declared)
    }

    pub(super) fn fault(self, detail: String) -> Diagnostic {
        let offset = self.raw.as_ptr().addr() - self.document.as_ptr().addr();
        let Position { line, column } = position_after(&self.document[..offset]);
        Diagnostic::invalid_request(detail).at(line, column)
    }

    fn expect(self, opening: char, shape: &str) -> Result<(), Diagnostic> {
        if !self.raw.starts_with(opening) {
            return Err(self.fault(format!("expected {shape}")));
        }
        Ok(())
    }

    fn children(self) -> Children<'a> {
        Children { rest: self.raw, document: self.document }
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Json<'a>> {
        let from_child = self.rest.trim_start().strip_prefix(['[', '{', ',', ':'])?.trim_start();
        let mut values = serde_json::Deserializer::from_str(from_child).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let (raw, rest) = from_child.split_at(values.byte_offset());
        self.rest = rest;
        Some(Json { raw, document: self.document })
    }
}

fn malformed(document: &str, error: &serde_json::Error) -> Diagnostic {
    // serde counts columns in bytes.
    let lines_before = document.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let (before, after) = document.split_at(document.floor_char_boundary(offset));
    // serde names what it wanted after such a comma, and not the comma.
    let has_trailing_comma = before.trim_end().ends_with(',') && after.starts_with(['}', ']']);
    let cause = if has_trailing_comma { "trailing comma".into() } else { without_place(error) };
    let Position { line, column } = position_after(before);
    Diagnostic::new(Code::MalformedJson, format!("the JSON is broken: {cause}")).at(line, column)
}

fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once(" at line ") {
        Some((cause, _)) => cause.to_owned(),
        None => message,
    }
}
