//! Where a request's time goes.

use std::time::Instant;

use schemars::JsonSchema;
use serde::Serialize;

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
    pub start: Instant,
    timing: Timing,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { start: Instant::now(), timing: Timing::default() }
    }

    pub fn dequeued(&mut self) {
        self.timing.queue_us += self.lap();
    }

    pub fn parsed(&mut self) {
        self.timing.parse_us += self.lap();
    }

    pub fn solved(&mut self) -> Timing {
        self.timing.solve_us += self.lap();
        self.timing
    }

    fn lap(&mut self) -> u64 {
        let total_us = self.start.elapsed().as_micros() as u64;
        let lap = total_us - self.timing.total_us;
        self.timing.total_us = total_us;
        lap
    }
}
