//! Every error as an RFC 9457 problem, and the one place that gives each its status.

use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic};

pub const PROBLEM_JSON: &str = "application/problem+json";

/// An error, as RFC 9457 describes.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub struct ProblemDetails<'a> {
    /// Always `about:blank`: `code` tells errors apart.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    #[serde(flatten)]
    error: Diagnostic,
    /// As in the `X-Request-Id` header and the log.
    request_id: &'a str,
}

impl<'a> ProblemDetails<'a> {
    pub fn new(error: Diagnostic, request_id: &'a str) -> Self {
        let status = status(error.code);
        let title = status.canonical_reason().unwrap_or_default();
        Self { r#type: "about:blank", title, status: status.as_u16(), error, request_id }
    }
}

fn status(code: Code) -> StatusCode {
    use Code::*;
    match code {
        MalformedRequest | MalformedJson | MalformedMultipart | MalformedGzip | IncompleteBody => {
            StatusCode::BAD_REQUEST
        }
        Unauthorized => StatusCode::UNAUTHORIZED,
        NotFound => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        UploadTimeout => StatusCode::REQUEST_TIMEOUT,
        UnsupportedEncoding | UnsupportedCharset => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        InternalError => StatusCode::INTERNAL_SERVER_ERROR,
        EngineFailed => StatusCode::BAD_GATEWAY,
        QueueFull | BuffersFull | ShuttingDown => StatusCode::SERVICE_UNAVAILABLE,
        DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        _ if code.is_limit() => StatusCode::PAYLOAD_TOO_LARGE,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

pub fn shutting_down() -> Diagnostic {
    Diagnostic::new(Code::ShuttingDown, "this server is shutting down")
}

pub fn body_too_large(most: usize) -> Diagnostic {
    let detail = format!(
        "the body is over the limit of {most} bytes, before or after any decompression (--max-body-bytes)"
    );
    Diagnostic::new(Code::BodyTooLarge, detail)
}

/// The body needs the request's id, so the service around the router writes it.
impl IntoResponse for Diagnostic {
    fn into_response(self) -> Response {
        let mut response = (status(self.code), [(CONTENT_TYPE, PROBLEM_JSON)]).into_response();
        if let Some((name, value)) = advice(self.code) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response.extensions_mut().insert(self);
        response
    }
}

/// The header that tells a client how to mend the error.
fn advice(code: Code) -> Option<(HeaderName, &'static str)> {
    match code {
        Code::Unauthorized => Some((WWW_AUTHENTICATE, "Bearer")),
        // RFC 9110 forbids it on a 415 that has any other cause.
        Code::UnsupportedEncoding => Some((ACCEPT_ENCODING, "gzip")),
        _ if status(code) == StatusCode::SERVICE_UNAVAILABLE => Some((RETRY_AFTER, "1")),
        _ => None,
    }
}
