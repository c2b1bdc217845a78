//! From a request's bytes to its fields.

pub mod gzip;
mod multipart;
pub mod upload;

use axum::body::Bytes;
use axum::http::request::Parts;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::media_type::{self, MediaType};
use crate::contest::cost::Cost;
use crate::contest::input::LINES;
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Field, Json, MOST_FIELDS, Origin};
use crate::likely_cause;
use crate::operations::solve::{FORMAT, INPUT};
use crate::operations::{self, Operation};
use crate::text::{Text, count_byte};

/// What of a request's head bears on its fields.
pub struct Head {
    query: String,
    content_type: MediaType,
    prefers_text: bool,
}

impl Head {
    pub fn of(Parts { uri, headers, .. }: &Parts) -> Self {
        Self {
            query: uri.query().unwrap_or_default().to_owned(),
            content_type: MediaType::of_content(headers),
            prefers_text: media_type::prefers_text(headers, "application/json"),
        }
    }

    /// A body is copied into its parts, and those into texts, where a byte outside ASCII may become
    /// three. A string of JSON takes far more than its quotes.
    pub fn reading_cost(&self, body: &[u8]) -> Cost {
        let strings = (count_byte(b'"', body) / 2).min(LINES.most);
        Cost::new(6, if body.is_ascii() { 3 } else { 8 }).times(body.len() + self.query.len())
            + Cost::new(200, 80).times(strings)
    }

    pub fn read<O: Operation>(&self, body: Bytes, problem: &O::Problem) -> Result<O, Diagnostic> {
        let json;
        let mut sent = if self.content_type.is("multipart/form-data") {
            multipart::fields(&self.content_type, body.clone())?
        } else if body.trim_ascii().is_empty() {
            if O::TAKES_TEXT {
                vec![Field::new(INPUT.name, Origin::Default, &body[..], None)]
            } else {
                Vec::new()
            }
        } else {
            let text = Text::decode(&body, self.content_type.charset()?);
            if O::TAKES_TEXT && self.is_bare_text(text.as_ref().ok())? {
                // The operation says what it makes of a text that cannot be decoded.
                vec![Field::of_text(INPUT.name, text.map(Text::into_owned))]
            } else {
                json = text.map_err(|fault| fault.with_code(Code::MalformedJson))?;
                self.members(json.as_str())?
            }
        };
        sent.extend(query_fields(&self.query));
        if self.prefers_text {
            sent.push(Field::new(FORMAT.declaration.name, Origin::Default, &b"text"[..], None));
        }
        operations::read(sent, problem)
    }

    /// `text` is the body, unless that cannot be decoded.
    fn is_bare_text(&self, text: Option<&Text>) -> Result<bool, Diagnostic> {
        if self.content_type.is_json() {
            return Ok(false);
        }
        let Some(text) = text.map(Text::as_str) else { return Ok(true) };
        // `fetch` labels any string as plain text, even JSON.
        if self.content_type.is("text/plain") {
            return Ok(!is_json_with_puzzle(text));
        }
        if text.starts_with("input=") {
            let detail = "the body starts with `input=`, but forms are never decoded";
            let hint =
                "send the text itself, with `curl --data-binary @FILE` or `curl -F input=@FILE`";
            return Err(Diagnostic::new(Code::FormBody, detail).hint(hint));
        }
        Ok(!starts_object(text))
    }

    fn members<'a>(&self, text: &'a str) -> Result<Vec<Field<'a>>, Diagnostic> {
        let is_meant_as_json = self.content_type.is_json() || text.trim_start().starts_with('{');
        let members = match Json::parse(text) {
            Ok(json) if json.is_nothing() => Ok(Vec::new()),
            parsed if is_meant_as_json => parsed.and_then(Json::members),
            _ => Err(Diagnostic::invalid_request("the body must be a JSON object")),
        };
        if starts_object(text) {
            return members;
        }
        members.map_err(|fault| {
            fault
                .hint("a puzzle's own text goes to its route with `curl --data-binary @FILE`")
                .likely(likely_cause::of_unintended(text))
        })
    }
}

fn is_json_with_puzzle(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        input: Option<IgnoredAny>,
        cases: Option<IgnoredAny>,
    }
    let has_puzzle = |keys: Keys| keys.input.is_some() || keys.cases.is_some();
    starts_object(text) && serde_json::from_str(text).is_ok_and(has_puzzle)
}

/// A value stays bytes, so that any that are not UTF-8 are an error.
pub fn query_fields<'a>(query: &str) -> impl Iterator<Item = Field<'a>> {
    let decode = |text: &str| percent_decode_str(&text.replace('+', " ")).collect::<Vec<u8>>();
    query.split('&').filter(|pair| !pair.is_empty()).take(MOST_FIELDS + 1).map(move |pair| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        Field::new(
            String::from_utf8_lossy(&decode(name)).into_owned(),
            Origin::Query,
            decode(value),
            None,
        )
    })
}

/// Whether the text starts as an object with a key does.
fn starts_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}
