//! Drives the core by a problem's name, and gives what a route would as JSON.

#[path = "../tests/common/mod.rs"]
mod common;

use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;

use crate::contest::generate::{self, Recipe, Size, Test};
use crate::contest::input::Input;
use crate::contest::judge::{Judge, JuryData, Run, TestCache};
use crate::diagnostic::Diagnostic;
use crate::operations::{Format, Operation, Solve, Validate, run_alone};
use crate::problems::{Puzzle, with_problem};
use crate::text::Text;
pub use common::*;

pub fn puzzle(name: &str) -> Puzzle {
    Puzzle::from_str(name, false).unwrap()
}

/// The reply, or the error.
fn as_json(result: Result<impl Serialize, Diagnostic>) -> Value {
    let text = result.map_or_else(|it| serde_json::to_string(&it), |it| serde_json::to_string(&it));
    serde_json::from_str(&text.unwrap()).unwrap()
}

fn run(operation: impl Operation) -> Value {
    as_json(run_alone(|_| "", |context| operation.run(context)))
}

fn solve_input(problem: &str, input: Input<'static>) -> Value {
    with_problem!(puzzle(problem), P => run(Solve::<P> { input: input.into(), options: Default::default(), format: Format::Json }))
}

pub fn solved(problem: &str, text: impl AsRef<str>) -> Value {
    solve_input(problem, Input::Text(text.as_ref().to_owned().into()))
}

/// The answer to one bare case.
pub fn solved_case(problem: &str, lines: &[String]) -> Value {
    solve_input(problem, Input::Cases(vec![lines.to_vec()]))["answers"][0].take()
}

pub fn violations(problem: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    violations_in(problem, with_problem!(puzzle(problem), P => generate::newest::<P>()), bytes)
}

pub fn violations_in(problem: &str, version: u32, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let input = Text::decode(bytes.as_ref(), None).map(Text::into_owned).map(Input::Text);
    let reply = with_problem!(puzzle(problem), P => {
        let bounds = generate::bounds::<P>(version).unwrap();
        run(Validate::<P> { input, options: Default::default(), bounds })
    });
    briefs(&reply["violations"])
}

pub fn files(input: &str, expected: Option<&str>) -> JuryData {
    JuryData::Files {
        input: input.to_owned().into(),
        expected: expected.map(|it| it.to_owned().into()),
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
