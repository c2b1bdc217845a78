//! The headers that the service uses and the `http` crate does not name.

use axum::http::HeaderName;

use crate::operations::Label;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");
/// It says in a plain-text reply what JSON would say in `warnings`.
pub const WARNINGS: HeaderName = HeaderName::from_static("puzzle-judge-warnings");

pub fn of_label(label: &Label) -> HeaderName {
    HeaderName::try_from(format!("puzzle-judge-{}", label.name)).expect("a label's name is a word")
}
