//! A media type, as in `Content-Type` and `Accept`.
//!
//! The `mime` crate refuses forms that clients do send, such as a blank before `;` or an unquoted
//! boundary with `=` in it, and a type that is passed over would have its body misread.

use std::borrow::Cow;

use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName};
use encoding_rs::Encoding;

use crate::diagnostic::Diagnostic;
use crate::text;

#[derive(Default)]
pub struct MediaType<'a> {
    text: Cow<'a, [u8]>,
    /// Where the parameters start, or else the text's end.
    essence_end: usize,
}

impl<'a> MediaType<'a> {
    fn new(text: &'a [u8]) -> Self {
        let essence_end = text.iter().position(|&byte| byte == b';').unwrap_or(text.len());
        Self { text: text.into(), essence_end }
    }

    /// Empty if there is no `Content-Type`.
    pub fn of_content(headers: &'a HeaderMap) -> Self {
        match headers.get(CONTENT_TYPE) {
            Some(value) => Self::new(value.as_bytes()),
            None => Self::default(),
        }
    }

    pub fn into_owned(self) -> MediaType<'static> {
        MediaType { text: self.text.into_owned().into(), ..self }
    }

    pub fn is(&self, essence: &str) -> bool {
        self.essence().eq_ignore_ascii_case(essence.as_bytes())
    }

    pub fn is_json(&self) -> bool {
        let suffix = self.essence().last_chunk::<5>();
        let has_json_suffix = suffix.is_some_and(|suffix| suffix.eq_ignore_ascii_case(b"+json"));
        has_json_suffix || self.is("application/json")
    }

    pub fn charset(&self) -> Result<Option<&'static Encoding>, Diagnostic> {
        match self.parameter("charset") {
            Some(label) => text::charset(&label).map(Some),
            None => Ok(None),
        }
    }

    pub fn parameter(&self, wanted: &str) -> Option<String> {
        let parameters = self.text.get(self.essence_end + 1..)?;
        for parameter in String::from_utf8_lossy(parameters).split(';') {
            if let Some((name, value)) = parameter.split_once('=')
                && name.trim().eq_ignore_ascii_case(wanted)
            {
                return Some(value.trim().trim_matches('"').to_owned());
            }
        }
        None
    }

    fn essence(&self) -> &[u8] {
        self.text[..self.essence_end].trim_ascii()
    }
}

/// Whether `Accept` ranks plain text strictly above this type of `application`.
pub fn prefers_text(headers: &HeaderMap, other: &str) -> bool {
    // This is what curl and `fetch` send.
    if headers.get_all(ACCEPT).iter().all(|value| value == "*/*") {
        return false;
    }
    let of_text = quality(headers, ACCEPT, &["text/plain", "text/*", "*/*"]);
    of_text > 0.0 && of_text > quality(headers, ACCEPT, &[other, "application/*", "*/*"])
}

/// What a header such as `Accept` gives to the first of `covering` that it lists. Those go from
/// specific to general.
pub fn quality(headers: &HeaderMap, header: HeaderName, covering: &[&str]) -> f32 {
    let mut best_rank = covering.len();
    let mut quality = 0.0;
    for value in headers.get_all(header) {
        for item in value.as_bytes().split(|&byte| byte == b',') {
            let range = MediaType::new(item);
            let Some(rank) = covering[..best_rank].iter().position(|name| range.is(name)) else {
                continue;
            };
            best_rank = rank;
            quality = range.parameter("q").and_then(|q| q.parse().ok()).unwrap_or(1.0);
        }
    }
    quality
}
