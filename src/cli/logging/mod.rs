//! The server's log, written by its own thread: a full pipe loses lines and stalls nothing.

mod json;

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use json::JsonLines;

const BUFFERED_LINES: usize = 8192;
const BATCH_BYTES: usize = 64 << 10;
const BATCH_TIME: Duration = Duration::from_millis(5);
const FLUSH_TIME: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub struct Log(WorkerGuard);

/// Rests after each batch, so that a busy server pays for no wake-up or system call for each line.
struct Batches(BufWriter<Stdout>);

pub fn start(format: Option<LogFormat>) -> Result<Log> {
    let stdout = io::stdout();
    let usual_format = if stdout.is_terminal() { LogFormat::Text } else { LogFormat::Json };
    let batches = Batches(BufWriter::with_capacity(BATCH_BYTES, stdout));
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(BUFFERED_LINES).finish(batches);
    let layer = match format.unwrap_or(usual_format) {
        LogFormat::Text => fmt::layer().with_writer(writer).with_target(false).boxed(),
        LogFormat::Json => JsonLines(writer).boxed(),
    };
    tracing_subscriber::registry().with(layer).with(levels()?).try_init()?;
    // A panic's message may quote a request, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(location = panic.location().map(ToString::to_string), "panic");
    }));
    Ok(Log(guard))
}

fn levels() -> Result<Targets> {
    let levels = std::env::var("RUST_LOG").unwrap_or_default();
    let levels = if levels.is_empty() { "info" } else { &levels };
    levels.parse().context("RUST_LOG is not valid")
}

impl Log {
    /// Flushes on another thread, because a full pipe would hold this one for ever.
    pub fn finish(self) {
        let (done, flushed) = mpsc::channel();
        thread::spawn(move || {
            drop(self.0);
            let _ = done.send(());
        });
        let _ = flushed.recv_timeout(FLUSH_TIME);
    }
}

impl Write for Batches {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        thread::sleep(BATCH_TIME);
        Ok(())
    }
}
