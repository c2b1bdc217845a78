//! How long an upload or a download may take.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

use crate::http::app::App;

/// A transfer has stalled if it moves under 32 KiB in this time. A slow reader's kernel takes a reply
/// in bursts, so one second is too short to tell.
const INTERVAL: Duration = Duration::from_secs(3);
const LEAST_BYTES: usize = 32 << 10;
/// When connections are running out, one must show life much sooner.
const CROWDED_SPEEDUP: u32 = 30;

#[derive(Debug, thiserror::Error)]
pub enum Expiry {
    #[error("the body took over {} ms to arrive (--transfer-timeout-ms)", .0.as_millis())]
    TooLong(Duration),
    #[error("the upload stalled while others needed its memory or its connection")]
    Stalled,
}

pub struct TransferTimer {
    limit: Duration,
    speedup: u32,
    /// The deadline and the next check of the rate. Most transfers never wait, and need neither.
    timers: Option<(Instant, Pin<Box<Sleep>>)>,
    moved: usize,
}

impl TransferTimer {
    pub fn new(app: &App) -> Self {
        let speedup = if app.is_crowded() { CROWDED_SPEEDUP } else { 1 };
        Self { limit: app.config.transfer_timeout, speedup, timers: None, moved: 0 }
    }

    pub fn moved(&mut self, bytes: usize) {
        self.moved += bytes;
    }

    /// A sender that has waited for room has had that long to fill the kernel's buffer. So its first
    /// check comes that much sooner, and a queue of stalled uploads soon clears.
    pub fn restart(&mut self, waited: Duration) {
        let first =
            (INTERVAL / self.speedup).saturating_sub(waited).max(INTERVAL / CROWDED_SPEEDUP);
        self.timers = Some((Instant::now() + self.limit, Box::pin(sleep(self.limit.min(first)))));
        self.moved = 0;
    }

    /// To be polled whenever the transfer has to wait.
    pub fn poll_expiry(
        &mut self,
        cx: &mut Context,
        is_contended: impl Fn() -> bool,
    ) -> Poll<Expiry> {
        let interval = INTERVAL / self.speedup;
        if self.timers.is_none() {
            self.restart(Duration::ZERO);
        }
        let (deadline, next_check) = self.timers.as_mut().expect("they were just set");
        loop {
            ready!(next_check.as_mut().poll(cx));
            if Instant::now() >= *deadline {
                return Poll::Ready(Expiry::TooLong(self.limit));
            }
            if std::mem::take(&mut self.moved) < LEAST_BYTES / self.speedup as usize
                && is_contended()
            {
                return Poll::Ready(Expiry::Stalled);
            }
            next_check.as_mut().reset((Instant::now() + interval).min(*deadline));
        }
    }
}
