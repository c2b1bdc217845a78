//! The [`Problem`] trait, and what is done with any problem: read, solve, judge, grade and
//! generate.
//!
//! Nothing here knows a particular problem, a wire format or a flag.

pub mod blank;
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

use crate::cancel::{Cancel, Cancelled};
use crate::diagnostic::Diagnostic;
use crate::text::Text;
use blank::BlankMark;
use cost::Cost;
use generate::{Generator, Test};
use input::{CaseShape, Input, Source};
use judge::{Explanation, Mismatch, Scoring};
use notes::Notes;

/// Gives an input as it was sent, but with its answers in the blanks.
pub type Restore<P> = fn(&Input, &[<P as Problem>::Answer]) -> String;

pub trait Problem: Sized + 'static {
    const NAME: &'static str;
    /// The task in one line.
    const SUMMARY: &'static str;
    /// A small valid input.
    const SAMPLE: &'static str;
    /// The statement and the jury's programs, for a problem package.
    const PACKAGE: Dir<'static>;
    /// `view.js` and `view.css`, which draw an answer in the playground.
    const VIEW: Dir<'static>;
    const CASE_SHAPE: CaseShape;
    const SCORING: Scoring;
    /// Version 1 first. What one gives for a seed may never change: a better one is added.
    const GENERATORS: &'static [Generator];
    /// For a problem whose input has blanks. Only such a one takes another mark for them.
    const RESTORE: Option<Restore<Self>> = None;

    type Case<'a>;
    type Answer: Serialize + JsonSchema;
    /// What the solver needs besides its input, or `()`.
    type Engine: Clone + Default + Send + Sync;

    /// The one parser. `notes` decides whether a fault stops it, warns, or is a violation.
    fn parse<'a>(
        source: &Source<'a>,
        blank: BlankMark,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<Self::Case<'a>>, Failure>;

    /// A bound on what it takes to parse, solve and write out an input, from one quick pass over it.
    fn cost(input: &Input) -> Cost;

    fn solve(
        case: Self::Case<'_>,
        engine: &Self::Engine,
        cancel: &Cancel,
    ) -> Result<Self::Answer, Failure>;

    /// Appends what a contestant's program prints for one case.
    fn print(answer: &Self::Answer, output: &mut String);

    /// The output that earns the full score. For an exact problem it is the solver's.
    fn answer_key(
        cases: Vec<Self::Case<'_>>,
        expected: Option<&Text>,
        cancel: &Cancel,
    ) -> Result<String, Failure> {
        judge::checked_reference::<Self>(cases, expected, cancel)
    }

    /// One sentence on why the answer key is right where an output departs from it, and the place
    /// that it speaks of.
    fn explain(
        case: &Self::Case<'_>,
        mismatch: &Mismatch,
        cancel: &Cancel,
    ) -> Result<Explanation, Failure>;

    /// An input file that holds this case alone.
    fn case_input(case: &Self::Case<'_>) -> String;

    /// A jury submission as it goes into a package with these tests.
    fn jury_submission(source: &str, _tests: &[&Test]) -> String {
        source.to_owned()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] Diagnostic),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("cannot read the contestant's output")]
    Io(#[from] std::io::Error),
}

impl Failure {
    /// Says which of several inputs is at fault.
    pub fn about(self, source: &str) -> Self {
        self.map_fault(|fault| fault.about(source))
    }

    /// Rewords a fault of the input, and leaves any other failure alone.
    pub fn map_fault(self, reword: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        match self {
            Self::Input(fault) => Self::Input(reword(fault)),
            other => other,
        }
    }
}
