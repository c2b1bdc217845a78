//! Whether a failure comes every time.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use super::Testable;
use super::tester::{Observation, Tester};
use crate::cli::runner::Limits;

/// A failure is run until it has had so many runs, or until the time is up.
const MOST_RUNS: usize = 8;
const MOST_TIME: Duration = Duration::from_secs(1);

/// An input on which the program failed only some of the time.
#[derive(Clone, Copy, Serialize)]
pub struct Flakiness {
    pub input_bytes: usize,
    pub runs: usize,
    pub failures: usize,
}

/// Runs a failure again. Gives nothing if it came every time.
pub fn measure<P: Testable>(
    tester: &mut Tester<P>,
    first: &Observation,
    limits: Limits,
) -> Result<Option<Flakiness>> {
    tester.status.show("running the failure again");
    let started = Instant::now();
    let mut runs = 1;
    let mut failures = 1;
    while runs < MOST_RUNS && started.elapsed() < MOST_TIME {
        let Some(again) = tester.observe(first.candidate.clone(), limits)? else {
            break;
        };
        runs += 1;
        if again.fails_like(first) {
            failures += 1;
        }
    }
    let input_bytes = first.input_bytes();
    Ok((failures < runs).then_some(Flakiness { input_bytes, runs, failures }))
}
