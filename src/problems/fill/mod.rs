//! Fill: restore the letters hidden by `#` in English prose. The guessing is in [`crate::language`].

mod advice;
mod answer;
mod baseline;
mod cost;
mod cuts;
mod engines;
mod explain;
mod generate;
mod judge;
mod jury;
mod limits;
mod options;
mod parse;
mod prose;
mod restore;
mod solve;
mod suite;
#[cfg(test)]
mod tests;
mod trial;
mod validate;

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::cancel::Cancel;
use crate::contest::Problem;
use crate::contest::cost::Cost;
use crate::contest::generate::{Generator, Recipe, Sizes::FromText};
use crate::contest::input::{CaseShape, Input, Source};
use crate::contest::judge::{Explanation, Mismatch, Scoring};
use crate::contest::marking::{Contest, Jury, Marking};
use crate::contest::notes::Notes;
use crate::diagnostic::Diagnostic;
use crate::language::Engine;
use crate::language::opinion::SecondOpinion;
use crate::operations::Requests;
use crate::text::{self, Text};

pub use answer::Answer;
pub use engines::Offer;
use generate::{PRACTICE, SUITE, version_1, version_2};
pub use generate::{hide, unhide};
pub use options::ENGINE;
use options::Options;
pub use restore::Restore;

/// The statement's bound.
const MAX_CHARACTERS: usize = 2000;
const BOUNDS: Bounds = Bounds { max_characters: MAX_CHARACTERS };

#[derive(Serialize)]
pub struct Bounds {
    max_characters: usize,
}

#[derive(Default)]
pub struct Fill {
    pub embedded: Engine,
    /// The default first.
    pub opinions: Vec<Arc<dyn SecondOpinion>>,
}

/// The solver's guess is not the truth, so only the jury's letters will do.
pub struct JuryLetters;

impl Problem for Fill {
    const NAME: &str = "fill";
    const SUMMARY: &str = "Restore the letters hidden by `#` in English prose";
    const SAMPLE: &str = include_str!("package/samples/1.in");
    const FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/fill/package");
    const VIEW: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/fill/view");
    const CASE_SHAPE: CaseShape = CaseShape::String;
    const SCORING: Scoring = Scoring::ByLine;
    const GENERATORS: &[Generator<Bounds>] = &[
        Generator { sizes: FromText(version_1), suite: &[], bounds: BOUNDS },
        Generator { sizes: FromText(version_2), suite: &[], bounds: BOUNDS },
        Generator { sizes: FromText(version_2), suite: SUITE, bounds: BOUNDS },
        // Versions 4 and 5 are the same again, so that one number serves a contest of all the problems.
        Generator { sizes: FromText(version_2), suite: SUITE, bounds: BOUNDS },
        Generator { sizes: FromText(version_2), suite: SUITE, bounds: BOUNDS },
    ];

    type Case<'a> = &'a str;
    type Answer = Answer;
    type Bounds = Bounds;
    type Marking = JuryLetters;

    fn parse<'a>(
        source: &Source<'a>,
        notes: &mut Notes,
        _: &Cancel,
    ) -> Result<Vec<&'a str>, Diagnostic> {
        parse::parse(source, '#', notes)
    }

    fn solve(snippet: &str, cancel: &Cancel) -> Result<Answer, Diagnostic> {
        solve::solve(snippet, &Options::default(), cancel)
    }

    fn solving_cost(input: &Input) -> Cost {
        cost::of(input, &Options::default())
    }

    fn generating_cost(_: &Recipe) -> Cost {
        Cost::new(40_000, 128 << 10)
    }

    fn print(answer: &Answer, output: &mut String) {
        for blank in &answer.blanks {
            blank.best.letter.push_to(output);
            output.push('\n');
        }
    }

    fn explain(snippet: &&str, mismatch: &Mismatch, _: &Cancel) -> Result<Explanation, Diagnostic> {
        Ok(explain::explain(snippet, mismatch.line, &mismatch.expected))
    }

    fn case_input(snippet: &&str) -> String {
        let lines = text::lines(snippet).filter(|line| !line.is_blank());
        lines.map(|line| line.text).collect::<Vec<_>>().join(" ") + "\n"
    }
}

impl Requests for Fill {
    type Solve = Restore;
    type Validate = validate::ValidateSnippet;
    type ListSuite = suite::DrawSuite;
}

impl Marking<Fill> for JuryLetters {
    const PASS_MARK: f64 = jury::PASS_MARK;

    fn answer_key(
        snippets: Vec<&str>,
        expected: Option<&Text>,
        _: &Cancel,
    ) -> Result<String, Diagnostic> {
        let blanks = snippets.iter().map(|snippet| snippet.matches('#').count()).sum();
        judge::answer_key(expected, blanks).map_err(|fault| fault.about("expected"))
    }

    fn jury(contest: &Contest) -> Jury {
        jury::try_programs(contest)
    }
}
