//! A fixed amount of something, such as memory or workers, lent out in order of arrival.

use tokio::sync::{Semaphore, SemaphorePermit};

/// Memory is counted in KiB, because a semaphore grants at most 2^32 permits at once.
const MEMORY_UNIT: usize = 1024;

pub struct Quota {
    capacity: usize,
    /// How much each of the semaphore's permits stands for.
    unit: usize,
    free: Semaphore,
}

/// A part of a quota, which is given back on drop. The default holds nothing.
#[derive(Default)]
pub struct Permit {
    held: Option<SemaphorePermit<'static>>,
    unit: usize,
}

impl Quota {
    pub fn of_count(count: usize) -> Self {
        Self::new(count, 1)
    }

    pub fn of_bytes(bytes: usize) -> Self {
        Self::new(bytes, MEMORY_UNIT)
    }

    fn new(amount: usize, unit: usize) -> Self {
        let permits = (amount / unit).clamp(1, u32::MAX as usize);
        Self { capacity: permits * unit, unit, free: Semaphore::new(permits) }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// It is 0 whenever anything waits, since the first in line is given all that comes free.
    pub fn available(&self) -> usize {
        self.free.available_permits() * self.unit
    }

    pub fn used(&self) -> usize {
        self.capacity - self.available()
    }

    /// A claim for more than the whole gets the whole.
    pub async fn take(&'static self, amount: usize) -> Permit {
        let held = self.free.acquire_many(self.permits_for(amount)).await;
        Permit { held: Some(held.expect("it is never closed")), unit: self.unit }
    }

    pub fn try_take(&'static self, amount: usize) -> Option<Permit> {
        let held = self.free.try_acquire_many(self.permits_for(amount)).ok()?;
        Some(Permit { held: Some(held), unit: self.unit })
    }

    fn permits_for(&self, amount: usize) -> u32 {
        amount.min(self.capacity).div_ceil(self.unit) as u32
    }
}

impl Permit {
    pub fn amount(&self) -> usize {
        self.held.as_ref().map_or(0, |held| held.num_permits() * self.unit)
    }

    /// Both must be of one quota.
    pub fn merge(&mut self, other: Self) {
        match (&mut self.held, other.held) {
            (Some(held), Some(more)) => held.merge(more),
            (None, held) => *self = Self { held, unit: other.unit },
            (Some(_), None) => {}
        }
    }

    pub fn shrink_to(&mut self, amount: usize) {
        if let Some(held) = &mut self.held {
            let surplus = held.num_permits().saturating_sub(amount.div_ceil(self.unit));
            drop(held.split(surplus));
        }
    }
}
