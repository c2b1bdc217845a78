//! What happens around every request: its id, its error body, its metrics and its log line.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use axum::Router;
use axum::body::HttpBody;
use axum::http::header::{CONNECTION, CONTENT_LENGTH, HOST, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, Method, Request, StatusCode, Version};
use axum::response::{IntoResponse, Response};
use hashbrown::HashSet;
use hyper::body::Incoming;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;

use crate::contest::judge::Verdict;
use crate::diagnostic::{shorten, wire_name};
use crate::http::app::{App, Phase};
use crate::http::headers::{REQUEST_ID, TRACEPARENT};
use crate::http::response::error::{ApiError, HttpCode};
use crate::http::routes;
use crate::random::mix;

/// As nginx logs a request whose client left before the reply.
const CLIENT_LEFT: u16 = 499;

pub struct LoggedRouter {
    pub app: &'static App,
    router: TowerToHyperService<Router>,
    paths: HashSet<String>,
}

impl LoggedRouter {
    /// It lasts as long as the process.
    pub fn leak(app: &'static App) -> &'static Self {
        let (router, paths) = routes::router(app);
        Box::leak(Box::new(Self { app, router: TowerToHyperService::new(router), paths }))
    }

    pub async fn handle(&'static self, request: Request<Incoming>) -> Result<Response, Infallible> {
        let mut record = Record {
            app: self.app,
            start: Instant::now(),
            id: request_id(request.headers()),
            traceparent: request.headers().get(TRACEPARENT).cloned(),
            method: request.method().clone(),
            route: self.paths.get(request.uri().path()).map_or("unmatched", String::as_str),
            status: CLIENT_LEFT,
            code: None,
            verdict: None,
        };
        let has_body = !request.body().is_end_stream();
        let routed = async {
            match check_host(&request) {
                Ok(()) => self.router.call(request).await,
                Err(error) => Ok(error.into_response()),
            }
        };
        let mut response = tokio::select! {
            biased;
            response = routed => response?,
            () = self.app.reached(Phase::Abandoning) => ApiError::shutting_down().into_response(),
        };

        let status = response.status();
        let mut must_close = !self.app.is_serving();
        if let Some(error) = response.extensions_mut().remove::<ApiError>() {
            let details = error.details(record.id.to_str().unwrap_or_default());
            *response.body_mut() = serde_json::to_vec(&details).unwrap_or_default().into();
            response.headers_mut().remove(CONTENT_LENGTH);
            // Any other error may leave the upload unread, and the connection cannot then be used again.
            must_close |= has_body
                && !matches!(
                    status,
                    StatusCode::UNPROCESSABLE_ENTITY | StatusCode::GATEWAY_TIMEOUT
                );
            record.code = Some(wire_name(error.code));
        }
        (record.status, record.verdict) = (status.as_u16(), response.extensions().get().copied());
        let headers = response.headers_mut();
        headers.extend(must_close.then_some((CONNECTION, HeaderValue::from_static("close"))));
        headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        headers.insert(REQUEST_ID, record.id.clone());
        Ok(response)
    }
}

/// Counted and logged when dropped, which also happens if the client leaves. The path and an error's
/// detail hold the user's text, so the route and the code stand for them.
struct Record {
    app: &'static App,
    start: Instant,
    id: HeaderValue,
    traceparent: Option<HeaderValue>,
    method: Method,
    route: &'static str,
    status: u16,
    code: Option<String>,
    verdict: Option<Verdict>,
}

impl Drop for Record {
    fn drop(&mut self) {
        self.app.metrics.count_request(self.route, self.status, self.code.as_deref());
        tracing::info!(
            request_id = self.id.to_str().unwrap_or_default(),
            trace_id = self.traceparent.as_ref().and_then(trace_id),
            method = shorten(self.method.as_str(), 16),
            route = self.route,
            status = self.status,
            code = self.code,
            verdict = self.verdict.map(Verdict::name),
            duration_us = self.start.elapsed().as_micros() as u64,
            "request"
        );
    }
}

/// RFC 9112 demands this of a server, and hyper leaves it to the service.
fn check_host(request: &Request<Incoming>) -> Result<(), ApiError> {
    let detail = match request.headers().get_all(HOST).iter().count() {
        0 if request.version() == Version::HTTP_11 => "the request has no `Host` header",
        0 | 1 => return Ok(()),
        _ => "the request has more than one `Host` header",
    };
    Err(ApiError::new(HttpCode::MalformedRequest, detail))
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
