//! The flag that long solves look at.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Shared between the work and whoever waits for it. The default is never raised.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// Nobody waits for the result any more.
#[derive(Debug, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

/// Raises the flag when dropped, as happens to a request at its deadline or on a disconnect.
pub struct CancelOnDrop(Cancel);

impl Cancel {
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn on_drop(&self) -> CancelOnDrop {
        CancelOnDrop(self.clone())
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        (self.0).0.store(true, Ordering::Relaxed);
    }
}
