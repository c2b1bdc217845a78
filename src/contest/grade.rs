//! Grades one submission on many tests.

use schemars::JsonSchema;
use serde::Serialize;

use super::Problem;
use super::input::Limit;
use super::judge::{Judge, Judgement, JuryData, Run, Scoring, Verdict};
use crate::diagnostic::{Code, Diagnostic, counted};

pub const TESTS: Limit = Limit { code: Code::TooManyTests, most: 1000, of: "tests" };

/// One test, and what the contestant's program did on it.
pub struct Attempt {
    pub name: String,
    pub weight: Option<f64>,
    pub jury: JuryData,
    pub run: Run,
}

#[derive(Serialize, JsonSchema)]
pub struct Grade {
    pub verdict: Verdict,
    /// The mean of the tests' scores if any has a `weight`, and for a scored problem with no `pass_at`. Otherwise
    /// 1 if every test passes, or else 0.
    pub score: f64,
    /// The tests that were accepted.
    pub passed: usize,
    pub total: usize,
    /// The name of the first test that failed, or else of the first that was skipped.
    pub first_failed: Option<String>,
    /// The verdict and how far the submission got: all of this reply that is safe to show a contestant.
    pub feedback: String,
    pub tests: Vec<GradedTest>,
}

#[derive(Serialize, JsonSchema)]
pub struct GradedTest {
    pub name: String,
    #[serde(skip)]
    weight: Option<f64>,
    #[serde(flatten)]
    pub judgement: Judgement,
}

/// Takes the tests one at a time, so that a caller need not hold them all. There must be at least one.
/// Only the first that fails is explained.
pub fn grade<P: Problem, E: From<Diagnostic>>(
    judge: &Judge,
    attempts: impl Iterator<Item = Result<Attempt, E>>,
) -> Result<Grade, E> {
    let mut tests = Vec::new();
    let mut has_failed = false;
    for attempt in attempts {
        let Attempt { name, weight, jury, run } = attempt?;
        let judgement =
            judge.judge::<P>(&jury, run, !has_failed).map_err(|fault| fault.in_test(&name))?;
        let test = GradedTest { name, weight, judgement };
        has_failed |= test.has_failed();
        tests.push(test);
    }
    let is_scored = P::SCORING == Scoring::ByLine && judge.pass_at.is_none();
    Ok(Grade::of(tests, is_scored))
}

impl GradedTest {
    /// A test that was skipped has neither passed nor failed.
    fn has_failed(&self) -> bool {
        !matches!(self.judgement.verdict, Verdict::Accepted | Verdict::Skipped)
    }

    fn has_passed(&self) -> bool {
        self.judgement.verdict == Verdict::Accepted
    }
}

impl Grade {
    fn of(tests: Vec<GradedTest>, is_scored: bool) -> Self {
        let first_failure = tests
            .iter()
            .position(GradedTest::has_failed)
            .or_else(|| tests.iter().position(|test| !test.has_passed()));
        let score = score(&tests, is_scored);
        let verdict = match first_failure {
            None => Verdict::Accepted,
            Some(_) if score > 0.0 && (score < 1.0 || is_scored) => Verdict::PartiallyAccepted,
            Some(index) => match tests[index].judgement.verdict {
                // Its share had no weight.
                Verdict::PartiallyAccepted => Verdict::WrongAnswer,
                verdict => verdict,
            },
        };
        let passed = tests.iter().filter(|test| test.has_passed()).count();
        let total = tests.len();

        let mut progress = format!(": {passed} of {} passed", counted(total, "test"));
        if let Some(index) = first_failure {
            let number = index + 1;
            progress += &match tests[index].judgement.verdict {
                Verdict::CompileError => String::new(),
                Verdict::Skipped => format!(", and the first that was not run was number {number}"),
                _ => format!(", and the first to fail was number {number}"),
            };
        }
        let feedback = verdict.feedback(score, &progress);
        let first_failed = first_failure.map(|index| tests[index].name.clone());
        Self { verdict, score, passed, total, first_failed, feedback, tests }
    }
}

fn score(tests: &[GradedTest], is_scored: bool) -> f64 {
    let weight = |test: &GradedTest| test.weight.unwrap_or(1.0);
    let total_weight: f64 = tests.iter().map(weight).sum();
    // Weights that are all 0 have no mean, and count as none.
    let is_weighted = total_weight > 0.0 && tests.iter().any(|test| test.weight.is_some());
    if is_weighted {
        let earned: f64 = tests.iter().map(|test| weight(test) * test.judgement.score).sum();
        earned / total_weight
    } else if is_scored {
        let earned: f64 = tests.iter().map(|test| test.judgement.score).sum();
        earned / tests.len() as f64
    } else if tests.iter().all(GradedTest::has_passed) {
        1.0
    } else {
        0.0
    }
}
