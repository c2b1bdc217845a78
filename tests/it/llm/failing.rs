//! A server that fails after the start.

use super::mock::{Behaviour, KEY, Mock};
use super::{DOUBTFUL, ONE_BLANK, book, shortfall};
use crate::support::{Server, wait_until};

/// The embedded engine answers and says why, unless the engine is named.
fn assert_falls_back(server: &Server, status: u16, code: &str, cause: &str) {
    let embedded = server.post("/fill?engine=embedded", DOUBTFUL).ok();
    let reply = server.post("/fill", DOUBTFUL);
    assert_eq!(reply.header("puzzle-judge-engine"), Some("embedded"));
    assert_eq!(reply.header("puzzle-judge-fallback"), Some("full"));
    assert_eq!(reply.ok()["answers"], embedded["answers"]);
    assert!(shortfall(&reply.ok()).unwrap().contains(cause), "{}", reply.text);
    let placeless = format!("{code} -:-:-");
    server.post("/fill?engine=llm", DOUBTFUL).assert_error(status, &placeless, cause);
}

fn failures(server: &Server, cause: &str) -> f64 {
    server.metric(&format!("llm_failures_total{{cause=\"{cause}\"}}"))
}

#[test]
fn a_refusal_or_a_broken_reply_costs_no_answer_and_is_not_tried_again() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    for (behaviour, cause) in [
        (Behaviour::status("401 Unauthorized"), "refuses the key"),
        (Behaviour::status("404 Not Found"), "no such model"),
        (Behaviour::status("400 Bad Request"), "refuses the request"),
        (Behaviour::status("429 Too Many Requests\r\nRetry-After: 7200"), "429"),
        (Behaviour::Body("<html>Sign in</html>".into()), "not a chat completion"),
        (Behaviour::Body(r#"{"choices": []}"#.into()), "not a chat completion"),
        (Behaviour::says(&"1: q\n".repeat(300_000)), "too long"),
    ] {
        mock.set(behaviour);
        assert_falls_back(&server, 502, "engine_failed", cause);
        assert_eq!(mock.take_calls().len(), 2, "{cause}");
    }
    assert_eq!(failures(&server, "refused"), 6.0);
    assert_eq!(failures(&server, "busy"), 2.0);
    assert_eq!(failures(&server, "malformed"), 6.0);
}

#[test]
fn an_outage_is_tried_three_times() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    mock.next([Behaviour::status("429 Too Many Requests\r\nRetry-After: 0"), Behaviour::Closes]);
    assert_eq!(server.post("/fill?engine=llm", DOUBTFUL).output(), "q\nt\n");
    mock.take_calls();

    for (behaviour, cause) in [
        (Behaviour::status("503 Service Unavailable\r\nRetry-After: 0"), "503"),
        (Behaviour::Closes, "cannot be reached"),
    ] {
        mock.set(behaviour);
        assert_falls_back(&server, 502, "engine_failed", cause);
        assert_eq!(mock.take_calls().len(), 6, "{cause}");
    }
}

#[test]
fn a_slow_server_is_given_up_within_the_deadline() {
    let mock = Mock::able();
    let server = mock.service(&["--timeout-ms", "3000"]);
    mock.set(Behaviour::Silent);
    assert_falls_back(&server, 504, "deadline_exceeded", "in time");
    wait_until(|| mock.held() == 0 && failures(&server, "unanswered") == 2.0);
}

#[test]
fn a_client_that_leaves_stops_the_calls() {
    let mock = Mock::able();
    let flags = ["--llm-calls", "1", "--llm-threshold", "1", "--llm-timeout-ms", "3600000"];
    let server = mock.service(&flags);
    mock.set(Behaviour::Silent);
    let client = server.send("POST", "/fill", &[], book(400).as_bytes());
    wait_until(|| mock.held() == 1);
    drop(client);
    wait_until(|| mock.held() == 0);

    // Calls go in turn, so any more of the book's would come before this one.
    mock.set(Behaviour::Able);
    assert_eq!(server.post("/fill", ONE_BLANK).output(), "q\n");
    assert_eq!(mock.take_calls().len(), 2);
}

#[test]
fn a_book_goes_on_past_one_failed_call_but_not_past_several() {
    let mock = Mock::able();
    let server = mock.service(&["--llm-calls", "1", "--llm-threshold", "1"]);
    mock.next([Behaviour::Able, Behaviour::status("400 Bad Request")]);
    let reply = server.post("/fill", book(400));
    assert_eq!(reply.output().matches('q').count(), 360);
    assert_eq!(reply.ok()["engine"], "llm");
    assert!(shortfall(&reply.ok()).unwrap().contains("answered in part"));
    assert_eq!(mock.take_calls().len(), 10);

    mock.set(Behaviour::status("400 Bad Request"));
    assert_eq!(server.post("/fill", book(400)).ok()["engine"], "embedded");
    assert_eq!(mock.take_calls().len(), 4);
}

#[test]
fn no_redirect_is_followed() {
    let mock = Mock::able();
    let elsewhere = Mock::able();
    let server = mock.service(&[]);
    for status in ["302 Found", "307 Temporary Redirect"] {
        let redirect = format!("{status}\r\nLocation: {}/chat/completions", elsewhere.url);
        mock.set(Behaviour::Status(redirect));
        assert_falls_back(&server, 502, "engine_failed", "redirects");
    }
    assert_eq!(elsewhere.take_calls().len(), 0);
}

#[test]
fn neither_the_key_nor_the_text_is_logged_or_repeated() {
    let mock = Mock::able();
    let server = Server::spawn(mock.client(&["serve"]).env("RUST_LOG", "trace"));
    server.post("/fill", DOUBTFUL).ok();
    mock.set(Behaviour::status("401 Unauthorized"));
    let error = server.post("/fill?engine=llm", DOUBTFUL).text;
    let metrics = server.get("/metrics").text;
    server.signal("TERM");
    let (_, log) = server.finish();
    assert!(log.contains("engine_failed"), "{log}");
    for written in [log, error, metrics] {
        assert!(!written.contains(KEY) && !written.contains("It was"), "{written}");
    }
}
