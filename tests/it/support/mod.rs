//! Runs the binary, and holds what the tests share.

#[path = "../../common/mod.rs"]
mod common;
mod http;
mod server;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub use common::*;
pub use http::{Reply, gzip, multipart};
pub use server::{Server, signal, wait_until};

const BINARY: &str = env!("CARGO_BIN_EXE_puzzle-judge");

pub fn binary() -> Command {
    without_settings(Command::new(BINARY))
}

/// The binary, after the shell's `ulimit` with these arguments.
#[cfg(unix)]
pub fn under_ulimit(limit: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit}; exec \"$0\" \"$@\""), BINARY]);
    without_settings(shell)
}

/// Frees it of any in the developer's environment.
fn without_settings(mut command: Command) -> Command {
    for (name, _) in std::env::vars() {
        if name.starts_with("PUZZLE_JUDGE_") {
            command.env_remove(name);
        }
    }
    command.env_remove("RUST_LOG");
    command
}

/// The flags without which a problem has no suite.
pub fn material(problem: &str) -> &'static [&'static str] {
    if problem == "fill" { &["--practice"] } else { &[] }
}

/// A reply, less what differs on each request.
pub fn without_timing(mut reply: Value) -> Value {
    reply["timing"].take();
    reply
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    run_command(binary().args(args), stdin)
}

pub fn run_command(command: &mut Command, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let stdin = stdin.as_ref().to_vec();
    // On a thread of its own, since the child may fill its output before it has read its input.
    std::thread::spawn(move || pipe.write_all(&stdin));
    let output = child.wait_with_output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A temporary folder, with paths as the strings that a command line takes.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Makes any folders that the name has.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.path(name)).ok()
    }

    pub fn count(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }
}
