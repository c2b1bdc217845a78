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
    /// The name of the first test that was not.
    pub first_failed: Option<String>,
    /// The verdict and how far the submission got: all of this reply that is safe to show a contestant.
    pub feedback: String,
    pub tests: Vec<GradedTest>,
}

#[derive(Serialize, JsonSchema)]
pub struct GradedTest {
    pub name: String,
    #[serde(flatten)]
    pub judgement: Judgement,
}

/// Takes the tests one at a time, so that a caller need not hold them all. There must be one whose
/// weight is not 0. Only the first that fails is explained.
pub fn grade<P: Problem, E: From<Diagnostic>>(
    judge: &Judge,
    attempts: impl Iterator<Item = Result<Attempt, E>>,
) -> Result<Grade, E> {
    let is_scored = P::SCORING == Scoring::ByLine && judge.pass_at.is_none();
    let (mut tests, mut first_failed, mut passed) = (Vec::new(), None, 0);
    let (mut earned, mut possible, mut has_weights) = (0.0, 0.0, false);
    for attempt in attempts {
        let Attempt { name, weight, jury, run } = attempt?;
        let judged = judge.judge::<P>(&jury, run, first_failed.is_none());
        let judgement = judged.map_err(|fault| fault.in_test(&name))?;
        match judgement.verdict {
            Verdict::Accepted => passed += 1,
            verdict => drop(first_failed.get_or_insert((name.clone(), verdict))),
        }
        has_weights |= weight.is_some();
        earned += weight.unwrap_or(1.0) * judgement.score;
        possible += weight.unwrap_or(1.0);
        tests.push(GradedTest { name, judgement });
    }
    let (first_failed, its_verdict) = first_failed.unzip();
    let score = match is_scored || has_weights {
        true => earned / possible,
        false => f64::from(u8::from(first_failed.is_none())),
    };
    let verdict = match its_verdict {
        None => Verdict::Accepted,
        Some(_) if is_scored || (0.0 < score && score < 1.0) => Verdict::of(false, score),
        Some(verdict) => verdict,
    };
    let total = tests.len();
    let mut progress = format!(": {passed} of {} passed", counted(total, "test"));
    if let Some(index) = tests.iter().position(|test| test.judgement.verdict != Verdict::Accepted) {
        progress += &format!(", and the first to fail was number {}", index + 1);
    }
    let feedback = verdict.feedback(score, &progress);
    Ok(Grade { verdict, score, passed, total, first_failed, feedback, tests })
}
