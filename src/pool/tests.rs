//! Scheduling and memory, with jobs that hold their thread until they are let go.

use std::pin::Pin;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio::time::{Instant, advance};

use super::*;
use crate::contest::cost::Workload::{Judging, Solve, SuiteTest};
use crate::diagnostic::{Code, Diagnostic};

const MIB: usize = 1 << 20;
const SECOND: u64 = 1_000_000_000;
/// Each part is then 1 MiB.
const BUDGET: usize = ALL_PARTS * MIB;
const SMALL: Cost = Cost::new(1_000_000, 0);
const MEDIUM: Cost = Cost::new(SECOND / 10, MIB as u64);
const LARGE: Cost = Cost::new(SECOND, 60 * MIB as u64);
const LONG: Duration = Duration::from_secs(600);

type Outcome = Result<JobMemory, Code>;
type Waiting<T> = Pin<Box<dyn Future<Output = T>>>;

fn pool(workers: usize, queue: usize, ceiling: usize) -> &'static Pool {
    let sizing = Sizing { workers, queue, budget: BUDGET, ceiling };
    Box::leak(Box::new(Pool::start(sizing).unwrap()))
}

async fn run_within(time: Duration, pool: &'static Pool, kind: Workload, cost: Cost) -> Outcome {
    match pool.run(kind, cost, Instant::now() + time, |_| Ok(())).await {
        Ok(finished) => Ok(finished.memory),
        Err(fault) => Err(fault.code),
    }
}

async fn run(pool: &'static Pool, kind: Workload, cost: Cost) -> Outcome {
    run_within(LONG, pool, kind, cost).await
}

/// Polls a future, which must then be waiting.
#[track_caller]
fn waiting<T>(future: impl Future<Output = T> + 'static) -> Waiting<T> {
    let mut future = Box::pin(future);
    assert!(future.as_mut().now_or_never().is_none());
    future
}

/// Starts a job that runs until the sender is dropped.
async fn occupy(pool: &'static Pool, kind: Workload, cost: Cost) -> Sender<()> {
    let (release, released) = channel();
    let (start, started) = oneshot::channel();
    tokio::spawn(pool.run(kind, cost, Instant::now() + LONG, move |_| {
        start.send(()).unwrap();
        let _ = released.recv();
        Ok(())
    }));
    started.await.unwrap();
    release
}

#[tokio::test]
async fn a_job_waits_only_for_jobs_of_its_own_kind_and_size() {
    let pool = pool(1, 0, usize::MAX);
    let mut held = Vec::new();
    for kind in [Solve, Judging] {
        for cost in [LARGE, MEDIUM, SMALL] {
            assert!(run(pool, kind, cost).await.is_ok());
            held.push(occupy(pool, kind, cost).await);
        }
        assert_eq!(run(pool, kind, LARGE).await.err(), Some(Code::QueueFull));
        assert_eq!(run(pool, kind, MEDIUM).await.err(), Some(Code::QueueFull));
    }
    let small = waiting(run(pool, Judging, SMALL));
    drop(held);
    assert!(small.await.is_ok());
}

#[tokio::test]
async fn every_job_that_waits_for_memory_can_leave_and_holds_no_thread() {
    let pool = pool(2, 9, usize::MAX);
    let class = pool.class(Solve, LARGE);
    let held = occupy(pool, Solve, LARGE).await;
    let [first, second, third] = [(); 3].map(|()| waiting(run(pool, Solve, LARGE)));
    assert!(pool.is_short_of_memory());
    assert_eq!(class.jobs(), 4);
    drop(third);
    drop(second);
    assert_eq!(class.jobs(), 2);
    drop(held);
    drop(first.await.unwrap());
    assert_eq!(class.jobs(), 0);
    assert_eq!(pool.used_bytes(), 0);
    assert!(!pool.is_short_of_memory());
}

#[tokio::test]
async fn a_reply_keeps_only_its_own_memory() {
    let pool = pool(1, 9, usize::MAX);
    let mut reply = run(pool, Solve, LARGE).await.unwrap();
    let next = waiting(run(pool, Solve, LARGE));
    reply.shrink_to(4 * MIB);
    drop(next.await.unwrap());
    assert_eq!(pool.used_bytes(), 4 * MIB);
}

#[tokio::test]
async fn unsent_tests_hold_up_no_verdict() {
    let pool = pool(1, UNLIMITED, usize::MAX);
    let mut unsent = Vec::new();
    for _ in 0..TEST_PARTS {
        unsent.push(run(pool, SuiteTest, MEDIUM).await.unwrap());
    }
    let next = waiting(run(pool, SuiteTest, MEDIUM));
    assert!(pool.is_short_of_memory());
    assert!(run(pool, Judging, MEDIUM).await.is_ok());
    drop(unsent);
    assert!(next.await.is_ok());
}

#[tokio::test]
async fn large_jobs_together_stay_under_the_ceiling() {
    let other_parts = ALL_PARTS - JUDGING.large_parts - SOLVING.large_parts;
    let pool = pool(1, 9, (other_parts + 100) * MIB);
    let too_large = Cost::new(SECOND, 101 * MIB as u64);
    assert_eq!(run(pool, Solve, too_large).await.err(), Some(Code::OverBudget));
    let held = occupy(pool, Solve, LARGE).await;
    let verdict = waiting(run(pool, Judging, LARGE));
    assert!(pool.is_short_of_memory());
    assert!(run(pool, Judging, SMALL).await.is_ok());
    drop(held);
    assert!(verdict.await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_job_waits_until_its_deadline_whatever_its_cost() {
    let pool = pool(1, 9, usize::MAX);
    let _turn = pool.class(Solve, LARGE).turns.take(1).await;
    let start = Instant::now();
    let outcome = run_within(Duration::from_millis(1500), pool, Solve, LARGE).await;
    assert_eq!(outcome.err(), Some(Code::QueueFull));
    assert_eq!(start.elapsed().as_millis(), 1500);
}

#[tokio::test(start_paused = true)]
async fn a_job_that_has_waited_for_half_of_its_time_lets_later_ones_go_first() {
    let pool = pool(1, 9, usize::MAX);
    let turns = &pool.class(Solve, MEDIUM).turns;
    let turn = turns.take(1).await;
    let mut early = waiting(run(pool, Solve, MEDIUM));
    let mut later = waiting(turns.take(1));
    advance(LONG * 2 / 3).await;
    assert!(early.as_mut().now_or_never().is_none());
    drop(turn);
    assert!(later.as_mut().now_or_never().is_some());
}

#[tokio::test(start_paused = true)]
async fn a_job_is_told_of_its_deadline() {
    let pool = pool(1, 0, usize::MAX);
    let (tell, told) = oneshot::channel();
    let endless = pool.run(Solve, SMALL, Instant::now() + LONG, |cancel| {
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
        let failed = pool.run(Solve, cost, Instant::now() + LONG, panics).await;
        assert_eq!(failed.err().unwrap().code, Code::InternalError);
        assert!(run(pool, Solve, cost).await.is_ok());
    }
}

fn uploads(bytes: usize) -> &'static Uploads {
    Box::leak(Box::new(Uploads::new(bytes, UNLIMITED)))
}

#[tokio::test]
async fn an_upload_holds_what_it_has_sent_and_not_what_it_may_send() {
    let uploads = uploads(64 * MIB);
    let mut declared = uploads.room(10 * MIB, 10 * MIB, LONG);
    let mut chunked = uploads.room(0, 16 * MIB, LONG);
    declared.grow_to(MIB).await.unwrap();
    chunked.grow_to(MIB).await.unwrap();
    chunked.grow_to(2 * MIB).await.unwrap();
    assert_eq!(uploads.used_bytes(), 3 * MIB);
}

#[tokio::test(start_paused = true)]
async fn uploads_that_together_overflow_the_room_all_finish() {
    let uploads = uploads(32 * MIB);
    let mut clients = Vec::new();
    for _ in 0..40 {
        clients.push(tokio::spawn(async {
            let mut room = uploads.room(0, 16 * MIB, LONG);
            for sent in 1..=40 {
                room.grow_to(sent * MIB / 4).await.unwrap();
                tokio::task::yield_now().await;
            }
        }));
    }
    for client in clients {
        client.await.unwrap();
    }
    assert_eq!(uploads.used_bytes(), 0);
}

#[tokio::test(start_paused = true)]
async fn large_uploads_leave_room_for_a_small_one() {
    let uploads = uploads(32 * MIB);
    let mut stalled = Vec::new();
    let refusal = loop {
        let mut room = uploads.room(4 * MIB, 4 * MIB, LONG);
        match room.grow_to(4 * MIB).await {
            Ok(_) => stalled.push(room),
            Err(refusal) => break refusal,
        }
    };
    assert_eq!(refusal.code, Code::BuffersFull);
    let waited = uploads.room(0, 16 * MIB, LONG).grow_to(MIB).await.unwrap();
    assert_eq!(waited, Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn an_upload_that_waits_for_the_reserve_takes_common_room_that_comes_free() {
    let uploads = uploads(32 * MIB);
    let mut in_common = uploads.room(0, 16 * MIB, LONG);
    let mut in_reserve = uploads.room(0, 16 * MIB, LONG);
    in_common.grow_to(8 * MIB).await.unwrap();
    in_reserve.grow_to(8 * MIB).await.unwrap();
    let third = waiting(async { uploads.room(0, 16 * MIB, LONG).grow_to(8 * MIB).await });
    assert!(in_reserve.is_in_the_way());
    drop(in_common);
    assert!(third.await.is_ok());
}
