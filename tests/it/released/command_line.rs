//! Subcommands, flags, their values and environment variables, exit codes, and what scripts read.

use std::collections::BTreeSet;
use std::net::TcpListener;
use std::path::Path;

use serde_json::Value;

use super::{accepts, entries, read, records};
use crate::support::{Folder, Run, Server, binary, data_path, run, run_command};

/// The names in a `-h` text that a script may use. A default that is a number may be retuned,
/// and one that is a phrase reworded.
fn names(help: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let listed = help.split("\n\n").filter(|block| {
        ["Commands:", "Arguments:", "Options:"].iter().any(|title| block.starts_with(title))
    });
    for block in listed {
        let mut owner = "";
        for line in block.lines().skip(1) {
            let starts_entry = line.len() - line.trim_start().len() <= 6;
            if starts_entry {
                let mut words = line.split_whitespace().map(|word| word.trim_end_matches(','));
                owner = words.next().unwrap();
                names.insert(owner.to_owned());
                names.extend(words.next().filter(|word| word.starts_with("--")).map(str::to_owned));
            }
            for (kind, values) in line.split('[').skip(1).filter_map(|note| note.split_once(": ")) {
                let values = values.split(']').next().unwrap().split(", ");
                let values =
                    values.filter(|value| value.parse::<u64>().is_err() && !value.contains(' '));
                names.extend(values.map(|value| format!("{owner} {kind} {value}")));
            }
        }
    }
    names
}

#[test]
fn every_flag_is_still_there() {
    for section in read("help.txt").split("$ ").skip(1) {
        let (command, help) = section.split_once('\n').unwrap();
        let current = run_command(binary().args(command.split(' ')).env("COLUMNS", "400"), "");
        let (before, now) = (names(help), names(&current.stdout));
        assert!(before.contains("--help"));
        let lost: Vec<_> = before.difference(&now).collect();
        assert!(lost.is_empty(), "`{command}` has lost {lost:?}");
    }
    assert!(run(&["--version"], "").stdout.starts_with("puzzle-judge "));
}

#[test]
fn every_command_line_exits_as_it_did() {
    let folder = Folder::new();
    for file in std::fs::read_dir(data_path("")).unwrap().map(Result::unwrap) {
        if let Ok(content) = std::fs::read(file.path()) {
            folder.write(file.file_name().to_str().unwrap(), content);
        }
    }
    folder.write("half.out", "r\nh\nn\nl\na\n");
    let (server, silent) = (Server::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let lines = read("exit-codes.txt")
        .replace("$SERVER", &server.address)
        .replace("$SILENT", &silent.local_addr().unwrap().to_string());
    for line in lines.lines() {
        let (code, command) = line.split_once(' ').unwrap();
        let (args, stdin) = command.split_once(" < ").unwrap_or((command, ""));
        let stdin = folder.read(stdin).unwrap_or_default();
        let result =
            run_command(binary().args(args.split(' ')).current_dir(folder.path("")), stdin);
        assert_eq!(result.code.to_string(), code, "{command}: {result:?}");
    }
}

/// Runs a record's `command` in a new folder that holds its `files`.
pub fn replay(pin: &Value, more: &[&str]) -> (Run, Folder) {
    let folder = Folder::new();
    for (name, content) in entries(&pin["files"]) {
        std::fs::create_dir_all(Path::new(&folder.path(name)).parent().unwrap()).unwrap();
        folder.write(name, content.as_str().unwrap());
    }
    let args = pin["command"].as_str().unwrap().split(' ');
    (run_command(binary().args(args).args(more).current_dir(folder.path("")), ""), folder)
}

#[test]
fn every_command_prints_what_it_did() {
    for pin in records("commands.jsonl") {
        let (result, _) = replay(&pin, &[]);
        let has_line = |line: &Value| result.stderr.lines().any(|found| line == found);
        assert!(
            pin["code"] == result.code
                && pin.get("stdout").is_none_or(|text| accepts(&result.stdout, text))
                && pin.get("stderr_line").is_none_or(has_line),
            "{pin}\n{result:?}"
        );
    }
}
