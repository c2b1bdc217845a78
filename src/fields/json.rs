//! A value within a JSON document, which is decoded only when it is taken, and knows its place.

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Field, Fields, MOST_FIELDS};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::position_after;

#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub(super) raw: &'a str,
    document: &'a str,
}

impl<'a> Json<'a> {
    pub fn parse(document: &'a str) -> Result<Self, Diagnostic> {
        let Err(error) = serde_json::from_str::<IgnoredAny>(document) else {
            return Ok(Self { raw: document.trim(), document });
        };
        // serde counts columns in bytes.
        let lines_before = document.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let (line, column) = position_after(&document[..document.floor_char_boundary(offset)]);
        let detail = format!("the JSON is broken: {}", without_place(&error));
        Err(Diagnostic::new(Code::MalformedJson, detail).at(line, column))
    }

    pub fn string<T: DeserializeOwned>(self) -> Result<T, Diagnostic> {
        self.expect('"', "a string")?;
        serde_json::from_str(self.raw).map_err(|error| self.fault(without_place(&error)))
    }

    pub fn array(self) -> Result<impl Iterator<Item = Self>, Diagnostic> {
        self.expect('[', "an array").map(|()| self.children())
    }

    pub fn members(self) -> Result<Vec<Field<'a>>, Diagnostic> {
        self.expect('{', "an object")?;
        let mut children = self.children();
        let pairs = std::iter::from_fn(|| children.next().zip(children.next())).take(MOST_FIELDS);
        pairs.map(|(key, value)| Ok(Field::of_json(key.string()?, value))).collect()
    }

    pub fn object<T>(
        self,
        take: impl FnOnce(&mut Fields<'a>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        Fields::new(self.members()?).read(take)
    }

    pub(super) fn fault(self, detail: String) -> Diagnostic {
        let offset = self.raw.as_ptr().addr() - self.document.as_ptr().addr();
        let (line, column) = position_after(&self.document[..offset]);
        Diagnostic::invalid_request(detail).at(line, column)
    }

    fn expect(self, opening: char, shape: &str) -> Result<(), Diagnostic> {
        if self.raw.starts_with(opening) {
            Ok(())
        } else {
            Err(self.fault(format!("expected {shape}")))
        }
    }

    /// The items of an array, or the keys and values of an object in turn. The syntax is known to be sound.
    fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = self.raw;
        std::iter::from_fn(move || {
            rest = rest.trim_start().strip_prefix(['[', '{', ',', ':'])?.trim_start();
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            let raw;
            (raw, rest) = rest.split_at(values.byte_offset());
            Some(Self { raw, ..self })
        })
    }
}

fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
