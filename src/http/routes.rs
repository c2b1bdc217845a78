//! Registers each route together with its entry in the OpenAPI document.

use std::sync::LazyLock;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderMap, HeaderValue, Method, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use hashbrown::HashSet;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::app::{App, Phase};
use super::driver::Driver;
use super::encode::{self, StaticFile};
use super::openapi::{self, Describe, Documented, SolveRoute, SuiteRoute, ValidateRoute, service};
use super::server::metrics;
use super::server::tokens::Tokens;
use super::{VERSION, catalogue, error, headers, pages};
use crate::contest::Problem;
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::operations::{Generate, GradeSubmission, JudgeOutput, Label, Operation};
use crate::problems::{Problems, Puzzle, with_problem};

/// Its examples run the solvers, so it is written on first use instead of at start.
static DOCUMENT: LazyLock<StaticFile> = LazyLock::new(|| {
    let routes = table().into_iter().map(|route| (route.path, route.describe));
    StaticFile::new("application/yaml", openapi::document(routes).into())
});

type MakeHandler = fn(&'static App) -> MethodRouter<&'static App>;

struct Route {
    path: String,
    handler: MakeHandler,
    describe: Describe,
    labels: &'static [Label],
}

/// The router, and the paths that it knows.
pub fn router(app: &'static App) -> (Router, HashSet<String>) {
    let mut routes: Vec<_> = pages::routes().collect();
    for route in table() {
        routes.push((route.path, (route.handler)(app)));
    }
    let mut router = Router::new();
    let mut paths = HashSet::new();
    for (path, handler) in routes {
        router = router.route(&path, handler);
        paths.insert(path);
    }
    let known = paths.clone();
    let mut router = router
        .fallback(async move |uri: Uri| not_found(uri.path(), &known))
        .method_not_allowed_fallback(wrong_method)
        .with_state(app);
    if let Some(tokens) = &app.config.tokens {
        router = router.layer(from_fn_with_state(tokens, require_token));
    }
    if !app.config.cors_origins.is_empty() {
        router = router.layer(cors(&app.config.cors_origins));
    }
    (router, paths)
}

fn table() -> Vec<Route> {
    let mut routes = Vec::new();
    for puzzle in Puzzle::ALL {
        routes.extend(with_problem!(puzzle, P => [
            operation::<SolveRoute<P>, _>(""),
            operation::<JudgeOutput<P>, _>("/judge"),
            operation::<GradeSubmission<P>, _>("/grade"),
            operation::<ValidateRoute<P>, _>("/validate"),
            operation::<Generate<P>, _>("/generate"),
            operation::<SuiteRoute<P>, _>("/suite"),
        ]));
    }
    routes.extend([
        own_route("/problems", |_| get(catalogue::list), service::problems),
        own_route("/health", |_| get(health), service::health),
        own_route("/ready", |_| get(ready), service::ready),
        own_route("/metrics", |_| get(metrics::scrape), service::metrics),
        own_route("/openapi.yaml", |_| get(document), service::openapi),
    ]);
    routes
}

/// One that is about the service, and runs no operation.
fn own_route(path: &str, handler: MakeHandler, describe: Describe) -> Route {
    Route { path: path.into(), handler, describe, labels: &[] }
}

fn operation<D, O>(suffix: &str) -> Route
where
    D: Documented<Operation = O>,
    O: Operation,
    Problems: AsRef<O::Problem>,
{
    let handler = |app: &'static App| {
        let driver = Driver::<O>::leak(app, app.problems.as_ref());
        post(move |request| driver.drive(request))
    };
    let path = format!("/{}{suffix}", O::Problem::NAME);
    Route { path, handler, describe: openapi::operation::<D, O>, labels: O::LABELS }
}

async fn document(headers: HeaderMap) -> Response {
    DOCUMENT.respond(&headers)
}

async fn health() -> impl IntoResponse {
    ([(CONTENT_TYPE, encode::JSON)], format!("{{\"status\":\"ok\",\"version\":\"{VERSION}\"}}\n"))
}

async fn ready(State(app): State<&'static App>) -> Result<impl IntoResponse, Diagnostic> {
    if app.phase() != Phase::Serving {
        return Err(error::shutting_down());
    }
    Ok(health().await)
}

async fn require_token(
    State(tokens): State<&'static Tokens>,
    request: Request,
    next: Next,
) -> Response {
    let is_guarded = request.method() == Method::POST || request.uri().path() == "/metrics";
    if is_guarded && !tokens.admit(request.headers()) {
        let detail = "this needs the header `Authorization: Bearer` with the service's token";
        return Diagnostic::new(Code::Unauthorized, detail).into_response();
    }
    next.run(request).await
}

fn not_found(path: &str, known: &HashSet<String>) -> Diagnostic {
    let error = Diagnostic::new(Code::NotFound, format!("there is no route {}", quote(path)));
    let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    match known.get(&format!("/{}", parts.join("/").to_lowercase())) {
        Some(meant) => error.hint(format!("the route is {meant}, with no other slash or capital")),
        None => error.hint("/docs lists the routes"),
    }
}

async fn wrong_method(method: Method) -> Diagnostic {
    let detail = format!("this route does not take {}", quote(method.as_str()));
    let error = Diagnostic::new(Code::MethodNotAllowed, detail);
    if method == Method::POST {
        error
    } else {
        error.hint("puzzles are sent by POST, as with `curl --data-binary @FILE`")
    }
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let is_any = origins.iter().any(|origin| origin == "*");
    let mut exposed =
        vec![RETRY_AFTER, headers::REQUEST_ID, headers::SERVER_TIMING, headers::WARNINGS];
    exposed.extend(table().iter().flat_map(|route| route.labels).map(headers::of_label));
    CorsLayer::new()
        .allow_origin(if is_any { AllowOrigin::any() } else { AllowOrigin::list(origins.to_vec()) })
        .allow_methods([Method::GET, Method::POST])
        // A page's libraries add headers of their own, such as those for tracing.
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(exposed)
}
