//! What is done around the router for every request: its checks, its error body and its headers.

use std::convert::Infallible;

use axum::Router;
use axum::body::HttpBody;
use axum::http::header::{CONNECTION, CONTENT_LENGTH, HOST, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, Request, StatusCode, Version};
use axum::response::{IntoResponse, Response};
use hashbrown::HashSet;
use hyper::body::Incoming;
use hyper::service::Service as _;
use hyper_util::service::TowerToHyperService;

use super::request_log::LogEntry;
use crate::diagnostic::{Code, Diagnostic};
use crate::http::app::{App, Phase};
use crate::http::error::{ProblemDetails, shutting_down};
use crate::http::headers::REQUEST_ID;
use crate::http::routes;

pub struct Service {
    pub app: &'static App,
    router: TowerToHyperService<Router>,
    paths: HashSet<String>,
}

impl Service {
    /// It lasts as long as the process.
    pub fn leak(app: &'static App) -> &'static Self {
        let (router, paths) = routes::router(app);
        Box::leak(Box::new(Self { app, router: TowerToHyperService::new(router), paths }))
    }

    pub async fn handle(&'static self, request: Request<Incoming>) -> Result<Response, Infallible> {
        let route = self.paths.get(request.uri().path()).map_or("unmatched", String::as_str);
        let mut entry = LogEntry::new(&request, route, &self.app.metrics);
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
            () = self.app.reached(Phase::Abandoning) => shutting_down().into_response(),
        };

        let status = response.status();
        let mut must_close = !self.app.is_serving();
        if let Some(error) = response.extensions_mut().remove::<Diagnostic>() {
            entry.code = Some(error.code);
            let details = ProblemDetails::new(error, entry.id.to_str().unwrap_or_default());
            *response.body_mut() = serde_json::to_vec(&details).unwrap_or_default().into();
            response.headers_mut().remove(CONTENT_LENGTH);
            // Any other error may leave the upload unread, and the connection cannot then be used again.
            must_close |= has_body
                && !matches!(
                    status,
                    StatusCode::UNPROCESSABLE_ENTITY | StatusCode::GATEWAY_TIMEOUT
                );
        }
        (entry.status, entry.verdict) = (status.as_u16(), response.extensions().get().copied());
        let headers = response.headers_mut();
        headers.extend(must_close.then_some((CONNECTION, HeaderValue::from_static("close"))));
        headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        headers.insert(REQUEST_ID, entry.id.clone());
        Ok(response)
    }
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
