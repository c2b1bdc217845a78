//! Judges a contestant's output: finds the answer key, compares the two, and says why they differ.
//!
//! The output is streamed as bytes, so nothing in it can cause an error. Errors are the jury's.

mod cache;
mod compare;
mod output;
#[cfg(test)]
mod tests;
mod verdict;

use std::io::BufRead;
use std::sync::Arc;

use super::generate::{self, Recipe};
use super::input::Input;
use super::{Failure, Problem, solve};
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{self, Text};
pub use cache::KeyCache;
use compare::AnswerKey;
pub use compare::{Mismatch, Scoring};
use verdict::show;
pub use verdict::{Area, Difference, Explanation, Judgement, RunFailure, Verdict};

/// A longer failing case is not sent back.
const MAX_CASE_INPUT_BYTES: usize = 64 << 10;

/// One test, as the jury gives it.
pub enum JuryData<'a> {
    Recipe(Recipe),
    Files { input: Text<'a>, expected: Option<Text<'a>> },
}

/// A judgement that does not yet say why.
pub struct Compared {
    pub judgement: Judgement,
    mismatch: Option<Mismatch>,
}

pub fn judge<P: Problem>(
    jury: &JuryData,
    output: impl BufRead,
    keys: &KeyCache,
    cancel: &Cancel,
) -> Result<Judgement, Failure> {
    compare::<P>(jury, output, keys, cancel)?.explained::<P>(jury, cancel)
}

pub fn compare<P: Problem>(
    jury: &JuryData,
    output: impl BufRead,
    keys: &KeyCache,
    cancel: &Cancel,
) -> Result<Compared, Failure> {
    cancel.check()?;
    let key = keys.get_or_make(P::NAME, jury, || jury.answer_key::<P>(cancel).map(Arc::new))?;
    Ok(key.compare(output)?)
}

/// Refuses a pass mark that would mean nothing.
pub fn check_pass_mark<P: Problem>(pass_at: Option<f64>) -> Result<(), String> {
    match pass_at {
        Some(_) if P::SCORING != Scoring::ByLine => {
            Err(format!("{} is pass-fail already, so it takes no pass mark", P::NAME))
        }
        Some(share) if !(share > 0.0 && share <= 1.0) => {
            Err("the pass mark is a share of the letters: above 0, and at most 1".to_owned())
        }
        _ => Ok(()),
    }
}

impl Compared {
    /// Adds the reason and the failing case. This reads the input again, as the cache has only keys.
    pub fn explained<P: Problem>(
        self,
        jury: &JuryData,
        cancel: &Cancel,
    ) -> Result<Judgement, Failure> {
        let Self { mut judgement, mismatch } = self;
        let Some((mismatch, difference)) = mismatch.zip(judgement.first_difference.as_mut()) else {
            return Ok(judgement);
        };
        let input = match jury {
            JuryData::Recipe(recipe) => generate::generate::<P>(recipe)?.input.into(),
            JuryData::Files { input, .. } => input.borrowed(),
        };
        let input = Input::text(input);
        let case = &solve::parse::<P>(&input, cancel)?.cases[difference.case - 1];
        let Explanation { reason, place } = match mismatch.plain_cause {
            Some(cause) => cause.to_owned().into(),
            None => P::explain(case, &mismatch, cancel)?,
        };
        (difference.reason, difference.place) = (Some(reason), place);
        difference.case_input =
            Some(P::case_input(case)).filter(|input| input.len() <= MAX_CASE_INPUT_BYTES);
        Ok(judgement)
    }
}

impl JuryData<'_> {
    fn answer_key<P: Problem>(&self, cancel: &Cancel) -> Result<AnswerKey, Failure> {
        let text = match self {
            Self::Recipe(recipe) => {
                let test = generate::generate::<P>(recipe);
                test.map_err(|failure| failure.about("recipe"))?.expected
            }
            Self::Files { input, expected } => {
                let input = Input::text(input.borrowed());
                let parsed = solve::parse::<P>(&input, cancel);
                let cases = parsed.map_err(|failure| failure.about("input"))?.cases;
                P::answer_key(cases, expected.as_ref(), cancel)?
            }
        };
        Ok(AnswerKey::new(text, P::SCORING))
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Recipe(recipe) => recipe.text.as_ref().map_or(0, String::len),
            Self::Files { input, expected } => {
                [input].into_iter().chain(expected).map(|text| text.as_str().len()).sum()
            }
        }
    }
}

/// The solver's output, provided that the jury's own answer agrees with it.
pub(super) fn checked_reference<P: Problem>(
    cases: Vec<P::Case<'_>>,
    expected: Option<&Text>,
    cancel: &Cancel,
) -> Result<String, Failure> {
    let reference = solve::solve::<P>(cases, &P::Engine::default(), cancel)?.output;
    let Some(expected) = expected else { return Ok(reference) };
    let reference = AnswerKey::new(reference, P::SCORING);
    let expected: String =
        text::lines(expected.as_str()).flat_map(|line| [line.text, "\n"]).collect();
    let Some(Difference { case, line, column, expected: right, found, .. }) =
        reference.compare(expected.as_bytes())?.judgement.first_difference
    else {
        return Ok(reference.into_text());
    };
    let (right, given) = (show(right.as_deref()), show(found.as_deref()));
    let detail = format!("expected: it has {given} where the reference answer has {right}");
    Err(Diagnostic::new(Code::JuryMismatch, detail).at(line, column).in_case(case).into())
}
