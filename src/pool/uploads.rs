//! Room for request bodies. An upload holds room for what it has sent, and one can always finish.
//!
//! Half of the room is common, and is taken as bytes arrive. If uploads had only that, it could fill
//! with bodies that are all unfinished. So an upload that finds it full waits its turn for the other
//! half, the reserve, and there takes all that it may still need.

use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::quota::{Permit, Quota};
use crate::diagnostic::{Code, Diagnostic};

/// A body this small needs no room. The limit on connections bounds the sum of those.
const UNCOUNTED_BYTES: usize = 16 << 10;
/// How often an upload that waits for the reserve looks at the common room again.
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

pub struct Uploads {
    common: Quota,
    reserve: Quota,
    /// A place for each upload that may wait.
    queue: Quota,
}

/// What one upload holds.
pub struct Room {
    uploads: &'static Uploads,
    /// The length that its client declared, or else 0.
    declared: usize,
    /// The most that it can come to hold.
    most: usize,
    /// How much longer it may wait.
    patience: Duration,
    in_common: Permit,
    in_reserve: Option<Permit>,
}

impl Uploads {
    pub fn new(bytes: usize, queue: usize) -> Self {
        Self {
            common: Quota::of_bytes(bytes / 2),
            reserve: Quota::of_bytes(bytes / 2),
            // Even one that finds the reserve free passes through.
            queue: Quota::of_count(queue + 1),
        }
    }

    /// It starts empty.
    pub fn room(&'static self, declared: usize, most: usize, patience: Duration) -> Room {
        Room {
            uploads: self,
            declared,
            most,
            patience,
            in_common: Permit::default(),
            in_reserve: None,
        }
    }

    pub fn used_bytes(&self) -> usize {
        self.common.used() + self.reserve.used()
    }

    fn refusal(&self, cause: &str) -> Diagnostic {
        let bytes = self.common.capacity() + self.reserve.capacity();
        let detail = format!("the {bytes} bytes for uploads of this kind are in use, and {cause}");
        Diagnostic::new(Code::BuffersFull, detail)
    }
}

impl Room {
    /// Gives how long it had to wait.
    pub async fn grow_to(&mut self, bytes: usize) -> Result<Duration, Diagnostic> {
        if self.try_to_grow_to(bytes) {
            return Ok(Duration::ZERO);
        }
        let uploads = self.uploads;
        let Some(_place) = uploads.queue.try_take(1) else {
            return Err(uploads.refusal("their queue is full (--queue)"));
        };
        let start = Instant::now();
        // Boxed, so that the future of every request is not as large as this rare one.
        let waiting = Box::pin(timeout(self.patience, self.wait_for(bytes)));
        if waiting.await.is_err() {
            return Err(uploads.refusal("none came free in time (--transfer-timeout-ms)"));
        }
        let waited = start.elapsed();
        self.patience = self.patience.saturating_sub(waited);
        Ok(waited)
    }

    /// For a body that is whole, and will not grow again.
    pub fn shrink_to(&mut self, bytes: usize) {
        self.in_common.shrink_to(bytes);
        if let Some(in_reserve) = &mut self.in_reserve {
            in_reserve.shrink_to(bytes.saturating_sub(self.in_common.amount()));
        }
    }

    /// Whether it holds room that another upload is waiting for.
    pub fn is_in_the_way(&self) -> bool {
        let holds_any = self.in_common.amount() > 0 || self.in_reserve.is_some();
        holds_any && self.uploads.queue.used() > 0
    }

    /// An upload must leave as much free as its own size, so large ones never shut out smaller ones.
    fn try_to_grow_to(&mut self, bytes: usize) -> bool {
        let more = bytes.saturating_sub(self.in_common.amount());
        if bytes <= UNCOUNTED_BYTES || more == 0 || self.in_reserve.is_some() {
            return true;
        }
        let common = &self.uploads.common;
        if common.available() < more + bytes.max(self.declared) {
            return false;
        }
        let Some(permit) = common.try_take(more) else { return false };
        self.in_common.merge(permit);
        true
    }

    async fn wait_for(&mut self, bytes: usize) {
        let rest = self.most.saturating_sub(self.in_common.amount());
        let mut turn = pin!(self.uploads.reserve.take(rest));
        while !self.try_to_grow_to(bytes) {
            self.in_reserve = timeout(RETRY_INTERVAL, &mut turn).await.ok();
        }
    }
}
