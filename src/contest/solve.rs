//! Solving an input's cases, with the help of any idle cores.

use schemars::JsonSchema;
use serde::Serialize;

use super::Problem;
use super::input::Input;
use super::notes::Notes;
use crate::cancel::Cancel;
use crate::cores;
use crate::diagnostic::Diagnostic;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{A}")]
pub struct Solution<A> {
    /// Exactly what a contestant's program should print.
    pub output: String,
    /// One for each case.
    pub answers: Vec<A>,
}

impl<A> Solution<A> {
    pub fn printed<P: Problem<Answer = A>>(answers: Vec<A>) -> Self {
        let mut output = String::new();
        for answer in &answers {
            P::print(answer, &mut output);
        }
        Self { output, answers }
    }
}

/// For a caller that has no use for the warnings.
pub fn cases<'a, P: Problem>(
    input: &'a Input,
    cancel: &Cancel,
) -> Result<Vec<P::Case<'a>>, Diagnostic> {
    input.parse::<P>(&mut Notes::lenient(), cancel)
}

pub fn solve<P: Problem>(
    cases: Vec<P::Case<'_>>,
    cancel: &Cancel,
) -> Result<Solution<P::Answer>, Diagnostic> {
    let answers = cores::map(cases, cancel, |case| P::solve(case, cancel))?;
    Ok(Solution::printed::<P>(answers))
}

/// Parses and solves, for a caller that wants the output alone.
pub fn output<P: Problem>(input: &str) -> Result<String, Diagnostic> {
    let input = Input::Text(input.into());
    let cancel = Cancel::default();
    let cases = cases::<P>(&input, &cancel)?;
    Ok(solve::<P>(cases, &cancel)?.output)
}
