//! Runs blocking work, so that a verdict does not wait for a solve, nor a small job for a large one.
//!
//! A body is received into the [`Uploads`]. Its job's [`Workload`] and [`Cost`] then pick a [`Class`],
//! which has its own threads, queue and share of memory. The job waits there as a future, runs once,
//! and keeps some of its memory for its reply. A cost only sorts jobs: it never ends a wait.

mod admission;
mod class;
mod purge;
mod quota;
#[cfg(test)]
mod tests;
mod uploads;

use std::io;

use crate::contest::cost::{Cost, Workload};
pub use admission::{Finished, JobMemory};
pub use class::Class;
use class::Threads;
pub use quota::{Permit, Quota};
pub use uploads::{Room, Uploads};

pub const CLASSES: usize = 6;
pub const STACK_BYTES: usize = 1 << 20;
/// More requests than there can be connections.
pub const UNLIMITED: usize = 1 << 20;
const LONGEST_SMALL_NANOS: u64 = 2_000_000;
pub const LONGEST_MEDIUM_NANOS: u64 = 200_000_000;

const JUDGING: Plan = Plan {
    names: ["small_judging", "medium_judging", "large_judging"],
    niceness: 0,
    upload_parts: 12,
    small_parts: 1,
    medium_parts: 9,
    // By default, room to make two of the largest tests at once.
    large_parts: 10,
};
const SOLVING: Plan = Plan {
    names: ["small_solve", "medium_solve", "large_solve"],
    // On a busy core this leaves a solve a quarter of the time: enough beside other programs.
    niceness: 5,
    upload_parts: 7,
    small_parts: 1,
    medium_parts: 4,
    large_parts: 20,
};
const TEST_PARTS: usize = 8;
const ALL_PARTS: usize = JUDGING.parts() + SOLVING.parts() + TEST_PARTS;

/// How judging or solving is set up. The budget is shared out in equal parts.
struct Plan {
    /// Of the classes, from small to large.
    names: [&'static str; 3],
    niceness: i32,
    upload_parts: usize,
    small_parts: usize,
    medium_parts: usize,
    large_parts: usize,
}

#[derive(Clone, Copy)]
pub struct Sizing {
    /// For each class.
    pub workers: usize,
    /// How many requests may wait in one place.
    pub queue: usize,
    /// What is shared out. A large job may take more than its share, if the process can hold it.
    pub budget: usize,
    /// What the process can hold, for all requests together.
    pub ceiling: usize,
}

pub struct Pool {
    judging: Side,
    solving: Side,
    /// The share of a suite's tests. They are large and may be read slowly, so no verdict shares it.
    tests: Quota,
    /// What the ceiling leaves for the large jobs of both sides.
    headroom: Quota,
}

/// What judging or solving has to itself.
struct Side {
    uploads: Uploads,
    small: Class,
    medium: Class,
    large: Class,
}

impl Pool {
    pub fn start(sizing: Sizing) -> io::Result<Self> {
        let part = sizing.budget / ALL_PARTS;
        let other_parts = ALL_PARTS - JUDGING.large_parts - SOLVING.large_parts;
        Ok(Self {
            judging: JUDGING.start(sizing, part)?,
            solving: SOLVING.start(sizing, part)?,
            tests: Quota::of_bytes(TEST_PARTS * part),
            headroom: Quota::of_bytes(sizing.ceiling - other_parts * part),
        })
    }

    pub fn uploads(&self, workload: Workload) -> &Uploads {
        &self.side(workload).uploads
    }

    pub fn classes(&self) -> [&Class; CLASSES] {
        let Self { judging, solving, .. } = self;
        [
            &judging.small,
            &judging.medium,
            &judging.large,
            &solving.small,
            &solving.medium,
            &solving.large,
        ]
    }

    pub fn used_bytes(&self) -> usize {
        let uploads = self.judging.uploads.used_bytes() + self.solving.uploads.used_bytes();
        let work: usize = self.classes().iter().map(|class| class.memory.used()).sum();
        uploads + work + self.tests.used()
    }

    /// The most memory that one job can be given.
    pub fn largest_job(&self) -> usize {
        self.headroom.capacity()
    }

    /// Whether a job waits for memory.
    pub fn is_short_of_memory(&self) -> bool {
        self.headroom.available() == 0 || self.classes().into_iter().any(Class::is_short_of_memory)
    }

    fn side(&self, workload: Workload) -> &Side {
        match workload {
            Workload::Judging | Workload::SuiteTest => &self.judging,
            Workload::Solve => &self.solving,
        }
    }

    /// The smallest that allows the job's time, and has room for two like it.
    fn class(&self, workload: Workload, cost: Cost) -> &Class {
        let side = self.side(workload);
        let has_room = |class: &Class| cost.bytes as usize <= class.memory.capacity() / 2;
        if cost.nanos <= LONGEST_SMALL_NANOS && has_room(&side.small) {
            &side.small
        } else if cost.nanos <= LONGEST_MEDIUM_NANOS && has_room(&side.medium) {
            &side.medium
        } else {
            &side.large
        }
    }

    fn is_large(&self, workload: Workload, cost: Cost) -> bool {
        std::ptr::eq(self.class(workload, cost), &self.side(workload).large)
    }
}

impl Plan {
    const fn parts(&self) -> usize {
        self.upload_parts + self.small_parts + self.medium_parts + self.large_parts
    }

    fn start(&self, sizing: Sizing, part_bytes: usize) -> io::Result<Side> {
        let threads = Threads { count: sizing.workers, niceness: self.niceness };
        let start = |name, parts| Class::start(name, threads, sizing.queue, parts * part_bytes);
        let [small, medium, large] = self.names;
        Ok(Side {
            uploads: Uploads::new(self.upload_parts * part_bytes, sizing.queue),
            small: start(small, self.small_parts)?.without_limits(),
            medium: start(medium, self.medium_parts)?,
            large: start(large, self.large_parts)?,
        })
    }
}
