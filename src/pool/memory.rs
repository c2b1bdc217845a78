//! Memory that jobs wait for, in the order that they came.

use tokio::sync::{Semaphore, SemaphorePermit};

/// An allowance, which is counted in KiB because a semaphore takes 32 bits.
pub struct Memory {
    kib: u32,
    free: Semaphore,
}

/// A job's memory, which is given back on drop.
pub struct Permit(pub(super) [Option<SemaphorePermit<'static>>; 2]);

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

    pub async fn take(&'static self, bytes: usize) -> SemaphorePermit<'static> {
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
