//! The JSON replies, over HTTP and from `--json` alike.

use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::contest::input::Input;
use crate::contest::{Failure, Problem, solve};
use crate::diagnostic::Diagnostic;
use crate::engines::{Offered, Selectable};
use crate::language::EngineName;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{A}Reply")]
pub struct Solved<A> {
    problem: &'static str,
    /// For fill alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<EngineName>,
    /// Exactly what a contestant's program should print.
    pub output: String,
    /// One for each case.
    pub answers: Vec<A>,
    /// At most 100.
    pub warnings: Vec<Diagnostic>,
    timing: Timing,
}

/// The reply to anything but a solve.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Reply")]
pub struct Reply<T> {
    problem: &'static str,
    #[serde(flatten)]
    result: T,
    /// About the request, such as a query key that means nothing here. Absent if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Diagnostic>,
    timing: Timing,
}

impl<T> Reply<T> {
    pub fn new<P: Problem>(result: T, warnings: Vec<Diagnostic>, timing: Timing) -> Self {
        Self { problem: P::NAME, result, warnings, timing }
    }
}

pub fn solved<P: Offered>(
    input: &Input,
    engine: &P::Engine,
    cancel: &Cancel,
    watch: &mut Stopwatch,
) -> Result<Solved<P::Answer>, Failure> {
    let solve::Parsed { cases, warnings } = solve::parse::<P>(input, cancel)?;
    watch.parsed();
    let solve::Solution { output, answers } = solve::solve::<P>(cases, engine, cancel)?;
    let engine = engine.name();
    Ok(Solved { problem: P::NAME, engine, output, answers, warnings, timing: watch.solved() })
}

/// In microseconds, from the end of the upload.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Timing {
    pub queue_us: u64,
    pub parse_us: u64,
    pub solve_us: u64,
    pub total_us: u64,
}

#[derive(Clone, Copy)]
pub struct Stopwatch {
    start: Instant,
    lap_start: Instant,
    pub timing: Timing,
}

impl Stopwatch {
    pub fn start() -> Self {
        let start = Instant::now();
        Self { start, lap_start: start, timing: Timing::default() }
    }

    pub fn dequeued(&mut self) {
        self.timing.queue_us += self.lap();
    }

    pub fn parsed(&mut self) {
        self.timing.parse_us += self.lap();
    }

    pub fn solved(&mut self) -> Timing {
        self.timing.solve_us = self.lap();
        self.timing.total_us = microseconds(self.lap_start - self.start);
        self.timing
    }

    fn lap(&mut self) -> u64 {
        let before = std::mem::replace(&mut self.lap_start, Instant::now());
        microseconds(self.lap_start - before)
    }
}

fn microseconds(duration: Duration) -> u64 {
    duration.as_micros() as u64
}
