//! One named value, and the types that it can be read as.

use std::borrow::Cow;

use encoding_rs::Encoding;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Json;
use crate::diagnostic::{Code, Diagnostic, MAX_QUOTE, shorten};
use crate::text::Text;

pub struct Field<'a> {
    pub name: Cow<'a, str>,
    pub origin: Origin,
    payload: Payload<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Body,
    /// A form sends an empty part for each field that was left alone.
    Part,
    Query,
    Flag,
    /// Implied by the request, for an operation that has such a field.
    Default,
}

enum Payload<'a> {
    Json(Json<'a>),
    Bytes(Cow<'a, [u8]>, Option<&'static Encoding>),
}

impl<'a> Field<'a> {
    pub fn new(
        name: impl Into<Cow<'a, str>>,
        origin: Origin,
        bytes: impl Into<Cow<'a, [u8]>>,
        charset: Option<&'static Encoding>,
    ) -> Self {
        Self { name: name.into(), origin, payload: Payload::Bytes(bytes.into(), charset) }
    }

    pub(super) fn of_json(name: String, value: Json<'a>) -> Self {
        Self { name: name.into(), origin: Origin::Body, payload: Payload::Json(value) }
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.payload, Payload::Json(json) if json.raw == "null")
    }

    pub fn is_blank_part(&self) -> bool {
        self.origin == Origin::Part
            && matches!(&self.payload, Payload::Bytes(bytes, _) if bytes.trim_ascii().is_empty())
    }

    pub fn text(&self) -> Result<Text<'static>, Diagnostic> {
        match &self.payload {
            Payload::Json(json) => {
                Ok(json.string::<String>().map_err(|it| self.name_in(it))?.into())
            }
            Payload::Bytes(bytes, charset) => match Text::decode(bytes, *charset) {
                Err(_) if self.origin == Origin::Query => {
                    Err(self.fault("it must be percent-encoded UTF-8"))
                }
                text => text.map(Text::into_owned).map_err(|fault| self.name_in(fault)),
            },
        }
    }

    pub fn string(&self) -> Result<String, Diagnostic> {
        self.text().map(|text| text.as_str().to_owned())
    }

    /// In JSON they may be lone surrogates, which is how a frontend writes bytes that are not UTF-8.
    pub fn bytes(self) -> Result<Vec<u8>, Diagnostic> {
        match self.payload {
            Payload::Json(json) => {
                Ok(json.string::<serde_bytes::ByteBuf>().map_err(|it| self.name_in(it))?.into_vec())
            }
            Payload::Bytes(bytes, _) => Ok(bytes.into_owned()),
        }
    }

    /// Outside JSON, only the type that is wanted tells `7` from `"7"`.
    pub fn scalar<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let (text, is_json) = match self.payload {
            Payload::Json(json) if json.raw.starts_with(['[', '{']) => {
                return Err(self.fault("expected a single value"));
            }
            Payload::Json(json) if !json.raw.starts_with('"') => (json.raw.to_owned(), true),
            _ => (self.string()?, false),
        };
        // serde would quote a wrong string whole.
        let text =
            shorten(if self.origin == Origin::Part { text.trim() } else { &text }, MAX_QUOTE / 4);
        let value = match (is_json, &self.payload) {
            (true, _) => T::deserialize(literal(&text)),
            (false, Payload::Json(_)) => T::deserialize(Value::String(text)),
            (false, Payload::Bytes(..)) => T::deserialize(Value::from(&*text))
                .or_else(|error| T::deserialize(literal(&text)).map_err(|_| error)),
        };
        value.map_err(|error| self.fault(&in_plain_words(&error)))
    }

    pub(super) fn json<T>(
        &self,
        read: impl FnOnce(Json) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let value = match self.payload {
            Payload::Json(json) => read(json),
            Payload::Bytes(..) => Json::parse(self.text()?.as_str()).and_then(read),
        };
        // A limit is on the whole request.
        value.map_err(|fault| if fault.code.is_limit() { fault } else { self.name_in(fault) })
    }

    pub fn fault(&self, detail: &str) -> Diagnostic {
        let fault = self.name_in(self.locate(detail.to_owned()));
        match &self.payload {
            Payload::Bytes(bytes, _)
                if self.origin == Origin::Query && bytes.trim_ascii().is_empty() =>
            {
                fault.hint("in a query, `#` is written `%23`, `&` is `%26` and `+` is `%2B`")
            }
            _ => fault,
        }
    }

    pub(super) fn locate(&self, detail: String) -> Diagnostic {
        match self.payload {
            Payload::Json(json) => json.fault(detail),
            _ if self.origin == Origin::Query => Diagnostic::new(Code::InvalidQuery, detail),
            _ => Diagnostic::invalid_request(detail),
        }
    }

    fn name_in(&self, fault: Diagnostic) -> Diagnostic {
        fault.about(&shorten(&self.name, MAX_QUOTE / 4))
    }
}

/// A number or a truth value. `7.0` is 7, since some JSON writers have no other kind of number.
fn literal(text: &str) -> Value {
    match (text.parse::<u64>(), text.parse::<f64>()) {
        (Ok(whole), _) => whole.into(),
        (_, Ok(real)) if real.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&real) => {
            (real as u64).into()
        }
        (_, Ok(real)) => real.into(),
        _ => text.parse::<bool>().ok().into(),
    }
}

fn in_plain_words(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once("expected ") {
        Some((found, "u16" | "u32" | "u64")) => {
            format!("{found}expected a whole number, 0 or more")
        }
        Some((found, "f64")) => format!("{found}expected a number"),
        _ => message,
    }
}
