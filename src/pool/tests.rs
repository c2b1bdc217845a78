//! Scheduling and memory, with jobs that hold their thread until they are let go.

use std::pin::Pin;
use std::sync::mpsc::{Sender, channel};

use futures_util::FutureExt;
use tokio::sync::oneshot;

use super::Kind::{Solve, Verdict};
use super::*;

const MIB: u64 = 1 << 20;
const SECOND: u64 = 1_000_000_000;
/// The shares are then 1, 4 and 19 MiB.
const BUDGET: usize = 72 << 20;

type Outcome = Result<Permit, PoolError>;

fn pool(workers: usize, queue: usize, ceiling: usize) -> &'static Pool {
    Box::leak(Box::new(Pool::start(Sizing { workers, queue, budget: BUDGET, ceiling }).unwrap()))
}

fn never() -> Instant {
    Instant::now() + Duration::from_secs(600)
}

async fn run(pool: &'static Pool, kind: Kind, cost: Cost) -> Outcome {
    pool.run(kind, cost, never(), |_| ()).await.map(|((), permit)| permit)
}

/// A job that has joined its queue.
fn queued(pool: &'static Pool, kind: Kind, cost: Cost) -> Pin<Box<dyn Future<Output = Outcome>>> {
    let mut job = Box::pin(run(pool, kind, cost));
    assert!(job.as_mut().now_or_never().is_none());
    job
}

/// Starts a job that runs until the sender is dropped.
async fn occupy(pool: &'static Pool, kind: Kind, cost: Cost) -> Sender<()> {
    let ((release, released), (start, started)) = (channel(), oneshot::channel());
    tokio::spawn(pool.run(kind, cost, never(), move |_| (start.send(()), released.recv())));
    started.await.unwrap();
    release
}

#[tokio::test]
async fn a_job_waits_only_for_jobs_of_its_own_kind_and_size() {
    let pool = pool(1, 0, usize::MAX);
    let sizes = [Cost::new(SECOND, 900 * MIB), Cost::new(SECOND / 10, MIB), Cost::default()];
    let mut held = Vec::new();
    for kind in [Solve, Verdict] {
        for cost in sizes {
            assert!(run(pool, kind, cost).await.is_ok());
            held.push(occupy(pool, kind, cost).await);
        }
        assert_eq!(run(pool, kind, sizes[0]).await.err(), Some(PoolError::Full));
        assert_eq!(run(pool, kind, sizes[1]).await.err(), Some(PoolError::Full));
    }
    let small = queued(pool, Verdict, sizes[2]);
    drop(held);
    assert!(small.await.is_ok());
}

#[tokio::test]
async fn every_job_that_waits_for_memory_can_leave_and_holds_no_thread() {
    let (pool, large) = (pool(2, 9, usize::MAX), Cost::new(SECOND, 60 * MIB));
    let held = occupy(pool, Solve, large).await;
    let [first, second, third] = [(); 3].map(|()| queued(pool, Solve, large));
    assert!(pool.is_short() && pool.in_flight(Solve) == 4);
    drop((third, second));
    assert_eq!(pool.in_flight(Solve), 2);
    drop(held);
    drop(first.await.unwrap());
    assert_eq!((pool.in_flight(Solve), pool.used_bytes(), pool.is_short()), (0, 0, false));
}

#[tokio::test]
async fn a_reply_keeps_only_its_own_memory() {
    let (pool, large) = (pool(1, 9, usize::MAX), Cost::new(SECOND, 60 * MIB));
    let mut reply = run(pool, Solve, large).await.unwrap();
    let next = queued(pool, Solve, large);
    reply.shrink_to(4 << 20);
    drop(next.await.unwrap());
    assert_eq!(pool.used_bytes(), 4 << 20);
}

#[tokio::test]
async fn large_jobs_together_stay_under_the_ceiling() {
    // The uploads and the smaller classes keep 34 MiB of it.
    let (pool, large) = (pool(1, 9, 134 << 20), Cost::new(SECOND, 60 * MIB));
    let refusal = PoolError::OverLimit { needed: 101 * MIB, most: 100 << 20 };
    assert_eq!(run(pool, Solve, Cost::new(0, 101 * MIB)).await.err(), Some(refusal));
    let held = occupy(pool, Solve, large).await;
    let waiting = queued(pool, Verdict, large);
    assert!(pool.is_short() && run(pool, Verdict, Cost::new(0, MIB)).await.is_ok());
    drop(held);
    assert!(waiting.await.is_ok());
}

#[tokio::test]
async fn a_job_that_could_not_finish_is_not_started() {
    let (pool, long) = (pool(1, 9, usize::MAX), Cost::new(SECOND, 0));
    let _held = occupy(pool, Solve, long).await;
    let late = pool.run(Solve, long, Instant::now() + Duration::from_millis(10), |_| ());
    assert_eq!(late.await.err(), Some(PoolError::TooLate));
}

#[tokio::test]
async fn a_job_is_told_of_its_deadline() {
    let (pool, (tell, told)) = (pool(1, 0, usize::MAX), oneshot::channel());
    let endless = pool.run(Solve, Cost::default(), Instant::now(), |cancel| {
        while cancel.check().is_ok() {}
        tell.send(())
    });
    assert_eq!(endless.await.err(), Some(PoolError::PastDeadline));
    told.await.unwrap();
}

#[tokio::test]
async fn a_panic_fails_one_job_alone() {
    let (pool, cost) = (pool(1, 0, usize::MAX), Cost::new(SECOND, MIB));
    let failed = pool.run::<u8>(Solve, cost, never(), |_| panic!("on purpose")).await;
    assert_eq!(failed.err(), Some(PoolError::Panicked));
    assert!(run(pool, Solve, cost).await.is_ok());
}

#[test]
fn uploads_of_one_size_always_leave_room_for_smaller_ones() {
    let (uploads, mut leases) = (&*Box::leak(Box::new(Uploads::new(100 << 20))), Vec::new());
    for bytes in [16 << 20, 8 << 20, 1 << 20, 100_000] {
        let before = leases.len();
        while leases.push_mut(uploads.lease()).resize(bytes, 0) {}
        assert!(leases.len() > before + 1 && uploads.used() <= 100 << 20, "{bytes}");
    }
    drop(leases);
    assert!(uploads.used() == 0 && uploads.lease().resize(200 << 20, 0));
}
