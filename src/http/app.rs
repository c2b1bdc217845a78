//! The service's settings, and what its requests share.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use axum::http::HeaderValue;
use tokio::sync::watch;

use super::server::connections::Connections;
use super::server::metrics::Metrics;
use super::server::tokens::Tokens;
use crate::contest::judge::TestCache;
use crate::pool::{Pool, Sizing};
use crate::problems::Problems;

pub struct Config {
    pub address: SocketAddr,
    pub sizing: Sizing,
    pub max_body_bytes: usize,
    pub cache_bytes: usize,
    /// How many the process may have.
    pub open_files: usize,
    pub timeout: Duration,
    pub header_timeout: Duration,
    pub idle_timeout: Duration,
    pub transfer_timeout: Duration,
    pub drain: Duration,
    /// With none, each request in flight has until its own deadlines.
    pub shutdown_timeout: Option<Duration>,
    pub tokens: Option<Tokens>,
    pub cors_origins: Vec<HeaderValue>,
}

impl Config {
    pub fn budget_bytes(&self) -> usize {
        self.sizing.budget + self.cache_bytes
    }
}

/// The life of the process, in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Phase {
    Serving,
    /// It still serves, but tells balancers and clients to go elsewhere.
    Draining,
    /// It accepts no connection, and finishes the requests that it has.
    Stopping,
    /// It refuses those that are left.
    Abandoning,
}

/// There is one for the life of the process.
pub struct App {
    pub config: Config,
    pub problems: Problems,
    pub pool: Pool,
    pub cache: TestCache,
    pub metrics: Metrics,
    pub connections: Connections,
    phase: watch::Sender<Phase>,
}

impl App {
    /// `descriptors` are those that connections may take.
    pub fn start(
        config: Config,
        problems: Problems,
        descriptors: usize,
    ) -> io::Result<&'static Self> {
        Ok(Box::leak(Box::new(Self {
            pool: Pool::start(config.sizing)?,
            cache: TestCache::new(config.cache_bytes),
            metrics: Metrics::new(&problems),
            connections: Connections::new(descriptors),
            phase: watch::Sender::new(Phase::Serving),
            problems,
            config,
        })))
    }

    pub fn phase(&self) -> Phase {
        *self.phase.borrow()
    }

    pub fn enter(&self, phase: Phase) {
        self.phase.send_replace(phase);
    }

    pub async fn reached(&self, wanted: Phase) {
        let mut phase = self.phase.subscribe();
        let _ = phase.wait_for(|&phase| phase >= wanted).await;
    }
}
