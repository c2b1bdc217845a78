//! A second opinion's own threads, so that a request holds none of the service's while it waits.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, mpsc};

use futures_channel::oneshot;

use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;

pub const STACK_BYTES: usize = 1 << 20;
/// This leaves a thread a tenth of the time when the cores are busy.
#[cfg(target_os = "linux")]
const LOW_NICENESS: i32 = 10;

type Job = Box<dyn FnOnce() + Send>;

/// Jobs start in the order that they came. The threads end when the last clone is dropped.
#[derive(Clone)]
pub struct Workers {
    queue: mpsc::Sender<Job>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    Usual,
    /// Below the threads that judge.
    Low,
}

impl Workers {
    pub fn start(name: &str, count: usize, priority: Priority) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..count {
            let jobs = Arc::clone(&jobs);
            let thread = std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
            thread.spawn(move || work(&jobs, priority))?;
        }
        Ok(Self { queue })
    }

    /// To drop the future cancels the job: one that waits is forgotten, and one that runs is told.
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(&Cancel) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<T, Diagnostic> {
        let cancel = Cancel::default();
        let _cancel_on_drop = cancel.on_drop();
        let (sender, result) = oneshot::channel();
        // The queue only borrows the job, so that a forgotten one frees its memory at once.
        let held = Arc::new(Mutex::new(Some(job)));
        let borrowed = Arc::downgrade(&held);
        let run = move || {
            let job = borrowed.upgrade().and_then(|held| held.lock().ok()?.take());
            if let Some(job) = job {
                let _ = sender.send(job(&cancel));
            }
        };
        self.queue.send(Box::new(run)).map_err(|_| Diagnostic::internal())?;
        // Only a panic drops the sender unused.
        result.await.map_err(|_| Diagnostic::internal())?
    }
}

fn work(jobs: &Mutex<mpsc::Receiver<Job>>, priority: Priority) {
    if priority == Priority::Low {
        // Elsewhere, a priority is the whole process's.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(LOW_NICENESS);
    }
    while let Some(job) = next(jobs) {
        let _ = catch_unwind(AssertUnwindSafe(job));
    }
}

/// The lock is free again before the job runs.
fn next(jobs: &Mutex<mpsc::Receiver<Job>>) -> Option<Job> {
    jobs.lock().ok()?.recv().ok()
}
