//! Judges a contestant's output: finds the answer key, compares the two, and says why they differ.
//!
//! The output is streamed as bytes, so nothing in it can cause an error. Errors are the jury's.

mod cache;
mod compare;
mod form;
mod output;
#[cfg(test)]
mod tests;
mod verdict;

use std::io::{self, BufRead};

use super::generate::{self, Recipe, Test};
use super::input::Input;
use super::marking::Marking;
use super::{Problem, solve};
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{self, Text};
use cache::SolvedTest;
pub use cache::TestCache;
use compare::AnswerKey;
pub use compare::{Mismatch, Scoring};
use verdict::show;
pub use verdict::{Area, Difference, Explanation, Judgement, RunFailure, Verdict};

/// A longer failing case is not sent back.
const MAX_CASE_INPUT_BYTES: usize = 64 << 10;

/// One test, as the jury gives it.
pub enum JuryData {
    Recipe(Recipe),
    Files { input: Text<'static>, expected: Option<Text<'static>> },
}

/// What came of running a contestant's program on a test.
pub enum Run {
    Printed(Vec<u8>),
    /// An output of any size.
    Streamed(Box<dyn BufRead + Send>),
    Failed(RunFailure),
    /// No output at all, for this reason. That is wrong even where the answer is empty.
    Unanswered(String),
}

pub struct Judge<'a> {
    pub cache: &'a TestCache,
    pub cancel: &'a Cancel,
    /// Makes a score all or nothing.
    pub pass_at: Option<f64>,
}

impl Judge<'_> {
    /// The jury's data is checked however the run ended. Explaining takes longer than judging.
    pub fn judge<P: Problem>(
        &self,
        jury: &JuryData,
        run: Run,
        explains: bool,
    ) -> Result<Judgement, Diagnostic> {
        self.cancel.check()?;
        let test = self.cache.get_or_make::<P>(jury, self.cancel)?;
        let (judgement, mismatch) = match run {
            Run::Printed(output) => test.key.compare(&output[..])?,
            Run::Streamed(output) => test.key.compare(output)?,
            Run::Failed(failure) => {
                let (verdict, blank) = (failure.into(), test.key.compare(io::empty())?.0);
                return Ok(Judgement { verdict, score: 0.0, first_difference: None, ..blank });
            }
            Run::Unanswered(reason) => {
                let (verdict, blank) = (Verdict::WrongAnswer, test.key.compare(io::empty())?.0);
                let start = || Difference::new(1, 1, None, None, false);
                let difference = blank.first_difference.unwrap_or_else(start);
                let first_difference = Some(Difference { reason: Some(reason), ..difference });
                return Ok(Judgement { verdict, score: 0.0, first_difference, ..blank });
            }
        };
        let mut judgement = judgement.marked(self.pass_at);
        if explains
            && let Some((mismatch, difference)) = mismatch.zip(judgement.first_difference.as_mut())
        {
            let input = Input::Text(match jury {
                JuryData::Recipe(_) => test.input.as_str().into(),
                JuryData::Files { input, .. } => input.borrowed(),
            });
            let case = &solve::cases::<P>(&input, self.cancel)?[difference.case - 1];
            let Explanation { reason, place } = match mismatch.fault_of_form {
                Some(fault) => fault.to_owned().into(),
                None => P::explain(case, &mismatch, self.cancel)?,
            };
            (difference.reason, difference.place) = (Some(reason), place);
            difference.case_input =
                Some(P::case_input(case)).filter(|input| input.len() <= MAX_CASE_INPUT_BYTES);
        }
        Ok(judgement)
    }
}

/// Refuses a pass mark that would mean nothing.
pub fn check_pass_mark<P: Problem>(pass_at: Option<f64>) -> Result<Option<f64>, Diagnostic> {
    Err(Diagnostic::invalid_request(match pass_at {
        Some(_) if P::SCORING != Scoring::ByLine => {
            format!("{} is pass-fail already, so it takes no `pass_at`", P::NAME)
        }
        Some(share) if !(share > 0.0 && share <= 1.0) => {
            "`pass_at` is a share of the score: above 0, and at most 1".to_owned()
        }
        _ => return Ok(pass_at),
    }))
}

impl Run {
    /// Of the output that it holds in memory.
    pub fn bytes(&self) -> usize {
        if let Self::Printed(output) = self { output.len() } else { 0 }
    }
}

impl JuryData {
    fn solve<P: Problem>(&self, cancel: &Cancel) -> Result<SolvedTest, Diagnostic> {
        let Test { mut input, expected } = match self {
            Self::Recipe(recipe) => generate::generate::<P>(recipe)?,
            Self::Files { input, expected } => {
                let input = Input::Text(input.borrowed());
                let cases = solve::cases::<P>(&input, cancel).map_err(|it| it.about("input"))?;
                Test {
                    input: String::new(),
                    expected: P::Marking::answer_key(cases, expected.as_ref(), cancel)?,
                }
            }
        };
        input.shrink_to_fit();
        Ok(SolvedTest { input, key: AnswerKey::new(expected, P::SCORING) })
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
) -> Result<String, Diagnostic> {
    let reference = solve::solve::<P>(cases, cancel)?.output;
    let Some(expected) = expected else { return Ok(reference) };
    let reference = AnswerKey::new(reference, P::SCORING);
    let expected: String =
        text::lines(expected.as_str()).flat_map(|line| [line.text, "\n"]).collect();
    let Some(Difference { case, line, column, expected: right, found, .. }) =
        reference.compare(expected.as_bytes())?.0.first_difference
    else {
        return Ok(reference.text);
    };
    let (right, given) = (show(right.as_deref()), show(found.as_deref()));
    let detail = format!("expected: it has {given} where the reference answer has {right}");
    Err(Diagnostic::new(Code::JuryMismatch, detail).at(line, column).in_case(case))
}
