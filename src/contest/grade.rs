//! Grades one submission on many tests.

use std::io::{self, BufRead};

use schemars::JsonSchema;
use serde::Serialize;

use super::input::Limit;
use super::judge::{self, Difference, Judgement, JuryData, KeyCache, RunFailure, Scoring, Verdict};
use super::{Failure, Problem};
use crate::cancel::Cancel;
use crate::diagnostic::Code;

pub const TESTS: Limit = Limit { code: Code::TooManyTests, most: 1000, of: "tests" };
/// The extensions of programs, documents and checksums, which are no tests whatever they are called.
const OTHER_KINDS: &str = "c cc cpp go h java js md md5 pdf py rs sh sha1 sha256";

#[derive(Serialize, JsonSchema)]
pub struct Grade {
    pub verdict: Verdict,
    /// The mean of the tests' scores if any has a `weight`, and for fill with no `pass_at`. Otherwise
    /// 1 if every test passes, or else 0.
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
    #[serde(skip)]
    weight: Option<f64>,
}

/// What came of running the program on a test.
pub enum Run<Output> {
    Printed(Output),
    Failed(RunFailure),
    /// No output at all, for this reason. That is wrong even where the answer is empty.
    Unanswered(String),
}

/// Takes the tests one at a time, so that a caller need not hold them all.
pub struct Grader<'a> {
    keys: &'a KeyCache,
    cancel: &'a Cancel,
    pass_at: Option<f64>,
    tests: Vec<GradedTest>,
}

/// Whether a file that is not NAME.in or NAME.ans may be a test under another convention: `2.IN`,
/// `2.in.txt`, `bigInput.txt`, or Polygon's `02`. To pass over one could accept a wrong program.
pub fn looks_like_a_test(file_name: &str) -> bool {
    let name = file_name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    let stem = [".txt", ".dat"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
    // An extension such as `bz2` is no number.
    let is_numbered = match stem.rsplit_once('.') {
        Some((_, last)) => last.parse::<u64>().is_ok(),
        None => stem.ends_with(|c: char| c.is_ascii_digit()),
    };
    let is_test_word = |word: &str| {
        ["in", "inp", "ans"].contains(&word) || word.ends_with("input") || word.ends_with("answer")
    };
    let kind = name.rsplit('.').next();
    let is_of_other_kind = OTHER_KINDS.split(' ').any(|other| kind == Some(other));
    !is_of_other_kind && (is_numbered || words.any(is_test_word))
}

impl<'a> Grader<'a> {
    pub fn new(keys: &'a KeyCache, cancel: &'a Cancel, pass_at: Option<f64>) -> Self {
        Self { keys, cancel, pass_at, tests: Vec::new() }
    }

    /// The jury's data is checked however the run ended.
    pub fn add<P: Problem>(
        &mut self,
        name: &str,
        weight: Option<f64>,
        jury: &JuryData,
        run: Run<impl BufRead>,
    ) -> Result<(), Failure> {
        let of_nothing = || judge::compare::<P>(jury, io::empty(), self.keys, self.cancel);
        let judgement = match run {
            Run::Printed(output) => self.judge::<P>(jury, output)?,
            Run::Failed(failure) => {
                let (verdict, judged) = (failure.into(), of_nothing()?.judgement);
                Judgement { verdict, score: 0.0, first_difference: None, ..judged }
            }
            Run::Unanswered(reason) => {
                let judged = of_nothing()?.judgement;
                let start = || Difference::new(1, 1, None, None, false);
                let difference = judged.first_difference.unwrap_or_else(start);
                let first_difference = Some(Difference { reason: Some(reason), ..difference });
                Judgement { verdict: Verdict::WrongAnswer, score: 0.0, first_difference, ..judged }
            }
        };
        self.tests.push(GradedTest { name: name.to_owned(), judgement, weight });
        Ok(())
    }

    /// There must have been a test, and not only of weight 0.
    pub fn finish<P: Problem>(self) -> Grade {
        let (passed, total) = (self.tests.len() - self.failed().count(), self.tests.len());
        let is_scored = P::SCORING == Scoring::ByLine && self.pass_at.is_none();
        let score = match is_scored || self.tests.iter().any(|test| test.weight.is_some()) {
            true => self.mean_score(),
            false => f64::from(u8::from(passed == total)),
        };
        let first_failed = self.failed().next();
        let verdict = match first_failed {
            None => Verdict::Accepted,
            Some(_) if is_scored || (0.0 < score && score < 1.0) => Verdict::of(false, score),
            Some(test) => test.judgement.verdict,
        };
        let first_failed = first_failed.map(|test| test.name.clone());
        Grade { verdict, score, passed, total, first_failed, tests: self.tests }
    }

    /// Only the first failed test is explained, as that takes longer than to judge it.
    fn judge<P: Problem>(
        &self,
        jury: &JuryData,
        output: impl BufRead,
    ) -> Result<Judgement, Failure> {
        let mut compared = judge::compare::<P>(jury, output, self.keys, self.cancel)?;
        compared.judgement = compared.judgement.marked(self.pass_at);
        match self.failed().next() {
            Some(_) => Ok(compared.judgement),
            None => compared.explained::<P>(jury, self.cancel),
        }
    }

    fn failed(&self) -> impl Iterator<Item = &GradedTest> {
        self.tests.iter().filter(|test| test.judgement.verdict != Verdict::Accepted)
    }

    fn mean_score(&self) -> f64 {
        let weight = |test: &GradedTest| test.weight.unwrap_or(1.0);
        let earned: f64 = self.tests.iter().map(|test| weight(test) * test.judgement.score).sum();
        earned / self.tests.iter().map(weight).sum::<f64>()
    }
}
