//! Runs the program on the tests of one suite, and grades it.

use std::time::Instant;

use anyhow::Result;

use super::tester::{Observation, Tester, jury_data, run_of};
use super::{Miss, Testable};
use crate::cli::runner::{Limits, Usage};
use crate::contest::generate::Test;
use crate::contest::grade::{Attempt, Grade};
use crate::contest::judge::{JuryData, Run, RunFailure, Scoring, Verdict};
use crate::contest::notes::Listed;
use crate::contest::shrink::Candidate;
use crate::contest::suite::{ListedTest, Suite};
use crate::diagnostic::Diagnostic;
use crate::operations::{GradeSubmission, Reply, with_own_context};

pub struct Round {
    pub seed: u64,
    pub version: u32,
    /// Tests that were not run are `skipped`.
    pub reply: Reply<Grade>,
    pub runs: Vec<TestRun>,
    pub misses: Vec<Miss>,
    /// The first, until it is taken to be shrunk.
    pub failure: Option<Failure>,
    /// By the user, or by the end of the time for fuzzing.
    pub is_cut_short: bool,
}

pub struct TestRun {
    pub name: String,
    pub usage: Usage,
}

pub struct Failure {
    pub name: String,
    pub description: &'static str,
    pub test: Test,
    pub limits: Limits,
    pub observation: Observation,
}

impl Round {
    /// An exact problem stops at its first failure. A scored one needs every test for its score.
    pub fn play<P: Testable>(
        tester: &mut Tester<P>,
        suite: &Suite,
        fuzz_end: Option<Instant>,
    ) -> Result<Self> {
        let activity = if fuzz_end.is_some() { "fuzzing" } else { "testing" };
        let total = suite.tests.len();
        let mut record = Record::default();
        for (number, listed) in (1..).zip(&suite.tests) {
            if fuzz_end.is_some_and(|end| Instant::now() >= end) {
                record.is_cut_short = true;
                break;
            }
            tester.status.show(&format!("{activity}: {number} of {total}, {}", listed.name));
            let test = listed.generate::<P>()?;
            let limits = tester.limits(suite.output_limit(&test.input, &test.expected));
            let Some(observation) = tester.observe(Candidate::from(&test), limits)? else {
                record.is_cut_short = true;
                break;
            };
            let has_passed = observation.verdict == Verdict::Accepted;
            record.add::<P>(listed, test, limits, observation);
            if !has_passed && P::SCORING != Scoring::ByLine {
                break;
            }
        }
        record.grade::<P>(suite, tester.pass_at)
    }

    pub fn is_accepted(&self) -> bool {
        self.reply.result.verdict == Verdict::Accepted
    }

    pub fn peak(&self) -> Usage {
        self.runs.iter().map(|run| run.usage).fold(Usage::default(), Usage::max)
    }
}

/// A round that is being played.
#[derive(Default)]
struct Record {
    attempts: Vec<Attempt>,
    runs: Vec<TestRun>,
    misses: Vec<Miss>,
    first_failed_run: Option<Failure>,
    first_wrong_answer: Option<Failure>,
    is_cut_short: bool,
}

impl Record {
    fn add<P: Testable>(
        &mut self,
        listed: &ListedTest,
        test: Test,
        limits: Limits,
        observation: Observation,
    ) {
        let run = run_of(&observation.execution);
        if let Run::Printed(output) = &run {
            self.misses.extend(P::misses(&test, &String::from_utf8_lossy(output)));
        }
        self.attempts.push(attempt(listed, jury_data(&observation.candidate), run));
        self.runs.push(TestRun { name: listed.name.clone(), usage: observation.execution.usage });

        let first = match observation.verdict {
            Verdict::Accepted | Verdict::PartiallyAccepted => return,
            Verdict::WrongAnswer => &mut self.first_wrong_answer,
            _ => &mut self.first_failed_run,
        };
        let name = listed.name.clone();
        let description = listed.description;
        first.get_or_insert(Failure { name, description, test, limits, observation });
    }

    fn grade<P: Testable>(mut self, suite: &Suite, pass_at: Option<f64>) -> Result<Round> {
        for listed in &suite.tests[self.attempts.len()..] {
            let jury = JuryData::Recipe(listed.recipe.clone().stored::<P>()?);
            self.attempts.push(attempt(listed, jury, Run::Failed(RunFailure::Skipped)));
        }
        let attempts = self.attempts.into_iter().map(Ok::<_, Diagnostic>);
        let reply = with_own_context(|context| {
            GradeSubmission::<P>::run_each(attempts, pass_at, Listed::default(), context)
        })?;
        // Among tests that earned points, one that earned none may be only bad luck.
        let wrong_answer = self.first_wrong_answer.filter(|_| reply.result.score == 0.0);
        Ok(Round {
            seed: suite.seed,
            version: suite.version,
            reply,
            runs: self.runs,
            misses: self.misses,
            failure: self.first_failed_run.or(wrong_answer),
            is_cut_short: self.is_cut_short,
        })
    }
}

fn attempt(listed: &ListedTest, jury: JuryData, run: Run) -> Attempt {
    Attempt { name: listed.name.clone(), weight: None, jury, run }
}
