//! Fill: restore the letters hidden by `#` in English prose. The guessing is in [`crate::language`].

mod generate;
mod judge;
mod parse;
mod solve;

use schemars::JsonSchema;
use serde::Serialize;

use super::generate::{Recipe, Test};
use super::input::{CaseShape, Source};
use super::judge::Scoring;
use super::notes::Notes;
use super::{Env, Failure, Problem};
use crate::diagnostic::Diagnostic;
use crate::random::Random;
use crate::text::Text;

pub use generate::hide;

/// The statement's bound.
const MAX_CHARACTERS: usize = 2000;

pub struct Fill;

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
    const EXAMPLE: &str = include_str!("../../../examples/fill.txt");
    const CASE_SHAPE: CaseShape = CaseShape::String;
    const SCORING: Scoring = Scoring::ByLine;
    const USES_LANGUAGE: bool = true;

    type Case<'a> = &'a str;
    type Answer = Answer;

    fn parse<'a>(
        source: &Source<'a>,
        notes: &mut Notes,
    ) -> Result<Vec<Self::Case<'a>>, Diagnostic> {
        parse::parse(source, notes)
    }

    fn solve(snippet: &str, env: &Env) -> Result<Answer, Failure> {
        Ok(solve::answer(snippet, env.engine.restore(snippet, &env.cancel)?))
    }

    fn print(answer: &Answer, output: &mut String) {
        output.extend(answer.guess.chars().flat_map(|letter| [letter, '\n']));
    }

    /// The service's guess is not the truth, so only the jury's letters will do.
    fn answer_key(
        snippets: Vec<&str>,
        expected: Option<&Text>,
        _: &Env,
    ) -> Result<String, Failure> {
        let blanks = snippets.iter().map(|snippet| snippet.matches('#').count()).sum();
        Ok(judge::answer_key(expected, blanks).map_err(|fault| fault.about("expected"))?)
    }

    fn generate(recipe: &Recipe, random: &mut Random) -> Result<Test, Failure> {
        Ok(generate::generate(recipe.text.as_deref(), random)?)
    }
}
