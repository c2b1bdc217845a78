//! The playground and the API reference, served from the binary as they are written.

use std::io::{self, Cursor};
use std::path::Path;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY};
use axum::routing::{MethodRouter, get};
use include_dir::{Dir, include_dir};
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;

use super::encode::StaticFile;
use crate::contest::Problem;
use crate::problems::{Puzzle, with_problem};

/// Nothing inline and nothing from elsewhere. Swagger UI draws its icons from `data:` addresses.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/http/pages");

pub fn routes<S: Clone + Send + Sync + 'static>() -> impl Iterator<Item = (String, MethodRouter<S>)>
{
    let playground =
        playground_files().into_iter().map(|(path, bytes)| route(path, move || bytes.into()));
    let swagger = ["swagger-ui-bundle.js", "swagger-ui.css"].map(|name| {
        route(format!("/assets/{name}"), move || swagger_file(name).expect("the crate holds it"))
    });
    playground.chain(swagger)
}

/// The file is read when it is first asked for.
fn route<S: Clone + Send + Sync + 'static>(
    path: String,
    read: impl FnOnce() -> Bytes + Send + 'static,
) -> (String, MethodRouter<S>) {
    let content_type = content_type(&path);
    let file = &*Box::leak(Box::new(LazyLock::new(move || StaticFile::new(content_type, read()))));
    let rules = [(CONTENT_SECURITY_POLICY, POLICY), (CACHE_CONTROL, "no-cache")];
    (path, get(async move |headers: HeaderMap| (rules, file.respond(&headers))))
}

/// Each file's address and content.
fn playground_files() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    for file in PAGES.files() {
        files.push(match &*file.path().to_string_lossy() {
            "index.html" => ("/".into(), file.contents()),
            "docs.html" => ("/docs".into(), file.contents()),
            name => (format!("/assets/{name}"), file.contents()),
        });
    }
    for puzzle in Puzzle::ALL {
        let (name, view) = with_problem!(puzzle, P => (P::NAME, P::VIEW));
        for file in view.files() {
            files.push((format!("/assets/{name}/view/{}", file.path().display()), file.contents()));
        }
    }
    files
}

fn swagger_file(name: &str) -> io::Result<Bytes> {
    let mut archive = ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED))?;
    Ok(io::read_to_string(archive.by_name(&format!("swagger-ui-5.32.6/dist/{name}"))?)?.into())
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
