//! Wipe: a word with nothing under it falls, and takes every copy of itself along.

mod bounds;
mod collapse;
mod cuts;
mod explain;
mod generate;
mod parse;
mod scan;
mod solve;
mod suite;
#[cfg(test)]
mod tests;
mod vocabulary;
mod wall;
mod words;

use std::borrow::Cow;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::cancel::Cancel;
use crate::contest::Problem;
use crate::contest::cost::Cost;
use crate::contest::generate::{Generator, Recipe, Size, Sizes::FromNothing};
use crate::contest::input::{CaseShape, Input, Source};
use crate::contest::judge::{Explanation, Mismatch, Scoring};
use crate::contest::marking::Exact;
use crate::contest::notes::Notes;
use crate::diagnostic::Diagnostic;
use crate::text;
use bounds::{Bounds, VERSION_1, VERSION_4};
use generate::{version_1, version_2};
use suite::{SUITE_3, SUITE_4, SUITE_5, version_4};

const TERMINATOR: &str = "#";

#[derive(Default)]
pub struct Wipe;

pub struct Paragraph<'a> {
    /// Letters, blanks and asterisks, with a newline after each line. Under 4 GiB.
    text: Cow<'a, [u8]>,
    /// How many words it has, counting each copy.
    occurrences: usize,
}

impl<'a> Paragraph<'a> {
    fn new(text: Cow<'a, [u8]>) -> Self {
        Self { occurrences: scan::count_occurrences(&text), text }
    }
}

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
    const SAMPLE: &str = include_str!("package/samples/1.in");
    const FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/wipe/package");
    const VIEW: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/wipe/view");
    const CASE_SHAPE: CaseShape = CaseShape::Lines;
    const SCORING: Scoring = Scoring::Exact { terminator: Some(TERMINATOR) };
    const GENERATORS: &[Generator<Bounds>] = &[
        Generator { sizes: FromNothing(version_1), suite: &[], bounds: VERSION_1 },
        Generator { sizes: FromNothing(version_2), suite: &[], bounds: VERSION_1 },
        Generator { sizes: FromNothing(version_2), suite: SUITE_3, bounds: VERSION_1 },
        Generator { sizes: FromNothing(version_4), suite: SUITE_4, bounds: VERSION_4 },
        Generator { sizes: FromNothing(version_4), suite: SUITE_5, bounds: VERSION_4 },
    ];

    type Case<'a> = Paragraph<'a>;
    type Answer = Answer;
    type Bounds = Bounds;
    type Marking = Exact;

    fn parse<'a>(
        source: &Source<'a>,
        notes: &mut Notes,
        _: &Cancel,
    ) -> Result<Vec<Self::Case<'a>>, Diagnostic> {
        parse::parse(source, notes)
    }

    fn solving_cost(input: &Input) -> Cost {
        solve::cost(input)
    }

    fn generating_cost(recipe: &Recipe) -> Cost {
        match recipe.size {
            Size::Small => Cost::new(60_000, 128 << 10),
            Size::Edge => Cost::new(200_000, 2 << 20),
            Size::Max if recipe.version >= 4 => Cost::new(6_000_000, 8 << 20),
            Size::Max if recipe.version >= 2 && recipe.test.is_none() => {
                Cost::new(80_000_000, 34 << 20)
            }
            Size::Max => Cost::new(35_000_000, 36 << 20),
        }
    }

    fn check_bounds(bounds: &Bounds, input: &Input, cases: &[Paragraph], notes: &mut Notes) {
        bounds::check(bounds, input, cases, notes);
    }

    fn solve(paragraph: Paragraph, cancel: &Cancel) -> Result<Answer, Diagnostic> {
        Ok(solve::solve(&paragraph, cancel)?)
    }

    fn print(answer: &Answer, output: &mut String) {
        output.reserve(answer.lines.len() + TERMINATOR.len() + 1);
        output.extend([&answer.lines, TERMINATOR, "\n"]);
    }

    fn explain(
        paragraph: &Paragraph,
        mismatch: &Mismatch,
        cancel: &Cancel,
    ) -> Result<Explanation, Diagnostic> {
        Ok(explain::explain(paragraph, mismatch, cancel)?)
    }

    fn case_input(paragraph: &Paragraph) -> String {
        ["1\n", &String::from_utf8_lossy(&paragraph.text), TERMINATOR, "\n"].concat()
    }
}

fn as_lines<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(text::ended_lines(text))
}
