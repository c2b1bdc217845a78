//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Quicker work shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

/// A line on standard error. `eprintln!` would panic if that is closed.
pub fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes to standard output. A reader that has left, as `head` does, is no failure.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Shows the share of some work that is done, if standard error is a terminal, and wipes that at 1.
pub fn progress(label: &'static str) -> impl Fn(f32) + Send + Sync {
    let is_watched = io::stderr().is_terminal();
    let start = Instant::now();
    let shown = AtomicU32::new(0);
    move |share| {
        if !is_watched || start.elapsed() <= PATIENCE {
            return;
        }
        let percent = (share * 100.0) as u32;
        let last_percent = shown.swap(percent, Relaxed);
        if percent != last_percent {
            let line = if percent < 100 { format!("{label}: {percent}%") } else { String::new() };
            let _ = write!(io::stderr(), "\r{line:width$}\r", width = label.len() + 5);
        }
    }
}
