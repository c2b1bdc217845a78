//! Wipe: a word with nothing under it falls, and takes every copy of itself along.

mod generate;
mod parse;
mod solve;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::generate::{Recipe, Test};
use super::input::{CaseShape, Source};
use super::judge::Scoring;
use super::notes::Notes;
use super::{Env, Failure, Problem};
use crate::diagnostic::Diagnostic;
use crate::random::Random;

const TERMINATOR: &str = "#";
/// The statement's bound.
const MAX_PARAGRAPHS: usize = 20;

pub struct Wipe;

/// Letters, blanks and asterisks, with a newline after each line. Under 4 GiB.
pub struct Paragraph(Vec<u8>);

/// Both lists are held as lines of one string, which spares a tall paragraph a million allocations.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "WipeAnswer", description = "One paragraph after the wiping.")]
pub struct Answer {
    /// The lines, without trailing blanks.
    #[serde(serialize_with = "as_lines")]
    #[schemars(with = "Vec<String>")]
    lines: String,
    /// The distinct words that fell: round by round, and within a round by first occurrence.
    #[serde(serialize_with = "as_lines")]
    #[schemars(with = "Vec<String>")]
    wiped: String,
}

impl Problem for Wipe {
    const NAME: &str = "wipe";
    const SUMMARY: &str = "Blank out the unsupported words of a paragraph until none can fall";
    const EXAMPLE: &str = include_str!("../../../examples/wipe.txt");
    const CASE_SHAPE: CaseShape = CaseShape::Lines;
    const SCORING: Scoring = Scoring::Exact { terminator: Some(TERMINATOR) };

    type Case<'a> = Paragraph;
    type Answer = Answer;

    fn parse<'a>(
        source: &Source<'a>,
        notes: &mut Notes,
    ) -> Result<Vec<Self::Case<'a>>, Diagnostic> {
        parse::parse(source, notes)
    }

    fn solve(paragraph: Paragraph, env: &Env) -> Result<Answer, Failure> {
        Ok(solve::solve(&paragraph, &env.cancel)?)
    }

    fn print(answer: &Answer, output: &mut String) {
        output.extend([&answer.lines, TERMINATOR, "\n"]);
    }

    fn generate(recipe: &Recipe, random: &mut Random) -> Result<Test, Failure> {
        generate::generate(recipe.size, random)
    }
}

fn as_lines<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(text.lines())
}
