//! No process outlives `test`, and nothing but `test` starts one.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::Contestant;
use crate::support::{Server, wait_until};

/// Starts children that would sleep for an hour, and waits until each has added its id to `pids`.
/// Only Linux can follow one that leaves its session, as a daemon does.
fn start_sleepers() -> String {
    let sleeper = "sh -c 'echo $$ >> pids; : > ready$0; exec sleep 3600' $$";
    let wait = "until rm ready$$ 2> /dev/null; do :; done";
    let mut script = format!("{sleeper} & {wait};");
    if cfg!(target_os = "linux") {
        script += &format!("(setsid {sleeper} &); {wait};");
    }
    script
}

fn signal(name: &str, pid: &str) -> bool {
    let kill = format!("kill -{name} {pid} 2> /dev/null");
    Command::new("sh").args(["-c", &kill]).status().unwrap().success()
}

fn survivors(contestant: &Contestant) -> usize {
    let pids = contestant.folder.read("pids").unwrap();
    pids.lines().filter(|pid| signal("0", pid)).count()
}

/// Starts `test`, and returns once the contestant has made the file `stuck`.
fn start_until_stuck(contestant: &Contestant) -> Child {
    let child = contestant.command(&["--json"]).stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| contestant.folder.read("stuck").is_some());
    child
}

fn interrupt(child: Child, signal_name: &str) -> (Option<i32>, Value) {
    assert!(signal(signal_name, &child.id().to_string()));
    let output = child.wait_with_output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn children_end_with_the_run_that_started_them() {
    let contestant = Contestant::new("wipe", &format!("{} exit 1", start_sleepers()));
    assert_eq!(contestant.counterexample(&["--shrink-time", "0"])["verdict"], "run_time_error");
    assert_eq!(survivors(&contestant), 0);
}

#[test]
fn children_end_with_a_run_that_is_stopped() {
    let script =
        format!("trap '' PIPE TERM; echo $$ >> pids; {} yes; sleep 3600", start_sleepers());
    let contestant = Contestant::new("wipe", &script);
    let found = contestant.counterexample(&["--shrink-time", "0"]);
    assert_eq!(found["verdict"], "output_limit_exceeded");
    assert_eq!(survivors(&contestant), 0);
}

#[test]
fn children_end_when_test_itself_is_killed() {
    let script = format!("echo $$ >> pids; {} : > stuck; sleep 3600", start_sleepers());
    let contestant = Contestant::new("wipe", &script);
    let mut child = start_until_stuck(&contestant);
    assert!(survivors(&contestant) >= 2);
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until(|| survivors(&contestant) == 0);
}

#[test]
fn an_interrupted_suite_is_not_accepted() {
    for signal_name in ["INT", "TERM"] {
        let contestant = Contestant::new("wipe", "echo $$ > pids; : > stuck; exec sleep 3600");
        let (code, reply) = interrupt(start_until_stuck(&contestant), signal_name);
        assert_eq!(code, Some(130));
        assert_eq!(reply["verdict"], "skipped");
        assert_eq!(survivors(&contestant), 0);
    }
}

#[test]
fn ctrl_c_gives_the_smallest_input_so_far() {
    // It crashes on the test and on one shorter input, and hangs on the next.
    let script =
        "wc -c >> sizes; [ $(sort -u sizes | wc -l) -le 2 ] && exit 1; : > stuck; sleep 3600";
    let contestant = Contestant::new("hangul", script);
    let (code, reply) = interrupt(start_until_stuck(&contestant), "INT");
    let found = &reply["counterexample"];
    assert_eq!(code, Some(1));
    assert_eq!(found["shrinking"]["end"], "interrupted");
    let bytes = found["input"].as_str().unwrap().len() as u64;
    assert!(bytes < found["shrinking"]["original_bytes"].as_u64().unwrap(), "{found}");
}

/// With `architecture.rs`, which lets nothing import `cli`, this keeps the runner from every route.
#[test]
fn only_the_runner_can_start_a_process_and_only_test_uses_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut starters = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        if !name.ends_with(".rs") || name.contains("tests") {
            continue;
        }
        let whole = std::fs::read_to_string(&path).unwrap();
        let source = whole.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut imports =
            source.split("process::").skip(1).filter_map(|rest| rest.split(';').next());
        // That one starts nothing: it replaces the process with the same binary.
        if imports.any(|import| import.contains("Command")) && name != "cli/system_limits.rs" {
            starters.push(name.clone());
        }
        let may_use_it = name.starts_with("cli/commands/test/") || name == "cli/mod.rs";
        assert!(may_use_it || !source.contains("runner::"), "{name} uses the runner");
    }
    assert!(!starters.is_empty());
    assert!(starters.iter().all(|name| name.starts_with("cli/runner/")), "{starters:?}");
}

#[test]
fn no_route_takes_a_command() {
    let server = Server::start();
    let request = json!({"command": ["true"]});
    assert!(server.json("/wipe/test", request.clone()).problem(404).is_object());
    for route in ["", "/judge", "/grade", "/suite", "/generate", "/validate"] {
        let refusal = server.json(&format!("/wipe{route}"), request.clone()).problem(422);
        assert!(refusal["detail"].as_str().unwrap().contains("command"), "{refusal}");
    }
}
