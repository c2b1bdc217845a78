//! Jobs of one kind and size, which are served in the order that they came.

use std::io;
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};

use crate::cancel::Cancel;
use crate::contest::cost::Cost;

pub const STACK_BYTES: usize = 1 << 20;
/// More jobs than there can be connections.
const UNLIMITED: usize = 1 << 20;

pub struct Threads {
    pub workers: usize,
    /// How many more jobs may wait.
    pub queue: usize,
    /// How far they stand back when the cores are busy: each 5 leaves them a third of the time.
    pub niceness: i32,
}

pub struct Class {
    largest: Cost,
    /// Only its pool of blocking threads is used, which starts them as they are needed.
    threads: Runtime,
    /// One for each job that may run or wait, out of `capacity`.
    places: Semaphore,
    capacity: usize,
    /// One for each job that may be handed to the threads.
    turns: Semaphore,
    share: &'static Memory,
    /// For large jobs, which may outgrow their share: what the process has room for.
    room: Option<&'static Memory>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PoolError {
    #[error("every worker for requests of this size is busy, and their queue is full")]
    Full,
    #[error(
        "the queue for requests of this size is so long that this one could not finish in time"
    )]
    TooLate,
    #[error(
        "the work may need {needed} bytes of memory, and this process's limit leaves it {most}"
    )]
    OverLimit { needed: u64, most: usize },
    #[error("the work passed its deadline")]
    PastDeadline,
    #[error("the service failed on this request")]
    Panicked,
}

impl Class {
    /// Its jobs soon clear, so none is refused, and they go to the threads without taking turns.
    pub fn small(longest: Duration, workers: usize, share: &'static Memory) -> io::Result<Self> {
        let class =
            Self::medium(longest, Threads { workers, queue: UNLIMITED, niceness: 0 }, share)?;
        class.turns.add_permits(UNLIMITED);
        Ok(class)
    }

    pub fn medium(longest: Duration, threads: Threads, share: &'static Memory) -> io::Result<Self> {
        let largest = Cost::new(longest.as_nanos() as u64, share.bytes() as u64 / 4);
        Self::new(largest, threads, &mut Builder::new_current_thread(), share, None)
    }

    /// Its threads end with their work, which has the allocator give back what they freed.
    pub fn large(
        threads: Threads,
        share: &'static Memory,
        room: &'static Memory,
    ) -> io::Result<Self> {
        let mut builder = Builder::new_current_thread();
        builder.thread_keep_alive(Duration::ZERO);
        Self::new(Cost::new(u64::MAX, u64::MAX), threads, &mut builder, share, Some(room))
    }

    fn new(
        largest: Cost,
        Threads { workers, queue, niceness }: Threads,
        builder: &mut Builder,
        share: &'static Memory,
        room: Option<&'static Memory>,
    ) -> io::Result<Self> {
        builder.max_blocking_threads(workers).thread_name("worker").thread_stack_size(STACK_BYTES);
        let threads = builder.on_thread_start(move || stand_back(niceness)).build()?;
        let capacity = workers + queue;
        let (places, turns) = (Semaphore::new(capacity), Semaphore::new(workers));
        Ok(Self { largest, threads, places, capacity, turns, share, room })
    }

    pub fn takes(&self, cost: Cost) -> bool {
        cost.nanos <= self.largest.nanos && cost.bytes <= self.largest.bytes
    }

    pub fn in_flight(&self) -> usize {
        self.capacity - self.places.available_permits()
    }

    pub async fn run<T: Send + 'static>(
        &'static self,
        cost: Cost,
        deadline: Instant,
        job: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Result<(T, Permit), PoolError> {
        if let Some(most) = self.room.map(Memory::bytes).filter(|&most| cost.bytes > most as u64) {
            return Err(PoolError::OverLimit { needed: cost.bytes, most });
        }
        let place = self.places.try_acquire().map_err(|_| PoolError::Full)?;
        // If every job started at its last moment, none would finish.
        let left = deadline.saturating_duration_since(Instant::now());
        let last_start = deadline - Duration::from_nanos(cost.nanos).min(left / 2);
        let waiting = timeout_at(last_start, self.wait(cost.bytes as usize));
        let (turn, permit) = waiting.await.map_err(|_| PoolError::TooLate)?;

        let cancel = Cancel::default();
        let _cancel_on_drop = cancel.on_drop();
        let running = self.threads.spawn_blocking(move || {
            // Freed before the reply is sent, so that the client's next request finds them free.
            let _held = (place, turn);
            (job(&cancel), permit)
        });
        let finished = timeout_at(deadline, running).await.map_err(|_| PoolError::PastDeadline)?;
        finished.map_err(|_| PoolError::Panicked)
    }

    async fn wait(&'static self, bytes: usize) -> (SemaphorePermit<'static>, Permit) {
        let turn = self.turns.acquire().await.expect("it is never closed");
        // Jobs that outgrow the share run one at a time, and a reply that is read slowly holds up none.
        let share = self.share.take(bytes.min(self.share.bytes() / 4 * 3)).await;
        let room = match self.room {
            Some(room) => Some(room.take(bytes).await),
            None => None,
        };
        (turn, Permit([Some(share), room]))
    }
}

/// Elsewhere than on Linux, a priority is the whole process's.
fn stand_back(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}

/// An allowance, which is counted in KiB because a semaphore takes 32 bits.
pub struct Memory {
    kib: u32,
    free: Semaphore,
}

/// A job's memory, which is given back on drop.
pub struct Permit([Option<SemaphorePermit<'static>>; 2]);

impl Memory {
    /// It lasts as long as the process.
    pub fn leak(bytes: usize) -> &'static Self {
        let kib = u32::try_from(bytes >> 10).unwrap_or(u32::MAX).max(1);
        Box::leak(Box::new(Self { kib, free: Semaphore::new(kib as usize) }))
    }

    pub fn bytes(&self) -> usize {
        (self.kib as usize) << 10
    }

    pub fn used(&self) -> usize {
        self.bytes() - (self.free.available_permits() << 10)
    }

    /// As it is whenever a job waits, since the first in line is given all that comes free.
    pub fn is_taken(&self) -> bool {
        self.free.available_permits() == 0
    }

    async fn take(&'static self, bytes: usize) -> SemaphorePermit<'static> {
        self.free.acquire_many(bytes.div_ceil(1024) as u32).await.expect("it is never closed")
    }
}

impl Permit {
    pub fn shrink_to(&mut self, bytes: usize) {
        for part in self.0.iter_mut().flatten() {
            drop(part.split(part.num_permits().saturating_sub(bytes.div_ceil(1024))));
        }
    }
}
