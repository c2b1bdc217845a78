//! A body with its content coding undone, or one part of it.

use axum::body::Bytes;
use encoding_rs::Encoding;

use crate::contest::cost::Cost;
use crate::contest::input::LINES;
use crate::diagnostic::quote;
use crate::http::media_type::MediaType;
use crate::http::response::error::{ApiError, HttpCode};
use crate::text::{Text, count_byte};

#[derive(Clone)]
pub struct Content {
    pub bytes: Bytes,
    pub content_type: MediaType,
}

impl Content {
    pub fn is_multipart(&self) -> bool {
        self.content_type.is("multipart/form-data")
    }

    pub fn is_blank(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }

    /// An empty body is no JSON at all, so it is not broken JSON.
    pub fn is_declared_json(&self) -> bool {
        self.content_type.is_json() && !self.is_blank()
    }

    /// A byte of another charset may become three of UTF-8, which are then copied. A string of JSON
    /// takes far more than its quotes, and a part may be a few bytes.
    pub fn reading_cost(&self) -> Cost {
        let strings = (count_byte(b'"', &self.bytes) / 2).min(LINES.most);
        let nanos = if self.is_multipart() { 100 } else { 15 };
        Cost::new(nanos, 8).times(self.bytes.len()) + Cost::new(60, 80).times(strings)
    }

    pub fn text(&self) -> Result<Text<'_>, ApiError> {
        let charset = self.content_type.parameter("charset").map(|label| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                let detail = format!("the charset {} is not known", quote(label));
                ApiError::new(HttpCode::UnsupportedCharset, detail)
            })
        });
        Ok(Text::decode(&self.bytes, charset.transpose()?)?)
    }

    pub fn json_text(&self) -> Result<Text<'_>, ApiError> {
        self.text().map_err(|error| error.recoding_faults(HttpCode::MalformedJson))
    }
}
