//! Each test has cores of its own, since the process's count is shared with every other test.

use std::collections::HashSet;
use std::sync::Barrier;
use std::thread::ThreadId;

use super::*;

#[derive(Debug, PartialEq)]
enum Fault {
    Cancelled,
    Item(usize),
}

impl From<Cancelled> for Fault {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Takes long enough that the caller then looks for an idle core.
fn slow_item() -> ThreadId {
    thread::sleep(HELPER_INTERVAL);
    thread::current().id()
}

fn threads_of_slow_items(cores: &Cores) -> HashSet<ThreadId> {
    let threads = cores.map(0..8, &Cancel::default(), |_| Ok::<_, Fault>(slow_item()));
    threads.unwrap().into_iter().collect()
}

/// A map over five items. The caller runs items 0 and 1, and meanwhile a helper runs item 2.
fn map_with_helper<R: Send>(
    cores: &Cores,
    work: impl Fn(usize) -> Result<R, Fault> + Sync,
) -> Result<Vec<R>, Fault> {
    let both_running = Barrier::new(2);
    cores.map(0..5, &Cancel::default(), |item| {
        if item == 0 {
            slow_item();
        } else if item <= 2 {
            both_running.wait();
        }
        work(item)
    })
}

#[test]
fn an_idle_core_helps_and_the_results_keep_their_order() {
    let cores = Cores::new(2);
    assert_eq!(map_with_helper(&cores, |item| Ok(10 * item)), Ok(vec![0, 10, 20, 30, 40]));
    assert_eq!(cores.busy.load(Relaxed), 0);
}

#[test]
fn a_caller_that_occupies_a_core_is_counted_once() {
    let cores = Cores::new(2);
    let _occupied = cores.occupy();
    let busy = cores.map([()], &Cancel::default(), |()| Ok::<_, Fault>(cores.busy.load(Relaxed)));
    assert_eq!(busy, Ok(vec![1]));
    assert_eq!(cores.busy.load(Relaxed), 1);
}

#[test]
fn a_busy_core_is_not_borrowed() {
    let cores = Cores::new(2);
    let _other_job = cores.idle_seat().unwrap();
    assert_eq!(threads_of_slow_items(&cores), HashSet::from([thread::current().id()]));
}

#[test]
fn a_helper_gives_its_core_back_before_its_next_item() {
    let cores = Cores::new(2);
    let threads = map_with_helper(&cores, |item| {
        if item == 2 {
            // Another job arrives, and stays.
            cores.busy.fetch_add(1, Relaxed);
        }
        Ok(slow_item())
    });
    let caller = thread::current().id();
    let by_caller: Vec<bool> = threads.unwrap().iter().map(|&thread| thread == caller).collect();
    assert_eq!(by_caller, [true, true, false, true, true]);
}

#[test]
fn the_first_item_that_fails_gives_the_error_and_later_ones_do_not_run() {
    let result = map_with_helper(&Cores::new(2), |item| match item {
        0 => Ok(()),
        1 => {
            slow_item();
            Err(Fault::Item(item))
        }
        2 => Err(Fault::Item(item)),
        _ => panic!("item {item} ran after a failure"),
    });
    assert_eq!(result, Err(Fault::Item(1)));
}

#[test]
fn a_cancelled_map_stops_though_its_items_never_end() {
    let cancel = Cancel::default();
    let result = Cores::new(2).map((0..).take_while(|_| true), &cancel, |item: u64| {
        if item == 3 {
            drop(cancel.on_drop());
        }
        Ok::<_, Fault>(slow_item())
    });
    assert_eq!(result, Err(Fault::Cancelled));
}

#[test]
fn a_panic_in_a_helper_reaches_the_caller_and_frees_the_cores() {
    let cores = Cores::new(2);
    let outcome = std::panic::catch_unwind(|| {
        map_with_helper(&cores, |item| if item == 2 { panic!("on purpose") } else { Ok(()) })
    });
    assert!(outcome.is_err());
    assert_eq!(cores.busy.load(Relaxed), 0);
}
