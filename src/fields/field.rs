//! One named value, and the types that it can be read as.

use std::borrow::Cow;
use std::io::BufRead;

use encoding_rs::Encoding;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Json;
use crate::diagnostic::{Code, Diagnostic, shorten};
use crate::text::Text;

/// The most characters of a name or of a scalar that a message repeats. No right scalar is longer.
const MAX_WORD: usize = 50;

pub struct Field<'a> {
    name: Cow<'a, str>,
    /// Where the name goes on after that of its group, if it is in one.
    key_start: usize,
    pub origin: Origin,
    payload: Payload<'a>,
}

/// Of two fields with one name, the one whose origin comes first here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Body,
    /// A form sends an empty part for each field that was left alone.
    Part,
    Flag,
    Query,
    /// Implied by the request, for an operation that has such a field.
    Default,
}

enum Payload<'a> {
    Json(Json<'a>),
    Bytes {
        bytes: Cow<'a, [u8]>,
        charset: Option<&'static Encoding>,
    },
    /// A whole body or file, which has been decoded already or could not be.
    Text(Result<Text<'static>, Diagnostic>),
    Stream(Box<dyn BufRead + Send>),
}

/// A file's bytes, which need not be text.
pub enum Unread {
    Bytes(Vec<u8>),
    Stream(Box<dyn BufRead + Send>),
}

impl<'a> Field<'a> {
    pub fn new(
        name: impl Into<Cow<'a, str>>,
        origin: Origin,
        bytes: impl Into<Cow<'a, [u8]>>,
        charset: Option<&'static Encoding>,
    ) -> Self {
        Self::holding(name.into(), origin, Payload::Bytes { bytes: bytes.into(), charset })
    }

    pub fn of_text(name: &'a str, text: Result<Text<'static>, Diagnostic>) -> Self {
        Self::holding(name.into(), Origin::Body, Payload::Text(text))
    }

    /// A file of any size, which only [`Self::into_unread`] can give.
    pub fn of_stream(name: &'a str, stream: impl BufRead + Send + 'static) -> Self {
        Self::holding(name.into(), Origin::Body, Payload::Stream(Box::new(stream)))
    }

    pub(super) fn of_json(name: String, value: Json<'a>) -> Self {
        Self::holding(name.into(), Origin::Body, Payload::Json(value))
    }

    fn holding(name: Cow<'a, str>, origin: Origin, payload: Payload<'a>) -> Self {
        Self { name, key_start: 0, origin, payload }
    }

    /// As it was sent.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As it is declared: the name, less that of its group.
    pub fn key(&self) -> &str {
        &self.name[self.key_start..]
    }

    /// Gives what is before the name's last dot, and leaves the rest as the key.
    pub(super) fn split_off_group(&mut self) -> String {
        let dot = self.name.rfind('.').expect("only a name with a dot is in a group");
        self.key_start = dot + 1;
        self.name[..dot].to_owned()
    }

    pub fn is_null(&self) -> bool {
        matches!(self.payload, Payload::Json(json) if json.raw == "null")
    }

    pub fn is_blank_part(&self) -> bool {
        self.origin == Origin::Part && self.is_blank()
    }

    fn is_blank(&self) -> bool {
        matches!(&self.payload, Payload::Bytes { bytes, .. } if bytes.trim_ascii().is_empty())
    }

    pub fn into_text(self) -> Result<Text<'static>, Diagnostic> {
        match self.payload {
            Payload::Text(text) => text,
            _ => self.text().map(Text::into_owned),
        }
    }

    /// In JSON they may be lone surrogates, which is how a frontend writes bytes that are not UTF-8.
    pub fn into_unread(self) -> Result<Unread, Diagnostic> {
        let bytes = match self.payload {
            Payload::Stream(stream) => return Ok(Unread::Stream(stream)),
            Payload::Bytes { bytes, .. } => bytes.into_owned(),
            Payload::Text(text) => text?.as_str().into(),
            Payload::Json(json) => {
                let bytes = json.string::<serde_bytes::ByteBuf>();
                bytes.map_err(|fault| self.name_in(fault))?.into_vec()
            }
        };
        Ok(Unread::Bytes(bytes))
    }

    pub(super) fn string(&self) -> Result<String, Diagnostic> {
        Ok(self.text()?.as_str().to_owned())
    }

    /// A query cannot tell `7` from `"7"`, so anywhere the type that is wanted decides.
    pub(super) fn scalar<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let value = match self.payload {
            Payload::Json(json) if json.raw.starts_with(['[', '{']) => {
                return Err(self.fault("expected a single value"));
            }
            Payload::Json(json) if !json.raw.starts_with('"') => T::deserialize(literal(json.raw)),
            _ => {
                let text = self.text()?;
                let is_part = self.origin == Origin::Part;
                let word = if is_part { text.as_str().trim() } else { text.as_str() };
                // serde would quote a wrong string whole.
                let word = shorten(word, MAX_WORD);
                let as_string = T::deserialize(Value::from(word.as_str()));
                as_string.or_else(|error| T::deserialize(literal(&word)).map_err(|_| error))
            }
        };
        value.map_err(|error| self.fault(&in_plain_words(&error)))
    }

    /// An object or an array, which outside a JSON body is written as JSON.
    pub fn nested<T>(
        &self,
        read: impl FnOnce(Json) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let value = match self.payload {
            Payload::Json(json) => read(json),
            _ => Json::parse(self.text()?.as_str()).and_then(read),
        };
        // A limit is on the whole request.
        value.map_err(|fault| if fault.code.is_limit() { fault } else { self.name_in(fault) })
    }

    fn text(&self) -> Result<Text<'_>, Diagnostic> {
        let text = match &self.payload {
            Payload::Json(json) => json.string::<String>().map(Text::from),
            Payload::Bytes { bytes, charset } => Text::decode(bytes, *charset),
            Payload::Text(text) => text.as_ref().map(Text::borrowed).map_err(Clone::clone),
            Payload::Stream(_) => Err(Diagnostic::invalid_request("expected a text")),
        };
        text.map_err(|fault| match self.origin {
            Origin::Query => self.fault("it must be percent-encoded UTF-8"),
            _ => self.name_in(fault),
        })
    }

    pub fn fault(&self, detail: &str) -> Diagnostic {
        let fault = self.name_in(self.locate(detail.to_owned()));
        if self.origin == Origin::Query && self.is_blank() {
            return fault.hint("in a query, `#` is written `%23`, `&` is `%26` and `+` is `%2B`");
        }
        fault
    }

    pub(super) fn locate(&self, detail: String) -> Diagnostic {
        match self.payload {
            Payload::Json(json) => json.fault(detail),
            _ if self.origin == Origin::Query => Diagnostic::new(Code::InvalidQuery, detail),
            _ => Diagnostic::invalid_request(detail),
        }
    }

    fn name_in(&self, fault: Diagnostic) -> Diagnostic {
        fault.about(&shorten(&self.name, MAX_WORD))
    }
}

/// A number or a truth value, or else null. `7.0` is 7, since some JSON writers have no other kind of number.
fn literal(text: &str) -> Value {
    if let Ok(whole) = text.parse::<u64>() {
        return whole.into();
    }
    if let Ok(real) = text.parse::<f64>() {
        let is_whole = real.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&real);
        return if is_whole { (real as u64).into() } else { real.into() };
    }
    text.parse::<bool>().ok().into()
}

fn in_plain_words(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once("expected ") {
        Some((found, "u16" | "u32" | "u64")) => {
            format!("{found}expected a whole number, 0 or more")
        }
        Some((found, "f32" | "f64")) => format!("{found}expected a number"),
        _ => message,
    }
}
