//! The grade, the exit code and the options.

use serde_json::{Value, json};

use super::{Contestant, assert_has};
use crate::support::{run, run_command};

/// Counts its runs in a file, as `$runs`.
const COUNT_RUNS: &str = "echo >> runs; runs=$(wc -l < runs)";
/// Guesses `e` for every blank.
const ALWAYS_E: &str = "tr -cd '#' | tr '#' e | fold -w 1";

#[test]
fn a_right_program_is_accepted_with_its_time_and_memory() {
    let reply = Contestant::new("hangul", "solve").json(&[], 0);
    assert_eq!(reply["verdict"], "accepted");
    assert_eq!(reply["counterexample"], Value::Null);
    assert_eq!(reply["memory_limit_mib"], 256);
    let runs = reply["runs"].as_array().unwrap();
    assert_eq!(reply["passed"], runs.len());
    for run in runs {
        assert!(run["cpu_ms"].as_f64().unwrap() > 0.0, "{run}");
        assert!(run["memory_bytes"].as_u64().unwrap() > 1 << 20, "{run}");
    }
}

#[test]
fn the_tests_after_a_failure_are_skipped() {
    let script = format!("{COUNT_RUNS}; [ $runs -le 2 ] && solve");
    let reply = Contestant::new("wipe", &script).json(&["--shrink-time", "0"], 1);
    let tests = reply["tests"].as_array().unwrap();
    let verdicts: Vec<&str> = tests.iter().map(|test| test["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts[..4], ["accepted", "accepted", "run_time_error", "skipped"]);
    assert_eq!(reply["verdict"], "run_time_error");
    assert_eq!(reply["first_failed"], reply["counterexample"]["test"]);
    assert_eq!(reply["counterexample"]["shrinking"]["end"], "out_of_time");
}

#[test]
fn what_cannot_be_run_exits_with_3() {
    for (args, phrase) in [
        (&["test", "wipe", "--", "./no-such-program"][..], "cannot run ./no-such-program"),
        (&["test", "wipe", "--", "/"], "cannot run /"),
        (&["test", "wipe", "--", "Cargo.toml"], "in this folder is ./Cargo.toml"),
        (&["test", "wipe"], "<COMMAND>"),
        (&["test", "wipe", "--fuzz", "NaN", "--", "cat"], "a number of seconds"),
        (&["test", "wipe", "--practice", "--", "cat"], "practice"),
        (&["test", "wipe", "--version", "1", "--", "cat"], "has no suite"),
    ] {
        let run = run(args, "");
        assert_eq!((run.code, run.stdout.as_str()), (3, ""), "{run:?}");
        assert_has(&run.stderr, phrase);
    }
}

#[test]
fn a_timeout_is_told_with_the_test_and_its_size() {
    for script in ["while :; do :; done", "sleep 600"] {
        let run = Contestant::new("wipe", script).test(&["--time-limit", "0.05"]);
        assert_eq!(run.code, 1);
        assert_has(&run.stdout, "time_limit_exceeded on test 01-");
        assert_has(&run.stdout, "\nThe test has ");
        assert_has(&run.stdout, " s of 0.05 s.");
    }
}

#[test]
fn a_program_that_takes_ever_more_memory_is_stopped() {
    // The hog is a grandchild, which never ends.
    let hog = Contestant::new("wipe", "sh -c 'text=$(yes)'; exit 0");
    let found = hog.counterexample(&["--memory-limit", "64"]);
    assert_eq!(found["verdict"], "memory_limit_exceeded");
}

#[test]
fn a_program_that_prints_without_end_is_stopped() {
    let found = Contestant::new("wipe", "yes").counterexample(&[]);
    assert_eq!(found["verdict"], "output_limit_exceeded");
    assert_eq!(found["input"], "1\n#\n");
}

#[test]
fn only_the_end_of_standard_error_is_shown_and_it_cannot_act_on_the_terminal() {
    let script = r"yes | head -c 300000 >&2; printf '\033[2Jlast words' >&2; exit 9";
    let report = Contestant::new("wipe", script).test(&[]).stdout;
    assert_has(&report, "y\n\\u{1b}[2Jlast words\n");
    assert_has(&report, "The program exited with code 9.");
    assert!(report.len() < 2000, "{report}");
}

#[test]
fn a_program_that_does_not_always_fail_is_called_flaky() {
    let script = format!("{COUNT_RUNS}; [ $runs != 1 ] && solve");
    let report = Contestant::new("hangul", &script).test(&["--shrink-time", "0"]).stdout;
    assert_has(&report, "The program is flaky");
    assert_has(&report, "it failed this way in 1 of ");
}

#[test]
fn fuzzing_goes_on_with_fresh_seeds() {
    // It solves the texts' one test, and fails on the third suite.
    let script = format!("{COUNT_RUNS}; [ $runs -le 2 ] && {ALWAYS_E}");
    let contestant = Contestant::new("fill", &script);
    contestant.folder.write("texts", "eee eee eee\n");
    let reply = contestant.json(&["--texts", "texts", "--fuzz", "600"], 1);
    assert_eq!(reply["suites"], 3);
    assert_ne!(reply["seed"], 1);
    let repeat = reply["repeat"].as_str().unwrap();
    assert_has(repeat, &format!("--seed {} --version", reply["seed"]));
    assert!(!repeat.contains("--fuzz") && !repeat.contains("--seed 1 "), "{repeat}");
}

#[test]
fn fuzzing_ends_when_its_time_is_up() {
    let contestant = Contestant::new("fill", ALWAYS_E);
    contestant.folder.write("texts", "eee eee eee\n");
    let reply = contestant.json(&["--texts", "texts", "--fuzz", "0.2"], 0);
    assert_eq!(reply["verdict"], "accepted");
}

#[test]
fn the_printed_command_repeats_the_run() {
    let contestant = Contestant::new("hangul", "echo 'it'\\''s wrong'");
    let first = contestant.json(&["--shrink-time", "0", "--out=small.in", "--force"], 1);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", first["repeat"].as_str().unwrap()]);
    let again: Value = serde_json::from_str(&run_command(&mut shell, "").stdout).unwrap();
    assert_eq!(again["counterexample"]["input"], first["counterexample"]["input"]);
    assert_eq!(again["counterexample"]["output"], "it's wrong\n");
}

#[test]
fn out_replaces_a_file_only_with_force() {
    let contestant = Contestant::new("wipe", "exit 1");
    contestant.folder.write("small.in", "mine");
    let refused = contestant.test(&["--out", "small.in"]);
    assert_eq!(refused.code, 3);
    assert_eq!(contestant.folder.read("small.in").unwrap(), "mine");
    assert_eq!(contestant.test(&["--out", "small.in", "--force"]).code, 1);
    assert_eq!(contestant.folder.read("small.in").unwrap(), "1\n#\n");
}

#[test]
fn fill_gets_its_score_and_its_missed_words() {
    let contestant = Contestant::new("fill", ALWAYS_E);
    let reply = contestant.json(&[], 7);
    let score = reply["score"].as_f64().unwrap();
    assert!(0.05 < score && score < 0.3, "{score}");
    assert_eq!(reply["counterexample"], Value::Null);
    assert_eq!(reply["runs"].as_array().unwrap().len(), reply["total"]);
    for miss in reply["missed"].as_array().unwrap() {
        assert_eq!(miss["found"], miss["shown"].as_str().unwrap().replace('#', "e"));
    }

    contestant.folder.write("texts", "“é—I”\n");
    let missed = &contestant.json(&["--texts", "texts"], 1)["missed"];
    assert_eq!(*missed, json!([{"shown": "#", "expected": "i", "found": "e"}]));
    assert_has(&contestant.test(&[]).stdout, " missed\n");
}
