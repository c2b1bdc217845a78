//! Each limit admits what is at it, and names itself past it.

use serde_json::{Value, json};

use crate::support::{Reply, Server, gzip, image, run};

#[test]
fn puzzles_at_each_limit_are_solved_and_one_more_is_refused() {
    let server = Server::start();
    let check = |path, code: &str, most: usize, build: &dyn Fn(usize) -> String| {
        assert_eq!(server.post(path, build(most)).status, 200, "{code}");
        let problem = server.post(path, build(most + 1)).problem(413);
        assert_eq!(problem["code"], code);
        assert!(problem["detail"].as_str().unwrap().contains(&most.to_string()), "{problem}");
    };
    check("/wipe", "too_many_cases", 10_000, &|n| format!("{n}\n{}", "#\n".repeat(n)));
    check("/wipe", "too_many_cases", 10_000, &|n| json!({"cases": vec![[""]; n]}).to_string());
    check("/hangul", "too_many_cases", 10_000, &|n| "1 1\n#\n".repeat(n));
    check("/wipe", "too_many_lines", 1_000_000, &|n| format!("1\n{}#\n", "\n".repeat(n - 2)));
    check("/wipe", "too_many_lines", 1_000_000, &|n| {
        json!({"cases": [vec![""; 5], vec![""; n - 5]]}).to_string()
    });
    check("/hangul", "too_many_letters", 100_000, &|n| {
        "1 1\n#\n".to_owned() + &image(&"#.".repeat(n - 1))
    });
    check("/fill/validate", "too_many_characters", 4_000_000, &|n| "é".repeat(n));
    check("/fill/validate", "too_many_blanks", 250_000, &|n| {
        json!({"cases": ["a# ##t", "with# ".repeat(n - 3)]}).to_string()
    });
}

#[test]
fn declared_sizes_are_refused_without_being_believed() {
    let server = Server::start();
    server.post("/hangul", "999999999999999999999 9\n.\n").assert_error(
        413,
        "too_many_lines 1:1:1",
        "1000000",
    );
    server.post("/hangul", "999999 999999\n.\n").assert_error(
        413,
        "too_many_pixels 1:1:1",
        "pixels",
    );
    server.post("/wipe", "999999999999999999999\n#\n").assert_error(
        422,
        "count_mismatch -:1:1",
        "999999999999999999999 cases",
    );
    assert_eq!(server.post("/hangul/validate", "999999 999999\n.\n").ok()["valid"], false);
    let huge = server.raw("POST /wipe HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 99999999999\r\n\r\n");
    Reply::read(huge).assert_error(413, "body_too_large -:-:-", "16777216");
}

#[test]
fn the_body_limit_holds_however_the_body_comes() {
    let server = Server::with(&["--max-body-bytes", "100000"]);
    let paragraph = |bytes: usize| format!("1\n{}\n#\n", " ".repeat(bytes - 5));
    assert_eq!(server.post("/wipe", paragraph(100_000)).output(), "\n#\n");
    let chunked = format!(
        "POST /wipe HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n186a1\r\n{}",
        paragraph(100_001)
    );
    for reply in [
        server.post("/wipe", paragraph(100_001)),
        // The refusal must reach a client that sends everything before it reads.
        server.post("/wipe", paragraph(20_000_000)),
        server.request(
            "POST",
            "/wipe",
            &["Content-Encoding: gzip"],
            gzip(paragraph(5_000_000).as_bytes()),
        ),
        Reply::read(server.raw(&chunked)),
    ] {
        reply.assert_error(413, "body_too_large -:-:-", "100000");
    }
    assert_eq!(server.metric("refusals_total{code=\"body_too_large\"}"), 4.0);
}

#[test]
fn a_reply_lists_at_most_a_hundred_notes_and_counts_the_rest() {
    let server = Server::start();
    let input = "1 1\n#\n".repeat(500);
    for (path, list) in [("/hangul", "warnings"), ("/hangul/validate", "violations")] {
        let reply = server.post(path, &input).ok();
        assert_eq!(reply[list].as_array().unwrap().len(), 100);
        assert_eq!(reply[format!("{list}_omitted")], 901);
    }
    assert!(run(&["solve", "hangul"], input).stderr.ends_with("901 more were left out\n"));
}

#[test]
fn headers_may_take_32_kib() {
    let server = Server::start();
    let status = |bytes| {
        server.request("GET", "/health", &[&format!("X: {}", "a".repeat(bytes))], "").status
    };
    assert_eq!([status(32_000), status(40_000)], [200, 431]);
}

#[test]
fn recipes_that_surely_cannot_meet_their_deadline_are_refused_at_once() {
    let server = Server::with(&["--timeout-ms", "5000"]);
    let test = |seed| json!({"recipe": {"seed": seed, "size": "max", "version": 2}, "output": ""});
    let different: Vec<_> = (0..1000).map(test).collect();
    let reply = server.json("/wipe/grade", json!({"tests": different}));
    reply.assert_error(413, "too_much_work -:-:-", "split");
    assert_eq!(server.metric("cache_lookups_total{result=\"miss\"}"), 0.0);

    // One test is made once, however often it is named. A slow machine may still run out of time.
    server.json("/wipe/grade", json!({"tests": vec![test(1); 1000]}));
    assert_eq!(server.refusals("too_much_work"), 1);
}

#[test]
fn no_kind_of_note_crowds_out_another() {
    let server = Server::start();
    let count = |notes: &Value, code: &str| {
        assert_eq!(notes.as_array().unwrap().len(), 100);
        notes.as_array().unwrap().iter().filter(|note| note["code"] == code).count()
    };
    let cases =
        [vec!["The cap#tal\n\nof Fra#ce"; 120], vec!["a #1 hit"; 70], vec!["None."]].concat();
    let warnings = server.json("/fill", json!({"cases": cases})).ok()["warnings"].take();
    let codes = ["several_snippets", "suspect_blank", "no_blanks"];
    assert_eq!(codes.map(|code| count(&warnings, code)), [50, 49, 1]);
    let violations =
        server.post("/hangul/validate", "1 1\n#\n".repeat(500)).ok()["violations"].take();
    assert_eq!(count(&violations, "missing_terminator"), 1);
}
