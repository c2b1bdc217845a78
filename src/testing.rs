//! Drives the core by a problem's name, and gives what a route would as JSON.

#[path = "../tests/common/mod.rs"]
mod common;

use clap::ValueEnum;
use serde::Serialize;
use serde_json::{Value, json};

use crate::contest::Problem;
use crate::contest::generate::{self, Recipe, Size, Test};
use crate::contest::input::CaseShape;
use crate::contest::judge::{Judge, JuryData, Run, TestCache};
use crate::diagnostic::Diagnostic;
use crate::fields::{Field, Origin};
use crate::operations::{self, Operation, Requests, run_alone};
use crate::problems::{Puzzle, with_problem};
pub use common::*;

pub fn puzzle(name: &str) -> Puzzle {
    Puzzle::from_str(name, false).unwrap()
}

/// The reply, or the error.
fn as_json(result: Result<impl Serialize, Diagnostic>) -> Value {
    let text = match result {
        Ok(reply) => serde_json::to_string(&reply),
        Err(fault) => serde_json::to_string(&fault),
    };
    // Through text, or an `f32` would gain digits.
    serde_json::from_str(&text.unwrap()).unwrap()
}

pub fn field<'a>(name: &'a str, value: &'a (impl AsRef<[u8]> + ?Sized)) -> Field<'a> {
    Field::new(name, Origin::Body, value.as_ref(), None)
}

fn run<O: Operation>(sent: Vec<Field>) -> Value {
    as_json(operations::read::<O>(sent, &Default::default()).and_then(run_alone))
}

/// The reply to a solve with these fields.
pub fn solved_with(problem: &str, sent: Vec<Field>) -> Value {
    with_problem!(puzzle(problem), P => run::<<P as Requests>::Solve>(sent))
}

pub fn solved(problem: &str, text: impl AsRef<str>) -> Value {
    solved_with(problem, vec![field("input", text.as_ref())])
}

/// The answer to one bare case.
pub fn solved_case(problem: &str, lines: &[String]) -> Value {
    let cases = match with_problem!(puzzle(problem), P => P::CASE_SHAPE) {
        CaseShape::Lines => json!([lines]),
        CaseShape::String => json!(lines),
    };
    solved_with(problem, vec![field("cases", &cases.to_string())])["answers"][0].take()
}

pub fn violations(problem: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    violations_in(problem, with_problem!(puzzle(problem), P => generate::newest::<P>()), bytes)
}

pub fn violations_in(problem: &str, version: u32, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let version = version.to_string();
    let sent = vec![field("input", bytes.as_ref()), field("version", &version)];
    let reply = with_problem!(puzzle(problem), P => run::<<P as Requests>::Validate>(sent));
    briefs(&reply["violations"])
}

pub fn files(input: &str, expected: Option<&str>) -> JuryData {
    JuryData::Files {
        input: input.to_owned().into(),
        expected: expected.map(|text| text.to_owned().into()),
    }
}

pub fn judged(
    problem: &str,
    input: &str,
    expected: Option<&str>,
    output: impl AsRef<[u8]>,
) -> Value {
    judged_with(problem, &files(input, expected), output.as_ref(), &TestCache::default())
}

pub fn judged_with(problem: &str, jury: &JuryData, output: &[u8], cache: &TestCache) -> Value {
    let judge = Judge { cache, cancel: &Default::default(), pass_at: None };
    with_problem!(puzzle(problem), P => as_json(judge.judge::<P>(jury, Run::Printed(output.into()), true)))
}

pub fn generated(problem: &str, seed: u64, size: Size, version: u32) -> Test {
    let recipe = Recipe { seed, size, test: None, version, text: None };
    with_problem!(puzzle(problem), P => generate::generate::<P>(&recipe).unwrap())
}

/// The tests of a generator's suite.
pub fn suite_of<P: Problem>(seed: u64, version: u32) -> Vec<Test> {
    let tests = generate::suite::<P>(seed, version).unwrap();
    tests.map(|test| generate::generate::<P>(&test.recipe(seed, version)).unwrap()).collect()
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
