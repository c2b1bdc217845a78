//! Drives the search for a smaller input, by running the program on each candidate.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use super::Testable;
use super::flakiness::{self, Flakiness};
use super::round::Failure;
use super::tester::{Observation, Tester};
use crate::cli::runner::Limits;
use crate::contest::generate::Test;
use crate::contest::judge::{Scoring, Verdict};
use crate::contest::shrink::{self, Candidate, Trial};

/// The failures that are kept to fall back on differ in size by at least one part in so many.
const FALLBACK_PARTS: usize = 32;

pub struct Shrunk {
    /// The program's run on the smallest input.
    pub observation: Observation,
    pub effort: Effort,
    pub flakiness: Option<Flakiness>,
}

pub struct Effort {
    pub end: End,
    pub original_bytes: usize,
    pub runs: usize,
    pub time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// No pass helps any more.
    Finished,
    OutOfTime,
    Interrupted,
    /// This kind of failure is not shrunk.
    NotTried,
}

/// Why a search ends early.
enum Stop {
    At(End),
    Fault(anyhow::Error),
}

pub fn shrink<P: Testable>(
    tester: &mut Tester<P>,
    failure: Failure,
    budget: Duration,
) -> Result<Shrunk> {
    let Failure { test, limits, observation, .. } = failure;
    let mut flakiness = flakiness::measure(tester, &observation, limits)?;
    let is_shrinkable = is_shrinkable::<P>(observation.verdict);
    let started = Instant::now();
    let mut search = Search {
        tester,
        limits,
        best: observation,
        fallbacks: Vec::new(),
        runs: 0,
        deadline: started + budget,
    };
    let end = if is_shrinkable { search.run(&test)? } else { End::NotTried };
    let original_bytes = test.input.len();
    let effort = Effort { end, original_bytes, runs: search.runs, time: started.elapsed() };
    if flakiness.is_none() {
        flakiness = search.back_off_until_steady()?;
    }
    Ok(Shrunk { observation: search.best, effort, flakiness })
}

/// A slow or greedy program would only shrink to the edge of its limit. A guess is wrong on nearly
/// any input that is small enough.
fn is_shrinkable<P: Testable>(verdict: Verdict) -> bool {
    match verdict {
        Verdict::RunTimeError | Verdict::OutputLimitExceeded => true,
        Verdict::WrongAnswer => P::SCORING != Scoring::ByLine,
        _ => false,
    }
}

struct Search<'a, P> {
    tester: &'a mut Tester<P>,
    /// The test's.
    limits: Limits,
    best: Observation,
    /// Some earlier bests, from the test's own failure down.
    fallbacks: Vec<Observation>,
    runs: usize,
    deadline: Instant,
}

impl<P: Testable> Search<'_, P> {
    fn run(&mut self, test: &Test) -> Result<End> {
        let cases = shrink::drafts::<P>(test)?;
        match shrink::shrink::<P, Stop>(cases, |candidate| self.try_candidate(candidate)) {
            Ok(()) => Ok(End::Finished),
            Err(Stop::At(end)) => Ok(end),
            Err(Stop::Fault(error)) => Err(error),
        }
    }

    fn try_candidate(&mut self, candidate: Candidate) -> Result<Trial, Stop> {
        if Instant::now() >= self.deadline {
            return Err(Stop::At(End::OutOfTime));
        }
        if !self.tester.is_legal(&candidate.input).map_err(Stop::Fault)? {
            return Ok(Trial::Rejected);
        }
        self.runs += 1;
        let progress = format!("shrinking: {} bytes, run {}", self.best.input_bytes(), self.runs);
        self.tester.status.show(&progress);

        let observed = self.tester.observe(candidate, self.limits_of_candidate());
        let Some(observation) = observed.map_err(Stop::Fault)? else {
            return Err(Stop::At(End::Interrupted));
        };
        if !observation.fails_like(&self.best) {
            return Ok(Trial::Rejected);
        }
        self.replace_best(observation);
        Ok(Trial::Kept)
    }

    /// A wrong program may loop for ever on a candidate, and each such run takes from the budget.
    fn limits_of_candidate(&self) -> Limits {
        let ample = 2 * self.best.execution.usage.cpu_time;
        let cpu_time = ample.clamp(self.limits.cpu_time / 4, self.limits.cpu_time);
        Limits { cpu_time, ..self.limits }
    }

    fn replace_best(&mut self, better: Observation) {
        let former = std::mem::replace(&mut self.best, better);
        let is_worth_keeping = self.fallbacks.last().is_none_or(|last| {
            last.input_bytes() - former.input_bytes() > last.input_bytes() / FALLBACK_PARTS
        });
        if is_worth_keeping {
            self.fallbacks.push(former);
        }
    }

    /// Shrinking ends at the very edge of a failure, where a stack overflow, say, comes and goes.
    /// Gives the last input that was given up for that.
    fn back_off_until_steady(&mut self) -> Result<Option<Flakiness>> {
        let mut given_up = None;
        while let Some(fallback) = self.fallbacks.pop() {
            let Some(flakiness) = flakiness::measure(self.tester, &self.best, self.limits)? else {
                break;
            };
            given_up = Some(flakiness);
            self.best = fallback;
        }
        Ok(given_up)
    }
}
