//! Fill outside a contest: other marks for a blank, the restored text itself, and whole books.

use serde_json::json;

use crate::support::{Server, briefs, run};

#[test]
fn another_mark_leaves_a_hash_alone_however_it_is_named() {
    let server = Server::start();
    for (mark, escaped) in
        [("_", "_"), ("?", "%3F"), ("\u{fffd}", "%EF%BF%BD"), ("😀", "%F0%9F%98%80")]
    {
        let text = "It is wr|tten in C# for Win|ows.".replace('|', mark);
        let reply = server.post(&format!("/fill?blank={escaped}"), &text).ok();
        assert_eq!((&reply["output"], &reply["warnings"]), (&json!("i\nd\n"), &json!([])));
        assert_eq!(reply["answers"][0]["text"], "It is written in C# for Windows.");
        assert_eq!(reply["answers"][0]["blanks"][1]["position"], 28);
        for same in [
            server.json("/fill", json!({"input": text, "blank": mark})),
            server.json("/fill?blank=*", json!({"cases": [text], "blank": mark})),
            server.form("/fill", &[("input", text.as_bytes()), ("blank", mark.as_bytes())]),
        ] {
            assert_eq!(same.ok()["answers"], reply["answers"]);
        }
        assert_eq!(run(&["solve", "fill", "--blank", mark], &text).stdout, "i\nd\n");
    }
    assert_eq!(server.post("/fill?blank=%23", "The cap#tal").output(), "i\n");
    let unmarked = server.post("/fill?blank=_", "The cap#tal").ok();
    assert_eq!(briefs(&unmarked["warnings"]), ["no_blanks 1:-:-"]);
}

#[test]
fn a_real_question_mark_is_pointed_out_where_it_is_the_blank() {
    let server = Server::start();
    for (text, expected) in [
        ("‘Who is it?’ she asked. Why not? Nob?dy knew.", &[11, 32][..]),
        ("It is so?", &[9]),
        ("Who knows. He came t? Paris.", &[]),
    ] {
        let reply = server.post("/fill?blank=%3F", text).ok();
        let expected = expected.iter().map(|column| format!("suspect_blank 1:1:{column}"));
        assert_eq!(briefs(&reply["warnings"]), expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_mark_is_one_character_that_no_word_has() {
    let server = Server::start();
    for (mark, escaped) in
        [("x", "x"), ("é", "%C3%A9"), ("7", "7"), (" ", "+"), ("", ""), ("__", "__")]
    {
        let phrase = "one character that is no letter";
        let query = server.post(&format!("/fill?blank={escaped}"), "a#d");
        query.assert_error(422, "invalid_query -:-:-", phrase);
        let body = server.json("/fill", json!({"input": "a#d", "blank": mark})).problem(422);
        assert!(body["detail"].as_str().unwrap().contains(phrase), "{body}");
        let result = run(&["solve", "fill", "--blank", mark], "a#d");
        assert!(result.code == 2 && result.stderr.contains(phrase), "{result:?}");
    }
}

#[test]
fn only_fill_has_blanks() {
    let (server, cat) = (Server::start(), "1\ncat\n*\n#\n");
    server.post("/wipe?format=restored", cat).assert_error(422, "invalid_query -:-:-", "no format");
    for flag in ["--restored", "--blank=_"] {
        assert_eq!(run(&["solve", "wipe", flag], cat).code, 2);
    }
}

#[test]
fn the_restored_text_is_as_it_was_sent_but_for_its_blanks() {
    let server = Server::start();
    for frame in ["{}", "{}\n", "\u{feff}{}\r\n", "\n\t{}  \r\n\r\n \n", "{}\rﬁn\u{301}\u{ad}"] {
        let sent = frame.replace("{}", "#he  cap#-\r\ntal of #rance is Paris.");
        let restored = frame.replace("{}", "The  capi-\r\ntal of France is Paris.");
        let reply = server.post("/fill?format=restored", &sent);
        assert_eq!(reply.header("content-type"), Some("text/plain; charset=utf-8"));
        assert_eq!(reply.text, restored);
        assert_eq!(run(&["solve", "fill", "--restored"], &sent).stdout, restored);
    }
    let cases = json!({"cases": ["The cap_tal", "", "of Fra_ce\r\n", "in C#"], "blank": "_"});
    let reply = server.json("/fill?format=restored", cases);
    assert_eq!(reply.text, "The capital\n\nof France\r\nin C#\n");
    assert_eq!(reply.header("puzzle-judge-warnings"), Some("no_blanks"));
}

#[test]
fn text_past_the_first_releases_limits_is_restored_whole_or_as_cases() {
    let server = Server::with(&["--timeout-ms", "600000"]);
    let cases = vec!["The cap#tal of Fra#ce is a large city."; 10_000];
    let book = cases.join("\n\n") + " It is beaut#ful.";
    assert_eq!(server.post("/fill", book).output(), "i\nn\n".repeat(10_000) + "i\n");
    assert_eq!(server.json("/fill", json!({"cases": cases})).output(), "i\nn\n".repeat(10_000));
}

#[test]
fn text_that_could_not_finish_is_refused_with_advice() {
    let server = Server::with(&["--timeout-ms", "10000"]);
    let many = server.json("/fill", json!({"cases": vec![""; 10_001]})).problem(413);
    assert!(many["hint"].as_str().unwrap().contains("several parts"));
    for (text, code) in
        [("#a ".repeat(250_001), "too_many_blanks"), ("a".repeat(4_000_001), "too_many_characters")]
    {
        let problem = server.post("/fill", &text).problem(413);
        assert!(problem["code"] == code && problem["hint"].as_str().unwrap().contains("split"));
        assert!(run(&["solve", "fill"], &text).stderr.contains("split the text"));
    }
}
