//! Lends idle cores to a long job.
//!
//! Every thread that runs a job is counted as busy. A job that is a list of independent items runs
//! them with [`map`], which starts helper threads while fewer threads are busy than the limit. A helper
//! checks that again before each item, so a new job gets a core as soon as a helper ends its item.
//!
//! Helpers start only between items. So an item that may be long is itself a map of short ones.

use std::cell::Cell;
use std::iter::Peekable;
use std::marker::PhantomData;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use crate::cancel::{Cancel, Cancelled};

/// A map works this long before it starts a helper, and between one helper and the next. So starting
/// threads takes a few percent of its time at most, and a small job starts none.
const HELPER_INTERVAL: Duration = Duration::from_millis(2);
pub const HELPER_STACK_BYTES: usize = 1 << 20;

static CORES: LazyLock<Cores> =
    LazyLock::new(|| Cores::new(thread::available_parallelism().map_or(1, usize::from)));

thread_local! {
    /// Whether this thread is in the count of busy cores.
    static IS_COUNTED: Cell<bool> = const { Cell::new(false) };
}

/// The most threads that one [`map`] can have, its caller's included.
pub fn limit() -> usize {
    CORES.limit.load(Relaxed)
}

/// Lends no more than `count` cores from now on, however many the machine has.
pub fn limit_to(count: usize) {
    CORES.limit.fetch_min(count.max(1), Relaxed);
}

/// Counts this thread as busy until the guard is dropped. It never waits.
pub fn occupy() -> Occupied<'static> {
    CORES.occupy()
}

/// Runs `work` on each item, on this thread and on any idle cores.
///
/// It gives what a plain loop would: the results in order, or the error of the first item that fails.
/// `cancel` is checked before each item. `work` may call `map` too.
pub fn map<T: Send, R: Send, E: Send + From<Cancelled>>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    cancel: &Cancel,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    CORES.map(items, cancel, work)
}

struct Cores {
    limit: AtomicUsize,
    /// How many threads run a job or help one. Jobs are never refused, so it may exceed `limit`.
    busy: AtomicUsize,
}

/// One place in the count of busy cores. Its maker has added 1 to `busy`, and dropping it takes that off.
struct Seat<'a>(&'a Cores);

/// Keeps its thread counted, and so cannot be sent to another.
pub struct Occupied<'a> {
    /// `None` if the thread was counted already.
    seat: Option<Seat<'a>>,
    on_this_thread: PhantomData<*const ()>,
}

impl Cores {
    fn new(limit: usize) -> Self {
        Self { limit: AtomicUsize::new(limit), busy: AtomicUsize::new(0) }
    }

    fn occupy(&self) -> Occupied<'_> {
        if IS_COUNTED.get() {
            return Occupied { seat: None, on_this_thread: PhantomData };
        }
        self.busy.fetch_add(1, Relaxed);
        Seat(self).bind_to_this_thread()
    }

    fn idle_seat(&self) -> Option<Seat<'_>> {
        let limit = self.limit.load(Relaxed);
        self.busy.fetch_update(Relaxed, Relaxed, |busy| (busy < limit).then_some(busy + 1)).ok()?;
        Some(Seat(self))
    }

    fn are_oversubscribed(&self) -> bool {
        self.busy.load(Relaxed) > self.limit.load(Relaxed)
    }

    fn map<T: Send, R: Send, E: Send + From<Cancelled>>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        cancel: &Cancel,
        work: impl Fn(T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let _occupied = self.occupy();
        let mut items = items.into_iter().peekable();
        let mut results = Vec::with_capacity(items.size_hint().0);
        let start = Instant::now();
        // Most maps end in this loop, and so pay for no queue.
        while let Some(item) = items.next() {
            cancel.check()?;
            results.push(work(item)?);
            if items.peek().is_some() && start.elapsed() >= HELPER_INTERVAL {
                results.extend(self.map_with_helpers(items, cancel, work)?);
                break;
            }
        }
        Ok(results)
    }

    fn map_with_helpers<T: Send, R: Send, E: Send + From<Cancelled>>(
        &self,
        items: impl Iterator<Item = T> + Send,
        cancel: &Cancel,
        work: impl Fn(T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let queue = Queue::new(items);
        let run = |task: Task<T>| {
            let result = cancel.check().map_err(E::from).and_then(|()| work(task.item));
            queue.finish(task.index, result);
        };
        // A helper leaves when its core is wanted. The caller never does, so every item is run.
        let help = || {
            while !self.are_oversubscribed()
                && let Some(task) = queue.next()
            {
                run(task);
            }
        };
        thread::scope(|scope| {
            let mut next_look = Instant::now();
            while let Some(task) = queue.next() {
                if !task.is_last && Instant::now() >= next_look {
                    self.start_helper(scope, &help);
                    next_look = Instant::now() + HELPER_INTERVAL;
                }
                run(task);
            }
        });
        queue.into_results()
    }

    /// Does nothing if no core is idle. On Linux the helper inherits this thread's priority.
    fn start_helper<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        help: &'scope (impl Fn() + Sync),
    ) {
        let Some(seat) = self.idle_seat() else { return };
        let builder = thread::Builder::new().name("helper".into()).stack_size(HELPER_STACK_BYTES);
        // If the system refuses a thread, the seat is freed and the caller does the work.
        _ = builder.spawn_scoped(scope, move || {
            let _occupied = seat.bind_to_this_thread();
            help();
        });
    }
}

impl<'a> Seat<'a> {
    fn bind_to_this_thread(self) -> Occupied<'a> {
        IS_COUNTED.set(true);
        Occupied { seat: Some(self), on_this_thread: PhantomData }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}

impl Drop for Occupied<'_> {
    fn drop(&mut self) {
        if self.seat.is_some() {
            IS_COUNTED.set(false);
        }
    }
}

/// Hands a map's items out in order, and keeps their results.
struct Queue<I: Iterator, R, E>(Mutex<QueueState<I, R, E>>);

struct QueueState<I: Iterator, R, E> {
    items: Peekable<I>,
    /// One for each item that was handed out, and `None` while that item runs.
    results: Vec<Option<Result<R, E>>>,
    has_failed: bool,
}

struct Task<T> {
    index: usize,
    item: T,
    is_last: bool,
}

impl<I: Iterator, R, E> Queue<I, R, E> {
    fn new(items: I) -> Self {
        let results = Vec::with_capacity(items.size_hint().0);
        Self(Mutex::new(QueueState { items: items.peekable(), results, has_failed: false }))
    }

    fn next(&self) -> Option<Task<I::Item>> {
        let mut state = self.lock();
        if state.has_failed {
            return None;
        }
        let item = state.items.next()?;
        let index = state.results.len();
        state.results.push(None);
        Some(Task { index, item, is_last: state.items.peek().is_none() })
    }

    fn finish(&self, index: usize, result: Result<R, E>) {
        let mut state = self.lock();
        state.has_failed |= result.is_err();
        state.results[index] = Some(result);
    }

    fn into_results(self) -> Result<Vec<R>, E> {
        let state = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        state.results.into_iter().map(|result| result.expect("every task was finished")).collect()
    }

    /// A panic reaches the caller through the threads' scope, so a poisoned lock adds nothing.
    fn lock(&self) -> MutexGuard<'_, QueueState<I, R, E>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;
