//! Subcommands, flags, environment variables, exit codes, and what scripts read.

use std::collections::BTreeMap;
use std::net::TcpListener;

use serde::Deserialize;
use serde_json::Value;

use super::{accepts, read, records};
use crate::support::{Folder, Run, Server, binary, data_path, run, run_command};

/// Each file's content, by its path.
pub type Files = BTreeMap<String, String>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordedRun {
    command: String,
    #[serde(default)]
    files: Files,
    code: i32,
    stdout: Option<Value>,
    #[serde(default)]
    stderr_start: String,
}

pub fn folder_with(files: &Files) -> Folder {
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(name, content);
    }
    folder
}

pub fn run_in(folder: &Folder, arguments: &str, stdin: &str) -> Run {
    run_command(binary().args(arguments.split(' ')).current_dir(folder.path("")), stdin)
}

#[test]
fn every_flag_and_variable_is_still_there() {
    for line in read("flags.txt").lines() {
        let (subcommand, names) = line.split_once(": ").unwrap();
        let help = run_command(binary().args(subcommand.split(' ')).arg("--help"), "").stdout;
        for name in names.split(' ') {
            let is_listed = help.split([' ', '\n', '=', ']']).any(|word| word == name);
            assert!(is_listed, "`{subcommand}` has lost {name}");
        }
    }
    assert!(run(&["--version"], "").stdout.starts_with("puzzle-judge "));
}

#[test]
fn every_command_line_exits_as_it_did() {
    let folder = Folder::new();
    for entry in std::fs::read_dir(data_path("")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            let name = path.file_name().unwrap().to_str().unwrap();
            std::fs::copy(&path, folder.path(name)).unwrap();
        }
    }
    folder.write("half.out", "r\nh\nn\nl\na\n");
    let server = Server::start();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let lines = read("exit-codes.txt")
        .replace("$SERVER", &server.address)
        .replace("$SILENT", &silent.local_addr().unwrap().to_string());

    for line in lines.lines() {
        let (code, command) = line.split_once(' ').unwrap();
        let result = match command.split_once(" < ") {
            Some((arguments, file)) => run_in(&folder, arguments, &folder.read(file).unwrap()),
            None => run_in(&folder, command, ""),
        };
        assert_eq!(result.code.to_string(), code, "{command}: {result:?}");
    }
}

#[test]
fn every_command_prints_what_it_did() {
    for pin in records::<RecordedRun>("commands.jsonl") {
        let result = run_in(&folder_with(&pin.files), &pin.command, "");
        assert_eq!(result.code, pin.code, "{pin:?}\n{result:?}");
        assert!(result.stderr.starts_with(&pin.stderr_start), "{pin:?}\n{result:?}");
        if let Some(stdout) = &pin.stdout {
            assert!(accepts(&result.stdout, stdout), "{}: {stdout}\n{result:?}", pin.command);
        }
    }
}
