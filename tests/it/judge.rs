//! Judging one output over HTTP.

use serde_json::{Value, json};

use crate::support::{PROBLEMS, Server, without_timing};

pub const CAT: &str = "1\ncat\n*\n#\n";
pub const CAT_ANSWER: &str = "cat\n*\n#\n";

#[test]
fn a_recipe_stands_for_the_test_that_it_makes() {
    let server = Server::start();
    let recipe = json!({"seed": 7, "size": "edge", "version": 2});
    let recipe_part = recipe.to_string();
    for problem in PROBLEMS {
        let route = format!("/{problem}/judge");
        let test = server.json(&format!("/{problem}/generate"), recipe.clone()).ok();
        let answer = test["expected"].as_str().unwrap();
        for output in [answer, "wrong"] {
            let files = json!({"input": test["input"], "expected": answer, "output": output});
            let by_files = without_timing(server.json(&route, files).ok());
            assert_eq!(by_files["verdict"] == "accepted", output == answer);

            let by_json = server.json(&route, json!({"recipe": recipe, "output": output}));
            assert_eq!(without_timing(by_json.ok()), by_files);

            let form =
                [("input", ""), ("expected", ""), ("recipe", &recipe_part), ("output", output)];
            let by_form = server.form(&route, &form.map(|(name, text)| (name, text.as_bytes())));
            assert_eq!(without_timing(by_form.ok()), by_files);
        }
    }
    assert_eq!(server.metric("cache_lookups_total{result=\"miss\"}"), 6.0);
    assert!(server.metric("cache_lookups_total{result=\"hit\"}") >= 12.0);
}

#[test]
fn whatever_a_sandbox_reports_gets_a_verdict() {
    let server = Server::start();
    for (mut run, verdict) in [
        (json!({"output": null}), "wrong_answer"),
        (json!({"output": CAT_ANSWER, "failure": null}), "accepted"),
        (json!({"output": CAT_ANSWER, "failure": "run_time_error"}), "run_time_error"),
        (json!({"output": null, "failure": "compile_error"}), "compile_error"),
        (json!({"failure": "skipped"}), "skipped"),
    ] {
        run["input"] = CAT.into();
        let reply = server.json("/wipe/judge", run).ok();
        assert_eq!(reply["verdict"], verdict);
        assert_eq!(reply["score"] == 1.0, verdict == "accepted");
    }
    let no_blanks = json!({"input": "Whole.", "expected": "", "output": null});
    assert_eq!(server.json("/fill/judge", no_blanks).ok()["verdict"], "accepted");
    let not_unicode = r#"{"input": "1\n#\n", "output": "\udc80"}"#;
    assert_eq!(server.post("/wipe/judge", not_unicode).ok()["verdict"], "wrong_answer");
}

#[test]
fn the_parts_that_a_form_leaves_empty_are_not_given() {
    let form =
        [("input", CAT), ("output", CAT_ANSWER), ("expected", ""), ("recipe", ""), ("failure", "")];
    let reply =
        Server::start().form("/wipe/judge", &form.map(|(name, text)| (name, text.as_bytes())));
    assert_eq!(reply.ok()["verdict"], "accepted");
}

#[test]
fn muddled_jury_data_is_refused() {
    let server = Server::start();
    for (request, error, phrase) in [
        (
            json!({"input": CAT, "recipe": {"seed": 1}, "output": ""}),
            "invalid_request -:-:-",
            "neither",
        ),
        (json!({"output": ""}), "invalid_request -:-:-", "`recipe`"),
        (json!({"recipe": {}, "output": ""}), "invalid_seed -:-:-", "`seed`"),
        (json!({"input": CAT}), "invalid_request -:-:-", "`output`"),
        (
            json!({"recipe": {}, "seed": 1, "output": ""}),
            "invalid_request -:1:21",
            "inside `recipe`",
        ),
    ] {
        server.json("/wipe/judge", request).assert_error(422, error, phrase);
    }
    let no_answer = server.form("/fill/judge", &[("input", b"1.in"), ("output", b"a")]);
    no_answer.assert_error(422, "missing_expected -:-:-", "letters");
    let not_text = server.form("/wipe/judge", &[("input", b"\xff"), ("output", b"")]);
    not_text.assert_error(422, "invalid_encoding -:1:1", "input: ");
}

#[test]
fn a_trailing_comma_is_named() {
    let server = Server::start();
    for (body, place) in [("{\"output\": \"\",\n}", "2:1"), (r#"{"tests": [{}, ]}"#, "1:16")] {
        let reply = server.post("/wipe/grade", body);
        reply.assert_error(400, &format!("malformed_json -:{place}"), "trailing comma");
    }
}

#[test]
fn a_pass_mark_makes_a_score_all_or_nothing() {
    let server = Server::start();
    let judge = |pass_at: f64| -> Value {
        let request = json!({"input": "##", "expected": "a\nb", "output": "a", "pass_at": pass_at});
        let reply = server.json("/fill/judge", request).ok();
        json!([reply["verdict"], reply["score"]])
    };
    assert_eq!(judge(0.5), json!(["accepted", 1.0]));
    assert_eq!(judge(0.51), json!(["wrong_answer", 0.0]));
}

#[test]
fn feedback_has_nothing_of_the_test_or_the_output() {
    let server = Server::start();
    let feedback = |input: &str, expected: &str, output: &str| {
        let request = json!({"input": input, "expected": expected, "output": output});
        server.json("/fill/judge", request).ok()["feedback"].take()
    };
    assert_eq!(feedback("p#ivate #", "r\na", "r\na"), "Accepted: 2 of 2 right.");
    assert_eq!(feedback("p#ivate #", "r\na", "mine"), "Wrong answer: 0 of 2 right.");
    let nearly = feedback(&"#".repeat(3000), &"e\n".repeat(3000), &"e\n".repeat(2999));
    assert_eq!(nearly, "Partially accepted, with a score of 99.9%: 2999 of 3000 right.");
}
