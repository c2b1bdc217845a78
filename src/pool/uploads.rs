//! Backpressure for uploads: a body is read only once there is room for the whole of it.

use std::time::Duration;

use tokio::time::timeout;

use super::backlog::Backlog;
use super::memory::{Memory, Permit};
use crate::diagnostic::{Code, Diagnostic};

/// The largest body of each lane, and its eighths of the room. None waits behind a far larger one.
const LANES: [(usize, usize); 3] = [(256 << 10, 1), (4 << 20, 2), (usize::MAX, 5)];
/// How long a byte that waits will keep a worker, for `Retry-After`.
const NANOS_PER_BYTE: u64 = 20;

pub struct Uploads([Lane; LANES.len()]);

pub struct Lane {
    largest: usize,
    room: &'static Memory,
    waiting: Backlog,
}

impl Uploads {
    pub fn new(bytes: usize, queue: usize, workers: usize) -> Self {
        Self(LANES.map(|(largest, eighths)| Lane {
            largest,
            room: Memory::leak(bytes / 8 * eighths),
            // Even one that finds room passes through.
            waiting: Backlog::new(queue + 1, workers),
        }))
    }

    pub fn lane(&self, bytes: usize) -> &Lane {
        self.0.iter().find(|lane| bytes <= lane.largest).expect("the last takes any size")
    }

    pub fn used(&self) -> usize {
        self.0.iter().map(|lane| lane.room.used()).sum()
    }
}

impl Lane {
    pub async fn reserve(
        &'static self,
        bytes: usize,
        patience: Duration,
    ) -> Result<Permit, Diagnostic> {
        let refusal = |why| {
            let room = self.room.bytes();
            let detail = format!("the {room} bytes for uploads of this size are in use, and {why}");
            self.waiting.refusal(Code::BuffersFull, detail)
        };
        let ticket = self.waiting.join(NANOS_PER_BYTE * bytes as u64);
        let _ticket = ticket.ok_or_else(|| refusal("their queue is full (--queue)"))?;
        let taken = timeout(patience, self.room.take(bytes)).await;
        let taken = taken.map_err(|_| refusal("none came free in time (--transfer-timeout-ms)"))?;
        Ok(Permit([Some(taken), None]))
    }

    pub fn has_waiters(&self) -> bool {
        self.waiting.length() > 0
    }
}
