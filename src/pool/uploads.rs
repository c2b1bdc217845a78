//! The memory of requests that are arriving, or are waiting for their turn.
//!
//! Nothing waits for it, as uploads that each waited for more would jam. A claim must leave as much
//! free as it takes, up to a fifth of the whole. So however many 16 MiB claims there are, there is
//! room for one of 8 MiB, and so on down.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A claim up to this size is never refused. The limit on connections bounds their sum.
const TINY_BYTES: usize = 16 << 10;

pub struct Uploads {
    most: usize,
    used: AtomicUsize,
}

/// One request's part, which is given back on drop.
pub struct Lease {
    uploads: &'static Uploads,
    bytes: usize,
}

impl Uploads {
    pub fn new(most: usize) -> Self {
        Self { most, used: AtomicUsize::new(0) }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn lease(&'static self) -> Lease {
        Lease { uploads: self, bytes: 0 }
    }
}

impl Lease {
    /// Whether it now holds `bytes`. If it is `expected` to grow further, it leaves the room that a
    /// claim of that size would.
    #[must_use]
    pub fn resize(&mut self, bytes: usize, expected: usize) -> bool {
        let (most, size) = (self.uploads.most, bytes.max(expected));
        let claim = |used: usize| {
            let others = used - self.bytes;
            // With only small claims beside it, one of any size is let in.
            let fits = others <= most / 5 || others + bytes + size.min(most / 5) <= most;
            (fits || size <= TINY_BYTES.max(self.bytes)).then_some(others + bytes)
        };
        let is_granted = self.uploads.used.fetch_update(Relaxed, Relaxed, claim).is_ok();
        if is_granted {
            self.bytes = bytes;
        }
        is_granted
    }

    /// Whether others would gain by its end.
    pub fn is_in_the_way(&self) -> bool {
        self.bytes > TINY_BYTES && self.uploads.used() > self.uploads.most / 2
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.uploads.used.fetch_sub(self.bytes, Relaxed);
    }
}
