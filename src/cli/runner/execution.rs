//! One run of the program, as the supervisor watches it.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::{ResUse, Wait4};

use super::census;
use super::family::{self, Family};
use super::protocol::{Ending, Limits, Summary, Usage};

/// A census reads every process of the system, so short runs go without one.
const CENSUS_INTERVAL: Duration = Duration::from_millis(50);
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// Holds the whole trace of a stack overflow in Java, whose first line names it.
const KEPT_STDERR_BYTES: usize = 64 << 10;
/// The pipes close when the last process is killed, unless one has got out of reach.
const PIPE_PATIENCE: Duration = Duration::from_secs(10);

/// Dropping it kills the program, and all that the program has started.
pub struct Running {
    child: Child,
    family: Family,
    limits: Limits,
    started: Instant,
    last_census: Instant,
    usage: Usage,
    exit: Option<ResUse>,
    stdout: File,
    stdout_copied: Receiver<io::Result<u64>>,
    stderr_end: Receiver<io::Result<String>>,
}

pub struct Finished {
    pub summary: Summary,
    pub stdout: File,
}

impl Running {
    pub fn start(command: &[OsString], input: File, limits: Limits) -> Result<Self> {
        let stdout = tempfile::tempfile().context("cannot make a temporary file")?;
        let mut stdout_writer = stdout.try_clone()?;
        let mut launch = Command::new(&command[0]);
        launch.args(&command[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        family::set_apart(&mut launch);
        let started = Instant::now();
        let spawned = launch.spawn();
        let mut child = spawned.with_context(|| cannot_run(Path::new(&command[0])))?;
        let family = Family::of(&child, &limits)?;

        // One byte more than the limit shows that it was exceeded.
        let mut output = child.stdout.take().expect("it is piped").take(limits.output_bytes + 1);
        let errors = child.stderr.take().expect("it is piped");
        Ok(Self {
            child,
            family,
            limits,
            started,
            last_census: started,
            usage: Usage::default(),
            exit: None,
            stdout,
            stdout_copied: in_background(move || io::copy(&mut output, &mut stdout_writer)),
            stderr_end: in_background(move || read_end(errors)),
        })
    }

    /// Whether the program has exited, or has exceeded a limit.
    pub fn is_over(&mut self) -> Result<bool> {
        self.exit = self.child.try_wait4()?;
        self.usage.wall_time = self.started.elapsed();
        if self.exit.is_some() {
            return Ok(true);
        }
        if self.last_census.elapsed() > CENSUS_INTERVAL {
            self.usage = self.usage.max(census::usage_of_descendants()?);
            self.last_census = Instant::now();
        }
        Ok(self.limits.exceeded_by(&self.usage, self.stdout.metadata()?.len()).is_some())
    }

    /// How long to wait before the next look: a small share of the run so far.
    pub fn next_pause(&self) -> Duration {
        (self.started.elapsed() / 16).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }

    pub fn finish(mut self) -> Result<Finished> {
        let ResUse { status, rusage } = match self.exit {
            Some(exit) => exit,
            None => {
                // First, while any that have left the family can still be traced to it.
                census::kill_descendants()?;
                self.child.kill()?;
                self.child.wait4()?
            }
        };
        drop(self.family);

        let escaped = "a process that the program started cannot be stopped, and holds its output";
        let copied = self.stdout_copied.recv_timeout(PIPE_PATIENCE).context(escaped)?;
        let stdout_bytes = copied.context("cannot keep the program's output")?;
        let stderr = self.stderr_end.recv_timeout(PIPE_PATIENCE).context(escaped)??;
        self.stdout.rewind()?;

        // The system's own account is exact, but leaves out children that were not waited for.
        let usage = self.usage.max(Usage {
            cpu_time: rusage.utime + rusage.stime,
            wall_time: Duration::ZERO,
            memory_bytes: rusage.maxrss,
        });
        let ending = match self.limits.exceeded_by(&usage, stdout_bytes) {
            Some(resource) => Ending::Exceeded(resource),
            None => family::ending(status),
        };
        let summary = Summary { ending, usage, stderr, stdout_bytes };
        Ok(Finished { summary, stdout: self.stdout })
    }
}

/// A bare name is looked for on the PATH alone, even if the working folder has such a file.
fn cannot_run(program: &Path) -> String {
    let name = program.display();
    let is_bare = program.components().count() == 1;
    if is_bare && program.is_file() {
        format!("cannot run {name} (the file in this folder is ./{name})")
    } else {
        format!("cannot run {name}")
    }
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    receiver
}

/// Reads a stream of any length, and keeps only its end.
fn read_end(mut stream: impl Read) -> io::Result<String> {
    let mut kept = VecDeque::new();
    let mut buffer = [0; 1 << 16];
    loop {
        let length = stream.read(&mut buffer)?;
        if length == 0 {
            return Ok(String::from_utf8_lossy(kept.make_contiguous()).into_owned());
        }
        kept.extend(&buffer[..length]);
        kept.drain(..kept.len().saturating_sub(KEPT_STDERR_BYTES));
    }
}
