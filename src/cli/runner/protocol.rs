//! What `test` and its supervisor say to each other. A message is a line of JSON, and then as many
//! bytes as that line announces.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Asks for one run. The input follows.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub limits: Limits,
    pub input_bytes: u64,
}

/// Tells of one run. Its standard output follows.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub ending: Ending,
    pub usage: Usage,
    pub stderr: String,
    pub stdout_bytes: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_time: Duration,
    pub wall_time: Duration,
    /// The peak resident memory of the largest process.
    pub memory_bytes: u64,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    ExitCode(i32),
    /// By its name, such as `SIGSEGV`.
    Signal(String),
    Exceeded(Resource),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Resource {
    CpuTime,
    WallTime,
    Memory,
    Output,
}

impl Limits {
    /// Stops a program that sleeps or waits. It leaves room for a busy machine.
    pub fn wall_time(&self) -> Duration {
        2 * self.cpu_time + Duration::from_secs(1)
    }

    pub fn exceeded_by(&self, usage: &Usage, output_bytes: u64) -> Option<Resource> {
        if output_bytes > self.output_bytes {
            Some(Resource::Output)
        } else if usage.memory_bytes > self.memory_bytes {
            Some(Resource::Memory)
        } else if usage.cpu_time > self.cpu_time {
            Some(Resource::CpuTime)
        } else if usage.wall_time > self.wall_time() {
            Some(Resource::WallTime)
        } else {
            None
        }
    }
}

impl Usage {
    /// The larger of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu_time: self.cpu_time.max(other.cpu_time),
            wall_time: self.wall_time.max(other.wall_time),
            memory_bytes: self.memory_bytes.max(other.memory_bytes),
        }
    }
}

pub fn send(pipe: &mut impl Write, head: &impl Serialize, mut body: impl Read) -> io::Result<()> {
    let line = serde_json::to_string(head)? + "\n";
    pipe.write_all(line.as_bytes())?;
    io::copy(&mut body, pipe)?;
    pipe.flush()
}

/// Reads a message's line, and leaves its bytes to the caller. Gives nothing if the pipe is closed.
pub fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut line = String::new();
    if pipe.read_line(&mut line)? == 0 {
        return Ok(None);
    }
    Ok(Some(serde_json::from_str(&line)?))
}
