//! What a solve request asks for besides its body: the reply's format, and the engine.

use axum::extract::Query;
use axum::http::HeaderMap;
use axum::http::header::ACCEPT;
use axum::http::request::Parts;
use schemars::JsonSchema;
use serde::Deserialize;

use super::error::{ApiError, HttpCode};
use super::media::MediaType;
use crate::diagnostic::{MAX_QUOTE, shorten};
use crate::language::EngineName;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Json,
    Text,
}

pub struct Options {
    pub format: Format,
    pub engine: EngineName,
}

#[derive(Deserialize)]
struct Parameters {
    format: Option<Format>,
    #[serde(default)]
    engine: EngineName,
}

impl Options {
    pub fn of(request: &Parts) -> Result<Self, ApiError> {
        let Query(Parameters { format, engine }) =
            Query::try_from_uri(&request.uri).map_err(|error| {
                ApiError::new(HttpCode::InvalidQuery, shorten(&error.body_text(), MAX_QUOTE))
            })?;
        Ok(Self { format: format.unwrap_or_else(|| accepted(&request.headers)), engine })
    }
}

/// Text only if `Accept` ranks it strictly above JSON.
fn accepted(headers: &HeaderMap) -> Format {
    let values = headers
        .get_all(ACCEPT)
        .iter()
        .flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    let ranges: Vec<MediaType> = values.map(MediaType::new).collect();
    // The most specific range that covers a type gives its quality.
    let quality = |covering: [&str; 3]| -> f32 {
        let range = covering.iter().find_map(|&name| ranges.iter().find(|range| range.is(name)));
        range.map_or(0.0, |range| range.parameter("q").and_then(|q| q.parse().ok()).unwrap_or(1.0))
    };
    let (text, json) = (
        quality(["text/plain", "text/*", "*/*"]),
        quality(["application/json", "application/*", "*/*"]),
    );
    if text > json { Format::Text } else { Format::Json }
}
