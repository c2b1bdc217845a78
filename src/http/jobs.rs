//! One request's jobs on the pool, which share a stopwatch and a deadline.

use std::time::{Duration, Instant};

use super::app::App;
use crate::cancel::Cancel;
use crate::contest::cost::{Cost, Workload};
use crate::diagnostic::{Code, Diagnostic};
use crate::operations::{Context, Operation, Stopwatch};
use crate::pool::Finished;

/// Estimates are for the benchmark's machine, and another may be so many times as fast.
const GREATEST_SPEEDUP: u32 = 2;
/// A pause ends after this share of the time limit, which leaves the rest for the work that follows.
const PAUSE_SHARE: f32 = 0.8;
const SPLIT: &str = "split the input, or the tests, over several requests";

pub struct Jobs {
    app: &'static App,
    stopwatch: Stopwatch,
    deadline: Instant,
}

impl Jobs {
    pub fn start(app: &'static App) -> Self {
        let stopwatch = Stopwatch::start();
        Self { app, stopwatch, deadline: stopwatch.start + app.config.timeout }
    }

    /// A wait for room in the uploads has a limit of its own.
    pub fn excuse(&mut self, waited: Duration) {
        self.deadline += waited;
    }

    /// Only work of a known size is refused ahead. Anything else is tried, and its deadline decides.
    pub fn refuse_if_hopeless(
        &self,
        operation: &impl Operation,
        cost: Cost,
    ) -> Result<(), Diagnostic> {
        let timeout = self.app.config.timeout;
        let hopeless = timeout * GREATEST_SPEEDUP;
        // The known work is a part of the whole, and takes longer to add up.
        if cost.time() <= hopeless {
            return Ok(());
        }
        let known = operation.known_work(&self.app.cache);
        if known <= hopeless {
            return Ok(());
        }
        let detail = format!(
            "the work would take about {} ms, and has {} ms (--timeout-ms)",
            known.as_millis(),
            timeout.as_millis()
        );
        Err(Diagnostic::new(Code::TooMuchWork, detail).hint(SPLIT))
    }

    pub async fn run<T: Send + 'static>(
        &mut self,
        workload: Workload,
        cost: Cost,
        job: impl FnOnce(&mut Context) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<Finished<T>, Diagnostic> {
        let Self { app, mut stopwatch, deadline } = *self;
        let timed_job = move |cancel: &Cancel| {
            stopwatch.dequeued();
            let cache = &app.cache;
            let mut context = Context { cache, cancel, stopwatch, deadline: Some(deadline) };
            let value = job(&mut context)?;
            Ok((value, context.stopwatch))
        };
        match app.pool.run(workload, cost, deadline.into(), timed_job).await {
            Ok(Finished { value: (value, stopwatch), memory }) => {
                self.stopwatch = stopwatch;
                Ok(Finished { value, memory })
            }
            Err(fault) if fault.code == Code::DeadlineExceeded && Instant::now() >= deadline => {
                Err(self.too_slow())
            }
            Err(fault) => Err(fault),
        }
    }

    /// Waits with no worker, for as long as the deadline allows.
    pub async fn pause(&self, until: impl Future<Output = ()>) {
        let kept_back = self.app.config.timeout.mul_f32(1.0 - PAUSE_SHARE);
        let latest = self.deadline - kept_back;
        let _ = tokio::time::timeout_at(latest.into(), until).await;
    }

    fn too_slow(&self) -> Diagnostic {
        let timeout = self.app.config.timeout.as_millis();
        let detail = format!("the work passed its deadline of {timeout} ms (--timeout-ms)");
        Diagnostic::new(Code::DeadlineExceeded, detail).hint(SPLIT)
    }
}
