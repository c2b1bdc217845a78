//! A media type, as in `Content-Type` and `Accept`.
//!
//! The `mime` crate refuses forms that clients do send, such as a blank before `;` or an unquoted
//! boundary with `=` in it, and a type that is passed over would have its body misread.

use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName};
use encoding_rs::Encoding;

use crate::diagnostic::Diagnostic;
use crate::text;

#[derive(Clone, Default)]
pub struct MediaType(String);

impl MediaType {
    pub fn new(text: &[u8]) -> Self {
        Self(String::from_utf8_lossy(text).into_owned())
    }

    /// Empty if there is no `Content-Type`.
    pub fn of_content(headers: &HeaderMap) -> Self {
        headers.get(CONTENT_TYPE).map(|value| Self::new(value.as_bytes())).unwrap_or_default()
    }

    pub fn is(&self, essence: &str) -> bool {
        self.essence().eq_ignore_ascii_case(essence)
    }

    pub fn is_json(&self) -> bool {
        let suffix = self.essence().rsplit_once('+').map(|(_, suffix)| suffix);
        self.is("application/json")
            || suffix.is_some_and(|suffix| suffix.eq_ignore_ascii_case("json"))
    }

    pub fn charset(&self) -> Result<Option<&'static Encoding>, Diagnostic> {
        self.parameter("charset").map(text::charset).transpose()
    }

    pub fn parameter(&self, wanted: &str) -> Option<&str> {
        let mut parameters =
            self.0.split(';').skip(1).filter_map(|parameter| parameter.split_once('='));
        let (_, value) = parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case(wanted))?;
        Some(value.trim().trim_matches('"'))
    }

    fn essence(&self) -> &str {
        self.0.split(';').next().unwrap_or_default().trim()
    }
}

/// The items of a header such as `Accept`.
pub fn ranges(headers: &HeaderMap, name: HeaderName) -> Vec<MediaType> {
    let values = headers.get_all(name).iter();
    values
        .flat_map(|value| value.as_bytes().split(|&byte| byte == b','))
        .map(MediaType::new)
        .collect()
}

/// Whether `Accept` ranks plain text strictly above this type of `application`.
pub fn prefers_text(headers: &HeaderMap, other: &str) -> bool {
    let ranges = ranges(headers, ACCEPT);
    quality(&ranges, &["text/plain", "text/*", "*/*"])
        > quality(&ranges, &[other, "application/*", "*/*"])
}

/// The quality of the first of `covering`, from specific to general, that is among the ranges.
pub fn quality(ranges: &[MediaType], covering: &[&str]) -> f32 {
    let range = covering.iter().find_map(|&name| ranges.iter().find(|range| range.is(name)));
    range.map_or(0.0, |range| range.parameter("q").and_then(|q| q.parse().ok()).unwrap_or(1.0))
}
