//! What a request asks for besides its body.

use std::fmt::Display;
use std::str::FromStr;

use axum::extract::Query;
use axum::http::header::ACCEPT;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use schemars::JsonSchema;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::contest::blank::BlankMark;
use crate::contest::generate::{PartialRecipe, Size};
use crate::contest::suite::SuiteRequest;
use crate::contest::{Problem, Restore};
use crate::diagnostic::{Code, Diagnostic, MAX_QUOTE, quote, shorten};
use crate::http::media_type;
use crate::http::response::error::{ApiError, HttpCode};
use crate::language::EngineName;
use crate::strict_fields;

const MAX_UNKNOWN_KEYS: usize = 10;

/// The query of one kind of route.
pub trait Parameters: DeserializeOwned + Default {
    const KEYS: &[&str];
}

/// The parameters, and a warning for each key that is not one of them.
pub fn read<T: Parameters>(uri: &Uri) -> Result<(T, Vec<Diagnostic>), ApiError> {
    read_keys(uri, T::KEYS)
}

fn read_keys<T: DeserializeOwned + Default>(
    uri: &Uri,
    keys: &[&str],
) -> Result<(T, Vec<Diagnostic>), ApiError> {
    if uri.query().is_none() {
        return Ok(Default::default());
    }
    let unknown = |(key, _): &(String, String)| {
        let known =
            if keys.is_empty() { "none".to_owned() } else { format!("`{}`", keys.join("`, `")) };
        let detail = format!("the query key {} was ignored: this route takes {known}", quote(key));
        (!keys.contains(&&**key)).then(|| Diagnostic::new(Code::UnknownQuery, detail))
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

/// A whole number, which may be written as `7.0`.
fn whole<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    strict_fields::whole(&String::deserialize(from)?).map(Some).map_err(D::Error::custom)
}

#[derive(Default, Deserialize)]
pub struct NoParameters {}

impl Parameters for NoParameters {
    const KEYS: &[&str] = &[];
}

/// What a solve asks for.
pub struct SolveParameters<P: Problem> {
    pub reply: ReplyForm<P>,
    pub engine: EngineName,
    pub blank: Option<BlankMark>,
}

pub enum ReplyForm<P: Problem> {
    Json,
    Output,
    Restored(Restore<P>),
}

#[derive(Default, Deserialize)]
struct SolveQuery {
    format: Option<Format>,
    #[serde(default)]
    engine: EngineName,
    blank: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Json,
    Text,
    Restored,
}

impl<P: Problem> SolveParameters<P> {
    pub fn read(head: &Parts) -> Result<(Self, Vec<Diagnostic>), ApiError> {
        let has_blanks = P::RESTORE.is_some();
        let keys: &[&str] =
            if has_blanks { &["format", "engine", "blank"] } else { &["format", "engine"] };
        let (SolveQuery { format, engine, blank }, warnings) = read_keys(&head.uri, keys)?;
        let reply = match format.unwrap_or_else(|| preferred_format(&head.headers)) {
            Format::Json => ReplyForm::Json,
            Format::Text => ReplyForm::Output,
            Format::Restored => ReplyForm::Restored(P::RESTORE.ok_or_else(|| {
                let detail =
                    format!("{} has no blanks, so its format is `json` or `text`", P::NAME);
                ApiError::new(HttpCode::InvalidQuery, detail)
            })?),
        };
        let blank = blank.filter(|_| has_blanks).map(BlankMark::try_from).transpose();
        let blank = blank.map_err(|error| {
            ApiError::new(HttpCode::InvalidQuery, error.to_string())
                .hint("in a query, `#` is written `%23`, `&` is `%26` and `+` is `%2B`")
        })?;
        Ok((Self { reply, engine, blank }, warnings))
    }
}

/// It is text only if `Accept` ranks that strictly above JSON.
fn preferred_format(headers: &HeaderMap) -> Format {
    let ranges = media_type::ranges(headers, ACCEPT);
    let text = media_type::quality(&ranges, &["text/plain", "text/*", "*/*"]);
    let json = media_type::quality(&ranges, &["application/json", "application/*", "*/*"]);
    if text > json { Format::Text } else { Format::Json }
}

#[derive(Default, Deserialize)]
pub struct SuiteParameters {
    #[serde(default, deserialize_with = "whole")]
    seed: Option<u64>,
    #[serde(default, deserialize_with = "whole")]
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
    #[serde(default, deserialize_with = "whole")]
    seed: Option<u64>,
    size: Option<Size>,
    test: Option<String>,
    #[serde(default, deserialize_with = "whole")]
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
