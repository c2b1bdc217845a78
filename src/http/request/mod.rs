//! From a request's bytes to its fields.

pub mod gzip;
mod multipart;
pub mod upload;

use axum::http::request::Parts;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::media_type::{self, MediaType};
use crate::contest::cost::Cost;
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Field, Json, MOST_FIELDS, Origin};
use crate::likely_cause;
use crate::operations::solve::{FORMAT, INPUT};
use crate::operations::{self, Operation};
use crate::text::{Text, count_byte};

/// A byte outside ASCII may become so many in UTF-8.
const MOST_DECODED_BYTES: usize = 3;
/// A field or a test that has been read, besides its text.
const ITEM_BYTES: usize = 192;
/// To read a byte: it is copied into its part, and that into a text.
const ASCII_BYTE: Cost = Cost::new(6, 3);
const ANY_BYTE: Cost = Cost::new(6, 8);
/// To read a string of JSON, which takes far longer than its bytes.
const JSON_STRING: Cost = Cost::new(200, 0);

/// What of a request's head bears on its fields.
pub struct Head {
    query: String,
    content_type: MediaType<'static>,
    prefers_text: bool,
    pub is_gzip: bool,
}

/// What a quick look at a body shows.
pub struct BodySize {
    pub reading: Cost,
    /// The most that the operation will hold, once it is read.
    pub read_bytes: usize,
}

impl Head {
    pub fn of(Parts { uri, headers, .. }: &Parts) -> Result<Self, Diagnostic> {
        Ok(Self {
            query: uri.query().unwrap_or_default().to_owned(),
            content_type: MediaType::of_content(headers).into_owned(),
            prefers_text: media_type::prefers_text(headers, "application/json"),
            is_gzip: gzip::is_used(headers)?,
        })
    }

    pub fn size_up(&self, body: &[u8]) -> BodySize {
        let length = body.len() + self.query.len();
        let is_ascii = body.is_ascii();
        let strings = count_byte(b'"', body) / 2;
        let items_bytes = ITEM_BYTES * strings.min(MOST_FIELDS);
        let text_bytes = if is_ascii { length } else { MOST_DECODED_BYTES * length };
        let byte = if is_ascii { ASCII_BYTE } else { ANY_BYTE };
        let items = JSON_STRING.times(strings) + Cost::new(0, items_bytes as u64);
        BodySize { reading: byte.times(length) + items, read_bytes: text_bytes + items_bytes }
    }

    /// A bound on [`BodySize::read_bytes`], for a body that has not come yet.
    pub fn most_read_bytes(&self, body_bytes: usize) -> usize {
        let items_bytes = ITEM_BYTES * (body_bytes / 2).min(MOST_FIELDS);
        MOST_DECODED_BYTES * (body_bytes + self.query.len()) + items_bytes
    }

    pub fn read<O: Operation>(&self, body: Vec<u8>, problem: &O::Problem) -> Result<O, Diagnostic> {
        // The fields of a JSON body borrow from it.
        let json;
        let mut sent = if self.content_type.is("multipart/form-data") {
            multipart::fields(&self.content_type, body.into())?
        } else if body.trim_ascii().is_empty() {
            let empty_input = Field::new(INPUT.name, Origin::Default, body, None);
            if O::TAKES_TEXT { vec![empty_input] } else { Vec::new() }
        } else {
            let text = Text::decode_owned(body, self.content_type.charset()?);
            if O::TAKES_TEXT && self.is_bare_text(text.as_ref().ok())? {
                // The operation says what it makes of a text that cannot be decoded.
                vec![Field::of_text(INPUT.name, text)]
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
pub fn query_fields<'a>(query: &str) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    for pair in query.split_terminator('&').filter(|pair| !pair.is_empty()).take(MOST_FIELDS + 1) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let name = String::from_utf8_lossy(&decode_query(name)).into_owned();
        fields.push(Field::new(name, Origin::Query, decode_query(value), None));
    }
    fields
}

fn decode_query(text: &str) -> Vec<u8> {
    percent_decode_str(&text.replace('+', " ")).collect()
}

/// Whether the text starts as an object with a key does.
fn starts_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}
