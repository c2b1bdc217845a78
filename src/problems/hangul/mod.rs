//! Hangul: read a word of seven simplified letters from a bitmap.

mod bits;
mod blocks;
mod generate;
mod letters;
mod parse;
mod shapes;

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::generate::{Recipe, Test};
use super::input::{CaseShape, Source};
use super::judge::Scoring;
use super::notes::Notes;
use super::{Env, Failure, Problem};
use crate::diagnostic::Diagnostic;
use crate::random::Random;

/// The statement's bounds.
const HEIGHTS: RangeInclusive<usize> = 5..=40;
const WIDTHS: RangeInclusive<usize> = 7..=520;

pub struct Hangul;

/// The word in one image.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "HangulAnswer")]
pub struct Answer {
    sound: String,
    letters: Vec<PlacedLetter>,
}

/// A letter and its box in the image, counted from 1.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Letter")]
pub struct PlacedLetter {
    #[serde(flatten)]
    letter: &'static letters::Letter,
    /// The number of its column group. Stacked letters share it.
    block: u32,
    row: u32,
    column: u32,
    width: u32,
    height: u32,
}

impl Problem for Hangul {
    const NAME: &str = "hangul";
    const SUMMARY: &str = "Read a simplified Korean word from a bitmap";
    const EXAMPLE: &str = include_str!("../../../examples/hangul.txt");
    const CASE_SHAPE: CaseShape = CaseShape::Lines;
    const SCORING: Scoring = Scoring::Exact { terminator: None };

    /// An image is valid only if its letters are, so the parser has already read them.
    type Case<'a> = Vec<PlacedLetter>;
    type Answer = Answer;

    fn parse<'a>(
        source: &Source<'a>,
        notes: &mut Notes,
    ) -> Result<Vec<Self::Case<'a>>, Diagnostic> {
        parse::parse(source, notes)
    }

    fn solve(letters: Vec<PlacedLetter>, _: &Env) -> Result<Answer, Failure> {
        Ok(Answer { sound: letters.iter().map(|placed| placed.letter.sound).collect(), letters })
    }

    fn print(answer: &Answer, output: &mut String) {
        output.extend([&answer.sound, "\n"]);
    }

    fn generate(recipe: &Recipe, random: &mut Random) -> Result<Test, Failure> {
        Ok(generate::generate(recipe.size, random))
    }
}
