//! The solver core: the [`Problem`] trait, its three puzzles, and what can be done with any of them.

pub mod fill;
pub mod generate;
pub mod hangul;
pub mod input;
pub mod judge;
mod notes;
pub mod solve;
pub mod wipe;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::{Cancel, Cancelled};
use crate::diagnostic::Diagnostic;
use crate::language::Engine;
use crate::random::Random;
use crate::text::Text;
use generate::{Recipe, Test};
use input::{CaseShape, Source};
use judge::Scoring;
use notes::Notes;

pub trait Problem: 'static {
    const NAME: &'static str;
    /// The task in one line.
    const SUMMARY: &'static str;
    /// A small valid input.
    const EXAMPLE: &'static str;
    const CASE_SHAPE: CaseShape;
    const SCORING: Scoring;
    /// Whether `solve` uses [`Env::engine`], and `generate` needs a text.
    const USES_LANGUAGE: bool = false;

    type Case<'a>;
    type Answer: Serialize + JsonSchema;

    /// The one parser. `notes` decides whether a fault stops it, warns, or is a violation.
    fn parse<'a>(source: &Source<'a>, notes: &mut Notes)
    -> Result<Vec<Self::Case<'a>>, Diagnostic>;

    fn solve(case: Self::Case<'_>, env: &Env) -> Result<Self::Answer, Failure>;

    /// Appends what a contestant's program prints for one case.
    fn print(answer: &Self::Answer, output: &mut String);

    /// The output that earns the full score. For an exact problem it is the solver's.
    fn answer_key(
        cases: Vec<Self::Case<'_>>,
        expected: Option<&Text>,
        env: &Env,
    ) -> Result<String, Failure>
    where
        Self: Sized,
    {
        judge::checked_reference::<Self>(cases, expected, env)
    }

    /// What this returns for a seed may never change: a change needs a new [`Recipe::version`].
    fn generate(recipe: &Recipe, random: &mut Random) -> Result<Test, Failure>;
}

/// What a solve may use.
#[derive(Clone, Default)]
pub struct Env {
    pub cancel: Cancel,
    pub engine: Engine,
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

/// One of the three problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Puzzle {
    /// Blank out the unsupported words of a paragraph until none can fall.
    Wipe,
    /// Read a simplified Korean word from a bitmap.
    Hangul,
    /// Restore the letters hidden by `#` in English prose.
    Fill,
}

/// Evaluates `$body` with `$P` standing for the puzzle's [`Problem`] type.
macro_rules! with_problem {
    ($puzzle:expr, $P:ident => $body:expr) => {
        with_problem!($puzzle, $P, $body; Wipe in wipe, Hangul in hangul, Fill in fill)
    };
    ($puzzle:expr, $P:ident, $body:expr; $($name:ident in $module:ident),*) => {
        match $puzzle {
            $($crate::problems::Puzzle::$name => {
                type $P = $crate::problems::$module::$name;
                $body
            })*
        }
    };
}
pub(crate) use with_problem;
