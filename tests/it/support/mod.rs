//! Runs the binary, and holds what the tests share.

mod http;
mod server;

use std::io::Write;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;

pub use http::{Reply, gzip, multipart};
pub use server::{Server, wait_until};

pub const PROBLEMS: [&str; 3] = ["wipe", "hangul", "fill"];

pub fn data_path(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The input and the answer of a problem's first sample.
pub fn sample(problem: &str) -> (String, String) {
    let read = |extension| std::fs::read_to_string(data_path(&format!("{problem}-1.{extension}")));
    (read("in").unwrap(), read("ans").unwrap())
}

/// The binary, free of any settings in the developer's environment.
pub fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle-judge"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PUZZLE_JUDGE_")) {
        command.env_remove(name);
    }
    command.env_remove("RUST_LOG");
    command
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
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
    std::thread::spawn(move || pipe.write_all(&stdin));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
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

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.path(name)).ok()
    }

    pub fn count(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }
}

/// Checks a property on seeded cases. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make it a fuzzer.
pub fn for_all<S: Strategy>(strategy: S, property: impl Fn(S::Value)) {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let check = |value| {
        property(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, check).unwrap();
}

/// An error, a warning or a violation as `code case:line:column`, with `-` for what it lacks.
pub fn brief(diagnostic: &Value) -> String {
    let [case, line, column] = ["case", "line", "column"]
        .map(|field| diagnostic.get(field).map_or("-".to_owned(), Value::to_string));
    format!("{} {case}:{line}:{column}", diagnostic["code"].as_str().unwrap())
}

pub fn briefs(diagnostics: &Value) -> Vec<String> {
    diagnostics.as_array().unwrap().iter().map(brief).collect()
}

/// A whole hangul input from rows parted by `/`.
pub fn image(rows: &str) -> String {
    let rows: Vec<&str> = rows.split('/').collect();
    format!("{} {}\n{}\n0 0\n", rows.len(), rows[0].len(), rows.join("\n"))
}

/// The same inside a blank border, in an image of a legal size. Its first pixel is at 3:2.
pub fn framed(rows: &str) -> String {
    let width = rows.split('/').map(str::len).max().unwrap().max(5);
    let rows = [""].into_iter().chain(rows.split('/')).chain(["", "", ""]);
    image(&rows.map(|row| format!(".{row:.<width$}.")).collect::<Vec<_>>().join("/"))
}
