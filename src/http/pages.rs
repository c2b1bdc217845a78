//! The playground and the API reference, served from the binary as they are written.

use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY};
use axum::routing::{MethodRouter, get};
use include_dir::{Dir, include_dir};

use super::response::encode::Fixed;
use crate::contest::Problem;
use crate::problems::{Puzzle, with_problem};

/// Nothing inline and nothing from elsewhere. Swagger UI draws its icons from `data:` addresses.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/http/pages");

pub fn routes<S: Clone + Send + Sync + 'static>() -> impl Iterator<Item = (String, MethodRouter<S>)>
{
    files().into_iter().map(|(path, bytes)| {
        let file = &*Box::leak(Box::new(Fixed::new(content_type(&path), bytes)));
        let rules = [(CONTENT_SECURITY_POLICY, POLICY), (CACHE_CONTROL, "no-cache")];
        (path, get(async move |headers: HeaderMap| (rules, file.respond(&headers))))
    })
}

/// Each file's address and content.
fn files() -> Vec<(String, Bytes)> {
    let mut files = Vec::new();
    for file in PAGES.files() {
        files.push(match &*file.path().to_string_lossy() {
            "index.html" => ("/".into(), file.contents().into()),
            "docs.html" => ("/docs".into(), file.contents().into()),
            name => (format!("/assets/{name}"), file.contents().into()),
        });
    }
    for puzzle in Puzzle::ALL {
        let (name, view) = with_problem!(puzzle, P => (P::NAME, P::VIEW));
        for file in view.files() {
            files.push((
                format!("/assets/{name}/view/{}", file.path().display()),
                file.contents().into(),
            ));
        }
    }
    for name in ["swagger-ui-bundle.js", "swagger-ui.css"] {
        let found = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten();
        let bytes = found.expect("the crate holds Swagger UI").bytes;
        files.push((format!("/assets/{name}"), Bytes::from_owner(bytes)));
    }
    files
}

fn content_type(path: &str) -> &'static str {
    match Path::new(path).extension().and_then(|extension| extension.to_str()) {
        None => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some(_) => "text/plain; charset=utf-8",
    }
}
