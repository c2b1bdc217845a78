//! The requests that wait for something or hold it, and how long they will take.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::diagnostic::{Code, Diagnostic};

pub struct Backlog {
    capacity: usize,
    workers: usize,
    length: AtomicUsize,
    nanos: AtomicU64,
}

/// A request's place in a backlog, which it leaves on drop.
pub struct Ticket(&'static Backlog, u64);

impl Backlog {
    pub fn new(capacity: usize, workers: usize) -> Self {
        Self { capacity, workers, length: 0.into(), nanos: 0.into() }
    }

    /// Nothing if it is full.
    pub fn join(&'static self, nanos: u64) -> Option<Ticket> {
        let longer = |length| (length < self.capacity).then_some(length + 1);
        self.length.fetch_update(Relaxed, Relaxed, longer).ok()?;
        self.nanos.fetch_add(nanos, Relaxed);
        Some(Ticket(self, nanos))
    }

    pub fn length(&self) -> usize {
        self.length.load(Relaxed)
    }

    /// Nothing if it is full.
    pub fn wait(&self) -> Option<Duration> {
        (self.length() < self.capacity).then(|| self.duration())
    }

    pub fn refusal(&self, code: Code, detail: String) -> Diagnostic {
        let mut refusal = Diagnostic::new(code, detail);
        refusal.retry_after_seconds = self.duration().as_secs_f64().ceil().max(1.0) as u16;
        refusal
    }

    fn duration(&self) -> Duration {
        Duration::from_nanos(self.nanos.load(Relaxed) / self.workers as u64)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.length.fetch_sub(1, Relaxed);
        self.0.nanos.fetch_sub(self.1, Relaxed);
    }
}
