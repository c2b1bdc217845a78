//! One allowance of bytes for all request bodies and unsent replies together.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::body::{Body, Bytes};

use super::error::{ApiError, HttpCode};

pub struct Budget {
    used: AtomicUsize,
    most: usize,
}

/// A share of the budget, given back on drop.
pub struct Lease {
    budget: &'static Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(most: usize) -> Self {
        Self { used: AtomicUsize::new(0), most }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn lease(&'static self) -> Lease {
        Lease { budget: self, bytes: 0 }
    }

    /// A reply's body, which counts until its last byte is sent.
    pub fn body(&'static self, bytes: Vec<u8>) -> Result<Body, ApiError> {
        let mut lease = self.lease();
        lease.grow(bytes.len())?;
        Ok(Bytes::from_owner(Leased { bytes, _lease: lease }).into())
    }
}

impl Lease {
    pub fn grow(&mut self, bytes: usize) -> Result<(), ApiError> {
        let Budget { used, most } = self.budget;
        let add = |used: usize| used.checked_add(bytes).filter(|total| total <= most);
        used.fetch_update(Relaxed, Relaxed, add).map_err(|_| {
            let detail = format!("bodies and unsent replies would pass the limit of {most} bytes (--max-buffered-bytes)");
            ApiError::new(HttpCode::BuffersFull, detail)
        })?;
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

struct Leased {
    bytes: Vec<u8>,
    _lease: Lease,
}

impl AsRef<[u8]> for Leased {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
