//! The HTTP service. A request passes through these in order:
//!
//! [`server`] accepts and [`connection`] keeps the deadlines; [`edge`] authorises and logs;
//! [`routes`] picks one of the [`handlers`], which takes the [`upload`] within the [`budget`] and
//! moves to the pool, where the [`body`] is decoded and the core does its work.

mod body;
mod budget;
mod connection;
mod edge;
mod error;
mod handlers;
mod json;
mod media;
mod metrics;
mod openapi;
mod options;
mod pages;
mod routes;
mod server;
mod upload;

use std::io;
use std::time::Duration;

use axum::http::HeaderValue;

use crate::language::Engine;
use crate::pool::Pool;
use budget::Budget;
use metrics::Metrics;

pub use server::serve;

/// Neural requests are slow, so more than a few would only wait out their deadline.
const NEURAL_QUEUE: usize = 8;

pub struct Config {
    pub workers: usize,
    pub queue: usize,
    pub max_body_bytes: usize,
    pub max_buffered_bytes: usize,
    pub work_timeout: Duration,
    pub header_timeout: Duration,
    pub transfer_timeout: Duration,
    pub token: Option<String>,
    pub cors_origins: Vec<HeaderValue>,
    pub engine: Engine,
    pub neural_engine: Option<Engine>,
}

/// What every request shares. There is one for the life of the process.
struct App {
    config: Config,
    main: Lane,
    neural: Option<Lane>,
    budget: Budget,
    metrics: Metrics,
}

/// An engine and the threads that run it. Each has its own, so a slow one starves no other.
struct Lane {
    pool: Pool,
    engine: Engine,
}

impl App {
    fn start(config: Config) -> io::Result<&'static Self> {
        let lane = |name, workers, queue, engine: &Engine| {
            let pool = Pool::start(name, workers, queue, config.work_timeout)?;
            io::Result::Ok(Lane { pool, engine: engine.clone() })
        };
        let neural = |engine| lane("neural", 1, config.queue.min(NEURAL_QUEUE), engine);
        Ok(Box::leak(Box::new(Self {
            main: lane("solver", config.workers, config.queue, &config.engine)?,
            neural: config.neural_engine.as_ref().map(neural).transpose()?,
            budget: Budget::new(config.max_buffered_bytes),
            metrics: Metrics::new(),
            config,
        })))
    }
}
