//! Grades one submission on many tests.

use std::io::{self, BufRead};

use schemars::JsonSchema;
use serde::Serialize;

use super::input::Limit;
use super::judge::{self, Difference, Judgement, JuryData, KeyCache, Scoring, Verdict};
use super::{Failure, Problem};
use crate::cancel::Cancel;
use crate::diagnostic::Code;

pub const TESTS: Limit = Limit { code: Code::TooManyTests, most: 1000, of: "tests" };

#[derive(Serialize, JsonSchema)]
pub struct Grade {
    pub verdict: Verdict,
    /// For fill, the mean of the tests' scores. Otherwise 1 if every test passes, or else 0.
    pub score: f64,
    /// The tests that were accepted.
    pub passed: usize,
    pub total: usize,
    /// The name of the first test that was not.
    pub first_failed: Option<String>,
    pub tests: Vec<GradedTest>,
}

#[derive(Serialize, JsonSchema)]
pub struct GradedTest {
    pub name: String,
    #[serde(flatten)]
    pub judgement: Judgement,
}

/// Takes the tests one at a time, so that a caller need not hold them all.
pub struct Grader<'a> {
    keys: &'a KeyCache,
    cancel: &'a Cancel,
    tests: Vec<GradedTest>,
    first_failed: Option<String>,
}

impl<'a> Grader<'a> {
    pub fn new(keys: &'a KeyCache, cancel: &'a Cancel) -> Self {
        Self { keys, cancel, tests: Vec::new(), first_failed: None }
    }

    /// Only the first failed test is explained, as that takes longer than to judge it.
    pub fn add<P: Problem>(
        &mut self,
        name: &str,
        jury: &JuryData,
        output: impl BufRead,
    ) -> Result<(), Failure> {
        let compared = judge::compare::<P>(jury, output, self.keys, self.cancel)?;
        let judgement = match (&self.first_failed, compared.judgement.verdict) {
            (Some(_), _) | (None, Verdict::Accepted) => compared.judgement,
            (None, _) => {
                self.first_failed = Some(name.to_owned());
                compared.explained::<P>(jury, self.cancel)?
            }
        };
        self.tests.push(GradedTest { name: name.to_owned(), judgement });
        Ok(())
    }

    /// A test with no output at all, which is wrong even where the answer is empty.
    pub fn add_unanswered<P: Problem>(
        &mut self,
        name: &str,
        jury: &JuryData,
        reason: String,
    ) -> Result<(), Failure> {
        let judged = judge::compare::<P>(jury, io::empty(), self.keys, self.cancel)?.judgement;
        let difference =
            judged.first_difference.unwrap_or_else(|| Difference::new(1, 1, None, None, false));
        let first_difference = Some(Difference { reason: Some(reason), ..difference });
        let judgement =
            Judgement { verdict: Verdict::WrongAnswer, score: 0.0, first_difference, ..judged };
        self.first_failed.get_or_insert_with(|| name.to_owned());
        self.tests.push(GradedTest { name: name.to_owned(), judgement });
        Ok(())
    }

    /// There must have been a test.
    pub fn finish<P: Problem>(self) -> Grade {
        let Self { tests, first_failed, .. } = self;
        let judgements = || tests.iter().map(|test| &test.judgement);
        let passed = judgements().filter(|test| test.verdict == Verdict::Accepted).count();
        let total = tests.len();
        let score = match P::SCORING {
            Scoring::ByLine => judgements().map(|test| test.score).sum::<f64>() / total as f64,
            Scoring::Exact { .. } => f64::from(u8::from(passed == total)),
        };
        let verdict = Verdict::of(passed == total, score);
        Grade { verdict, score, passed, total, first_failed, tests }
    }
}
