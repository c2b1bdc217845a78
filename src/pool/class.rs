//! Jobs of one workload and size, with their own threads, queue and share of memory.

use std::io;

use tokio::runtime::{Builder, Runtime};

use super::quota::Quota;
use super::{STACK_BYTES, UNLIMITED};
use crate::diagnostic::{Code, Diagnostic};

pub struct Class {
    pub name: &'static str,
    /// A place for each job that runs or waits.
    pub(super) queue: Quota,
    /// A turn for each job that may be handed to the threads.
    pub(super) turns: Quota,
    pub(super) memory: Quota,
    /// Only its pool of blocking threads is used.
    pub(super) threads: Runtime,
}

#[derive(Clone, Copy)]
pub(super) struct Threads {
    pub count: usize,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub niceness: i32,
}

impl Class {
    /// `queue` jobs may wait while the threads are busy.
    pub(super) fn start(
        name: &'static str,
        threads: Threads,
        queue: usize,
        bytes: usize,
    ) -> io::Result<Self> {
        Ok(Self {
            name,
            queue: Quota::of_count(threads.count + queue),
            turns: Quota::of_count(threads.count),
            memory: Quota::of_bytes(bytes),
            threads: threads.start()?,
        })
    }

    /// For jobs that soon clear: none is refused, and each goes straight to the threads.
    pub(super) fn without_limits(self) -> Self {
        Self { queue: Quota::of_count(UNLIMITED), turns: Quota::of_count(UNLIMITED), ..self }
    }

    /// Those that run or wait.
    pub fn jobs(&self) -> usize {
        self.queue.used()
    }

    /// A job that waits while a turn is free can only be waiting for memory.
    pub(super) fn is_short_of_memory(&self) -> bool {
        self.turns.available() > 0 && self.jobs() > self.turns.used()
    }

    pub(super) fn refusal(&self, state: &str) -> Diagnostic {
        let detail = format!("the queue of the class `{}` {state}", self.name);
        Diagnostic::new(Code::QueueFull, detail)
    }
}

impl Threads {
    /// A thread ends once it has been idle for 10 seconds, which has the allocator give back what it
    /// freed.
    fn start(self) -> io::Result<Runtime> {
        let mut builder = Builder::new_current_thread();
        builder.max_blocking_threads(self.count);
        builder.thread_name("worker");
        builder.thread_stack_size(STACK_BYTES);
        // Elsewhere, a priority is the whole process's.
        #[cfg(target_os = "linux")]
        builder.on_thread_start(move || _ = rustix::process::nice(self.niceness));
        builder.build()
    }
}
