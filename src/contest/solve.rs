//! Solving and validating: the same parser, run leniently or strictly.

use super::input::Input;
use super::notes::Notes;
use super::{Failure, Problem};
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;

pub struct Parsed<'a, P: Problem> {
    pub cases: Vec<P::Case<'a>>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Solution<P: Problem> {
    /// What a contestant's program prints.
    pub output: String,
    pub answers: Vec<P::Answer>,
}

pub fn parse<'a, P: Problem>(input: &'a Input, cancel: &Cancel) -> Result<Parsed<'a, P>, Failure> {
    let mut notes = Notes::lenient();
    let cases = input.parse::<P>(&mut notes, cancel)?;
    Ok(Parsed { cases, warnings: notes.into_list() })
}

pub fn solve<P: Problem>(
    cases: Vec<P::Case<'_>>,
    engine: &P::Engine,
    cancel: &Cancel,
) -> Result<Solution<P>, Failure> {
    let mut solution = Solution { output: String::new(), answers: Vec::with_capacity(cases.len()) };
    for case in cases {
        cancel.check()?;
        let answer = P::solve(case, engine, cancel)?;
        P::print(&answer, &mut solution.output);
        solution.answers.push(answer);
    }
    Ok(solution)
}

/// Parses and solves with the default engine, for a caller that wants the output alone.
pub fn output<P: Problem>(input: &str) -> Result<String, Failure> {
    let (input, cancel) = (Input::text(input.into()), Cancel::default());
    Ok(solve::<P>(parse::<P>(&input, &cancel)?.cases, &P::Engine::default(), &cancel)?.output)
}

/// The violations, of which a text that cannot be decoded is one. An input over a limit is an error.
pub fn validate<P: Problem>(
    input: Result<Input, Diagnostic>,
    cancel: &Cancel,
) -> Result<Vec<Diagnostic>, Failure> {
    let mut notes = Notes::strict();
    let parse = |input: Input| input.parse::<P>(&mut notes, cancel).map(drop);
    match input.map_err(Failure::from).and_then(parse) {
        Err(Failure::Input(fault)) if !fault.code.is_limit() => notes.warn(fault.code, |_| fault),
        other => other?,
    }
    Ok(notes.into_list())
}
