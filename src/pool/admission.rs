//! A job's way through the pool: a place in its queue, then memory, then a turn on a thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use futures_util::FutureExt;
use tokio::time::{Instant, timeout_at};

use super::Pool;
use super::purge::EagerPurge;
use super::quota::Permit;
use crate::cancel::Cancel;
use crate::contest::cost::{Cost, Workload};
use crate::cores;
use crate::diagnostic::{Code, Diagnostic};

/// A job this short runs where it is, since to wake a thread and be woken again takes as long.
/// It has no time to take much memory.
const INLINE_NANOS: u64 = 30_000;
const QUEUE_TOO_LONG: &str = "was so long that this request could not finish in time";

/// A job's result, with the memory that the job was given.
pub struct Finished<T> {
    pub value: T,
    pub memory: JobMemory,
}

/// The same bytes, booked twice: in a share and, for a large job, in the process's headroom.
#[derive(Default)]
pub struct JobMemory {
    in_share: Permit,
    in_headroom: Permit,
}

struct Admission {
    turn: Permit,
    memory: JobMemory,
    /// Whether it waited for over a quarter of its time. A missed deadline is then the queue's fault.
    waited_long: bool,
}

impl JobMemory {
    pub fn shrink_to(&mut self, bytes: usize) {
        self.in_share.shrink_to(bytes);
        self.in_headroom.shrink_to(bytes);
    }
}

impl Pool {
    /// Dropping the future cancels the job: one that waits is forgotten, and one that runs is told.
    pub async fn run<T: Send + 'static>(
        &'static self,
        workload: Workload,
        cost: Cost,
        deadline: Instant,
        job: impl FnOnce(&Cancel) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<Finished<T>, Diagnostic> {
        if cost.nanos <= INLINE_NANOS {
            static NEVER: LazyLock<Cancel> = LazyLock::new(Cancel::default);
            let value = catch_panic(job, &NEVER)?;
            return Ok(Finished { value, memory: JobMemory::default() });
        }
        // Boxed, so that the future of a job that runs in place stays small.
        Box::pin(self.run_on_thread(workload, cost, deadline, job)).await
    }

    async fn run_on_thread<T: Send + 'static>(
        &'static self,
        workload: Workload,
        cost: Cost,
        deadline: Instant,
        job: impl FnOnce(&Cancel) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<Finished<T>, Diagnostic> {
        let class = self.class(workload, cost);
        self.check_fit(workload, cost)?;
        // Held until the job ends, since the queue's limit counts running jobs too.
        let place = class.queue.try_take(1).ok_or_else(|| class.refusal("is full (--queue)"))?;
        let Admission { turn, memory, waited_long } =
            self.admit_before(deadline, workload, cost).await?;

        let cancel = Cancel::default();
        let _cancel_on_drop = cancel.on_drop();
        let running = class.threads.spawn_blocking(move || {
            // These are freed before the reply is sent, so the client's next request finds them free.
            let _place = place;
            let _turn = turn;
            let _core = cores::occupy();
            let _purge = EagerPurge::for_job(cost.bytes);
            let value = catch_panic(job, &cancel)?;
            Ok(Finished { value, memory })
        });
        match timeout_at(deadline, running).await {
            Ok(joined) => joined.map_err(|_| Diagnostic::internal())?,
            Err(_) if waited_long => Err(class.refusal(QUEUE_TOO_LONG)),
            Err(_) => Err(Diagnostic::new(Code::DeadlineExceeded, "the work passed its deadline")),
        }
    }

    fn check_fit(&self, workload: Workload, cost: Cost) -> Result<(), Diagnostic> {
        let needed = cost.bytes as usize;
        let most = self.largest_job();
        if self.is_large(workload, cost) && needed > most {
            let detail = format!(
                "the work may need {needed} bytes of memory, and this process's limit leaves it {most}"
            );
            return Err(Diagnostic::new(Code::OverBudget, detail));
        }
        Ok(())
    }

    /// Under a lasting overload, strict order would start every job just before its deadline, and none
    /// would finish. So a job that has waited for half of its time goes to the back of the queue.
    async fn admit_before(
        &'static self,
        deadline: Instant,
        workload: Workload,
        cost: Cost,
    ) -> Result<Admission, Diagnostic> {
        if let Some(admission) = self.admit(workload, cost).now_or_never() {
            return Ok(admission);
        }
        let arrival = Instant::now();
        let time = deadline.duration_since(arrival);
        // A timeout drops `admit`, which gives up its position. So the second try joins at the back.
        for end in [arrival + time / 2, deadline] {
            if let Ok(admission) = timeout_at(end, self.admit(workload, cost)).await {
                return Ok(Admission { waited_long: arrival.elapsed() > time / 4, ..admission });
            }
        }
        Err(self.class(workload, cost).refusal(QUEUE_TOO_LONG))
    }

    /// The share comes before the turn, so that a job which waits for memory keeps no thread idle.
    /// The headroom comes last, so that only jobs which are about to run hold any of it.
    async fn admit(&'static self, workload: Workload, cost: Cost) -> Admission {
        let bytes = cost.bytes as usize;
        let class = self.class(workload, cost);
        let share = if workload == Workload::SuiteTest { &self.tests } else { &class.memory };
        // Two jobs at this cap cannot both fit, and one leaves a quarter of the share for unsent replies.
        let in_share = share.take(bytes.min(share.capacity() / 4 * 3)).await;
        let turn = class.turns.take(1).await;
        let mut memory = JobMemory { in_share, in_headroom: Permit::default() };
        if self.is_large(workload, cost) {
            memory.in_headroom = self.headroom.take(bytes).await;
        }
        Admission { turn, memory, waited_long: false }
    }
}

fn catch_panic<T>(
    job: impl FnOnce(&Cancel) -> Result<T, Diagnostic>,
    cancel: &Cancel,
) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(|| job(cancel))).unwrap_or_else(|_| Err(Diagnostic::internal()))
}
