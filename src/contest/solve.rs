//! Solving and validating: the same parser, run leniently or strictly.

use super::Problem;
use super::input::Input;
use super::notes::{Listed, Notes};
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};

pub struct Parsed<'a, P: Problem> {
    pub cases: Vec<P::Case<'a>>,
    pub notes: Notes,
}

pub struct Solution<P: Problem> {
    /// What a contestant's program prints.
    pub output: String,
    pub answers: Vec<P::Answer>,
}

pub fn parse<'a, P: Problem>(
    input: &'a Input,
    options: &P::Options,
    cancel: &Cancel,
) -> Result<Parsed<'a, P>, Diagnostic> {
    let mut notes = Notes::lenient();
    let cases = input.parse::<P>(options, &mut notes, cancel)?;
    Ok(Parsed { cases, notes })
}

/// Of an input that is written as the statement says.
pub fn cases<'a, P: Problem>(
    input: &'a Input,
    cancel: &Cancel,
) -> Result<Vec<P::Case<'a>>, Diagnostic> {
    Ok(parse::<P>(input, &P::Options::default(), cancel)?.cases)
}

pub fn solve<P: Problem>(
    cases: Vec<P::Case<'_>>,
    options: &P::Options,
    cancel: &Cancel,
) -> Result<Solution<P>, Diagnostic> {
    let mut solution = Solution { output: String::new(), answers: Vec::with_capacity(cases.len()) };
    for case in cases {
        cancel.check()?;
        let answer = P::solve(case, options, cancel)?;
        P::print(&answer, &mut solution.output);
        solution.answers.push(answer);
    }
    Ok(solution)
}

/// Parses and solves with the default options, for a caller that wants the output alone.
pub fn output<P: Problem>(input: &str) -> Result<String, Diagnostic> {
    let (input, cancel) = (Input::Text(input.into()), Cancel::default());
    Ok(solve::<P>(cases::<P>(&input, &cancel)?, &P::Options::default(), &cancel)?.output)
}

/// The violations, of which a text that cannot be decoded is one. An input over a limit is an error.
pub fn validate<P: Problem>(
    input: Result<Input, Diagnostic>,
    options: &P::Options,
    bounds: &P::Bounds,
    cancel: &Cancel,
) -> Result<Listed, Diagnostic> {
    let mut notes = Notes::strict();
    let check = |input: Input| {
        let cases = input.parse::<P>(options, &mut notes, cancel)?;
        P::check_bounds(bounds, &input, &cases, &mut notes);
        Ok(())
    };
    match input.and_then(check) {
        Err(fault) if !fault.code.is_limit() && fault.code != Code::DeadlineExceeded => {
            notes.warn(fault.code, |_| fault);
        }
        other => other?,
    }
    Ok(notes.into_list())
}
