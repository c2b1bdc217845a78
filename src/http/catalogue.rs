//! `GET /problems`: what a frontend shows of each problem.

use std::sync::OnceLock;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;

use super::app::{App, Engines};
use super::response::encode::{Fixed, JSON};
use crate::engines::{Offered, Selectable};
use crate::language::{Engine, EngineName};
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
    static REPLY: OnceLock<Fixed> = OnceLock::new();
    let reply = REPLY.get_or_init(|| {
        let entry = |puzzle: &Puzzle| with_problem!(puzzle, P => entry::<P>(&app.engines));
        let catalogue = Catalogue { problems: Puzzle::ALL.iter().map(entry).collect() };
        Fixed::new(JSON, format!("{}\n", serde_json::json!(catalogue)).into())
    });
    reply.respond(&headers)
}

fn entry<P: Offered>(Engines { embedded, neural }: &Engines) -> Entry {
    let loaded = [embedded].into_iter().chain(neural);
    let name = |engine: &Engine| P::Engine::select(|| Ok::<_, ()>(engine.clone())).ok()?.name();
    let description = describe::<P>().expect("the tests read every package");
    Entry { description, engines: loaded.filter_map(name).collect() }
}
