//! Jobs of one kind and size, which are served in the order that they came.

use std::io;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit, oneshot};
use tokio::time::{Instant, timeout_at};

use super::memory::{Memory, Permit};
use super::threads::Threads;
use super::thrift::Thrift;
use crate::cancel::Cancel;
use crate::contest::cost::Cost;

/// More jobs than there can be connections.
const UNLIMITED: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Staff {
    pub workers: usize,
    /// How many more jobs may wait.
    pub queue: usize,
    pub niceness: i32,
}

pub struct Class {
    size: Size,
    threads: Threads,
    /// One for each job that may run or wait, out of `capacity`.
    places: Semaphore,
    capacity: usize,
    /// One for each job that may be handed to the threads.
    turns: Semaphore,
    share: &'static Memory,
}

#[derive(Clone, Copy)]
pub enum Size {
    /// So long, and a quarter of the share.
    UpTo(Duration),
    /// A job may outgrow the share, if it fits in the `room` that the process has.
    Any { room: &'static Memory },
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
        Ok(Self::new(Size::UpTo(longest), Threads::eager(workers)?, UNLIMITED, 0, share))
    }

    pub fn queued(size: Size, staff: Staff, share: &'static Memory) -> io::Result<Self> {
        let threads = Threads::on_demand(staff.workers, staff.niceness)?;
        Ok(Self::new(size, threads, staff.workers, staff.queue, share))
    }

    fn new(
        size: Size,
        threads: Threads,
        turns: usize,
        queue: usize,
        share: &'static Memory,
    ) -> Self {
        let capacity = turns + queue;
        let (places, turns) = (Semaphore::new(capacity), Semaphore::new(turns));
        Self { size, threads, places, capacity, turns, share }
    }

    pub fn takes(&self, cost: Cost) -> bool {
        match self.size {
            Size::UpTo(longest) => {
                Duration::from_nanos(cost.nanos) <= longest
                    && cost.bytes <= self.share.bytes() as u64 / 4
            }
            Size::Any { .. } => true,
        }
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
        if let Size::Any { room } = self.size
            && cost.bytes > room.bytes() as u64
        {
            return Err(PoolError::OverLimit { needed: cost.bytes, most: room.bytes() });
        }
        let place = self.places.try_acquire().map_err(|_| PoolError::Full)?;
        // If every job started at its last moment, none would finish.
        let left = deadline.saturating_duration_since(Instant::now());
        let last_start = deadline - Duration::from_nanos(cost.nanos).min(left / 2);
        let waiting = timeout_at(last_start, self.wait(cost.bytes as usize));
        let (turn, permit) = waiting.await.map_err(|_| PoolError::TooLate)?;

        let cancel = Cancel::default();
        let _cancel_on_drop = cancel.on_drop();
        let (finish, running) = oneshot::channel();
        self.threads.spawn(move || {
            let result = {
                // Freed before the reply is sent, so that the client's next request finds them free.
                let _held = (Thrift::for_job(cost.bytes), place, turn);
                (job(&cancel), permit)
            };
            let _ = finish.send(result);
        });
        let finished = timeout_at(deadline, running).await.map_err(|_| PoolError::PastDeadline)?;
        finished.map_err(|_| PoolError::Panicked)
    }

    async fn wait(&'static self, bytes: usize) -> (SemaphorePermit<'static>, Permit) {
        let turn = self.turns.acquire().await.expect("it is never closed");
        // Jobs that outgrow the share run one at a time, and a reply that is read slowly holds up none.
        let share = self.share.take(bytes.min(self.share.bytes() / 4 * 3)).await;
        let room = match self.size {
            Size::Any { room } => Some(room.take(bytes).await),
            Size::UpTo(_) => None,
        };
        (turn, Permit([Some(share), room]))
    }
}
