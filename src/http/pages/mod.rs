//! The playground and the API reference, served from the binary as they are written.

use std::sync::Arc;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::{MethodRouter, get};
use clap::ValueEnum;

use super::App;
use crate::problems::{Problem, Puzzle, with_problem};

/// Nothing inline and nothing from elsewhere. Swagger UI draws its icons from `data:` addresses.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: [(&str, &str, &str); 13] = [
    ("/", HTML, include_str!("index.html")),
    ("/docs", HTML, include_str!("docs.html")),
    ("/assets/icon.svg", "image/svg+xml", include_str!("icon.svg")),
    ("/assets/style.css", CSS, include_str!("style.css")),
    ("/assets/docs.js", SCRIPT, include_str!("docs.js")),
    ("/assets/main.js", SCRIPT, include_str!("main.js")),
    ("/assets/api.js", SCRIPT, include_str!("api.js")),
    ("/assets/dom.js", SCRIPT, include_str!("dom.js")),
    ("/assets/report.js", SCRIPT, include_str!("report.js")),
    ("/assets/wipe.js", SCRIPT, include_str!("wipe.js")),
    ("/assets/hangul.js", SCRIPT, include_str!("hangul.js")),
    ("/assets/fill.js", SCRIPT, include_str!("fill.js")),
    ("/assets/views.css", CSS, include_str!("views.css")),
];

pub fn router() -> Router<&'static App> {
    let mut router = Router::new();
    for (path, content_type, text) in FILES {
        router = router.route(path, file(content_type, text.as_bytes()));
    }
    for puzzle in Puzzle::value_variants() {
        let (name, example) = with_problem!(puzzle, P => (P::NAME, P::EXAMPLE));
        router = router.route(
            &format!("/assets/{name}.txt"),
            file("text/plain; charset=utf-8", example.as_bytes()),
        );
    }
    for (name, content_type) in [("swagger-ui-bundle.js", SCRIPT), ("swagger-ui.css", CSS)] {
        let found = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten();
        let bytes = match found.expect("the crate holds Swagger UI").bytes {
            std::borrow::Cow::Borrowed(bytes) => bytes,
            std::borrow::Cow::Owned(bytes) => bytes.leak(),
        };
        router = router.route(&format!("/assets/{name}"), file(content_type, bytes));
    }
    router
}

fn file(content_type: &'static str, bytes: &'static [u8]) -> MethodRouter<&'static App> {
    let headers = [
        (CONTENT_TYPE, content_type),
        (CONTENT_SECURITY_POLICY, POLICY),
        (CACHE_CONTROL, "no-cache"),
    ];
    get(async move || (headers, bytes))
}
