//! The neural engine as a second opinion. One worker takes the requests in turn, since each of its
//! passes uses all the cores.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use super::workers::{Priority, Workers};
use super::{Draft, EngineName, Review, Reviews, Revision, SecondOpinion, TextSize};
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};
use crate::language::engine::Engine;
use crate::language::neural::{Pace, Rescorer};

const LET_FALL_BACK: &str =
    "split the input, or name no `engine`, so that a quicker one may answer";

pub struct Neural {
    /// The embedded engine with the rescorer.
    engine: Engine,
    pace: Pace,
    worker: Workers,
    backlog: Backlog,
}

/// The running and the waiting jobs. Clones share their state.
#[derive(Clone, Default)]
struct Backlog {
    jobs: Gauge,
    /// What they are likely to take together.
    time: Arc<Mutex<Duration>>,
}

/// A job's part of the backlog, until it is dropped.
struct Booking {
    backlog: Backlog,
    time: Duration,
}

impl Neural {
    pub fn start(embedded: &Engine, rescorer: Rescorer) -> io::Result<Self> {
        Ok(Self {
            pace: rescorer.pace,
            engine: embedded.with_rescorer(rescorer),
            worker: Workers::start("neural", 1, Priority::Low)?,
            backlog: Backlog::default(),
        })
    }
}

impl SecondOpinion for Neural {
    fn name(&self) -> EngineName {
        EngineName::Neural
    }

    fn admit(&self, size: TextSize, deadline: Option<Instant>) -> Result<(), Diagnostic> {
        let Some(deadline) = deadline else { return Ok(()) };
        let time_left = deadline.saturating_duration_since(Instant::now());
        let time = self.pace.time_for(size.bytes, size.blanks);
        if time > time_left {
            let detail = format!(
                "the neural engine would take about {} ms, and has {} ms (--timeout-ms)",
                time.as_millis(),
                time_left.as_millis()
            );
            return Err(Diagnostic::new(Code::TooMuchWork, detail).hint(LET_FALL_BACK));
        }
        if *self.backlog.time() + time > time_left {
            let detail = "the neural engine's queue leaves this request too little time";
            return Err(Diagnostic::new(Code::QueueFull, detail).hint(LET_FALL_BACK));
        }
        Ok(())
    }

    fn revise(&self, drafts: &[&Draft], _: Option<Instant>) -> Reviews {
        let size = TextSize::of_drafts(drafts);
        let booking = self.backlog.book(self.pace.time_for(size.bytes, size.blanks));
        let texts: Vec<String> = drafts.iter().map(|draft| draft.text.clone()).collect();
        let engine = self.engine.clone();
        let job = move |cancel: &Cancel| {
            let _booking = booking;
            rescore(&engine, &texts, cancel)
        };
        stream::once(self.worker.clone().run(job)).boxed()
    }

    fn register_metrics(&self, registry: &mut Registry) {
        let help = "Texts that the neural engine is working on, or that wait for it";
        registry.register("neural_jobs", help, self.backlog.jobs.clone());
    }
}

/// The rescorer needs each word's candidates, which a draft has not kept. To decode the texts again
/// takes a hundredth of its own time.
fn rescore(engine: &Engine, texts: &[String], cancel: &Cancel) -> Result<Review, Diagnostic> {
    let mut review = Review::default();
    for (draft, text) in texts.iter().enumerate() {
        for (index, guess) in engine.fill(text, cancel)?.into_iter().enumerate() {
            review.revisions.push(Revision { draft, index, guess });
        }
    }
    Ok(review)
}

impl Backlog {
    fn book(&self, time: Duration) -> Booking {
        self.jobs.inc();
        *self.time() += time;
        Booking { backlog: self.clone(), time }
    }

    fn time(&self) -> MutexGuard<'_, Duration> {
        self.time.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Booking {
    fn drop(&mut self) {
        *self.backlog.time() -= self.time;
        self.backlog.jobs.dec();
    }
}
