//! What a request asks for besides its body.

use axum::extract::Query;
use axum::http::header::ACCEPT;
use axum::http::{HeaderMap, Uri};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::contest::generate::{PartialRecipe, Size};
use crate::contest::suite::SuiteRequest;
use crate::diagnostic::{Code, Diagnostic, MAX_QUOTE, quote, shorten};
use crate::http::media_type;
use crate::http::response::error::{ApiError, HttpCode};
use crate::language::EngineName;

const MAX_UNKNOWN_KEYS: usize = 10;

/// The query of one kind of route.
pub trait Parameters: DeserializeOwned + Default {
    const KEYS: &[&str];
}

/// The parameters, and a warning for each key that is not one of them.
pub fn read<T: Parameters>(uri: &Uri) -> Result<(T, Vec<Diagnostic>), ApiError> {
    if uri.query().is_none() {
        return Ok(Default::default());
    }
    let unknown = |(key, _): &(String, String)| {
        let known = if T::KEYS.is_empty() {
            "none".to_owned()
        } else {
            format!("`{}`", T::KEYS.join("`, `"))
        };
        let detail = format!("the query key {} was ignored: this route takes {known}", quote(key));
        (!T::KEYS.contains(&&**key)).then(|| Diagnostic::new(Code::UnknownQuery, detail))
    };
    let warnings =
        parse::<Vec<_>>(uri)?.iter().filter_map(unknown).take(MAX_UNKNOWN_KEYS).collect();
    Ok((parse(uri)?, warnings))
}

fn parse<T: DeserializeOwned>(uri: &Uri) -> Result<T, ApiError> {
    let query = Query::try_from_uri(uri).map(|Query(query)| query);
    query.map_err(|error| {
        ApiError::new(HttpCode::InvalidQuery, shorten(&error.body_text(), MAX_QUOTE))
    })
}

#[derive(Default, Deserialize)]
pub struct NoParameters {}

impl Parameters for NoParameters {
    const KEYS: &[&str] = &[];
}

#[derive(Default, Deserialize)]
pub struct SolveParameters {
    format: Option<Format>,
    #[serde(default)]
    pub engine: EngineName,
}

impl Parameters for SolveParameters {
    const KEYS: &[&str] = &["format", "engine"];
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Json,
    Text,
}

impl SolveParameters {
    /// Unless the query says, it is text only if `Accept` ranks that strictly above JSON.
    pub fn format(&self, headers: &HeaderMap) -> Format {
        self.format.unwrap_or_else(|| {
            let ranges = media_type::ranges(headers, ACCEPT);
            let text = media_type::quality(&ranges, &["text/plain", "text/*", "*/*"]);
            let json = media_type::quality(&ranges, &["application/json", "application/*", "*/*"]);
            if text > json { Format::Text } else { Format::Json }
        })
    }
}

#[derive(Default, Deserialize)]
pub struct SuiteParameters {
    seed: Option<u64>,
    version: Option<u32>,
}

impl Parameters for SuiteParameters {
    const KEYS: &[&str] = &["seed", "version"];
}

impl SuiteParameters {
    /// The body's request, with whatever it leaves out taken from the query.
    pub fn complete(&self, body: SuiteRequest) -> SuiteRequest {
        SuiteRequest { seed: body.seed.or(self.seed), version: body.version.or(self.version) }
    }
}

#[derive(Default, Deserialize)]
pub struct GenerateParameters {
    seed: Option<u64>,
    size: Option<Size>,
    test: Option<String>,
    version: Option<u32>,
    text: Option<String>,
    pub only: Option<Only>,
}

impl Parameters for GenerateParameters {
    const KEYS: &[&str] = &["seed", "size", "test", "version", "text", "only"];
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Only {
    Input,
    Expected,
}

impl GenerateParameters {
    /// The body's recipe, with whatever it leaves out taken from the query.
    pub fn complete(&self, body: PartialRecipe) -> Result<PartialRecipe, ApiError> {
        // The query's decoder puts this in the place of bytes that it cannot read.
        if self.text.as_ref().is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(ApiError::new(
                HttpCode::InvalidQuery,
                "`text` must be percent-encoded UTF-8",
            ));
        }
        Ok(PartialRecipe {
            seed: body.seed.or(self.seed),
            size: body.size.or(self.size),
            test: body.test.or_else(|| self.test.clone()),
            version: body.version.or(self.version),
            text: body.text.or_else(|| self.text.clone()),
        })
    }
}
