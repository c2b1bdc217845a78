//! Verdicts over HTTP.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::support::{PROBLEMS, Server, for_all, sample};

fn judge(server: &Server, problem: &str, output: &[u8]) -> Value {
    let (input, expected) = sample(problem);
    let parts =
        [("input", input.as_bytes()), ("expected", expected.as_bytes()), ("output", output)];
    server.form(&format!("/{problem}/judge"), &parts).ok()
}

/// `[verdict, score, correct, total, [case, line, column, expected, found]]`
fn summary(reply: &Value) -> Value {
    let difference =
        reply["first_difference"].as_object().map(|fields| fields.values().collect::<Vec<_>>());
    json!([reply["verdict"], reply["score"], reply["correct"], reply["total"], difference])
}

#[test]
fn line_ends_and_trailing_whitespace_are_ignored() {
    let server = Server::start();
    for problem in PROBLEMS {
        let answer = sample(problem).1;
        let padded = answer.replace('\n', &format!("{}\n", " ".repeat(5000)));
        for output in [
            format!("\u{feff}{}\n \n", answer.replace('\n', " \t\r\n")),
            answer.trim_end().into(),
            padded,
        ] {
            let reply = judge(&server, problem, output.as_bytes());
            assert_eq!(
                summary(&reply),
                json!(["accepted", 1.0, reply["total"], reply["total"], null])
            );
        }
    }
}

#[test]
fn the_first_difference_is_located() {
    let server = Server::start();
    let [wipe, hangul, fill] = PROBLEMS.map(|problem| sample(problem).1);
    let wrong = "wrong_answer";
    for (problem, output, expected) in [
        ("wipe", wipe.replace("the", "thE"), json!([wrong, 0.0, 1, 2, [2, 6, 3, "the", "thE"]])),
        ("wipe", wipe.replace("ACM\n", ""), json!([wrong, 0.0, 1, 2, [1, 1, 1, "ACM", "**"]])),
        ("wipe", format!(" {wipe}"), json!([wrong, 0.0, 1, 2, [1, 1, 1, "ACM", " ACM"]])),
        ("wipe", format!("{wipe}\nx"), json!([wrong, 0.0, 2, 2, [2, 10, 1, null, "x"]])),
        ("wipe", "\n\n".into(), json!([wrong, 0.0, 0, 2, [1, 1, 1, "ACM", null]])),
        ("hangul", format!("\n{hangul}"), json!([wrong, 0.0, 0, 3, [1, 1, 1, "gangnan", ""]])),
        (
            "hangul",
            hangul.replace("anio", "ani"),
            json!([wrong, 0.0, 2, 3, [2, 2, 4, "anio", "ani"]]),
        ),
        ("fill", fill.to_uppercase(), json!(["accepted", 1.0, 10, 10, null])),
        (
            "fill",
            fill.replace('h', ""),
            json!(["partially_accepted", 0.9, 9, 10, [1, 2, 1, "h", ""]]),
        ),
        (
            "fill",
            "r\nHh\nn".into(),
            json!(["partially_accepted", 0.2, 2, 10, [1, 2, 2, "h", "Hh"]]),
        ),
        ("fill", format!("{fill}e\n"), json!([wrong, 0.0, 10, 10, [1, 11, 1, null, "e"]])),
    ] {
        assert_eq!(summary(&judge(&server, problem, output.as_bytes())), expected, "{output}");
    }
}

#[test]
fn with_no_blanks_only_empty_output_scores() {
    let server = Server::start();
    let score = |output| {
        server
            .json("/fill/judge", json!({"input": "Whole.", "output": output, "expected": ""}))
            .ok()["score"]
            .take()
    };
    assert_eq!((score("\n"), score("e")), (json!(1.0), json!(0.0)));
}

#[test]
fn a_long_line_is_quoted_around_its_difference() {
    let stars = "*".repeat(1000);
    let request = json!({"input": format!("1\n{stars}\n#\n"), "output": format!("{}{}", &stars[..700], "é".repeat(1 << 20))});
    let difference = Server::start().json("/wipe/judge", request).ok()["first_difference"].take();
    assert_eq!(difference["column"], 701);
    assert_eq!(difference["found"], format!("…{}{}…", &stars[..100], "é".repeat(98)));
}

#[test]
fn a_lone_surrogate_in_json_is_the_contestants_fault() {
    let body = r#"{"input": "1\n#\n", "output": "\udc80"}"#;
    assert_eq!(Server::start().post("/wipe/judge", body).ok()["verdict"], "wrong_answer");
}

#[test]
fn any_output_gets_a_verdict() {
    let server = Server::start();
    let pieces: [&[u8]; 9] =
        [b"\n", b"#\n", b"\0", b"\xff", b"\xef\xbb\xbf", "😀".as_bytes(), b" ", b"\r", b"ACM"];
    let piece = prop_oneof![
        prop::sample::select(pieces.to_vec()).prop_map(<[u8]>::to_vec),
        vec(any::<u8>(), 0..4)
    ];
    for_all(
        (0..3usize, vec((piece, prop_oneof![1..3usize, 190..210usize]), 0..8)),
        |(problem, runs)| {
            let output: Vec<u8> =
                runs.iter().flat_map(|(piece, count)| piece.repeat(*count)).collect();
            let reply = judge(&server, PROBLEMS[problem], &output);
            assert_ne!(reply["verdict"], "accepted");
            assert!(
                reply["first_difference"]["found"].as_str().unwrap_or("").chars().count() <= 200
            );
        },
    );
}

#[test]
fn any_single_real_change_is_caught() {
    let server = Server::start();
    for_all(
        (0..3usize, any::<Index>(), 0..2usize, "[a-cA*# \n]?"),
        |(problem, at, removed, added)| {
            let (problem, answer) = (PROBLEMS[problem], sample(PROBLEMS[problem]).1);
            let (mut output, at) = (answer.clone(), at.index(answer.len()));
            output.replace_range(at..at + removed, &added);
            let tidy = |text: &str| {
                let text = if problem == "fill" { text.to_lowercase() } else { text.to_owned() };
                text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
            };
            let is_accepted = judge(&server, problem, output.as_bytes())["verdict"] == "accepted";
            assert_eq!(is_accepted, tidy(&output) == tidy(&answer), "{output:?}");
        },
    );
}

#[test]
fn the_jurys_faults_are_errors_and_never_verdicts() {
    let server = Server::start();
    for (problem, input, expected, error, phrase) in [
        ("wipe", "1\n7\n#\n", None, "invalid_character 1:2:1", "input: "),
        ("wipe", "1\ncat\n*\n#\n", Some("\n*\n#\n"), "jury_mismatch 1:1:1", "\"cat\""),
        ("hangul", "1 1\n#\n0 0\n", Some("i\ni\n"), "jury_mismatch 1:2:1", "the end"),
        ("fill", "a#d", None, "missing_expected -:-:-", "hidden letters"),
        ("fill", "a#d", Some("n\nn\n"), "invalid_expected -:2:1", "2 letters for 1 blank"),
        ("fill", "a#d t#e", Some("n\n7\n"), "invalid_expected -:2:1", "\"7\""),
    ] {
        let request = json!({"input": input, "output": "anything", "expected": expected});
        server.json(&format!("/{problem}/judge"), request).assert_error(422, error, phrase);
    }
    server.form("/wipe/judge", &[("input", b"1\n#")]).assert_error(
        422,
        "invalid_request -:-:-",
        "`output`",
    );
    server.form("/wipe/judge", &[("input", b"\xff"), ("output", b"")]).assert_error(
        422,
        "invalid_encoding -:1:1",
        "input: ",
    );
}
