//! What an operator sets and watches: the token, CORS, request ids, logs and metrics.

use serde_json::{Value, json};

use crate::support::{Folder, Server, binary, run, run_command, wait_until};

const CAT: &str = "1\ncat\n*\n#\n";

#[test]
fn a_token_guards_every_post_and_the_metrics() {
    let server = Server::spawn(binary().env("PUZZLE_JUDGE_TOKEN", "s3cret\n"));
    for (method, path) in [("POST", "/wipe"), ("POST", "/wipe/validate"), ("GET", "/metrics")] {
        let send = |header| server.request(method, path, &[header], CAT);
        for wrong in [
            "X: y",
            "Authorization: Bearer s3cre",
            "Authorization: Bearer s3crets",
            "Authorization: Basic s3cret",
        ] {
            send(wrong).assert_error(401, "unauthorized -:-:-", "Bearer");
            assert_eq!(send(wrong).header("www-authenticate"), Some("Bearer"));
        }
        assert_eq!(send("Authorization: bearer s3cret").status, 200);
    }
    assert_eq!(["/health", "/openapi.yaml"].map(|path| server.get(path).status), [200; 2]);
}

#[test]
fn cors_is_for_the_named_origins_alone() {
    let allowed = |server: &Server, method, origin: &str| {
        let headers = [&*format!("Origin: {origin}"), "Access-Control-Request-Method: POST"];
        server
            .request(method, "/wipe", &headers, "")
            .header("access-control-allow-origin")
            .map(str::to_owned)
    };
    let server =
        Server::with(&["--cors-origin", "https://a.example,https://b.example/", "--token", "t"]);
    for method in ["OPTIONS", "POST"] {
        assert_eq!(
            allowed(&server, method, "https://b.example").as_deref(),
            Some("https://b.example")
        );
        assert_eq!(allowed(&server, method, "https://c.example"), None);
        assert_eq!(allowed(&Server::start(), method, "https://b.example"), None);
    }
}

#[test]
fn a_preflight_is_allowed_the_headers_that_it_asks_for() {
    let headers = [
        "Origin: https://a.example",
        "Access-Control-Request-Method: POST",
        "Access-Control-Request-Headers: sentry-trace, baggage",
    ];
    let reply = Server::with(&["--cors-origin", "https://a.example"])
        .request("OPTIONS", "/wipe", &headers, "");
    assert_eq!(reply.header("access-control-allow-headers"), Some("sentry-trace, baggage"));
}

#[test]
fn an_empty_variable_is_unset() {
    let names = ["QUEUE", "WORKERS", "CORS_ORIGIN", "MODEL", "NEURAL_MODEL", "LOG_FORMAT"];
    let emptied = names.map(|name| (format!("PUZZLE_JUDGE_{name}"), ""));
    for command in [&[][..], &["serve"]] {
        let server = Server::spawn(binary().args(command).envs(emptied.clone()));
        assert_eq!(server.post("/wipe", CAT).status, 200);
    }
    let solved = run_command(binary().args(["solve", "fill"]).envs(emptied), "cap#tal");
    assert_eq!(solved.stdout, "i\n");
}

#[test]
fn an_empty_token_or_token_file_stops_the_start() {
    for (variable, flag) in [("TOKEN", "--token "), ("TOKEN_FILE", "--token-file ")] {
        let run = run_command(binary().env(format!("PUZZLE_JUDGE_{variable}"), ""), "");
        assert_eq!(run.code, 1);
        assert!(run.stderr.contains(flag) && run.stderr.contains("empty"), "{run:?}");
    }
}

#[test]
fn metrics_come_in_the_format_that_is_asked_for() {
    let server = Server::start();
    server.post("/wipe", CAT);
    for (accept, content_type, counter) in [
        ("text/plain; version=0.0.4", "text/plain; version=0.0.4", "requests_total"),
        (
            "application/openmetrics-text;version=1.0.0;q=0.5,text/plain;q=0.2",
            "application/openm",
            "requests",
        ),
    ] {
        let reply = server.request("GET", "/metrics", &[&format!("Accept: {accept}")], "");
        assert!(reply.header("content-type").unwrap().starts_with(content_type));
        assert!(reply.text.contains(&format!("# TYPE puzzle_judge_{counter} counter")));
    }
}

#[test]
fn a_default_port_in_an_origin_is_left_out_as_a_browser_does() {
    let named = "https://a.example:443,HTTP://b.example:80/,http://c.example:443";
    let server = Server::with(&["--cors-origin", named]);
    let is_allowed = |origin: &str| {
        let reply = server.request("POST", "/wipe", &[&format!("Origin: {origin}")], CAT);
        reply.header("access-control-allow-origin") == Some(origin)
    };
    let origins =
        ["https://a.example", "http://b.example", "http://c.example:443", "http://c.example"];
    assert_eq!(origins.map(is_allowed), [true, true, true, false]);
}

#[test]
#[cfg(unix)]
fn a_hangup_with_no_token_file_changes_nothing() {
    for flags in [&[][..], &["--token", "t"]] {
        let server = Server::with(flags);
        server.signal("HUP");
        assert_eq!(server.get("/health").status, 200);
        server.signal("TERM");
        assert_eq!(server.finish().0, Some(0));
    }
}

#[test]
fn a_plain_request_id_is_kept_and_any_other_replaced() {
    let server = Server::start();
    let id = |sent: &str| {
        server
            .request("GET", "/health", &[&format!("X-Request-Id: {sent}")], "")
            .header("x-request-id")
            .unwrap()
            .to_owned()
    };
    assert_eq!(id("job-7.a_B"), "job-7.a_B");
    assert!(["", "<b>", "a b", &"a".repeat(65)].iter().all(|sent| id(sent).len() == 16));
    assert_ne!(id(""), id(""));
}

#[test]
#[cfg(unix)]
fn the_log_has_each_request_and_none_of_its_text() {
    let server = Server::with(&["--token", "private-token"]);
    server.request(
        "POST",
        "/wipe?format=private",
        &["Authorization: Bearer private-token", "X-Request-Id: r1"],
        "private\n#",
    );
    server.request("GET", "/private", &["Authorization: Bearer private-guess"], "");
    server.signal("TERM");
    let (_, log) = server.finish();
    assert!(!log.contains("private"), "{log}");
    let line: Value = serde_json::from_str(log.lines().next().unwrap()).unwrap();
    let fields = ["request_id", "method", "route", "status", "code"].map(|field| &line[field]);
    assert_eq!(json!(fields), json!(["r1", "POST", "/wipe", 422, "invalid_query"]));
}

#[test]
fn metrics_count_by_route_status_and_verdict() {
    let server = Server::start();
    for body in [CAT, CAT, "x"] {
        server.post("/wipe", body);
    }
    server.get("/nowhere");
    server.json("/wipe/judge", json!({"input": CAT, "output": ""}));
    for (series, value) in [
        ("requests_total{route=\"/wipe\",status=\"200\"}", 2.0),
        ("requests_total{route=\"/wipe\",status=\"422\"}", 1.0),
        ("requests_total{route=\"unmatched\",status=\"404\"}", 1.0),
        ("verdicts_total{problem=\"wipe\",verdict=\"wrong_answer\"}", 1.0),
        ("queue_seconds_count{problem=\"wipe\"}", 3.0),
        ("solve_seconds_count{problem=\"wipe\"}", 3.0),
    ] {
        assert_eq!(server.metric(series), value, "{series}");
    }
}

#[test]
fn a_taken_port_or_a_bad_flag_is_one_line() {
    let server = Server::start();
    for (flags, code, phrase) in [
        (["--listen", &server.address], 1, &*server.address),
        (["--listen", "8080"], 2, "127.0.0.1:8080"),
        (["--workers", "0"], 2, "--workers"),
        (["--timeout-ms", "soon"], 2, "milliseconds"),
        (["--cors-origin", "judge.example"], 2, "origin"),
        (["--cors-origin", "\"https://app.example\""], 2, "quotes"),
        (["--max-buffered-bytes", "1000"], 1, "--max-body-bytes"),
        (["--cache-bytes", "999999999"], 1, "--cache-bytes"),
        (["--token=a", "--token-file=b"], 2, "--token-file"),
        (["--token-file", "absent"], 1, "absent"),
        (["--token", ""], 1, "--token"),
        (["--model", "absent.model"], 1, "absent.model"),
        (["--neural-model", "./absent"], 1, "./absent"),
        (["--wrokers", "2"], 2, "--workers"),
    ] {
        let result = run(&flags, "");
        assert!(
            result.code == code
                && result.stderr.contains(phrase)
                && result.stderr.lines().count() == 1,
            "{result:?}"
        );
    }
}

#[test]
fn health_exits_0_or_1() {
    let server = Server::start();
    let address = server.address.replace("127.0.0.1", "0.0.0.0");
    assert_eq!(run(&["health", "--listen", &address], "").code, 0);
    assert_eq!(run(&["health", "--bogus"], "").code, 1);
    let mute = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    assert_eq!(run(&["health", "--listen", &mute.local_addr().unwrap().to_string()], "").code, 1);
}

#[test]
#[cfg(unix)]
fn a_token_file_is_read_again_on_a_hangup() {
    let folder = Folder::new();
    let server = Server::with(&[
        "--token-file",
        &folder.write("tokens", "\u{feff}old-secret\r\n\r\n kept \r\n"),
    ]);
    let admits = |token: &str| {
        server.request("POST", "/wipe", &[&format!("Authorization: Bearer {token}")], CAT).status
            == 200
    };
    assert_eq!(["old-secret", "kept", "new-secret", ""].map(admits), [true, true, false, false]);
    folder.write("tokens", "kept\nnew-secret");
    server.signal("HUP");
    wait_until(|| admits("new-secret"));
    assert_eq!(["old-secret", "kept"].map(admits), [false, true]);

    folder.write("tokens", "two secrets");
    server.signal("HUP");
    let mut server = server;
    let warning = server.wait_for_log("kept the old tokens");
    assert!(warning.contains("line 1") && !warning.contains("secret"), "{warning}");
    assert_eq!(server.request("POST", "/wipe", &["Authorization: Bearer kept"], CAT).status, 200);
}

#[test]
fn the_log_has_verdicts_traces_and_preflights() {
    let mut server = Server::with(&["--cors-origin", "*"]);
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    let judge = json!({"input": CAT, "output": ""}).to_string();
    for (traceparent, logged) in [
        (format!("00-{trace}-00f067aa0ba902b7-01"), json!(trace)),
        ("00-<b>-1-1".into(), json!(null)),
    ] {
        server.request("POST", "/wipe/judge", &[&format!("traceparent: {traceparent}")], &judge);
        let line: Value = serde_json::from_str(&server.wait_for_log("/wipe/judge")).unwrap();
        assert_eq!(json!([line["verdict"], line["trace_id"]]), json!(["wrong_answer", logged]));
    }
    server.request(
        "OPTIONS",
        "/wipe",
        &["Origin: https://a.example", "Access-Control-Request-Method: POST"],
        "",
    );
    assert!(server.wait_for_log("OPTIONS").contains("\"status\":200"));
    assert_eq!(server.request("GET", "/health", &["A: b"; 101], "").status, 431);
    server.wait_for_log("unreadable request");
}

#[test]
fn the_version_is_in_the_probe_the_log_and_the_metrics() {
    let server = Server::start();
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(server.get("/health").ok()["version"], version);
    assert!(server.start_line.contains(version));
    assert_eq!(server.metric(&format!("build_info{{version=\"{version}\"}}")), 1.0);
}

#[test]
fn large_replies_are_compressed_for_a_client_that_asks() {
    let server = Server::start();
    for (method, path, is_large) in [
        ("POST", "/hangul/generate?seed=1&size=max&only=input", true),
        ("GET", "/openapi.yaml", true),
        ("GET", "/assets/swagger-ui.css", true),
        ("POST", "/wipe/generate?seed=1&only=input", false),
    ] {
        let plain = server.request(method, path, &[], "").text;
        for (accepted, takes_gzip) in
            [("br, GZIP;q=0.5", true), ("*", true), ("gzip;q=0, *", false), ("br", false)]
        {
            let reply =
                server.request(method, path, &[&format!("Accept-Encoding: {accepted}")], "");
            assert_eq!(
                reply.header("content-encoding").is_some(),
                is_large && takes_gzip,
                "{path} {accepted}"
            );
            assert!(
                reply.text == plain
                    && (!is_large || reply.header("vary") == Some("accept-encoding"))
            );
        }
    }
}
