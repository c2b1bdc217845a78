//! A request's id, and its line in the log.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use axum::http::{HeaderMap, HeaderValue, Method, Request};

use super::metrics::Metrics;
use crate::contest::judge::Verdict;
use crate::diagnostic::{Code, shorten, wire_name};
use crate::http::headers::{REQUEST_ID, TRACEPARENT};
use crate::random::mix;

/// As nginx logs a request whose client left before the reply.
const CLIENT_LEFT: u16 = 499;

/// Counted and logged when dropped, which also happens if the client leaves. The path and an error's
/// detail hold the user's text, so the route and the code stand for them.
pub struct LogEntry {
    metrics: &'static Metrics,
    start: Instant,
    pub id: HeaderValue,
    traceparent: Option<HeaderValue>,
    method: Method,
    route: &'static str,
    pub status: u16,
    pub code: Option<Code>,
    pub verdict: Option<Verdict>,
}

impl LogEntry {
    pub fn new<B>(request: &Request<B>, route: &'static str, metrics: &'static Metrics) -> Self {
        Self {
            metrics,
            start: Instant::now(),
            id: request_id(request.headers()),
            traceparent: request.headers().get(TRACEPARENT).cloned(),
            method: request.method().clone(),
            route,
            status: CLIENT_LEFT,
            code: None,
            verdict: None,
        }
    }
}

impl Drop for LogEntry {
    fn drop(&mut self) {
        self.metrics.count_request(self.route, self.status, self.code);
        tracing::info!(
            request_id = self.id.to_str().unwrap_or_default(),
            trace_id = self.traceparent.as_ref().and_then(trace_id),
            method = shorten(self.method.as_str(), 16),
            route = self.route,
            status = self.status,
            code = self.code.map(wire_name),
            verdict = self.verdict.map(Verdict::name),
            duration_us = self.start.elapsed().as_micros() as u64,
            "request"
        );
    }
}

/// The caller's id if it is short and plain, or else a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(0).into());
    let is_plain = |id: &&HeaderValue| {
        let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        (1..=64).contains(&id.len()) && id.as_bytes().iter().all(is_allowed)
    };
    headers.get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| {
        let id = format!("{:016x}", mix(NEXT.fetch_add(1, Relaxed)));
        HeaderValue::try_from(id).expect("hexadecimal digits suit a header")
    })
}

/// From a W3C `traceparent`: a version, the trace's id, the parent's id and flags.
fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let mut fields = traceparent.to_str().ok()?.split('-');
    let fields = [2, 32, 16, 2].map(|digits| {
        let is_hexadecimal = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        fields.next().filter(|field| field.len() == digits && field.bytes().all(is_hexadecimal))
    });
    let [Some(version), Some(trace), Some(_), Some(_)] = fields else { return None };
    (version != "ff" && trace.bytes().any(|digit| digit != b'0')).then_some(trace)
}
