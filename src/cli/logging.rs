//! The server's log, written by its own thread: a full pipe loses lines and stalls nothing.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const BUFFERED_LINES: usize = 8192;
const FLUSH_TIME: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub struct Log(WorkerGuard);

pub fn start(format: Option<LogFormat>) -> Result<Log> {
    let levels = std::env::var("RUST_LOG").ok().filter(|levels| !levels.is_empty());
    let levels: Targets =
        levels.as_deref().unwrap_or("info").parse().context("RUST_LOG is not valid")?;
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(BUFFERED_LINES).finish(io::stdout());
    let layer = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    let layer = match format.unwrap_or(if io::stdout().is_terminal() {
        LogFormat::Text
    } else {
        LogFormat::Json
    }) {
        LogFormat::Text => layer.boxed(),
        LogFormat::Json => layer.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(layer).with(levels).try_init()?;
    // A panic's message may quote a request, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(location = panic.location().map(ToString::to_string), "panic");
    }));
    Ok(Log(guard))
}

impl Log {
    /// Flushes on another thread, because a full pipe would hold this one for ever.
    pub fn finish(self) {
        let (done, flushed) = std::sync::mpsc::channel::<()>();
        std::thread::spawn(move || drop((self.0, done)));
        let _ = flushed.recv_timeout(FLUSH_TIME);
    }
}
