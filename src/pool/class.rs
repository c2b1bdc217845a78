//! Jobs of one workload and size, with their own threads and memory. They start in the order that they came.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use super::STACK_BYTES;
use super::backlog::Backlog;
use super::memory::{Memory, Permit};
use super::purge::EagerPurge;
use crate::cancel::Cancel;
use crate::contest::cost::Cost;
use crate::diagnostic::{Code, Diagnostic};

/// A job this short runs where it is, since to wake a thread and be woken again takes as long.
/// It has no time to take much memory.
const INLINE_NANOS: u64 = 30_000;

pub struct Class {
    pub name: &'static str,
    pub backlog: Backlog,
    pub share: &'static Memory,
    /// What the process can hold of jobs that outgrow their share, in a class that takes those.
    pub headroom: Option<&'static Memory>,
    /// A permit for each job that may be handed to the threads.
    pub turns: Semaphore,
    /// Only its pool of blocking threads is used.
    pub threads: Runtime,
}

/// Each 5 of `niceness` leaves them a third of the time when the cores are busy. A thread ends once it
/// has been idle for 10 seconds, which has the allocator give back what it freed.
pub fn threads(count: usize, _niceness: i32) -> io::Result<Runtime> {
    let mut builder = Builder::new_current_thread();
    builder.max_blocking_threads(count).thread_name("worker").thread_stack_size(STACK_BYTES);
    // Elsewhere, a priority is the whole process's.
    #[cfg(target_os = "linux")]
    builder.on_thread_start(move || _ = rustix::process::nice(_niceness));
    builder.build()
}

impl Class {
    /// Dropping the future cancels the job: one that waits is forgotten, and one that runs is told.
    pub async fn run<T: Send + 'static>(
        &'static self,
        cost: Cost,
        deadline: Instant,
        job: impl FnOnce(&Cancel) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<(T, Permit), Diagnostic> {
        let cancel = Cancel::default();
        let job = move |cancel: &Cancel| {
            catch_unwind(AssertUnwindSafe(|| job(cancel)))
                .unwrap_or_else(|_| Err(Diagnostic::internal()))
        };
        if cost.nanos <= INLINE_NANOS {
            return Ok((job(&cancel)?, Permit::default()));
        }
        let bytes = cost.bytes as usize;
        if let Some(most) = self.headroom.map(Memory::bytes).filter(|&most| bytes > most) {
            let detail = format!(
                "the work may need {bytes} bytes of memory, and this process's limit leaves it {most}"
            );
            return Err(Diagnostic::new(Code::OverBudget, detail));
        }
        let ticket = self.backlog.join(cost.nanos).ok_or_else(|| self.busy("is full (--queue)"))?;
        let too_late = || self.busy("is so long that this request could not finish in time");
        // If every job started at its last moment, none would finish.
        let allowed = deadline.saturating_duration_since(Instant::now());
        let last_start = deadline - Duration::from_nanos(cost.nanos).min(allowed / 2);
        let admitted = timeout_at(last_start, async {
            let turn = self.turns.acquire().await.expect("it is never closed");
            // Jobs that outgrow the share run one at a time, and a reply that is read slowly holds up none.
            let share = self.share.take(bytes.min(self.share.bytes() / 4 * 3)).await;
            let headroom = match self.headroom {
                Some(headroom) => Some(headroom.take(bytes).await),
                None => None,
            };
            (turn, Permit([Some(share), headroom]))
        });
        let (turn, permit) = admitted.await.map_err(|_| too_late())?;

        let _cancel_on_drop = cancel.on_drop();
        let run = move || {
            // Freed before the reply is sent, so that the client's next request finds them free.
            let _held = (EagerPurge::for_job(cost.bytes), ticket, turn);
            Ok((job(&cancel)?, permit))
        };
        let has_waited = deadline.saturating_duration_since(Instant::now()) < allowed / 4 * 3;
        match timeout_at(deadline, self.threads.spawn_blocking(run)).await {
            Ok(finished) => finished.map_err(|_| Diagnostic::internal())?,
            Err(_) if has_waited => Err(too_late()),
            Err(_) => Err(Diagnostic::new(Code::DeadlineExceeded, "the work passed its deadline")),
        }
    }

    pub fn busy(&self, state: &str) -> Diagnostic {
        self.backlog
            .refusal(Code::QueueFull, format!("the queue of the class `{}` {state}", self.name))
    }
}
