//! Hangul: read a word of seven simplified letters from a bitmap.

mod bits;
mod blocks;
mod bounds;
mod canvas;
mod cuts;
mod explain;
mod generate;
mod glyph;
mod letters;
mod parse;
mod shapes;
mod suite;
#[cfg(test)]
mod tests;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::contest::Problem;
use crate::contest::cost::Cost;
use crate::contest::generate::{Generator, Recipe, Size, Sizes::FromNothing};
use crate::contest::input::{CaseShape, Input, Source};
use crate::contest::judge::{Explanation, Mismatch, Scoring};
use crate::contest::marking::Exact;
use crate::contest::notes::Notes;
use crate::diagnostic::Diagnostic;
use crate::text::Line;
use bounds::{Bounds, VERSION_1, VERSION_4};
use generate::{version_1, version_2};
use suite::{SUITE_3, SUITE_4, SUITE_5};

#[derive(Default)]
pub struct Hangul;

/// An image is valid only if its letters are, so the parser has already read them.
pub struct Image<'a> {
    rows: Vec<Line<'a>>,
    letters: Vec<PlacedLetter>,
}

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
    const SAMPLE: &str = include_str!("package/samples/1.in");
    const FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/hangul/package");
    const VIEW: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/hangul/view");
    const CASE_SHAPE: CaseShape = CaseShape::Lines;
    const SCORING: Scoring = Scoring::Exact { terminator: None };
    const GENERATORS: &[Generator<Bounds>] = &[
        Generator { sizes: FromNothing(version_1), suite: &[], bounds: VERSION_1 },
        Generator { sizes: FromNothing(version_2), suite: &[], bounds: VERSION_1 },
        Generator { sizes: FromNothing(version_2), suite: SUITE_3, bounds: VERSION_1 },
        Generator { sizes: FromNothing(version_2), suite: SUITE_4, bounds: VERSION_4 },
        Generator { sizes: FromNothing(version_2), suite: SUITE_5, bounds: VERSION_4 },
    ];

    type Case<'a> = Image<'a>;
    type Answer = Answer;
    type Bounds = Bounds;
    type Marking = Exact;

    fn parse<'a>(
        source: &Source<'a>,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<Self::Case<'a>>, Diagnostic> {
        parse::parse(source, notes, cancel)
    }

    /// A single row may be the whole input, and the tracer has a number for each column. Each black
    /// pixel may be a letter.
    fn solving_cost(input: &Input) -> Cost {
        let letters = input.count_byte(b'#').min(parse::LETTERS.most);
        Cost::new(0, 5).times(input.bytes()) + Cost::new(75, 400).times(letters)
    }

    fn generating_cost(recipe: &Recipe) -> Cost {
        match recipe.size {
            Size::Small => Cost::new(50_000, 128 << 10),
            Size::Edge => Cost::new(2_000_000, 2 << 20),
            Size::Max => Cost::new(12_000_000, 24 << 20),
        }
    }

    fn check_bounds(bounds: &Bounds, input: &Input, cases: &[Image], notes: &mut Notes) {
        bounds::check(bounds, input, cases, notes);
    }

    fn solve(Image { letters, .. }: Image, _: &Cancel) -> Result<Answer, Diagnostic> {
        let sound = letters.iter().map(|placed| placed.letter.sound).collect();
        Ok(Answer { sound, letters })
    }

    fn print(answer: &Answer, output: &mut String) {
        output.extend([&answer.sound, "\n"]);
    }

    fn explain(image: &Image, mismatch: &Mismatch, _: &Cancel) -> Result<Explanation, Diagnostic> {
        Ok(explain::explain(&image.letters, mismatch.found.as_deref().unwrap_or_default()))
    }

    fn case_input(Image { rows, .. }: &Image) -> String {
        let pixels: String = rows.iter().flat_map(|row| [row.trimmed(), "\n"]).collect();
        let height = rows.len();
        let width = rows[0].trimmed().len();
        format!("{height} {width}\n{pixels}0 0\n")
    }
}
