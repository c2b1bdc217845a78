//! The service's settings, and what its requests share.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use axum::http::HeaderValue;
use tokio::sync::{Semaphore, watch};

use super::server::metrics::Metrics;
use super::server::tokens::Tokens;
use crate::contest::judge::TestCache;
use crate::pool::{Pool, Sizing};
use crate::problems::Problems;

/// Further connections wait in the kernel's backlog.
pub const MAX_CONNECTIONS: u32 = 4096;

pub struct Config {
    pub address: SocketAddr,
    pub sizing: Sizing,
    pub max_body_bytes: usize,
    pub cache_bytes: usize,
    pub timeout: Duration,
    pub header_timeout: Duration,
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
    /// A permit for each connection that may still be opened.
    pub connections: Semaphore,
    /// Each connection holds a receiver, so the channel closes when the last has ended.
    pub phase: watch::Sender<Phase>,
}

impl App {
    pub fn start(config: Config, problems: Problems) -> io::Result<&'static Self> {
        Ok(Box::leak(Box::new(Self {
            metrics: Metrics::new(&problems),
            problems,
            pool: Pool::start(config.sizing)?,
            cache: TestCache::new(config.cache_bytes),
            connections: Semaphore::new(MAX_CONNECTIONS as usize),
            phase: watch::Sender::new(Phase::Serving),
            config,
        })))
    }

    /// Whether connections are running out, so that those which do nothing must go.
    pub fn is_crowded(&self) -> bool {
        self.connections.available_permits() < MAX_CONNECTIONS as usize / 4
    }

    pub fn is_serving(&self) -> bool {
        *self.phase.borrow() == Phase::Serving
    }

    /// The future counts as a connection for as long as it lives.
    pub fn reached(&self, wanted: Phase) -> impl Future<Output = ()> + use<> {
        let mut phase = self.phase.subscribe();
        async move { drop(phase.wait_for(|&phase| phase >= wanted).await) }
    }
}
