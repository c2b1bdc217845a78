//! The suite, from listing it to grading a submission on it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Folder, PROBLEMS, Server, material, run};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(server: &Server, problem: &str, request: Value) -> Value {
    let query = if problem == "fill" { "?practice=true" } else { "" };
    server.json(&format!("/{problem}/suite{query}"), request).ok()
}

/// The longest right output: with blanks where wipe's input has trailing words, and CR LF.
fn untrimmed(problem: &str, input: &str, expected: &str) -> String {
    let widths = input.lines().skip(1).map(|line| if problem == "wipe" { line.len() } else { 0 });
    let lines = expected.lines().zip(widths.chain(std::iter::repeat(0)));
    lines
        .map(|(line, width)| format!("{line}{}\r\n", " ".repeat(width.saturating_sub(line.len()))))
        .collect()
}

#[test]
fn the_route_and_the_command_give_one_suite_whose_outputs_fit_in_one_grade() {
    let server = Server::start();
    for problem in PROBLEMS {
        let mut suite = list(&server, problem, json!({"seed": 7}));
        assert_eq!(
            json!([suite["problem"], suite["seed"], suite["version"]]),
            json!([problem, 7, 4])
        );
        let folder = Folder::new();
        let written = run(
            &[
                &["generate", problem, "--suite", "--seed", "7", "--out", &folder.path("a/b")],
                material(problem),
            ]
            .concat(),
            "",
        );
        assert_eq!((written.code, written.stderr.contains("public")), (0, problem == "fill"));

        let (mut names, mut inputs) = (Vec::new(), BTreeSet::new());
        for test in suite["tests"].as_array_mut().unwrap() {
            let name = text(&test["name"]).to_owned();
            let [input, expected, description] = ["in", "ans", "desc"].map(|end| {
                std::fs::read_to_string(folder.path(&format!("a/b/{name}.{end}"))).unwrap()
            });
            assert_eq!(description.trim_end(), test["description"]);
            assert_eq!(test["recipe"], json!({"seed": 7, "version": 4, "test": name}));
            test["output"] = untrimmed(problem, &input, &expected).into();
            assert!(inputs.insert(input), "{name} repeats a test");
            names.push(name);
        }
        assert!(names.is_sorted());
        let grade =
            server.json(&format!("/{problem}/grade"), json!({"tests": suite["tests"]})).ok();
        assert_eq!(json!([grade["verdict"], grade["passed"]]), json!(["accepted", names.len()]));

        let query = format!("seed=7&test={}&version=4", names[0]);
        let first = server.post(&format!("/{problem}/generate?{query}&only=input"), "");
        assert!(
            inputs.contains(&first.text) && first.header("puzzle-judge-recipe") == Some(&query)
        );
    }
}

#[test]
fn a_suite_is_fresh_with_no_seed_and_needs_a_version_that_has_one() {
    let server = Server::start();
    let [first, second] = [(); 2].map(|()| server.post("/wipe/suite", "").ok());
    assert!(
        first["seed"] != second["seed"] && first["tests"][0]["recipe"]["seed"] == first["seed"]
    );
    assert_eq!(server.post("/wipe/suite?seed=5", "").ok()["seed"], 5);
    for (request, error, phrase) in [
        (json!({"version": 2}), "unknown_version -:-:-", "no suite"),
        (json!({"version": 5}), "unknown_version -:-:-", "newest is 4"),
        (json!({"seed": 1u64 << 53}), "invalid_seed -:-:-", "9007199254740991"),
    ] {
        server.json("/wipe/suite", request).assert_error(422, error, phrase);
    }
    assert_eq!(run(&["generate", "wipe", "--suite"], "").code, 2);
}

/// A jury stores a seed and a version, so a better suite is a new version.
#[test]
fn version_3_keeps_its_bytes() {
    let server = Server::start();
    let digests = PROBLEMS.map(|problem| {
        let suite = list(&server, problem, json!({"seed": 7, "version": 3}));
        let tests = suite["tests"].as_array().unwrap().iter().map(|test| test["recipe"].clone());
        let sizes =
            ["small", "edge", "max"].map(|size| json!({"seed": 7, "version": 3, "size": size}));
        let mut digest = Sha256::new();
        for recipe in tests.chain(sizes) {
            digest.update(recipe["test"].to_string());
            digest.update(server.json(&format!("/{problem}/generate?only=input"), recipe).text);
        }
        format!("{:016x}", u64::from_be_bytes(digest.finalize()[..8].try_into().unwrap()))
    });
    assert_eq!(digests, ["7f1e1a4a781d596e", "c27cb8d9e8f0a60b", "fc91afe3f41b47f2"]);
}
