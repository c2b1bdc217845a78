//! Registers each route together with its entry in the OpenAPI document.

use std::sync::LazyLock;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderMap, HeaderValue, Method, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use hashbrown::HashSet;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::app::App;
use super::openapi::{self, Describe, problems, service};
use super::response::encode::{self, Fixed};
use super::response::error::{ApiError, HttpCode};
use super::server::metrics;
use super::server::tokens::Tokens;
use super::{VERSION, catalogue, handlers, headers, pages};
use crate::diagnostic::quote;
use crate::engines::Offered;
use crate::problems::{Puzzle, with_problem};

/// Its examples run the solvers, so it is written on first use instead of at start.
static DOCUMENT: LazyLock<Fixed> = LazyLock::new(|| {
    let routes = table().into_iter().map(|route| (route.path, route.describe));
    Fixed::new("application/yaml", openapi::document(routes).into())
});

struct Route {
    path: String,
    handler: MethodRouter<&'static App>,
    describe: Describe,
}

/// The router, and the paths that it knows.
pub fn router(app: &'static App) -> (Router, HashSet<String>) {
    let routes =
        table().into_iter().map(|route| (route.path, route.handler)).chain(pages::routes());
    let (mut router, mut paths) = (Router::new(), HashSet::new());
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
    let metrics = async |State(app): State<&App>| {
        ([(CONTENT_TYPE, metrics::CONTENT_TYPE)], app.metrics.render(&app.pool, &app.keys))
    };
    let document = async |headers: HeaderMap| DOCUMENT.respond(&headers);
    let service = [
        Route {
            path: "/problems".into(),
            handler: get(catalogue::list),
            describe: service::problems,
        },
        Route { path: "/health".into(), handler: get(health), describe: service::health },
        Route { path: "/ready".into(), handler: get(ready), describe: service::ready },
        Route { path: "/metrics".into(), handler: get(metrics), describe: service::metrics },
        Route { path: "/openapi.yaml".into(), handler: get(document), describe: service::openapi },
    ];
    let problems =
        Puzzle::ALL.iter().flat_map(|puzzle| with_problem!(puzzle, P => problem_routes::<P>()));
    problems.chain(service).collect()
}

fn problem_routes<P: Offered>() -> [Route; 6] {
    let route = |suffix, handler, describe| Route {
        path: format!("/{}{suffix}", P::NAME),
        handler,
        describe,
    };
    [
        route("", post(handlers::solve::<P>), problems::solve::<P> as Describe),
        route("/judge", post(handlers::judge::<P>), problems::judge::<P>),
        route("/grade", post(handlers::grade::<P>), problems::grade::<P>),
        route("/validate", post(handlers::validate::<P>), problems::validate::<P>),
        route("/generate", post(handlers::generate::<P>), problems::generate::<P>),
        route("/suite", post(handlers::suite::<P>), problems::suite::<P>),
    ]
}

async fn health() -> impl IntoResponse {
    ([(CONTENT_TYPE, encode::JSON)], format!("{{\"status\":\"ok\",\"version\":\"{VERSION}\"}}\n"))
}

async fn ready(State(app): State<&'static App>) -> Result<impl IntoResponse, ApiError> {
    if app.is_serving() { Ok(health().await) } else { Err(ApiError::shutting_down()) }
}

async fn require_token(
    State(tokens): State<&'static Tokens>,
    request: Request,
    next: Next,
) -> Response {
    let is_guarded = request.method() == Method::POST || request.uri().path() == "/metrics";
    if is_guarded && !tokens.admit(request.headers()) {
        let detail = "this needs the header `Authorization: Bearer` with the service's token";
        return ApiError::new(HttpCode::Unauthorized, detail).into_response();
    }
    next.run(request).await
}

fn not_found(path: &str, known: &HashSet<String>) -> ApiError {
    let error = ApiError::new(HttpCode::NotFound, format!("there is no route {}", quote(path)));
    let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    match known.get(&format!("/{}", parts.join("/").to_lowercase())) {
        Some(meant) => error.hint(format!("the route is {meant}, with no other slash or capital")),
        None => error.hint("/docs lists the routes"),
    }
}

async fn wrong_method(method: Method) -> ApiError {
    let detail = format!("this route does not take {}", quote(method.as_str()));
    let error = ApiError::new(HttpCode::MethodNotAllowed, detail);
    if method == Method::POST {
        error
    } else {
        error.hint("puzzles are sent by POST, as with `curl --data-binary @FILE`")
    }
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let is_any = origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if is_any { AllowOrigin::any() } else { AllowOrigin::list(origins.to_vec()) })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([
            ACCEPT,
            AUTHORIZATION,
            CONTENT_ENCODING,
            CONTENT_TYPE,
            headers::REQUEST_ID,
            headers::TRACEPARENT,
        ])
        .expose_headers([
            RETRY_AFTER,
            headers::REQUEST_ID,
            headers::SERVER_TIMING,
            headers::WARNINGS,
            headers::RECIPE,
        ])
}
