//! Judges a contestant's output: finds the answer key, compares the two, and says why they differ.
//!
//! The output is streamed as bytes, so nothing in it can cause an error. Errors are the jury's.

mod cache;
mod compare;
mod difference;
mod form;
mod output;
#[cfg(test)]
mod tests;
mod verdict;

use std::io::{self, BufRead, Read};

use super::generate::{self, Recipe, Test};
use super::input::Input;
use super::marking::Marking;
use super::{Problem, solve};
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{self, Text};
use cache::SolvedTest;
pub use cache::TestCache;
use compare::{AnswerKey, Comparison};
pub use compare::{Mismatch, Scoring};
pub use difference::{Area, Difference, Explanation, show};
pub use verdict::{Judgement, RunFailure, Verdict};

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
        // The start of an output is kept, to look for a slip of form in it.
        let start;
        let comparison = match run {
            Run::Printed(output) => {
                start = output;
                test.key.compare(start.as_slice())?
            }
            Run::Streamed(mut output) => {
                start = read_start(&mut output).map_err(compare::unreadable)?;
                test.key.compare(start.chain(output))?
            }
            Run::Failed(failure) => return without_output(&test.key, failure.into(), None),
            Run::Unanswered(reason) => {
                return without_output(&test.key, Verdict::WrongAnswer, Some(reason));
            }
        };
        let Comparison { judgement, mismatch } = comparison;
        let mut judgement = judgement.marked(self.pass_at);
        if explains
            && let Some(mismatch) = &mismatch
            && let Some(difference) = &mut judgement.first_difference
        {
            let input = match jury {
                JuryData::Recipe(_) => test.input.as_str().into(),
                JuryData::Files { input, .. } => input.borrowed(),
            };
            let fault_of_form = form::encoding_fault(&start)
                .or_else(|| form::evident_fault(mismatch))
                .or_else(|| form::slip(&test.key.text, &start, difference.line - 1, P::SCORING));
            self.explain::<P>(input, mismatch, fault_of_form, difference)?;
        }
        Ok(judgement)
    }

    /// Adds the reason and the failing case to `difference`.
    fn explain<P: Problem>(
        &self,
        input: Text,
        mismatch: &Mismatch,
        fault_of_form: Option<&str>,
        difference: &mut Difference,
    ) -> Result<(), Diagnostic> {
        let input = Input::Text(input);
        let cases = solve::cases::<P>(&input, self.cancel)?;
        let case = &cases[difference.case - 1];
        let explanation = match fault_of_form {
            Some(fault) => Explanation::from(fault.to_owned()),
            None => P::explain(case, mismatch, self.cancel)?,
        };
        difference.reason = Some(explanation.reason);
        difference.place = explanation.place;
        let case_input = P::case_input(case);
        if case_input.len() <= MAX_CASE_INPUT_BYTES {
            difference.set_case_input(case_input);
        }
        Ok(())
    }
}

/// One byte more than is searched for slips, which shows whether it is the whole output.
fn read_start(output: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    output.take(form::MAX_SEARCHED_BYTES as u64 + 1).read_to_end(&mut start)?;
    Ok(start)
}

/// A score of 0, with the counts of an empty output. A `reason` is given at the answer's first line.
fn without_output(
    key: &AnswerKey,
    verdict: Verdict,
    reason: Option<String>,
) -> Result<Judgement, Diagnostic> {
    let empty = key.compare(io::empty())?.judgement;
    let start = Difference { case: 1, line: 1, column: 1, ..Difference::default() };
    let difference = empty.first_difference.unwrap_or(start);
    let first_difference = reason.map(|reason| Difference { reason: Some(reason), ..difference });
    Ok(Judgement { verdict, score: 0.0, first_difference, ..empty })
}

/// Refuses a pass mark that would mean nothing.
pub fn check_pass_mark<P: Problem>(pass_at: Option<f64>) -> Result<Option<f64>, Diagnostic> {
    let Some(share) = pass_at else { return Ok(None) };
    if P::SCORING != Scoring::ByLine {
        let detail = format!("{} is pass-fail already, so it takes no `pass_at`", P::NAME);
        return Err(Diagnostic::invalid_request(detail));
    }
    let is_share = share > 0.0 && share <= 1.0;
    if !is_share {
        let detail = "`pass_at` is a share of the score: above 0, and at most 1";
        return Err(Diagnostic::invalid_request(detail));
    }
    Ok(pass_at)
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
    let comparison = reference.compare(expected.as_bytes())?;
    let Some(difference) = comparison.judgement.first_difference else {
        return Ok(reference.text);
    };
    let right = show(difference.expected.as_deref());
    let given = show(difference.found.as_deref());
    let detail = format!("expected: it has {given} where the reference answer has {right}");
    let fault = Diagnostic::new(Code::JuryMismatch, detail);
    Err(fault.at(difference.line, difference.column).in_case(difference.case))
}
