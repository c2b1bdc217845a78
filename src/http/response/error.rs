//! Every error as an RFC 9457 problem, and the one place that gives each its status.

use std::borrow::Cow;
use std::time::Duration;

use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;

use super::advice::with_remedy;
use crate::contest::Failure;
use crate::diagnostic::{Code, Diagnostic, MAX_QUOTE, Place, open_enum, shorten};
use crate::pool::PoolError;

pub const PROBLEM_JSON: &str = "application/problem+json";

/// A fault in a request, or in the service. Later releases may add codes.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = open_enum)]
pub enum HttpCode {
    MalformedRequest,
    MalformedJson,
    MalformedMultipart,
    MalformedGzip,
    IncompleteBody,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    UploadTimeout,
    BodyTooLarge,
    UnsupportedEncoding,
    UnsupportedCharset,
    InvalidRequest,
    InvalidQuery,
    FormBody,
    EngineUnavailable,
    InternalError,
    QueueFull,
    BuffersFull,
    DeadlineExceeded,
    OverBudget,
    ShuttingDown,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ErrorCode {
    Http(HttpCode),
    Puzzle(Code),
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ApiError {
    detail: String,
    pub code: ErrorCode,
    #[serde(flatten)]
    place: Place,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Cow<'static, str>>,
    /// In a grade, the name of the test that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Box<str>>,
    /// For JSON of the wrong shape, where in its outermost array that is.
    #[serde(skip)]
    pub json_index: Option<u16>,
}

/// An error, as RFC 9457 describes.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub struct ProblemDetails<'a> {
    /// Always `about:blank`: `code` tells errors apart.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    #[serde(flatten)]
    error: &'a ApiError,
    /// As in the `X-Request-Id` header and the log.
    request_id: &'a str,
}

impl ApiError {
    pub fn new(code: HttpCode, detail: impl Into<String>) -> Self {
        Self {
            code: ErrorCode::Http(code),
            detail: detail.into(),
            place: Place::default(),
            hint: None,
            test: None,
            json_index: None,
        }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub fn hint(self, hint: impl Into<Cow<'static, str>>) -> Self {
        Self { hint: Some(with_remedy(hint.into())), ..self }
    }

    pub fn in_test(self, name: &str) -> Self {
        Self { test: Some(shorten(name, MAX_QUOTE).into()), ..self }
    }

    /// Says which of several parts is at fault.
    pub fn about(self, part: &str) -> Self {
        Self { detail: format!("{part}: {}", self.detail), ..self }
    }

    /// Gives a fault in a text another code, and leaves any other error alone.
    pub fn recoding_faults(self, code: HttpCode) -> Self {
        match self.code {
            ErrorCode::Puzzle(_) => Self { code: ErrorCode::Http(code), ..self },
            ErrorCode::Http(_) => self,
        }
    }

    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(HttpCode::InvalidRequest, detail)
    }

    pub fn buffers_full(budget: usize) -> Self {
        let detail = format!(
            "other requests have taken up the budget of {budget} bytes (--max-buffered-bytes)"
        );
        Self::new(HttpCode::BuffersFull, detail)
    }

    pub fn body_too_large(most: usize) -> Self {
        let detail = format!(
            "the body is over the limit of {most} bytes, before or after any decompression (--max-body-bytes)"
        );
        Self::new(HttpCode::BodyTooLarge, detail)
    }

    pub fn of_pool(error: PoolError, timeout: Duration) -> Self {
        match error {
            PoolError::Full | PoolError::TooLate => {
                Self::new(HttpCode::QueueFull, error.to_string())
            }
            PoolError::OverLimit { .. } => Self::new(HttpCode::OverBudget, error.to_string()),
            PoolError::PastDeadline => {
                let detail = format!("{error} of {} ms (--timeout-ms)", timeout.as_millis());
                Self::new(HttpCode::DeadlineExceeded, detail)
                    .hint("send a long input in several parts")
            }
            PoolError::Panicked => Self::internal(),
        }
    }

    pub fn shutting_down() -> Self {
        Self::new(HttpCode::ShuttingDown, "this server is shutting down")
    }

    pub fn internal() -> Self {
        Self::new(HttpCode::InternalError, "the service failed on this request")
    }

    /// The fault in a puzzle that this reports, or else the error itself.
    pub fn into_fault(self) -> Result<Diagnostic, Self> {
        let ErrorCode::Puzzle(code) = self.code else { return Err(self) };
        Ok(Diagnostic { code, detail: self.detail, place: self.place, hint: self.hint })
    }

    pub fn status(&self) -> StatusCode {
        use HttpCode::*;
        match self.code {
            ErrorCode::Puzzle(code) if code.is_limit() => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::Puzzle(_) => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::Http(code) => match code {
                MalformedRequest | MalformedJson | MalformedMultipart | MalformedGzip
                | IncompleteBody => StatusCode::BAD_REQUEST,
                Unauthorized => StatusCode::UNAUTHORIZED,
                NotFound => StatusCode::NOT_FOUND,
                MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
                UploadTimeout => StatusCode::REQUEST_TIMEOUT,
                BodyTooLarge | OverBudget => StatusCode::PAYLOAD_TOO_LARGE,
                UnsupportedEncoding | UnsupportedCharset => StatusCode::UNSUPPORTED_MEDIA_TYPE,
                InvalidRequest | InvalidQuery | FormBody | EngineUnavailable => {
                    StatusCode::UNPROCESSABLE_ENTITY
                }
                InternalError => StatusCode::INTERNAL_SERVER_ERROR,
                QueueFull | BuffersFull | ShuttingDown => StatusCode::SERVICE_UNAVAILABLE,
                DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
            },
        }
    }

    pub fn details<'a>(&'a self, request_id: &'a str) -> ProblemDetails<'a> {
        let (status, title) =
            (self.status().as_u16(), self.status().canonical_reason().unwrap_or_default());
        ProblemDetails { r#type: "about:blank", title, status, error: self, request_id }
    }
}

/// The body needs the request's id, so the request log writes it.
impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status(), [(CONTENT_TYPE, PROBLEM_JSON)]).into_response();
        let advice = match self.status() {
            StatusCode::UNAUTHORIZED => {
                Some((WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            StatusCode::SERVICE_UNAVAILABLE => Some((RETRY_AFTER, HeaderValue::from(1))),
            // RFC 9110 forbids it on a 415 that has any other cause.
            _ if matches!(self.code, ErrorCode::Http(HttpCode::UnsupportedEncoding)) => {
                Some((ACCEPT_ENCODING, HeaderValue::from_static("gzip")))
            }
            _ => None,
        };
        response.headers_mut().extend(advice);
        response.extensions_mut().insert(self);
        response
    }
}

impl From<Diagnostic> for ApiError {
    fn from(Diagnostic { code, detail, place, hint }: Diagnostic) -> Self {
        let hint = hint.map(with_remedy);
        Self { code: ErrorCode::Puzzle(code), detail, place, hint, test: None, json_index: None }
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(fault) => fault.into(),
            // Nobody reads the reply to work that was cancelled, and memory cannot fail to be read.
            Failure::Cancelled(_) | Failure::Io(_) => {
                tracing::debug!("{failure}");
                Self::internal()
            }
        }
    }
}
