//! The headers that the service uses and the `http` crate does not name.

use axum::http::HeaderName;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");
/// These say even in a plain-text reply what JSON would say in its fields.
pub const WARNINGS: HeaderName = HeaderName::from_static("puzzle-judge-warnings");
pub const ENGINE: HeaderName = HeaderName::from_static("puzzle-judge-engine");
pub const RECIPE: HeaderName = HeaderName::from_static("puzzle-judge-recipe");
