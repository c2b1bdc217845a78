//! `solve`, `generate` and `--help`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, PROBLEMS, Server, binary, data_path, run, sample};

#[test]
fn solve_reads_a_file_or_standard_input() {
    for problem in PROBLEMS {
        let (input, answer) = sample(problem);
        for result in [
            run(&["solve", problem], input),
            run(&["solve", problem, &data_path(&format!("{problem}-1.in"))], ""),
        ] {
            assert_eq!((result.code, &*result.stdout), (0, &*answer));
            assert!(result.stderr.lines().all(|line| line.starts_with("marks: ")), "{result:?}");
        }
    }
}

#[test]
fn solve_json_is_the_http_reply() {
    let input = sample("hangul").0;
    let mut printed: Value =
        serde_json::from_str(&run(&["solve", "hangul", "--json"], &input).stdout).unwrap();
    let served = Server::start().post("/hangul", input).ok();
    printed["timing"] = served["timing"].clone();
    assert_eq!(printed, served);
}

#[test]
fn solve_keeps_warnings_and_errors_off_standard_output() {
    let warned = run(&["solve", "hangul"], "1 1\n#\n");
    assert!(
        warned.code == 0 && warned.stdout == "i\n" && warned.stderr.starts_with("warning: "),
        "{warned:?}"
    );
    let failed = run(&["solve", "wipe"], "1\nb4\n#\n");
    assert!(
        failed.code == 1 && failed.stdout.is_empty() && failed.stderr.contains("line 2, column 2"),
        "{failed:?}"
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = binary()
        .args(["solve", "wipe", &data_path("wipe-1.in")])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn generate_writes_what_the_route_gives() {
    let folder = Folder::new();
    assert_eq!(
        run(
            &["generate", "wipe", "--seed", "7", "--size", "edge", "--out", &folder.path("a.1")],
            ""
        )
        .code,
        0
    );
    let test = Server::start().json("/wipe/generate", json!({"seed": 7, "size": "edge"})).ok();
    assert_eq!(
        json!([folder.read("a.1.in"), folder.read("a.1.ans")]),
        json!([test["input"], test["expected"]])
    );
}

#[test]
fn every_command_has_help_with_an_example() {
    let commands = [
        "",
        "serve",
        "solve",
        "judge",
        "grade",
        "validate",
        "generate",
        "package",
        "model",
        "model train",
        "model eval",
        "health",
    ];
    for command in commands {
        let result = run(&command.split_whitespace().chain(["--help"]).collect::<Vec<_>>(), "");
        let example = result.stdout.split_once("Example:").map_or("", |(_, example)| example);
        assert!(
            result.code == 0 && example.contains(&format!("puzzle-judge {command}")),
            "{result:?}"
        );
    }
}
