//! The [`Problem`] trait, and what is done with any problem: read, solve, judge, grade and
//! generate.
//!
//! Nothing here knows a particular problem, a protocol or a flag.

pub mod cost;
pub mod generate;
pub mod grade;
pub mod input;
pub mod judge;
pub mod notes;
pub mod solve;
pub mod suite;
#[cfg(test)]
mod tests;

use include_dir::Dir;
use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use crate::fields::Fields;
use crate::text::Text;
use cost::{Cost, Workload};
use generate::{Generator, Recipe};
use input::{CaseShape, Input, Source};
use judge::{Explanation, Mismatch, Scoring};
use notes::Notes;
use suite::{Contest, Jury, Suite};

/// A name for `format`, and the plain text that it makes of an input and its answers.
pub type Format<P> = (&'static str, fn(&Input, &[<P as Problem>::Answer]) -> String);

/// A value holds what the process has loaded for the problem's solver.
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
    /// Besides `json` and `text`.
    const FORMATS: &'static [Format<Self>] = &[];

    type Case<'a>;
    type Answer: Serialize + JsonSchema;
    /// Numbers, which the statement names as `{max_bytes}` and the C++ sources as `MAX_BYTES`.
    type Bounds: Serialize + Sync;
    /// What a request may choose for the parser and the solver. Its JSON is part of a solve's reply.
    type Options: Default + Send + Serialize + JsonSchema;
    /// What an organiser supplies for a suite, besides a seed.
    type Material: Default + Send;

    /// The options that bear on parsing, which are all that validation takes.
    fn parser_options(_: &mut Fields) -> Self::Options {
        Self::Options::default()
    }

    fn solver_options(&self, fields: &mut Fields) -> Result<Self::Options, Diagnostic> {
        Ok(Self::parser_options(fields))
    }

    /// Quicker options, if the request has left that choice open.
    fn fallback(_: &Self::Options) -> Option<Self::Options> {
        None
    }

    /// What a reply says of the options even in plain text, as a name and a value.
    fn label(_: &Self::Options) -> Option<(&'static str, String)> {
        None
    }

    /// The one parser. `notes` decides whether a fault stops it, warns, or is a violation.
    fn parse<'a>(
        source: &Source<'a>,
        options: &Self::Options,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<Self::Case<'a>>, Diagnostic>;

    /// Those that differ between versions, or that take a pass of their own. Only validation asks.
    fn check_bounds(_: &Self::Bounds, _: &Input, _: &[Self::Case<'_>], _: &mut Notes) {}

    fn solve(
        case: Self::Case<'_>,
        options: &Self::Options,
        cancel: &Cancel,
    ) -> Result<Self::Answer, Diagnostic>;

    /// Appends what a contestant's program prints for one case.
    fn print(answer: &Self::Answer, output: &mut String);

    /// Warns of what only solving shows about the output that `print` gives.
    fn review(_: &Self::Answer, _: &Self::Options, _: &mut Notes) {}

    /// One line on the answers, for a person at a terminal.
    fn summary(_: &[Self::Answer], _: &Self::Options) -> Option<String> {
        None
    }

    /// What it takes to parse, solve and write out an input, from one quick pass over it.
    fn solving_cost(input: &Input, options: &Self::Options) -> Cost;

    fn workload(_: &Self::Options) -> Workload {
        Workload::Solve
    }

    /// Its memory covers explaining a wrong output too.
    fn generating_cost(recipe: &Recipe) -> Cost;

    /// The output that earns the full score. For an exact problem it is the solver's.
    fn answer_key(
        cases: Vec<Self::Case<'_>>,
        expected: Option<&Text>,
        cancel: &Cancel,
    ) -> Result<String, Diagnostic> {
        judge::checked_reference::<Self>(cases, expected, cancel)
    }

    /// One sentence on why the answer key is right where an output departs from it, and the place
    /// that it speaks of.
    fn explain(
        case: &Self::Case<'_>,
        mismatch: &Mismatch,
        cancel: &Cancel,
    ) -> Result<Explanation, Diagnostic>;

    /// An input file that holds this case alone.
    fn case_input(case: &Self::Case<'_>) -> String;

    fn material(_: &mut Fields) -> Result<Self::Material, Diagnostic> {
        Ok(Self::Material::default())
    }

    /// What making a suite from it adds to listing one.
    fn material_cost(_: &Self::Material) -> Cost {
        Cost::default()
    }

    fn suite(_: &Self::Material, seed: u64, version: u32) -> Result<Suite, Diagnostic> {
        Suite::of_generator::<Self>(seed, version)
    }

    /// What the jury makes of a contest's own tests.
    fn jury(_: &Contest) -> Jury {
        Jury { pass_mark: 1.0, ..Jury::default() }
    }
}
