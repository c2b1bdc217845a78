//! Drives the core by a problem's name, and gives what a route would as JSON.

#[path = "../tests/common/mod.rs"]
mod common;

use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;

use crate::cancel::Cancel;
use crate::contest::generate::{self, Recipe, Size, Test};
use crate::contest::input::Input;
use crate::contest::judge::{self, JuryData, KeyCache};
use crate::contest::{Failure, solve};
use crate::problems::{Puzzle, with_problem};
use crate::reply::{self, Stopwatch};
use crate::text::Text;
pub use common::*;

pub fn puzzle(name: &str) -> Puzzle {
    Puzzle::from_str(name, false).unwrap()
}

/// The reply, or the fault in the input.
fn as_json(result: Result<impl Serialize, Failure>) -> Value {
    let text = match result {
        Ok(reply) => serde_json::to_string(&reply),
        Err(Failure::Input(fault)) => serde_json::to_string(&fault),
        Err(other) => panic!("{other}"),
    };
    serde_json::from_str(&text.unwrap()).unwrap()
}

fn solve_input(problem: &str, input: &Input) -> Value {
    let (cancel, watch) = (Cancel::default(), &mut Stopwatch::start());
    with_problem!(puzzle(problem), P => as_json(reply::solved::<P>(input, &Default::default(), &cancel, watch)))
}

pub fn solved(problem: &str, text: impl AsRef<str>) -> Value {
    solve_input(problem, &Input::text(text.as_ref().into()))
}

/// The answer to one bare case.
pub fn solved_case(problem: &str, lines: &[String]) -> Value {
    solve_input(problem, &Input::cases(vec![lines.to_vec()]))["answers"][0].take()
}

pub fn violations(problem: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let input = Text::decode(bytes.as_ref(), None).map(Input::text);
    briefs(
        &with_problem!(puzzle(problem), P => as_json(solve::validate::<P>(input, &Cancel::default()))),
    )
}

pub fn judged(
    problem: &str,
    input: &str,
    expected: Option<&str>,
    output: impl AsRef<[u8]>,
) -> Value {
    let jury = JuryData::Files { input: input.into(), expected: expected.map(Text::from) };
    judged_with(problem, &jury, output.as_ref(), &KeyCache::default())
}

pub fn judged_with(problem: &str, jury: &JuryData, output: &[u8], keys: &KeyCache) -> Value {
    with_problem!(puzzle(problem), P => as_json(judge::judge::<P>(jury, output, keys, &Cancel::default())))
}

pub fn generated(problem: &str, seed: u64, size: Size, version: u32) -> Test {
    let recipe = Recipe { seed, size, test: None, version, text: None };
    with_problem!(puzzle(problem), P => generate::generate::<P>(&recipe).unwrap())
}

/// Why `output` is wrong.
pub fn reason(problem: &str, input: &str, expected: Option<&str>, output: &str) -> Value {
    judged(problem, input, expected, output)["first_difference"]["reason"].take()
}

/// An [`image`] inside a blank border, and of a legal size. Its first pixel is at 3:2.
pub fn framed(rows: &str) -> String {
    let width = rows.split('/').map(str::len).max().unwrap().max(5);
    let rows = [""].into_iter().chain(rows.split('/')).chain(["", "", ""]);
    image(&rows.map(|row| format!(".{row:.<width$}.")).collect::<Vec<_>>().join("/"))
}
