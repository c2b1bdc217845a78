//! How long an upload or a download may take.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

use crate::http::app::App;

/// A slow reader's kernel takes a reply in bursts, so one second is too short to tell a stall.
const USUAL_PACE: Pace = Pace { interval: Duration::from_secs(3), least_bytes: 32 << 10 };
/// When connections are running out, one must show life much sooner.
const CROWDED_PACE: Pace = Pace { interval: Duration::from_millis(100), least_bytes: 1 << 10 };

#[derive(Debug, thiserror::Error)]
pub enum Expiry {
    #[error("the body took over {} ms to arrive (--transfer-timeout-ms)", .0.as_millis())]
    TooLong(Duration),
    #[error("the upload stalled while others needed its memory or its connection")]
    Stalled,
}

/// A transfer that moves less in an interval has stalled.
#[derive(Clone, Copy)]
struct Pace {
    interval: Duration,
    least_bytes: usize,
}

pub struct TransferTimer {
    app: &'static App,
    /// Most transfers never wait, and need no clock.
    clock: Option<Clock>,
    /// Since the last check of the pace.
    moved: usize,
}

struct Clock {
    pace: Pace,
    deadline: Instant,
    next_check: Pin<Box<Sleep>>,
}

impl TransferTimer {
    pub fn new(app: &'static App) -> Self {
        Self { app, clock: None, moved: 0 }
    }

    /// For the next transfer.
    pub fn reset(&mut self) {
        *self = Self::new(self.app);
    }

    pub fn moved(&mut self, bytes: usize) {
        self.moved += bytes;
    }

    /// A wait for room is not the sender's fault, and moves the deadline. But the sender has had that
    /// long to fill the kernel's buffer. So its next check comes that much sooner, and a queue of
    /// stalled uploads soon clears.
    pub fn excuse(&mut self, waited: Duration) {
        if waited.is_zero() {
            return;
        }
        self.moved = 0;
        let clock = self.clock.get_or_insert_with(|| Clock::start(self.app));
        clock.deadline += waited;
        let interval = clock.pace.interval.saturating_sub(waited);
        clock.check_after(interval.max(CROWDED_PACE.interval));
    }

    /// To be polled whenever the transfer has to wait.
    pub fn poll_expiry(
        &mut self,
        cx: &mut Context,
        is_in_the_way: impl Fn() -> bool,
    ) -> Poll<Expiry> {
        if self.clock.is_none() {
            self.moved = 0;
        }
        let clock = self.clock.get_or_insert_with(|| Clock::start(self.app));
        loop {
            ready!(clock.next_check.as_mut().poll(cx));
            if Instant::now() >= clock.deadline {
                return Poll::Ready(Expiry::TooLong(self.app.config.transfer_timeout));
            }
            if self.moved < clock.pace.least_bytes && is_in_the_way() {
                return Poll::Ready(Expiry::Stalled);
            }
            self.moved = 0;
            clock.check_after(clock.pace.interval);
        }
    }
}

impl Clock {
    fn start(app: &App) -> Self {
        let pace = if app.connections.are_crowded() { CROWDED_PACE } else { USUAL_PACE };
        let limit = app.config.transfer_timeout;
        let next_check = Box::pin(sleep(pace.interval.min(limit)));
        Self { pace, deadline: Instant::now() + limit, next_check }
    }

    fn check_after(&mut self, interval: Duration) {
        let next = self.deadline.min(Instant::now() + interval);
        self.next_check.as_mut().reset(next);
    }
}
