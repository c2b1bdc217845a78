//! The allocator keeps freed memory for a second. That makes small jobs quick, but in a second the
//! largest jobs can free 300 MiB. So while one of those runs, freed memory goes back at once.

use std::sync::{LazyLock, Mutex, PoisonError};

use mimalloc::sys::mi_option_purge_delay as DELAY;

const LEAST_BYTES: u64 = 96 << 20;

/// Turns off mimalloc's purge delay until it is dropped.
pub struct EagerPurge(());

impl EagerPurge {
    pub fn for_job(bytes: u64) -> Option<Self> {
        if bytes < LEAST_BYTES {
            return None;
        }
        mimalloc::collect(true);
        count_jobs(1);
        Some(Self(()))
    }
}

impl Drop for EagerPurge {
    fn drop(&mut self) {
        count_jobs(-1);
    }
}

fn count_jobs(change: isize) {
    static JOBS: Mutex<isize> = Mutex::new(0);
    static USUAL: LazyLock<std::ffi::c_long> = LazyLock::new(|| mimalloc::option_get(DELAY));
    let usual = *USUAL;
    let mut jobs = JOBS.lock().unwrap_or_else(PoisonError::into_inner);
    *jobs += change;
    mimalloc::option_set(DELAY, if *jobs > 0 { 0 } else { usual });
}
