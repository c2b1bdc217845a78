//! Grading a whole submission, which JSON, a form and a folder all give alike.

use serde_json::{Value, json};

use crate::judge::{CAT, CAT_ANSWER};
use crate::support::{Folder, Reply, Server, run, without_timing};

/// Each field of a test in JSON, and the extension that it has in a form or a folder.
const EXTENSIONS: [(&str, &str); 6] = [
    ("input", "in"),
    ("expected", "ans"),
    ("recipe", "recipe"),
    ("output", "out"),
    ("failure", "failure"),
    ("weight", "weight"),
];

struct Submission {
    problem: &'static str,
    tests: Vec<Value>,
    pass_at: Option<f64>,
}

impl Submission {
    fn of_wipe(runs: &[Value]) -> Self {
        Self::on("wipe", json!({"input": CAT}), runs)
    }

    fn of_fill(runs: &[Value]) -> Self {
        Self::on("fill", json!({"input": "####", "expected": "a\nb\nc\nd"}), runs)
    }

    /// Every run is on the same test.
    fn on(problem: &'static str, test: Value, runs: &[Value]) -> Self {
        let mut tests = runs.to_vec();
        for run in &mut tests {
            run.as_object_mut().unwrap().extend(test.as_object().unwrap().clone());
        }
        Self { problem, tests, pass_at: None }
    }

    fn passing_at(self, share: f64) -> Self {
        Self { pass_at: Some(share), ..self }
    }

    fn route(&self) -> String {
        format!("/{}/grade", self.problem)
    }

    /// Each file's name and content.
    fn files(&self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for (number, test) in (1..).zip(&self.tests) {
            for (field, extension) in EXTENSIONS {
                let content = match test.get(field) {
                    None => continue,
                    Some(Value::Null) => String::new(),
                    Some(Value::String(text)) => text.clone(),
                    Some(value) => value.to_string(),
                };
                files.push((format!("{number}.{extension}"), content));
            }
        }
        files
    }

    fn send_json(&self, server: &Server) -> Reply {
        server.json(&self.route(), json!({"tests": self.tests, "pass_at": self.pass_at}))
    }

    fn send_form(&self, server: &Server) -> Reply {
        let mut files = self.files();
        files.extend(self.pass_at.map(|share| ("pass_at".to_owned(), share.to_string())));
        let parts: Vec<_> =
            files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
        server.form(&self.route(), &parts)
    }

    fn grade_folder(&self) -> Value {
        let folder = Folder::new();
        for (name, content) in self.files() {
            folder.write(&name, content);
        }
        let path = folder.path("");
        let pass_at = self.pass_at.map(|share| format!("--pass-at={share}"));
        let mut line = vec!["grade", self.problem, &path, &path, "--json"];
        line.extend(pass_at.as_deref());
        let printed = run(&line, "");
        let grade: Value = serde_json::from_str(&printed.stdout).expect(&printed.stderr);
        let code = match grade["verdict"].as_str().unwrap() {
            "accepted" => 0,
            "partially_accepted" => 7,
            _ => 1,
        };
        assert_eq!(printed.code, code);
        grade
    }

    /// The reply, once all three ways have given the same.
    fn grade(&self, server: &Server) -> Value {
        let grade = without_timing(self.send_json(server).ok());
        assert_eq!(without_timing(self.send_form(server).ok()), grade);
        assert_eq!(without_timing(self.grade_folder()), grade);
        grade
    }

    /// `[verdict, score, passed, first_failed]`
    fn summary(&self, server: &Server) -> Value {
        let grade = self.grade(server);
        json!([grade["verdict"], grade["score"], grade["passed"], grade["first_failed"]])
    }
}

fn right() -> Value {
    json!({"output": CAT_ANSWER})
}

fn wrong() -> Value {
    json!({"output": null})
}

/// So many of fill's four.
fn letters(count: usize) -> Value {
    json!({"output": "a\nb\nc\nd\n"[..2 * count]})
}

fn failed(failure: &str) -> Value {
    json!({"failure": failure})
}

fn slow() -> Value {
    failed("time_limit_exceeded")
}

fn skipped() -> Value {
    failed("skipped")
}

fn weighed(mut run: Value, weight: f64) -> Value {
    run["weight"] = weight.into();
    run
}

#[test]
fn the_first_test_that_fails_gives_the_verdict() {
    let server = Server::start();
    let crashed_late = json!({"output": CAT_ANSWER, "failure": "run_time_error"});
    for (runs, expected) in [
        (vec![right(), right()], json!(["accepted", 1.0, 2, null])),
        (vec![right(), slow(), wrong()], json!(["time_limit_exceeded", 0.0, 1, "2"])),
        (vec![wrong(), slow()], json!(["wrong_answer", 0.0, 0, "1"])),
        (vec![crashed_late], json!(["run_time_error", 0.0, 0, "1"])),
        (vec![failed("compile_error"), skipped()], json!(["compile_error", 0.0, 0, "1"])),
        (vec![skipped(), right(), slow()], json!(["time_limit_exceeded", 0.0, 1, "3"])),
        (vec![right(), skipped(), skipped()], json!(["skipped", 0.0, 1, "2"])),
    ] {
        assert_eq!(Submission::of_wipe(&runs).summary(&server), expected, "{runs:?}");
    }
}

#[test]
fn weights_make_the_score_a_mean() {
    let server = Server::start();
    for (runs, expected) in [
        ([weighed(right(), 3.0), slow()], json!(["partially_accepted", 0.75, 1, "2"])),
        ([weighed(right(), 0.1), right()], json!(["accepted", 1.0, 2, null])),
        ([weighed(right(), 0.0), slow()], json!(["time_limit_exceeded", 0.0, 1, "2"])),
        ([right(), weighed(wrong(), 0.0)], json!(["wrong_answer", 1.0, 1, "2"])),
        ([weighed(right(), 0.0), weighed(right(), 0.0)], json!(["accepted", 1.0, 2, null])),
        ([weighed(right(), 0.0), weighed(wrong(), 0.0)], json!(["wrong_answer", 0.0, 1, "2"])),
    ] {
        assert_eq!(Submission::of_wipe(&runs).summary(&server), expected, "{runs:?}");
    }
}

#[test]
fn a_scored_problem_gets_the_mean_of_its_tests() {
    let server = Server::start();
    for (runs, expected) in [
        ([letters(4), slow()], json!(["partially_accepted", 0.5, 1, "2"])),
        ([letters(1), skipped()], json!(["partially_accepted", 0.125, 0, "1"])),
        ([failed("compile_error"), skipped()], json!(["compile_error", 0.0, 0, "1"])),
        ([weighed(letters(1), 2.0), letters(4)], json!(["partially_accepted", 0.5, 1, "1"])),
        ([weighed(letters(1), 0.0), letters(0)], json!(["wrong_answer", 0.0, 0, "1"])),
    ] {
        assert_eq!(Submission::of_fill(&runs).summary(&server), expected, "{runs:?}");
    }
}

#[test]
fn a_pass_mark_makes_a_scored_problem_pass_or_fail() {
    let server = Server::start();
    for (runs, expected) in [
        ([letters(4), letters(3)], json!(["accepted", 1.0, 2, null])),
        ([letters(3), letters(1)], json!(["wrong_answer", 0.0, 1, "2"])),
        ([letters(3), slow()], json!(["time_limit_exceeded", 0.0, 1, "2"])),
    ] {
        assert_eq!(Submission::of_fill(&runs).passing_at(0.75).summary(&server), expected);
    }
}

#[test]
fn only_the_first_failure_is_explained_whatever_the_cache() {
    let recipe = json!({"recipe": {"seed": 1, "version": 1}});
    let submission = Submission::on("hangul", recipe, &[skipped(), wrong(), wrong()]);
    for bytes in ["0", "300", "1000000"] {
        let grade = submission.grade(&Server::with(&["--cache-bytes", bytes]));
        let is_explained =
            |test: usize| grade["tests"][test]["first_difference"]["reason"].is_string();
        assert_eq!([0, 1, 2].map(is_explained), [false, true, false]);
    }
}

#[test]
fn feedback_agrees_with_the_score_and_has_nothing_of_the_tests() {
    let server = Server::start();
    let mut named = letters(2);
    named["name"] = "seed-31".into();
    for (runs, feedback) in [
        (
            vec![letters(4), named, letters(0)],
            "Partially accepted, with a score of 50%: 1 of 3 tests passed, and the first to fail was number 2.",
        ),
        (
            vec![letters(4), weighed(letters(0), 0.0)],
            "Partially accepted, with a score of 100%: 1 of 2 tests passed, and the first to fail was number 2.",
        ),
        (vec![failed("compile_error")], "Compile error: 0 of 1 test passed."),
        (
            vec![skipped()],
            "Skipped: 0 of 1 test passed, and the first that was not run was number 1.",
        ),
    ] {
        assert_eq!(Submission::of_fill(&runs).send_json(&server).ok()["feedback"], feedback);
    }
}

#[test]
fn an_output_over_the_limit_that_came_with_its_test_exceeds_it() {
    let server = Server::start();
    for (limit, verdict) in [(8, "accepted"), (7, "output_limit_exceeded")] {
        let run = json!({"output": CAT_ANSWER, "output_limit_bytes": limit});
        assert_eq!(Submission::of_wipe(&[run]).send_json(&server).ok()["verdict"], verdict);
    }
}

#[test]
fn a_fault_of_the_jury_names_its_test() {
    let server = Server::start();
    let fine = json!({"recipe": {"seed": 1, "version": 1}, "output": ""});
    for (test, code, name) in [
        (json!({"name": "b", "input": "1\n7\n#", "output": ""}), "invalid_character", "b"),
        (json!({"input": "1\n7\n#", "failure": "skipped"}), "invalid_character", "2"),
        (json!({"input": CAT, "expected": "dog", "output": ""}), "jury_mismatch", "2"),
        (json!({"input": CAT, "name": "b"}), "invalid_request", "b"),
        (json!({"name": "1", "input": CAT, "output": ""}), "invalid_request", "1"),
        (json!({"name": "b", "recipe": {"size": "huge"}, "output": ""}), "invalid_request", "b"),
        (json!({"recipe": {"seed": 1, "version": 99}, "output": ""}), "unknown_version", "2"),
    ] {
        let problem = server.json("/wipe/grade", json!({"tests": [fine, test]})).problem(422);
        assert_eq!(json!([problem["code"], problem["test"]]), json!([code, name]));
    }
    for parts in [
        [("a.b.in", CAT.as_bytes())].as_slice(),
        &[("a.b.OUT", b"")],
        &[("a.b.out", b""), ("a.b.out", b"")],
    ] {
        assert_eq!(server.form("/wipe/grade", parts).problem(422)["test"], "a.b");
    }
}

#[test]
fn there_are_from_one_to_a_thousand_tests() {
    let server = Server::start();
    let submission = |count| Submission::of_wipe(&vec![right(); count]);
    submission(0).send_json(&server).assert_error(422, "invalid_request -:-:-", "no tests");
    assert_eq!(submission(1000).send_json(&server).ok()["total"], 1000);
    submission(1001).send_json(&server).assert_error(413, "too_many_tests -:-:-", "1000");
    submission(1001).send_form(&server).assert_error(413, "too_many_tests -:-:-", "1000");
}

#[test]
fn a_failure_a_weight_or_a_pass_mark_that_means_nothing_is_refused() {
    let server = Server::start();
    for (submission, phrase) in [
        (Submission::of_wipe(&[failed("accepted")]), "time_limit_exceeded"),
        (Submission::of_wipe(&[weighed(right(), -0.5)]), "from 0"),
        (Submission::of_wipe(&[json!({"output": "", "weight": "NaN"})]), "a number"),
        (Submission::of_wipe(&[right()]).passing_at(0.5), "pass-fail"),
        (Submission::of_fill(&[letters(4)]).passing_at(90.0), "at most 1"),
    ] {
        for reply in [submission.send_json(&server), submission.send_form(&server)] {
            let refusal = reply.problem(422);
            assert!(refusal["detail"].as_str().unwrap().contains(phrase), "{refusal}");
        }
    }
}

#[test]
fn no_part_is_dropped() {
    let server = Server::start();
    let part = |disposition: &[u8], content: &str| {
        let start = b"--b\r\nContent-Disposition: form-data; ";
        [start, disposition, b"\r\n\r\n", content.as_bytes(), b"\r\n"].concat()
    };
    let whole_test = [part(b"name=\"1.in\"", CAT), part(b"name=\"1.out\"", CAT_ANSWER)].concat();
    for (disposition, phrase) in [
        (b"name=\"caf\xe9.in\"".as_slice(), "UTF-8"),
        (b"filename=\"2.in\"", "missing"),
        (b"name=\"2.IN\"", "2.IN"),
        (b"name=\"2.in.txt\"", "2.in.txt"),
        (b"name=\"input\"", "input"),
        (b"name=\"files\"; filename=\"2.in\"", "files"),
        (b"name=\"files\"; filename=\"2.out\"", "files"),
        (b"name=\"2_recipe\"", "2_recipe"),
        (b"name=\"1-Failure\"", "1-Failure"),
        (b"name=\"submit\"", "submit"),
    ] {
        let body = [whole_test.clone(), part(disposition, CAT), b"--b--".into()].concat();
        let content_type = "Content-Type: multipart/form-data; boundary=b";
        let reply = server.request("POST", "/wipe/grade", &[content_type], body);
        reply.assert_error(422, "invalid_request -:-:-", phrase);
    }
}
