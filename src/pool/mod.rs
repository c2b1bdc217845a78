//! Runs blocking work so that a verdict does not wait for a solve, nor a small job for a large one.
//!
//! A job comes with a bound on its [`Cost`]. That and its [`Kind`] pick a [`class`], which has its own
//! threads, queue and share of memory. The job waits there without a thread, runs once, and keeps its
//! memory for its reply. Until it runs, its request is counted among the [`uploads`].

mod class;
mod memory;
#[cfg(test)]
mod tests;
mod threads;
mod thrift;
mod uploads;

use std::io;
use std::time::Duration;

use tokio::time::Instant;

use crate::cancel::Cancel;
use crate::contest::cost::Cost;
pub use class::PoolError;
use class::{Class, Size, Staff};
use memory::Memory;
pub use memory::Permit;
pub use threads::STACK_BYTES;
pub use uploads::{Lease, Uploads};

/// Verdicts and solves each have a small, a medium and a large class.
pub const CLASSES: usize = 6;
/// The longest small and medium jobs.
const SMALL: Duration = Duration::from_millis(2);
const MEDIUM: Duration = Duration::from_millis(200);
/// Neural jobs are slow, so more than a few would only wait out their deadline.
const NEURAL_QUEUE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Verdict,
    /// Anything but a verdict.
    Solve,
    Neural,
}

#[derive(Clone, Copy)]
pub struct Sizing {
    /// For each class.
    pub workers: usize,
    pub queue: usize,
    /// What is shared out. A large job may take more than its share, if the process can hold it.
    pub budget: usize,
    /// What the process can hold, for all requests together.
    pub ceiling: usize,
}

pub struct Pool {
    /// For each kind, smallest first.
    classes: Vec<(Kind, Class)>,
    verdict_uploads: Uploads,
    solve_uploads: Uploads,
    shares: Vec<&'static Memory>,
    /// What the ceiling leaves for the large jobs of all kinds.
    large_room: &'static Memory,
}

impl Pool {
    pub fn start(Sizing { workers, queue, budget, ceiling }: Sizing) -> io::Result<Self> {
        // Half is for verdicts, and half for solves.
        let [uploads, small, medium, large] = [12, 1, 4, 19].map(|parts| budget / 72 * parts);
        let large_room = Memory::leak(ceiling.saturating_sub(2 * (uploads + small + medium)));
        let any = Size::Any { room: large_room };
        let (mut classes, mut shares) = (Vec::new(), Vec::new());
        for (kind, niceness) in [(Kind::Verdict, 0), (Kind::Solve, 5)] {
            let [small, medium, large] = [small, medium, large].map(Memory::leak);
            let staff = |niceness| Staff { workers, queue, niceness };
            classes.extend([
                (kind, Class::small(SMALL, workers, small)?),
                (kind, Class::queued(Size::UpTo(MEDIUM), staff(niceness), medium)?),
                (kind, Class::queued(any, staff(2 * niceness), large)?),
            ]);
            if kind == Kind::Solve {
                let one = Staff { workers: 1, queue: queue.min(NEURAL_QUEUE), niceness: 10 };
                classes.push((Kind::Neural, Class::queued(any, one, large)?));
            }
            shares.extend([small, medium, large]);
        }
        let (verdict_uploads, solve_uploads) = (Uploads::new(uploads), Uploads::new(uploads));
        Ok(Self { classes, verdict_uploads, solve_uploads, shares, large_room })
    }

    /// Dropping the future cancels the job: one that waits is forgotten, and one that runs is told.
    pub async fn run<T: Send + 'static>(
        &'static self,
        kind: Kind,
        cost: Cost,
        deadline: Instant,
        job: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Result<(T, Permit), PoolError> {
        let class = self.of_kind(kind).find(|class| class.takes(cost));
        class.expect("a large class takes any job").run(cost, deadline, job).await
    }

    pub fn uploads(&self, kind: Kind) -> &Uploads {
        if kind == Kind::Verdict { &self.verdict_uploads } else { &self.solve_uploads }
    }

    /// Jobs that are running or waiting.
    pub fn in_flight(&self, kind: Kind) -> usize {
        self.of_kind(kind).map(Class::in_flight).sum()
    }

    pub fn used_bytes(&self) -> usize {
        let work: usize = self.shares.iter().map(|share| share.used()).sum();
        work + self.verdict_uploads.used() + self.solve_uploads.used()
    }

    /// The most memory that one job can be given.
    pub fn largest_job(&self) -> usize {
        self.large_room.bytes()
    }

    /// Whether a job waits for memory.
    pub fn is_short(&self) -> bool {
        self.shares.iter().chain([&self.large_room]).any(|memory| memory.is_taken())
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(move |class| class.0 == kind).map(|class| &class.1)
    }
}
