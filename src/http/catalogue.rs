//! `GET /problems`: what a frontend shows of each problem.

use std::sync::OnceLock;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;

use super::app::App;
use super::encode::{JSON, StaticFile};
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

pub async fn list(State(app): State<&'static App>, headers: HeaderMap) -> Response {
    static REPLY: OnceLock<StaticFile> = OnceLock::new();
    let reply = REPLY.get_or_init(|| {
        let entry = |&puzzle: &Puzzle| Entry {
            description: with_problem!(puzzle, P => describe::<P>()),
            engines: if puzzle == Puzzle::Fill { app.problems.fill.engines() } else { Vec::new() },
        };
        let catalogue = Catalogue { problems: Puzzle::ALL.iter().map(entry).collect() };
        StaticFile::new(JSON, format!("{}\n", serde_json::json!(catalogue)).into())
    });
    reply.respond(&headers)
}
