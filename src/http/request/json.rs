//! Reads JSON bodies in bounded memory, with errors that point into them.

use std::fmt;

use serde::de::{DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_path_to_error::Segment;

use super::content::Content;
use crate::contest::Problem;
use crate::contest::blank::BlankMark;
use crate::contest::input::{CASES, CaseShape, Input, LINES};
use crate::diagnostic::{MAX_QUOTE, Place, shorten};
use crate::http::response::error::{ApiError, HttpCode};
use crate::likely_cause;
use crate::strict_fields::{Object, Shape};
use crate::text::position_after;

/// Whether the text starts as an object with a key does.
pub fn starts_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether the text is an object with `input` or `cases`.
pub fn is_puzzle(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        input: Option<IgnoredAny>,
        cases: Option<IgnoredAny>,
    }
    serde_json::from_str(text).is_ok_and(|Keys { input, cases }| input.or(cases).is_some())
}

/// Also gives its `blank`.
pub fn input<P: Problem>(text: &str) -> Result<(Input<'static>, Option<BlankMark>), ApiError> {
    let (input, blank) = match P::CASE_SHAPE {
        CaseShape::Lines => parse::<SolveRequest<Lines>>(text)?.into_input(|lines| lines.0),
        CaseShape::String => parse::<SolveRequest<String>>(text)?.into_input(|text| vec![text]),
    }?;
    if blank.is_some() && P::RESTORE.is_none() {
        return Err(ApiError::invalid(format!(
            "{} has no blanks, so it takes no `blank`",
            P::NAME
        )));
    }
    Ok((input, blank))
}

/// A body that may be left out.
pub fn object_or_default<T: DeserializeOwned + Default>(content: &Content) -> Result<T, ApiError> {
    if content.is_blank() { Ok(T::default()) } else { object(content) }
}

pub fn object<T: DeserializeOwned>(content: &Content) -> Result<T, ApiError> {
    let text = content.json_text()?;
    if !content.is_declared_json() && !text.as_str().trim_start().starts_with('{') {
        let error = ApiError::invalid("the body must be a JSON object");
        return Err(likely_cause::of_unintended(text.as_str())
            .into_iter()
            .fold(error, ApiError::hint));
    }
    parse(text.as_str())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ApiError> {
    let mut reader = serde_json::Deserializer::from_str(text);
    match serde_path_to_error::deserialize(&mut reader) {
        Ok(Object(value)) => reader.end().map(|()| value).map_err(|syntax| broken(&syntax, text)),
        Err(error) => Err(match serde_json::from_str::<IgnoredAny>(text) {
            Err(syntax) => broken(&syntax, text),
            Ok(_) => misshapen(&error, text),
        }),
    }
}

fn broken(error: &serde_json::Error, text: &str) -> ApiError {
    let error = locate(HttpCode::MalformedJson, "the JSON is broken", error, text);
    let plain =
        "the body is labelled as JSON: to send a puzzle's own text, use `curl --data-binary @FILE`";
    match likely_cause::of_unintended(text) {
        _ if starts_object(text) => error,
        cause => error.hint(cause.unwrap_or(plain)),
    }
}

fn misshapen(error: &serde_path_to_error::Error<serde_json::Error>, text: &str) -> ApiError {
    let field = shorten(&error.path().to_string(), MAX_QUOTE / 4);
    let summary = match &*field {
        "." => "the JSON has the wrong shape".to_owned(),
        _ => format!("the JSON has the wrong shape at `{field}`"),
    };
    let mut refusal = locate(HttpCode::InvalidRequest, &summary, error.inner(), text);
    refusal.json_index = error.path().iter().find_map(|segment| match segment {
        Segment::Seq { index } => u16::try_from(*index).ok(),
        _ => None,
    });
    match field == "input" {
        true => refusal.hint(
            "`input` is the whole text as one string; a solve takes arrays of lines in `cases`",
        ),
        false => refusal,
    }
}

/// serde counts columns in bytes, and may quote a whole key.
fn locate(code: HttpCode, summary: &str, error: &serde_json::Error, text: &str) -> ApiError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let (line, column) = position_after(&text[..text.floor_char_boundary(offset)]);
    let place = Place { case: None, line: Some(line), column: Some(column) };
    ApiError::new(code, format!("{summary}: {}", shorten(cause, MAX_QUOTE / 2))).at(place)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "C: Item")]
struct SolveRequest<C> {
    #[serde(default, deserialize_with = "not_null")]
    input: Option<String>,
    #[serde(default, deserialize_with = "not_null")]
    cases: Option<Capped<C, { CASES.most }>>,
    #[serde(default, deserialize_with = "not_null")]
    blank: Option<BlankMark>,
}

impl<C> SolveRequest<C> {
    fn into_input(
        self,
        lines: fn(C) -> Vec<String>,
    ) -> Result<(Input<'static>, Option<BlankMark>), ApiError> {
        match (self.input, self.cases) {
            (Some(input), None) => Ok((Input::text(input.into()), self.blank)),
            (None, Some(cases)) => {
                Ok((Input::cases(cases.0.into_iter().map(lines).collect()), self.blank))
            }
            _ => Err(ApiError::invalid("the JSON must have `input` or `cases`, and not both")),
        }
    }
}

fn not_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

/// An array that stops collecting once it is past a limit, which the core then reports. Millions of
/// empty strings would otherwise take many times the body's size.
pub struct Capped<T, const MOST: usize>(pub Vec<T>);

type Lines = Capped<String, { LINES.most }>;

pub trait Item: DeserializeOwned {
    fn line_count(&self) -> usize {
        1
    }
}

impl Item for String {}

impl<T: DeserializeOwned> Item for Object<T> {}

impl Item for Lines {
    fn line_count(&self) -> usize {
        self.0.len()
    }
}

impl<'de, T: Item, const MOST: usize> Deserialize<'de> for Capped<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Shape::Array.read(from).map(|Collector::<T, MOST>(items)| Self(items))
    }
}

/// [`Capped`], once the value is known to be an array.
struct Collector<T, const MOST: usize>(Vec<T>);

impl<'de, T: Item, const MOST: usize> Deserialize<'de> for Collector<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Item, const MOST: usize> Visitor<'de> for Collector<T, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        let mut lines = 0;
        while self.0.len() <= MOST && lines <= LINES.most {
            let Some(item) = array.next_element::<T>()? else { return Ok(self) };
            lines += item.line_count();
            self.0.push(item);
        }
        while array.next_element::<IgnoredAny>()?.is_some() {}
        Ok(self)
    }
}

/// A string that may hold lone surrogates, as a frontend writes a contestant's stray bytes.
pub struct AnyString(pub Vec<u8>);

impl<'de> Deserialize<'de> for AnyString {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Bytes;

        impl Visitor<'_> for Bytes {
            type Value = AnyString;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<AnyString, E> {
                Ok(AnyString(bytes.to_vec()))
            }
        }

        from.deserialize_bytes(Bytes)
    }
}
