//! A request's id, and its line in the log.

use std::array;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use axum::http::{HeaderMap, HeaderValue, Method, Request};

use super::metrics::RouteMetrics;
use crate::contest::judge::Verdict;
use crate::diagnostic::{Code, wire_name};
use crate::http::headers::{REQUEST_ID, TRACEPARENT};
use crate::random::mix;

/// As nginx logs a request whose client left before the reply.
const CLIENT_LEFT: u16 = 499;
const LONGEST_METHOD: usize = 16;
const LONGEST_ID: usize = 64;
const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

/// Counted and logged when dropped, which also happens if the client leaves. The path and an error's
/// detail hold the user's text, so the route and the code stand for them.
pub struct LogEntry {
    metrics: &'static RouteMetrics,
    start: Instant,
    pub id: HeaderValue,
    traceparent: Option<HeaderValue>,
    method: Method,
    pub status: u16,
    pub code: Option<Code>,
    pub verdict: Option<Verdict>,
}

impl LogEntry {
    pub fn new<B>(request: &Request<B>, metrics: &'static RouteMetrics) -> Self {
        let headers = request.headers();
        Self {
            metrics,
            start: Instant::now(),
            id: callers_id(headers).unwrap_or_else(fresh_id),
            traceparent: headers.get(TRACEPARENT).cloned(),
            method: request.method().clone(),
            status: CLIENT_LEFT,
            code: None,
            verdict: None,
        }
    }

    pub fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }
}

impl Drop for LogEntry {
    fn drop(&mut self) {
        self.metrics.count(self.status, self.code);
        let method = self.method.as_str();
        tracing::info!(
            request_id = self.id(),
            trace_id = self.traceparent.as_ref().and_then(trace_id),
            method = method.get(..LONGEST_METHOD).unwrap_or(method),
            route = self.metrics.route,
            status = self.status,
            code = self.code.map(wire_name),
            verdict = self.verdict.map(Verdict::name),
            duration_us = self.start.elapsed().as_micros() as u64,
            "request"
        );
    }
}

/// Only if it is short and plain.
fn callers_id(headers: &HeaderMap) -> Option<HeaderValue> {
    let id = headers.get(REQUEST_ID)?;
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    let is_plain = (1..=LONGEST_ID).contains(&id.len()) && id.as_bytes().iter().all(is_allowed);
    is_plain.then(|| id.clone())
}

fn fresh_id() -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(0).into());
    let number = mix(NEXT.fetch_add(1, Relaxed));
    let digits: [u8; 16] =
        array::from_fn(|place| HEX_DIGITS[(number >> (4 * place)) as usize & 15]);
    HeaderValue::from_bytes(&digits).expect("hexadecimal digits suit a header")
}

/// From a W3C `traceparent`, whose fields are hexadecimal numbers of fixed widths.
fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    let mut fields = traceparent.to_str().ok()?.split('-');
    let mut next_field = |digits: usize| {
        fields.next().filter(|field| field.len() == digits && field.bytes().all(is_digit))
    };
    let version = next_field(2)?;
    let trace = next_field(32)?;
    let _parent = next_field(16)?;
    let _flags = next_field(2)?;
    let is_zero = trace.bytes().all(|digit| digit == b'0');
    (version != "ff" && !is_zero).then_some(trace)
}
