//! A share of memory, as a semaphore that serves its waiters in order.

use tokio::sync::{Semaphore, SemaphorePermit};

/// It is counted in KiB, because a semaphore takes 32 bits.
pub struct Memory {
    kib: u32,
    free: Semaphore,
}

/// Memory of up to two shares, which is given back on drop.
#[derive(Default)]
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

    /// As it is whenever anything waits, since the first in line is given all that comes free.
    pub fn is_exhausted(&self) -> bool {
        self.free.available_permits() == 0
    }

    /// A claim for more than the whole gets the whole.
    pub async fn take(&'static self, bytes: usize) -> SemaphorePermit<'static> {
        let kib = bytes.min(self.bytes()).div_ceil(1024) as u32;
        self.free.acquire_many(kib).await.expect("it is never closed")
    }
}

impl Permit {
    pub fn shrink_to(&mut self, bytes: usize) {
        for part in self.0.iter_mut().flatten() {
            drop(part.split(part.num_permits().saturating_sub(bytes.div_ceil(1024))));
        }
    }
}
