//! The ways to send a puzzle and to get its answer, on all three routes.

use serde_json::json;

use crate::support::{PROBLEMS, Reply, Server, briefs, gzip, sample};

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_answer() {
    let server = Server::start();
    for problem in PROBLEMS {
        let (clean, answer) = sample(problem);
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let variants = [
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', "\r\r\n").into(),
            clean.trim_end().into(),
            clean.replace('\n', " \t \n").into(),
            format!("\n \r\n{clean}\n\t\n").into(),
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            windows.into(),
        ];
        for (index, variant) in variants.iter().enumerate() {
            let reply = server.post(&format!("/{problem}"), variant).ok();
            assert_eq!(
                (&reply["output"], &reply["warnings"]),
                (&json!(answer), &json!([])),
                "{problem} {index}"
            );
        }
    }
}

#[test]
fn every_content_type_gives_the_same_answer() {
    let server = Server::start();
    for problem in PROBLEMS {
        let ((text, answer), path) = (sample(problem), format!("/{problem}"));
        let json = format!(" {:#}", json!({"input": text}));
        let post = |headers: &[&str], body: &[u8]| server.request("POST", &path, headers, body);
        let replies = [
            post(&[], text.as_bytes()),
            post(&[], json.as_bytes()),
            post(&[], &utf16(&format!("\u{feff}{json}"), u16::to_le_bytes)),
            post(&["Content-Type: text/plain"], text.as_bytes()),
            post(&["Content-Type: text/plain;charset=UTF-8"], json.as_bytes()),
            post(&["Content-Type: text/plain; charset=UTF-16BE"], &utf16(&text, u16::to_be_bytes)),
            post(&["Content-Type: Application/JSON; charset=utf-8"], json.as_bytes()),
            post(&["Content-Type: application/vnd.judge+json"], json.as_bytes()),
            post(&["Content-Encoding: gzip"], &gzip(json.as_bytes())),
            post(
                &["Content-Encoding: gzip"],
                &[gzip(&text.as_bytes()[..9]), gzip(&text.as_bytes()[9..])].concat(),
            ),
            server.form(&path, &[("format", b""), ("input", text.as_bytes())]),
        ];
        for reply in &replies {
            assert_eq!(reply.output(), answer);
        }
    }
}

#[test]
fn loosely_written_content_types_are_understood() {
    let server = Server::start();
    let form = b"--=_a=\r\nContent-Disposition: form-data; name=input\r\n\r\nth# caf\xc3\xa9\r\n--=_a=--\r\n";
    for (content_type, body) in [
        ("Content-Type: multipart/form-data ;\tBoundary==_a=", &form[..]),
        ("Content-Type: multipart/form-data; boundary=\"=_a=\";", form),
        ("Content-Type: text/plain ; charset=\"windows-1252\"", b"th# caf\xe9"),
    ] {
        let reply = server.request("POST", "/fill", &[content_type], body).ok();
        assert_eq!(reply["answers"][0]["text"], "the café");
    }
}

#[test]
fn cases_need_no_framing() {
    let server = Server::start();
    for (path, cases, output) in [
        ("/wipe", json!([["cat", "*"], [], ["", "a", ""]]), "cat\n*\n#\n#\n\n\n\n#\n"),
        ("/hangul", json!([["##", ".#"], ["#"]]), "g\ni\n"),
        ("/fill", json!(["The cap#tal", "", "of Fra#ce"]), "i\nn\n"),
    ] {
        assert_eq!(server.json(path, json!({"cases": cases})).output(), output);
    }
}

#[test]
fn a_named_charset_is_honoured_and_plain_text_is_json_only_if_it_is_a_request() {
    let server = Server::start();
    let text = |content_type, body: &[u8]| {
        server.request("POST", "/fill", &[content_type], body).ok()["answers"][0]["text"].take()
    };
    assert_eq!(text("Content-Type: text/plain; charset=latin1", b"caf\xe9 ow#er"), "café owner");
    assert_eq!(text("Content-Type: text/plain", b"{\"name\": 1}"), "{\"name\": 1}");
    let request = br#"{"input":"It was a warm day.\nTh# river\n#roze in winter."}"#;
    assert_eq!(
        text("Content-Type: text/plain", request),
        "It was a warm day.\nThe river\nfroze in winter."
    );
}

#[test]
fn the_reply_is_text_when_asked() {
    let server = Server::start();
    for (query, accept, is_text) in [
        ("?format=text", "application/json", true),
        ("?format=json", "text/plain", false),
        ("", "text/plain", true),
        ("", "text/*, application/json;q=0.9", true),
        ("", "application/json ; q=0.1, */*", true),
        ("", "text/plain, application/json", false),
        ("", "text/plain;q=0, text/*", false),
        ("", "text/html, */*;q=0.8", false),
    ] {
        let reply = server.request(
            "POST",
            &format!("/wipe{query}"),
            &[&format!("Accept: {accept}")],
            "1\ncat\n*\n#\n",
        );
        let content_type = if is_text { "text/plain; charset=utf-8" } else { "application/json" };
        assert_eq!(
            (reply.header("content-type"), reply.text == "cat\n*\n#\n"),
            (Some(content_type), is_text),
            "{accept}"
        );
        assert!(reply.header("server-timing").unwrap().contains("solve;dur="));
    }
}

#[test]
fn the_timing_adds_up_and_matches_its_header() {
    let reply = Server::start().post("/fill", sample("fill").0);
    let [queue, parse, solve, total] = ["queue_us", "parse_us", "solve_us", "total_us"]
        .map(|part| reply.ok()["timing"][part].as_u64().unwrap());
    assert!(solve > 0 && queue + parse + solve <= total);
    assert!(
        reply
            .header("server-timing")
            .unwrap()
            .ends_with(&format!("total;dur={:.3}", total as f64 / 1000.0))
    );
}

#[test]
fn bad_text_is_named_and_placed() {
    let server = Server::start();
    for path in ["/wipe", "/hangul", "/fill"] {
        server.post(path, "").assert_error(422, "empty_input -:-:-", "empty");
        server.post(path, "\u{feff} \r\n").assert_error(422, "empty_input -:-:-", "empty");
        server.post(path, b"1\r\n\xc3\xa9 caf\xe9").assert_error(
            422,
            "invalid_encoding -:2:6",
            "charset=",
        );
        server.post(path, b"\xff\xfe1\0\0\xd8").assert_error(
            422,
            "invalid_encoding -:1:2",
            "UTF-16LE",
        );
        let unmarked = server.post(path, utf16("1\n#\n", u16::to_le_bytes)).problem(422);
        assert!(unmarked["hint"].as_str().unwrap().contains("UTF-16"));
        server.post(path, "input=1%0A").assert_error(422, "form_body -:-:-", "--data-binary");
    }
    server.post("/fill", utf16("a#d", u16::to_le_bytes)).assert_error(
        422,
        "invalid_character 1:1:2",
        "UTF-16",
    );
}

#[test]
fn bad_json_is_named_and_placed() {
    let server = Server::start();
    let long = format!("{{\"cases\": \"{}\"}}", "é".repeat(5000));
    for (body, status, error, phrase) in [
        ("{\"input\": \"éé\",\n}", 400, "malformed_json -:2:1", "trailing comma"),
        ("{\"input\": \"éé\" x", 400, "malformed_json -:1:16", "expected"),
        ("{\"bogus\": 1, ", 400, "malformed_json -:1:13", "EOF"),
        ("{\"input\": \"\", \"bogus\": 1}", 422, "invalid_request -:1:24", "bogus"),
        ("{\"input\": \"\", \"cases\": []}", 422, "invalid_request -:-:-", "not both"),
        ("{\"input\": null}", 422, "invalid_request -:-:-", "`input` or `cases`"),
        ("{}", 422, "invalid_request -:-:-", "`input` or `cases`"),
        ("[\"1\\n#\"]", 422, "invalid_request -:1:1", "object"),
        ("{\"cases\": [\"cat\"]}", 422, "invalid_request -:1:12", "an array"),
        ("{\"cases\": []}", 422, "empty_input -:-:-", "no cases"),
        ("", 422, "empty_input -:-:-", "empty"),
        ("{\"cases\": [[], [\"a\", \"b\\nc\"]]}", 422, "line_break_in_case 2:2:2", "line break"),
        ("{\"cases\": [[\"#\"]]}", 422, "invalid_character 1:1:1", "'#'"),
        (&long, 422, "invalid_request -:1:11", "an array"),
    ] {
        server
            .request("POST", "/wipe", &["Content-Type: application/json"], body)
            .assert_error(status, error, phrase);
    }
}

#[test]
fn bad_requests_are_problem_documents() {
    let server = Server::start();
    let post = |header, body: &[u8]| server.request("POST", "/wipe", &[header], body);
    let chunked =
        server.raw("POST /wipe HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n");
    let cut_form = b"--b\r\nContent-Disposition: form-data; name=input\r\n\r\n1";
    for (reply, status, code, phrase) in [
        (post("Content-Encoding: gzip", &gzip(b"1\n#\n")[..15]), 400, "malformed_gzip", "gzip"),
        (post("Content-Type: multipart/form-data", b"x"), 400, "malformed_multipart", "boundary"),
        (
            post("Content-Type: multipart/form-data; boundary=b", cut_form),
            400,
            "malformed_multipart",
            "closing",
        ),
        (Reply::read(chunked), 400, "incomplete_body", "chunks"),
        (server.get("/sudoku"), 404, "not_found", "/sudoku"),
        (server.get("/wipe"), 405, "method_not_allowed", "POST"),
        (post("Content-Encoding: br", b"x"), 415, "unsupported_encoding", "br"),
        (
            post("Content-Type: text/plain; charset=klingon", b"x"),
            415,
            "unsupported_charset",
            "klingon",
        ),
        (server.form("/wipe", &[("file", b"")]), 422, "invalid_request", "`input`"),
        (server.form("/wipe", &[("input", b""), ("input", b"")]), 422, "invalid_request", "twice"),
        (server.post("/wipe?format=xml", "1\n#"), 422, "invalid_query", "xml"),
    ] {
        reply.assert_error(status, &format!("{code} -:-:-"), phrase);
    }
    assert_eq!(server.get("/wipe").header("allow"), Some("POST"));
}

#[test]
fn a_body_that_was_sent_the_wrong_way_gets_a_hint() {
    let server = Server::start();
    let as_json = |body| server.request("POST", "/wipe", &["Content-Type: application/json"], body);
    for (reply, status, phrase) in [
        (server.post("/wipe", r##"{"input":["1","cat","*","#"]}"##), 422, "`cases`"),
        (server.post("/wipe", gzip(b"1\n#\n")), 422, "Content-Encoding: gzip"),
        (as_json("1\ncat\n*\n#\n"), 400, "--data-binary"),
        (as_json("examples/wipe.json"), 400, "`@`"),
        (as_json("'{input:1}'"), 400, "quotes"),
        (server.post("/wipe/judge", "request.json"), 422, "`@`"),
        (server.post("/wipe/", "1\n#"), 404, "the route is /wipe,"),
        (server.get("/docs/"), 404, "the route is /docs,"),
    ] {
        let problem = reply.problem(status);
        assert!(problem["hint"].as_str().unwrap().contains(phrase), "{problem}");
    }
    server.post("/fill?engine=neural", "a#d").assert_error(
        422,
        "engine_unavailable -:-:-",
        "--neural-model",
    );
}

#[test]
fn a_plain_reply_names_its_warnings_in_a_header() {
    let server = Server::start();
    let codes =
        |path, body| server.post(path, body).header("puzzle-judge-warnings").map(str::to_owned);
    assert_eq!(
        codes("/hangul?format=text", "1 1\n#\n").unwrap(),
        "missing_terminator, out_of_bounds, ink_on_border"
    );
    assert_eq!(codes("/fill?format=text", "cap#tal"), None);
}

#[test]
fn cases_are_validated_too() {
    let reply = Server::start().json("/wipe/validate", json!({"cases": [["ok"], ["", "n0"]]})).ok();
    assert_eq!(briefs(&reply["violations"]), ["invalid_character 2:2:2"]);
}

#[test]
fn a_huge_value_of_the_wrong_type_is_not_quoted_back() {
    let server = Server::start();
    let huge = "\u{7f}".repeat(1 << 20);
    for (path, body, field) in [
        ("/wipe", json!(huge), "an object"),
        ("/wipe", json!({"cases": huge}), "cases: "),
        ("/wipe", json!({"cases": [huge]}), "cases: "),
        ("/wipe/generate", json!({"seed": huge}), "seed: "),
        ("/wipe/generate", json!({"size": huge}), "size: "),
        ("/wipe/judge", json!({"recipe": huge}), "recipe: "),
        (
            "/wipe/grade",
            json!({"tests": [{"recipe": {"version": huge}}]}),
            "tests: recipe: version: ",
        ),
    ] {
        let problem = server.json(path, body).problem(422);
        assert!(problem["detail"].as_str().unwrap().contains(field), "{problem}");
    }
}

#[test]
fn a_request_names_exactly_one_host() {
    let server = Server::start();
    let get = |version: &str, hosts: usize| {
        let hosts = "Host: test\r\n".repeat(hosts);
        Reply::read(
            server.raw(&format!("GET /health HTTP/{version}\r\n{hosts}Connection: close\r\n\r\n")),
        )
    };
    get("1.1", 0).assert_error(400, "malformed_request -:-:-", "no `Host`");
    get("1.1", 2).assert_error(400, "malformed_request -:-:-", "more than one");
    assert_eq!([get("1.1", 1).status, get("1.0", 0).status, get("1.0", 2).status], [200, 200, 400]);
}

#[test]
fn only_a_refused_content_coding_is_told_the_known_ones() {
    let server = Server::start();
    let post = |header| server.request("POST", "/wipe", &[header], "x");
    assert_eq!(post("Content-Encoding: br").header("accept-encoding"), Some("gzip"));
    assert_eq!(post("Content-Type: text/plain; charset=none").header("accept-encoding"), None);
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let server = Server::start();
    let recipe = |query: &str, body: &str| server.post(&format!("/wipe/generate{query}"), body);
    for seed in [0, 7, 9_007_199_254_740_991_u64, 8_765_432_109_876_543, 7_777_777_777_777_777] {
        let body = recipe("", &format!(r#"{{"seed": {seed}.0, "version": 2e0}}"#)).ok();
        let query = recipe(&format!("?seed={seed}.0&version=2.00"), "").ok();
        for test in [body, query] {
            assert_eq!((&test["seed"], &test["version"]), (&json!(seed), &json!(2)));
        }
    }
    let generate = |seed| crate::support::run(&["generate", "wipe", "--seed", seed], "");
    assert!(generate("7.0").stdout == generate("7").stdout && generate("7.5").code == 2);
    for seed in ["7.5", "-1.0", "1e16", "1e300", "9007199254740993.0"] {
        assert_eq!(recipe("", &format!(r#"{{"seed": {seed}}}"#)).status, 422, "{seed}");
        assert_eq!(recipe(&format!("?seed={seed}"), "").status, 422, "{seed}");
    }
}
