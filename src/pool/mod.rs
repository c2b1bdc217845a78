//! Admits blocking work, so that judging does not wait for a solve, nor a small job for a large one.
//!
//! A job's [`Workload`] and its estimated [`Cost`] pick a [`Class`], which has its own threads, queue
//! and share of memory. The job waits there as a future, runs once, and keeps its memory for its reply.
//! Before that, its body has waited for room among the [`Uploads`].

mod backlog;
mod class;
mod memory;
mod purge;
#[cfg(test)]
mod tests;
mod uploads;

use std::io;

use tokio::sync::Semaphore;

use crate::contest::cost::{Cost, Workload};
use backlog::Backlog;
pub use class::Class;
use memory::Memory;
pub use memory::Permit;
pub use uploads::{Lane, Uploads};

pub const STACK_BYTES: usize = 1 << 20;
/// The longest small and medium jobs.
const LONGEST_NANOS: [u64; 2] = [2_000_000, 200_000_000];
/// Small jobs soon clear, so none is refused or takes turns. This is more than there can be connections.
const UNLIMITED: usize = 1 << 20;
/// The budget is split into this many parts.
const PARTS: usize = 72;
/// For judging and for solves: the parts for uploads, then each class's name, parts and niceness.
type Plan = (usize, [(&'static str, usize, i32); 3]);
const JUDGING: Plan =
    (12, [("small_judging", 1, 0), ("medium_judging", 9, 0), ("large_judging", 10, 0)]);
const SOLVES: Plan = (7, [("small_solve", 1, 0), ("medium_solve", 4, 5), ("large_solve", 28, 10)]);
pub const CLASSES: usize = JUDGING.1.len() + SOLVES.1.len();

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
    judging: (Uploads, [Class; 3]),
    solves: (Uploads, [Class; 3]),
    /// It has one thread, and the memory of the large solves.
    neural: Class,
    /// What the ceiling leaves for the large jobs of every workload.
    headroom: &'static Memory,
}

impl Pool {
    pub fn start(Sizing { workers, queue, budget, ceiling }: Sizing) -> io::Result<Self> {
        let part = budget / PARTS;
        let headroom = Memory::leak(ceiling - part * (PARTS - JUDGING.1[2].1 - SOLVES.1[2].1));
        let class = |(name, parts, niceness), workers, turns, headroom| {
            let (backlog, share) =
                (Backlog::new(turns + queue, workers), Memory::leak(parts * part));
            let (turns, threads) = (Semaphore::new(turns), class::threads(workers, niceness)?);
            io::Result::Ok(Class { name, backlog, share, headroom, turns, threads })
        };
        let start = |(uploads, [small, medium, large]): Plan| {
            let classes = [
                class(small, workers, UNLIMITED, None)?,
                class(medium, workers, workers, None)?,
                class(large, workers, workers, Some(headroom))?,
            ];
            io::Result::Ok((Uploads::new(uploads * part, queue, workers), classes))
        };
        let (judging, solves) = (start(JUDGING)?, start(SOLVES)?);
        let neural = class(SOLVES.1[2], 1, 1, Some(headroom))?;
        let neural = Class { name: "neural", share: solves.1[2].share, ..neural };
        Ok(Self { judging, solves, neural, headroom })
    }

    /// The smallest that allows the job's time, and has room for two like it.
    pub fn class(&self, workload: Workload, cost: Cost) -> &Class {
        let [bounded @ .., large] = match workload {
            Workload::Judging => &self.judging.1,
            Workload::Solve => &self.solves.1,
            Workload::Parallel => return &self.neural,
        };
        let takes = |(class, longest): &(&Class, u64)| {
            cost.nanos <= *longest && cost.bytes <= class.share.bytes() as u64 / 2
        };
        bounded.iter().zip(LONGEST_NANOS).find(takes).map_or(large, |(class, _)| class)
    }

    pub fn uploads(&self, workload: Workload) -> &Uploads {
        if workload == Workload::Judging { &self.judging.0 } else { &self.solves.0 }
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.judging.1.iter().chain(&self.solves.1).chain([&self.neural])
    }

    pub fn used_bytes(&self) -> usize {
        let work: usize = self.classes().take(CLASSES).map(|class| class.share.used()).sum();
        work + self.judging.0.used() + self.solves.0.used()
    }

    /// The most memory that one job can be given.
    pub fn largest_job(&self) -> usize {
        self.headroom.bytes()
    }

    /// Whether a job waits for memory.
    pub fn is_short(&self) -> bool {
        self.classes().map(|class| class.share).chain([self.headroom]).any(Memory::is_exhausted)
    }
}
