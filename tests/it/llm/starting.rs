//! The trial, and the settings.

use serde_json::json;

use super::mock::{Behaviour, KEY, Mock, numbered, trial_letters};
use super::{DOUBTFUL, shortfall};
use crate::support::{Folder, Run, Server, binary, run, run_command, wait_until};

#[track_caller]
fn assert_stops(run: &Run, phrase: &str) {
    assert_eq!(run.code, 1, "{run:?}");
    assert!(run.stderr.contains(phrase) && !run.stderr.contains(KEY), "{run:?}");
}

/// The trial's letters, with one in so many wrong.
fn erring(one_in: usize) -> Behaviour {
    let spoil = |(number, letter)| if number % one_in == 0 { 'q' } else { letter };
    Behaviour::says(&numbered((1..).zip(trial_letters()).map(spoil)))
}

#[test]
fn a_weak_model_or_a_refusal_stops_the_start() {
    for (behaviour, phrase) in [
        (erring(3), "of 40 known blanks it got 27 right"),
        (Behaviour::says("I cannot help with that."), "too weak"),
        (Behaviour::status("401 Unauthorized"), "PUZZLE_JUDGE_LLM_KEY"),
        (Behaviour::status("404 Not Found"), "no such path as --llm-url"),
        (Behaviour::status("400 Bad Request"), "--llm-model"),
        (Behaviour::status("308 Permanent Redirect\r\nLocation: /v2"), "redirects"),
        (Behaviour::Body("<html></html>".into()), "not a chat completion"),
    ] {
        let mock = Mock::with(behaviour);
        let serve = ["serve", "--listen", "127.0.0.1:0"];
        assert_stops(&run_command(&mut mock.client(&serve), ""), phrase);
        assert_stops(&run_command(&mut mock.client(&["solve", "fill"]), DOUBTFUL), phrase);
    }
}

#[test]
fn a_model_need_not_be_perfect() {
    let mock = Mock::able();
    mock.next([erring(10)]);
    assert_eq!(mock.service(&[]).post("/fill", DOUBTFUL).ok()["engine"], "llm");
}

#[test]
fn the_service_starts_in_an_outage_and_takes_the_model_up_later() {
    let busy = Behaviour::status("429 Too Many Requests\r\nRetry-After: 0");
    for (outage, cause) in [(Behaviour::Closes, "cannot be reached"), (busy, "429")] {
        let mock = Mock::with(outage);
        let mut server = mock.service(&[]);
        assert_eq!(server.post("/wipe", "1\ngo home\n*\n#\n").status, 200);
        assert!(shortfall(&server.post("/fill", DOUBTFUL).ok()).unwrap().contains(cause));
        server.post("/fill?engine=llm", DOUBTFUL).assert_error(502, "engine_failed -:-:-", cause);
        assert!(server.wait_for_log("the embedded engine answers until").contains("WARN"));

        mock.set(Behaviour::Able);
        wait_until(|| server.post("/fill", DOUBTFUL).ok()["engine"] == "llm");
    }
}

#[test]
fn a_model_that_proves_weak_after_an_outage_is_sent_no_text() {
    let mock = Mock::with(Behaviour::status("503 Service Unavailable\r\nRetry-After: 0"));
    let mut server = mock.service(&[]);
    mock.set(erring(2));
    assert!(server.wait_for_log("will not be used").contains("too weak"));
    mock.take_calls();
    assert!(shortfall(&server.post("/fill", DOUBTFUL).ok()).unwrap().contains("too weak"));
    assert_eq!(mock.take_calls().len(), 0);
}

#[test]
fn in_an_outage_the_command_line_warns_unless_the_engine_is_named() {
    let mock = Mock::with(Behaviour::Silent);
    let client =
        |args: &[&str]| run_command(mock.client(args).args(["--llm-timeout-ms", "100"]), DOUBTFUL);
    let solved = client(&["solve", "fill"]);
    assert_eq!(solved.stdout, run(&["solve", "fill"], DOUBTFUL).stdout);
    assert!(solved.stderr.contains("warning: the embedded engine answered"), "{solved:?}");
    assert_stops(&client(&["solve", "fill", "--engine", "llm"]), "did not answer in time");

    let folder = Folder::new();
    let set = folder.write("set.jsonl", json!({"input": DOUBTFUL, "expected": "qt"}).to_string());
    let eval = client(&["model", "eval", &set]);
    assert!(eval.stderr.contains("the embedded engine answered"), "{eval:?}");
}

#[test]
fn the_url_may_have_a_last_slash_and_a_query_and_the_key_is_optional() {
    let mock = Mock::able();
    let mut command = binary();
    command.env("PUZZLE_JUDGE_LLM_URL", format!("{}/?api-version=1", mock.url));
    command.env("PUZZLE_JUDGE_LLM_MODEL", "large").env("PUZZLE_JUDGE_LLM_KEY", "");
    Server::spawn(&mut command);
    let head = &mock.take_calls()[0].head;
    assert!(head.starts_with("POST /v1/chat/completions?api-version=1 "), "{head}");
    assert!(!head.contains("authorization"), "{head}");
}

#[test]
fn a_server_on_this_machine_is_not_reached_through_a_proxy() {
    let mock = Mock::able();
    let proxy = Mock::with(Behaviour::Closes);
    let mut command = mock.client(&["solve", "fill", "--engine", "llm"]);
    command.env("http_proxy", proxy.url.trim_end_matches("/v1")).env("no_proxy", "example.org");
    assert_eq!(run_command(&mut command, DOUBTFUL).stdout, "q\nt\n");
}

#[test]
fn a_wrong_setting_is_named() {
    let mock = Mock::able();
    let solve = |flags: &[&str]| run(&[&["solve", "fill"], flags].concat(), DOUBTFUL);
    assert!(solve(&["--llm-url", &mock.url]).stderr.contains("--llm-model"));
    assert!(solve(&["--llm-model", "large"]).stderr.contains("--llm-url"));
    assert!(solve(&["--llm-threshold", "99"]).stderr.contains("from 0 to 1"));
    let bare = mock.url.trim_start_matches("http://");
    assert_stops(&solve(&["--llm-url", bare, "--llm-model", "large"]), "must be a URL");

    let mut command = mock.client(&["solve", "fill"]);
    command.env("PUZZLE_JUDGE_LLM_KEY", format!("Bearer {KEY}"));
    assert_stops(&run_command(&mut command, DOUBTFUL), "must be one word");
}
