//! Ends a connection that has no request: at its timeout, to give way, or because the server stops.
//!
//! A request only notes its stage here. The watchdog looks at that now and then, so a busy connection
//! sets no timer for each request.

use std::future::poll_fn;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use crate::http::app::{App, Phase};

/// A connection that has been quiet for less is never closed. Each look also wakes the request in
/// flight, which then sees if the server has abandoned it.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);
/// When the server stops, an idle connection stays open this long. A client that is using it sends
/// one more request in that time, and is told by the reply to go, so it never meets a closed socket.
const IDLE_GRACE: Duration = Duration::from_millis(500);

pub struct Watchdog {
    app: &'static App,
    stage: Mutex<Stage>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// It has sent nothing yet.
    Opened {
        since: Instant,
    },
    ReadingHead {
        since: Instant,
    },
    Handling,
    Replying,
    Idle {
        since: Instant,
    },
}

impl Watchdog {
    pub fn new(app: &'static App) -> Self {
        Self { app, stage: Mutex::new(Stage::Opened { since: Instant::now() }) }
    }

    pub fn bytes_arrived(&self) {
        let mut stage = self.lock();
        match *stage {
            Stage::Opened { since } => *stage = Stage::ReadingHead { since },
            Stage::Idle { .. } => *stage = Stage::ReadingHead { since: Instant::now() },
            Stage::ReadingHead { .. } | Stage::Handling | Stage::Replying => {}
        }
    }

    pub fn head_arrived(&self) {
        *self.lock() = Stage::Handling;
    }

    pub fn reply_is_ready(&self) {
        *self.lock() = Stage::Replying;
    }

    pub fn all_is_written(&self) {
        let mut stage = self.lock();
        if *stage == Stage::Replying {
            *stage = Stage::Idle { since: Instant::now() };
        }
    }

    /// Ends when the connection should. It must be polled after the connection, and in the same task.
    pub async fn expired(&self) {
        let config = &self.app.config;
        loop {
            let seen = self.stage();
            let (since, limit) = match seen {
                Stage::Opened { since } => (since, config.header_timeout),
                Stage::ReadingHead { since } => (since, config.header_timeout),
                Stage::Idle { since } => (since, config.idle_timeout),
                // A request has deadlines of its own.
                Stage::Handling | Stage::Replying => {
                    sleep(LOOK_INTERVAL).await;
                    continue;
                }
            };
            sleep_until(since + LOOK_INTERVAL).await;
            tokio::select! {
                biased;
                () = self.has_left(seen) => {}
                () = sleep_until(since + limit) => return,
                () = self.app.connections.asked_to_give_way() => return,
                () = self.server_waits_no_longer(seen) => return,
            }
        }
    }

    /// The stage changes only while this task runs, so nothing needs to wake it.
    async fn has_left(&self, seen: Stage) {
        poll_fn(|_| if self.stage() == seen { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    async fn server_waits_no_longer(&self, stage: Stage) {
        if matches!(stage, Stage::ReadingHead { .. }) {
            self.app.reached(Phase::Abandoning).await;
            return;
        }
        self.app.reached(Phase::Stopping).await;
        let shutdown_timeout = self.app.config.shutdown_timeout.unwrap_or(Duration::MAX);
        sleep(IDLE_GRACE.min(shutdown_timeout / 2)).await;
    }

    fn stage(&self) -> Stage {
        *self.lock()
    }

    fn lock(&self) -> MutexGuard<'_, Stage> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
