//! The [`Problem`] trait, and what is done with any problem: read, solve, judge, grade and
//! generate.
//!
//! Nothing here knows a particular problem, a protocol or a flag.

pub mod cases;
pub mod cost;
pub mod generate;
pub mod grade;
pub mod input;
pub mod judge;
pub mod marking;
pub mod notes;
pub mod recipe;
pub mod shrink;
pub mod solve;
pub mod suite;
#[cfg(test)]
mod tests;

use include_dir::Dir;
use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use cost::Cost;
use generate::{Generator, Recipe};
use input::{CaseShape, Input, Source};
use judge::{Explanation, Mismatch, Scoring};
use marking::Marking;
use notes::Notes;

/// A value holds what the process has loaded for the problem, which is usually nothing.
pub trait Problem: Default + Send + Sync + 'static {
    const NAME: &'static str;
    /// The task in one line.
    const SUMMARY: &'static str;
    /// A small valid input.
    const SAMPLE: &'static str;
    /// The statement, the samples and the jury's programs.
    const FILES: Dir<'static>;
    /// `view.js` and `view.css`, which draw an answer in the playground.
    const VIEW: Dir<'static>;
    const CASE_SHAPE: CaseShape;
    const SCORING: Scoring;
    /// Version 1 first. What one gives for a seed may never change: a better one is added.
    const GENERATORS: &'static [Generator<Self::Bounds>];

    type Case<'a>: Send;
    type Answer: Serialize + JsonSchema + Send;
    /// Numbers, which the statement names as `{max_bytes}` and the C++ sources as `MAX_BYTES`.
    type Bounds: Serialize + Sync;
    /// [`marking::Exact`], if the solver's output is the one right answer.
    type Marking: Marking<Self>;

    /// The one parser. `notes` decides whether a fault stops it, warns, or is a violation.
    fn parse<'a>(
        source: &Source<'a>,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<Self::Case<'a>>, Diagnostic>;

    /// Checks the bounds that differ between versions, or that take a pass of their own. Only
    /// validation calls it.
    fn check_bounds(_: &Self::Bounds, _: &Input, _: &[Self::Case<'_>], _: &mut Notes) {}

    fn solve(case: Self::Case<'_>, cancel: &Cancel) -> Result<Self::Answer, Diagnostic>;

    /// Appends what a contestant's program prints for one case.
    fn print(answer: &Self::Answer, output: &mut String);

    /// One sentence on why the answer key is right where an output departs from it, and the place
    /// that it speaks of.
    fn explain(
        case: &Self::Case<'_>,
        mismatch: &Mismatch,
        cancel: &Cancel,
    ) -> Result<Explanation, Diagnostic>;

    /// An input file that holds this case alone.
    fn case_input(case: &Self::Case<'_>) -> String;

    /// What it takes to parse, solve and write out an input, from one quick pass over it.
    fn solving_cost(input: &Input) -> Cost;

    /// Its memory covers explaining a wrong output too.
    fn generating_cost(recipe: &Recipe) -> Cost;
}
