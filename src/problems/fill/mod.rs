//! Fill: restore the letters hidden by `#` in English prose. The guessing is in [`crate::language`].

mod advice;
mod explain;
mod generate;
mod judge;
mod jury;
mod limits;
mod parse;
mod solve;
mod suspect;
#[cfg(test)]
mod tests;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::contest::blank::BlankMark;
use crate::contest::cost::Cost;
use crate::contest::generate::{Generator, Sizes, Test};
use crate::contest::input::{CaseShape, Input, Source};
use crate::contest::judge::{Explanation, Mismatch, Scoring};
use crate::contest::notes::Notes;
use crate::contest::{Failure, Problem, Restore};
use crate::language::Engine;
use crate::text::{self, Text};

pub use generate::{PRACTICE, hide, unhide};

/// The statement's bound.
pub const MAX_CHARACTERS: usize = 2000;

pub struct Fill;

pub struct Snippet<'a> {
    pub text: &'a str,
    pub blank: BlankMark,
}

/// One snippet, restored.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FillAnswer")]
pub struct Answer {
    /// The letters as one string, in lower case.
    pub guess: String,
    /// The snippet with each letter put back in its proper case.
    pub text: String,
    pub blanks: Vec<Blank>,
}

#[derive(Serialize, JsonSchema)]
pub struct Blank {
    /// Counted from 1 in the snippet as sent, in Unicode scalar values.
    pub position: usize,
    #[serde(flatten)]
    pub best: Letter,
    /// Up to three other letters, likeliest first.
    pub alternatives: Vec<Letter>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Alternative")]
pub struct Letter {
    /// In lower case.
    pub letter: char,
    /// The chance that the letter is right, from 0 to 1.
    pub confidence: f32,
}

impl Problem for Fill {
    const NAME: &str = "fill";
    const SUMMARY: &str = "Restore the letters hidden by `#` in English prose";
    const SAMPLE: &str = include_str!("package/samples/1.in");
    const PACKAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/fill/package");
    const VIEW: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/fill/view");
    const CASE_SHAPE: CaseShape = CaseShape::String;
    const SCORING: Scoring = Scoring::ByLine;
    const GENERATORS: &[Generator] = &[
        Generator { sizes: Sizes::FromText(generate::version_1), suite: &[] },
        Generator { sizes: Sizes::FromText(generate::version_2), suite: &[] },
        Generator { sizes: Sizes::FromText(generate::version_2), suite: generate::SUITE },
    ];
    const RESTORE: Option<Restore<Self>> = Some(solve::restored);

    type Case<'a> = Snippet<'a>;
    type Answer = Answer;
    type Engine = Engine;

    fn parse<'a>(
        source: &Source<'a>,
        blank: BlankMark,
        notes: &mut Notes,
        _: &Cancel,
    ) -> Result<Vec<Self::Case<'a>>, Failure> {
        Ok(parse::parse(source, blank, notes)?)
    }

    fn cost(input: &Input) -> Cost {
        solve::cost(input)
    }

    fn solve(snippet: Snippet, engine: &Engine, cancel: &Cancel) -> Result<Answer, Failure> {
        Ok(solve::solve(&snippet, engine, cancel)?)
    }

    fn print(answer: &Answer, output: &mut String) {
        output.extend(answer.guess.chars().flat_map(|letter| [letter, '\n']));
    }

    /// The service's guess is not the truth, so only the jury's letters will do.
    fn answer_key(
        snippets: Vec<Snippet>,
        expected: Option<&Text>,
        _: &Cancel,
    ) -> Result<String, Failure> {
        let blanks = snippets.iter().map(|snippet| snippet.text.matches('#').count()).sum();
        Ok(judge::answer_key(expected, blanks).map_err(|fault| fault.about("expected"))?)
    }

    fn explain(snippet: &Snippet, mismatch: &Mismatch, _: &Cancel) -> Result<Explanation, Failure> {
        Ok(explain::explain(snippet.text, mismatch.line, &mismatch.expected))
    }

    fn case_input(snippet: &Snippet) -> String {
        let lines = text::lines(snippet.text).filter(|line| !line.is_blank());
        lines.map(|line| line.text).collect::<Vec<_>>().join(" ") + "\n"
    }

    fn jury_submission(source: &str, tests: &[&Test]) -> String {
        jury::with_answers_of(tests, source)
    }
}
