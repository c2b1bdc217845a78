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
    let mut input_lines = input.lines().skip(1);
    let mut output = String::new();
    for line in expected.lines() {
        let width = if problem == "wipe" { input_lines.next().unwrap().len() } else { 0 };
        output += line;
        output += &" ".repeat(width.saturating_sub(line.len()));
        output += "\r\n";
    }
    output
}

#[test]
fn the_route_and_the_command_give_one_suite_whose_right_outputs_are_within_their_limits() {
    let server = Server::start();
    for problem in PROBLEMS {
        let mut suite = list(&server, problem, json!({"seed": 7}));
        assert_eq!(json!([suite["problem"], suite["seed"]]), json!([problem, 7]));
        let version = suite["version"].clone();
        let folder = Folder::new();
        let line = ["generate", problem, "--suite", "--seed", "7", "--out", &folder.path("a/b")];
        let written = run(&[&line, material(problem)].concat(), "");
        assert_eq!(written.code, 0);
        assert_eq!(written.stderr.contains("public"), problem == "fill");

        let mut names = Vec::new();
        let mut inputs = BTreeSet::new();
        for test in suite["tests"].as_array_mut().unwrap() {
            let name = text(&test["name"]).to_owned();
            let read = |extension| folder.read(&format!("a/b/{name}.{extension}")).unwrap();
            assert_eq!(read("desc").trim_end(), test["description"]);
            assert_eq!(test["recipe"], json!({"seed": 7, "version": version, "test": name}));
            test["output"] = untrimmed(problem, &read("in"), &read("ans")).into();
            assert!(inputs.insert(read("in")), "{name} repeats a test");
            names.push(name);
        }
        assert!(names.is_sorted());
        let grade =
            server.json(&format!("/{problem}/grade"), json!({"tests": suite["tests"]})).ok();
        assert_eq!(json!([grade["verdict"], grade["passed"]]), json!(["accepted", names.len()]));

        let query = format!("seed=7&test={}&version={version}", names[0]);
        let first = server.post(&format!("/{problem}/generate?{query}&only=input"), "");
        assert!(inputs.contains(&first.text));
        assert_eq!(first.header("puzzle-judge-recipe"), Some(query.as_str()));
    }
}

#[test]
fn outputs_that_fill_their_limits_fit_in_one_grade() {
    let server = Server::start();
    for problem in PROBLEMS {
        let route = format!("/{problem}/grade");
        let mut tests = list(&server, problem, json!({"seed": 7}))["tests"].take();
        let mut parts = Vec::new();
        for test in tests.as_array_mut().unwrap() {
            let name = text(&test["name"]).to_owned();
            let limit = test["output_limit_bytes"].as_u64().unwrap() as usize;
            parts.push((format!("{name}.recipe"), test["recipe"].to_string().into_bytes()));
            parts.push((format!("{name}.out"), vec![0; limit]));
            // As a sandbox cuts it off: one byte too late, and with escapes to add in JSON.
            test["output"] = "debug: 1\n".repeat(limit)[..=limit].into();
        }
        let parts: Vec<_> = parts.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
        assert_eq!(server.form(&route, &parts).ok()["verdict"], "wrong_answer");
        let too_long = server.json(&route, json!({"tests": tests})).ok();
        assert_eq!(too_long["verdict"], "output_limit_exceeded");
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
        (json!({"version": 6}), "unknown_version -:-:-", "newest is 5"),
        (json!({"seed": 1u64 << 53}), "invalid_seed -:-:-", "9007199254740991"),
    ] {
        server.json("/wipe/suite", request).assert_error(422, error, phrase);
    }
    assert_eq!(run(&["generate", "wipe", "--suite"], "").code, 2);
}

/// Each test of a suite and each size, as its name in JSON and its input.
fn inputs(server: &Server, problem: &str, version: u32) -> Vec<(String, String)> {
    let suite = list(server, problem, json!({"seed": 7, "version": version}));
    let tests = suite["tests"].as_array().unwrap().iter().map(|test| test["recipe"].clone());
    let sizes =
        ["small", "edge", "max"].map(|size| json!({"seed": 7, "version": version, "size": size}));
    let route = format!("/{problem}/generate?only=input");
    tests
        .chain(sizes)
        .map(|recipe| (recipe["test"].to_string(), server.json(&route, recipe).text))
        .collect()
}

fn digest(server: &Server, problem: &str, version: u32) -> String {
    let mut digest = Sha256::new();
    for (name, input) in inputs(server, problem, version) {
        digest.update(name + &input);
    }
    format!("{:016x}", u64::from_be_bytes(digest.finalize()[..8].try_into().unwrap()))
}

/// A jury stores a seed and a version, so a better suite is a new version.
#[test]
fn version_3_keeps_its_bytes() {
    let server = Server::start();
    let digests = PROBLEMS.map(|problem| digest(&server, problem, 3));
    assert_eq!(digests, ["7f1e1a4a781d596e", "c27cb8d9e8f0a60b", "fc91afe3f41b47f2"]);
}

#[test]
fn version_4_keeps_its_bytes() {
    let server = Server::start();
    let digests = ["wipe", "hangul"].map(|problem| digest(&server, problem, 4));
    assert_eq!(digests, ["d09f6e8eded27531", "6d9b13478e1924ee"]);
}

/// The most of each measure in any of the inputs.
fn most<const N: usize>(
    inputs: &[(String, String)],
    measure: impl Fn(&str) -> [usize; N],
) -> [usize; N] {
    let measures: Vec<_> = inputs.iter().map(|(_, input)| measure(input)).collect();
    std::array::from_fn(|at| measures.iter().map(|measure| measure[at]).max().unwrap())
}

/// So an array of the stated size passes, and a smaller one fails.
#[test]
fn the_suites_reach_each_bound_of_the_statement_and_pass_none() {
    let server = Server::start();
    let wipe = most(&inputs(&server, "wipe", 5), |input| {
        let paragraphs = input.split_once('\n').unwrap().1.split_terminator("#\n");
        let words = input.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let height = paragraphs.clone().map(|text| text.lines().count()).max().unwrap();
        let width = input.lines().map(str::len).max().unwrap();
        [paragraphs.count(), input.len(), input.lines().count(), words.count(), height, width]
    });
    let hangul = most(&inputs(&server, "hangul", 5), |input| {
        let sizes = input.lines().filter_map(|line| line.split_once(' '));
        let (rows, columns): (Vec<usize>, Vec<usize>) = sizes
            .map(|(rows, columns)| {
                (rows.parse::<usize>().unwrap(), columns.parse::<usize>().unwrap())
            })
            .unzip();
        let sounds = run(&["solve", "hangul"], input).stdout;
        // Only `eo` has two characters.
        let letters = sounds.replace(['e', '\n'], "").len();
        let [height, width] = [rows, columns].map(|sizes| sizes.into_iter().max().unwrap());
        [height, width, input.len(), sounds.lines().count(), letters]
    });
    let statements = server.get("/problems").text.replace("\\n", " ").replace(',', "");
    let ([paragraphs, bytes, lines, words, height, width], [rows, columns, size, images, letters]) =
        (wipe, hangul);
    for phrase in [
        format!("paragraphs from 1 to {paragraphs}."),
        format!("at most {bytes} bytes {lines} lines and {words} words"),
        format!("at most {height} lines and a line at most {width} characters"),
        format!("its rows from 5 to {rows} and its columns from 7 to {columns}."),
        format!("at most {size} bytes {images} images and {letters} letters"),
    ] {
        assert!(statements.contains(&phrase), "{phrase}");
    }
}
