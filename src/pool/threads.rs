//! The threads of one class. A job that panics is dropped, and its thread goes on.

use std::io;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::runtime::{Builder, Runtime};

pub const STACK_BYTES: usize = 1 << 20;

pub enum Threads {
    /// They look for another job before they sleep, since waking one costs more than a small job.
    Eager(ThreadPool),
    /// Only its pool of blocking threads is used, which starts them as they are needed.
    OnDemand(Runtime),
}

impl Threads {
    pub fn eager(count: usize) -> io::Result<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES);
        let builder = builder.thread_name(|_| "worker".into()).panic_handler(drop);
        builder.build().map(Self::Eager).map_err(io::Error::other)
    }

    /// Each 5 of `niceness` leaves them a third of the time when the cores are busy. A thread ends
    /// once it has been idle for 10 seconds, which has the allocator give back what it freed.
    pub fn on_demand(count: usize, niceness: i32) -> io::Result<Self> {
        let mut builder = Builder::new_current_thread();
        builder.max_blocking_threads(count).thread_name("worker").thread_stack_size(STACK_BYTES);
        builder.on_thread_start(move || stand_back(niceness));
        builder.build().map(Self::OnDemand)
    }

    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        match self {
            Self::Eager(pool) => pool.spawn(job),
            Self::OnDemand(runtime) => drop(runtime.spawn_blocking(job)),
        }
    }
}

/// Elsewhere than on Linux, a priority is the whole process's.
fn stand_back(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
