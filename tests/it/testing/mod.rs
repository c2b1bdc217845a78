//! `puzzle-judge test`. The contestants are shell scripts, most of them around the binary's own solver.
#![cfg(unix)]

mod processes;
mod shrinking;
mod verdicts;

use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, Run, binary, run_command};

/// A script that runs in a folder of its own. In it, `solve` prints the right output.
struct Contestant {
    problem: &'static str,
    script: String,
    folder: Folder,
}

impl Contestant {
    fn new(problem: &'static str, script: &str) -> Self {
        let script = format!(r#"solve() {{ "$JUDGE" solve {problem} "$@"; }}; {script}"#);
        Self { problem, script, folder: Folder::new() }
    }

    /// Unless `flags` say otherwise, the seed is fixed and no machine is slow enough for the limits.
    fn command(&self, flags: &[&str]) -> Command {
        let mut command = binary();
        command.args(["test", self.problem]).args(flags);
        for default in [["--seed", "1"], ["--time-limit", "600"], ["--shrink-time", "600"]] {
            if !flags.contains(&default[0]) {
                command.args(default);
            }
        }
        command.args(["--", "sh", "-c", &self.script]);
        command.current_dir(self.folder.path(""));
        command.env("JUDGE", env!("CARGO_BIN_EXE_puzzle-judge"));
        command.env("TMPDIR", self.folder.path(""));
        command
    }

    fn test(&self, flags: &[&str]) -> Run {
        run_command(&mut self.command(flags), "")
    }

    #[track_caller]
    fn json(&self, flags: &[&str], exit_code: i32) -> Value {
        let run = self.test(&[flags, &["--json"]].concat());
        assert_eq!(run.code, exit_code, "{run:?}");
        serde_json::from_str(&run.stdout).unwrap()
    }

    #[track_caller]
    fn counterexample(&self, flags: &[&str]) -> Value {
        self.json(flags, 1)["counterexample"].take()
    }
}

#[track_caller]
fn assert_has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
}
