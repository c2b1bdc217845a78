//! Scheduling and memory, with jobs that hold their thread until they are let go.

use std::pin::Pin;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::*;
use crate::contest::cost::Workload::{Judging, Solve};
use crate::diagnostic::{Code, Diagnostic};

const MIB: u64 = 1 << 20;
const SECOND: u64 = 1_000_000_000;
/// Each part is then 1 MiB.
const BUDGET: usize = 72 << 20;
const SMALL: Cost = Cost::new(1_000_000, 0);
const LARGE: Cost = Cost::new(SECOND, 60 * MIB);

type Outcome = Result<Permit, Code>;

fn pool(workers: usize, queue: usize, ceiling: usize) -> &'static Pool {
    Box::leak(Box::new(Pool::start(Sizing { workers, queue, budget: BUDGET, ceiling }).unwrap()))
}

fn never() -> Instant {
    Instant::now() + Duration::from_secs(600)
}

async fn run(pool: &'static Pool, kind: Workload, cost: Cost) -> Outcome {
    pool.class(kind, cost).run(cost, never(), |_| Ok(())).await.map(|it| it.1).map_err(|it| it.code)
}

/// A job that has joined its queue.
fn queued(
    pool: &'static Pool,
    kind: Workload,
    cost: Cost,
) -> Pin<Box<dyn Future<Output = Outcome>>> {
    let mut job = Box::pin(run(pool, kind, cost));
    assert!(job.as_mut().now_or_never().is_none());
    job
}

/// Starts a job that runs until the sender is dropped.
async fn occupy(pool: &'static Pool, kind: Workload, cost: Cost) -> Sender<()> {
    let ((release, released), (start, started)) = (channel(), oneshot::channel());
    let job = move |_: &_| Ok((start.send(()), released.recv()));
    tokio::spawn(pool.class(kind, cost).run(cost, never(), job));
    started.await.unwrap();
    release
}

#[tokio::test]
async fn a_job_waits_only_for_jobs_of_its_own_kind_and_size() {
    let pool = pool(1, 0, usize::MAX);
    let sizes = [Cost::new(SECOND, 900 * MIB), Cost::new(SECOND / 10, MIB), SMALL];
    let mut held = Vec::new();
    for kind in [Solve, Judging] {
        for cost in sizes {
            assert!(run(pool, kind, cost).await.is_ok());
            held.push(occupy(pool, kind, cost).await);
        }
        assert_eq!(run(pool, kind, sizes[0]).await.err(), Some(Code::QueueFull));
        assert_eq!(run(pool, kind, sizes[1]).await.err(), Some(Code::QueueFull));
    }
    let small = queued(pool, Judging, sizes[2]);
    drop(held);
    assert!(small.await.is_ok());
}

#[tokio::test]
async fn every_job_that_waits_for_memory_can_leave_and_holds_no_thread() {
    let pool = pool(2, 9, usize::MAX);
    let held = occupy(pool, Solve, LARGE).await;
    let [first, second, third] = [(); 3].map(|()| queued(pool, Solve, LARGE));
    assert!(pool.is_short() && pool.class(Solve, LARGE).backlog.length() == 4);
    drop((third, second));
    assert_eq!(pool.class(Solve, LARGE).backlog.length(), 2);
    drop(held);
    drop(first.await.unwrap());
    assert_eq!(
        (pool.class(Solve, LARGE).backlog.length(), pool.used_bytes(), pool.is_short()),
        (0, 0, false)
    );
}

#[tokio::test]
async fn a_reply_keeps_only_its_own_memory() {
    let pool = pool(1, 9, usize::MAX);
    let mut reply = run(pool, Solve, LARGE).await.unwrap();
    let next = queued(pool, Solve, LARGE);
    reply.shrink_to(4 << 20);
    drop(next.await.unwrap());
    assert_eq!(pool.used_bytes(), 4 << 20);
}

#[tokio::test]
async fn large_jobs_together_stay_under_the_ceiling() {
    // The uploads and the smaller classes keep 34 MiB of it.
    let pool = pool(1, 9, 134 << 20);
    assert_eq!(run(pool, Solve, Cost::new(SECOND, 101 * MIB)).await.err(), Some(Code::OverBudget));
    let held = occupy(pool, Solve, LARGE).await;
    let waiting = queued(pool, Judging, LARGE);
    assert!(pool.is_short() && run(pool, Judging, SMALL).await.is_ok());
    drop(held);
    assert!(waiting.await.is_ok());
}

#[tokio::test]
async fn a_job_that_could_not_finish_is_not_started() {
    let pool = pool(1, 9, usize::MAX);
    let _held = [occupy(pool, Solve, LARGE).await];
    let _waiting = queued(pool, Solve, LARGE);
    let deadline = Instant::now() + Duration::from_millis(10);
    let refusal = pool.class(Solve, LARGE).run(LARGE, deadline, |_| Ok(())).await.err().unwrap();
    assert_eq!((refusal.code, refusal.retry_after_seconds), (Code::QueueFull, 3));
}

#[tokio::test]
async fn a_job_is_told_of_its_deadline() {
    let (pool, (tell, told)) = (pool(1, 0, usize::MAX), oneshot::channel());
    let endless = pool.class(Solve, SMALL).run(SMALL, Instant::now(), |cancel| {
        while cancel.check().is_ok() {}
        Ok(tell.send(()))
    });
    assert_eq!(endless.await.err().unwrap().code, Code::DeadlineExceeded);
    told.await.unwrap();
}

#[tokio::test]
async fn a_panic_fails_one_job_alone() {
    let pool = pool(1, 0, usize::MAX);
    for cost in [Cost::default(), LARGE] {
        let panics = |_: &_| -> Result<(), Diagnostic> { panic!("on purpose") };
        let failed = pool.class(Solve, cost).run(cost, never(), panics).await;
        assert_eq!(failed.err().unwrap().code, Code::InternalError);
        assert!(run(pool, Solve, cost).await.is_ok());
    }
}
