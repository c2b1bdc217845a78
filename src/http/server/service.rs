//! What is done around the router for every request: its checks, its error body and its headers.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use axum::Router;
use axum::body::HttpBody;
use axum::http::header::{CONNECTION, CONTENT_LENGTH, HOST, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, Request, StatusCode, Version};
use axum::response::{IntoResponse, Response};
use hashbrown::HashMap;
use hyper::body::Incoming;
use hyper::service::Service as _;
use hyper_util::service::TowerToHyperService;

use super::metrics::RouteMetrics;
use super::request_log::LogEntry;
use crate::diagnostic::{Code, Diagnostic};
use crate::http::app::{App, Phase};
use crate::http::error::{ProblemDetails, shutting_down};
use crate::http::headers::REQUEST_ID;
use crate::http::routes;

pub struct Service {
    pub app: &'static App,
    router: TowerToHyperService<Router>,
    metrics_by_path: HashMap<&'static str, RouteMetrics>,
    unmatched: RouteMetrics,
}

impl Service {
    /// It lasts as long as the process.
    pub fn leak(app: &'static App) -> &'static Self {
        let (router, paths) = routes::router(app);
        let mut metrics_by_path = HashMap::new();
        for path in paths {
            let path = &*path.leak();
            metrics_by_path.insert(path, app.metrics.of_route(path));
        }
        Box::leak(Box::new(Self {
            app,
            router: TowerToHyperService::new(router),
            metrics_by_path,
            unmatched: app.metrics.of_route("unmatched"),
        }))
    }

    pub async fn handle(&'static self, request: Request<Incoming>) -> Response {
        let route = self.metrics_by_path.get(request.uri().path()).unwrap_or(&self.unmatched);
        let mut entry = LogEntry::new(&request, route);
        let has_body = !request.body().is_end_stream();
        let mut response = match check_host(&request) {
            Ok(()) => self.route(request).await,
            Err(error) => error.into_response(),
        };
        entry.status = response.status().as_u16();
        entry.verdict = response.extensions().get().copied();

        // A client that is told to go frees its place, with no risk to a request that it has sent.
        let mut must_close = self.app.phase() != Phase::Serving || self.app.connections.are_full();
        if let Some(error) = response.extensions_mut().remove::<Diagnostic>() {
            entry.code = Some(error.code);
            let details = ProblemDetails::new(error, entry.id());
            *response.body_mut() = serde_json::to_vec(&details).unwrap_or_default().into();
            response.headers_mut().remove(CONTENT_LENGTH);
            must_close |= has_body && may_leave_body_unread(response.status());
        }
        let headers = response.headers_mut();
        if must_close {
            headers.insert(CONNECTION, HeaderValue::from_static("close"));
        }
        headers.insert(X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
        headers.insert(REQUEST_ID, entry.id.clone());
        response
    }

    /// The connection's watchdog wakes this now and then, so it needs no waker for the phase.
    async fn route(&self, request: Request<Incoming>) -> Response {
        let mut routed = pin!(self.router.call(request));
        poll_fn(|cx| match routed.as_mut().poll(cx) {
            Poll::Ready(Ok(response)) => Poll::Ready(response),
            Poll::Pending if self.app.phase() == Phase::Abandoning => {
                Poll::Ready(shutting_down().into_response())
            }
            Poll::Pending => Poll::Pending,
        })
        .await
    }
}

/// The connection cannot then be used again.
fn may_leave_body_unread(error: StatusCode) -> bool {
    !matches!(error, StatusCode::UNPROCESSABLE_ENTITY | StatusCode::GATEWAY_TIMEOUT)
}

/// RFC 9112 demands this of a server, and hyper leaves it to the service.
fn check_host(request: &Request<Incoming>) -> Result<(), Diagnostic> {
    let detail = match request.headers().get_all(HOST).iter().count() {
        0 if request.version() == Version::HTTP_11 => "the request has no `Host` header",
        0 | 1 => return Ok(()),
        _ => "the request has more than one `Host` header",
    };
    Err(Diagnostic::new(Code::MalformedRequest, detail))
}
