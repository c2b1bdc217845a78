//! Solving and validating: the same parser, run leniently or strictly.

use super::input::Input;
use super::notes::Notes;
use super::{Env, Failure, Problem};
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

pub fn parse<P: Problem>(input: &Input) -> Result<Parsed<'_, P>, Diagnostic> {
    let mut notes = Notes::lenient();
    let cases = input.parse::<P>(&mut notes)?;
    Ok(Parsed { cases, warnings: notes.into_list() })
}

pub fn solve<P: Problem>(cases: Vec<P::Case<'_>>, env: &Env) -> Result<Solution<P>, Failure> {
    let mut solution = Solution { output: String::new(), answers: Vec::with_capacity(cases.len()) };
    for case in cases {
        env.cancel.check()?;
        let answer = P::solve(case, env)?;
        P::print(&answer, &mut solution.output);
        solution.answers.push(answer);
    }
    Ok(solution)
}

/// Parses and solves, for a caller that wants the output alone.
pub fn output<P: Problem>(input: &Input, env: &Env) -> Result<String, Failure> {
    Ok(solve::<P>(parse::<P>(input)?.cases, env)?.output)
}

/// The violations. Only an input over a limit is an error.
pub fn validate<P: Problem>(
    input: Result<Input, Diagnostic>,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut notes = Notes::strict();
    match input.and_then(|input| input.parse::<P>(&mut notes).map(drop)) {
        Err(fault) if fault.code.is_limit() => return Err(fault),
        Err(fault) => notes.warn(|| fault),
        Ok(()) => {}
    }
    Ok(notes.into_list())
}
