//! `GET /problems`: what a frontend shows of each problem.

use std::sync::LazyLock;

use axum::http::HeaderMap;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;

use super::response::encode::{Fixed, JSON};
use crate::package::{Description, describe};
use crate::problems::{Puzzle, with_problem};

#[derive(Serialize, JsonSchema)]
pub struct Catalogue {
    problems: Vec<Description>,
}

pub async fn list(headers: HeaderMap) -> Response {
    static REPLY: LazyLock<Fixed> = LazyLock::new(|| {
        let describe = |puzzle: &Puzzle| with_problem!(puzzle, P => describe::<P>());
        let problems = Puzzle::ALL.iter().map(describe).collect::<Result<_, _>>();
        let catalogue = Catalogue { problems: problems.expect("the tests read every package") };
        Fixed::new(JSON, format!("{}\n", serde_json::json!(catalogue)).into())
    });
    REPLY.respond(&headers)
}
