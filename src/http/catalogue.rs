//! `GET /problems`: what a frontend shows of each problem.

use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;

use super::app::App;
use super::encode::{JSON, StaticFile};
use super::request::query_fields;
use crate::contest::generate::newest;
use crate::diagnostic::Diagnostic;
use crate::fields::{Declaration, Fields, Key};
use crate::package::{Description, describe};
use crate::problems::{Offer, Puzzle, with_problem};

const VERSION: Key<u32> =
    Key::scalar("version", "The generator whose bounds to state: by default the newest.");
pub const FIELDS: &[Declaration] = &[VERSION.declaration];

#[derive(Serialize, JsonSchema)]
pub struct Catalogue {
    problems: Vec<Entry>,
}

/// A problem, as a frontend shows it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ProblemDescription")]
struct Entry {
    #[serde(flatten)]
    description: Description,
    #[serde(flatten)]
    offer: Offer,
}

pub async fn list(
    State(app): State<&'static App>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Diagnostic> {
    let sent = query_fields(uri.query().unwrap_or_default());
    let version = Fields::new(sent, FIELDS)?.get(&VERSION)?;
    let mut problems = Vec::new();
    for &puzzle in Puzzle::ALL {
        let description =
            with_problem!(puzzle, P => describe::<P>(version.unwrap_or(newest::<P>())))?;
        problems.push(Entry { description, offer: app.problems.offer(puzzle) });
    }
    let body = format!("{}\n", serde_json::json!(Catalogue { problems }));
    Ok(StaticFile::new(JSON, body.into()).respond(&headers))
}
