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
use crate::fields::Fields;
use crate::language::EngineName;
use crate::package::{Description, describe};
use crate::problems::{Puzzle, with_problem};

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
    /// What a solve may ask of this server as `engine`, the default first. Only fill has any.
    engines: Vec<EngineName>,
}

pub fn take_version(fields: &mut Fields) -> Result<Option<u32>, Diagnostic> {
    Ok(fields.scalar("version", "The generator whose bounds to state: by default the newest."))
}

pub async fn list(
    State(app): State<&'static App>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Diagnostic> {
    let version =
        Fields::new(query_fields(uri.query().unwrap_or_default()).collect()).read(take_version)?;
    let entry = |&puzzle: &Puzzle| {
        let description =
            with_problem!(puzzle, P => describe::<P>(version.unwrap_or(newest::<P>())))?;
        let engines = if puzzle == Puzzle::Fill { app.problems.fill.engines() } else { Vec::new() };
        Ok(Entry { description, engines })
    };
    let problems = Puzzle::ALL.iter().map(entry).collect::<Result<_, Diagnostic>>()?;
    let body = format!("{}\n", serde_json::json!(Catalogue { problems }));
    Ok(StaticFile::new(JSON, body.into()).respond(&headers))
}
