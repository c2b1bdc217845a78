//! Who waits for whom, and who is refused. `benches/fairness.py` measures for how long.

use std::io::Write;

use serde_json::json;

use crate::support::{Reply, Server, gzip, wait_until};

const CAT: &str = "1\ncat\n*\n#\n";

#[test]
fn a_full_queue_of_solves_holds_up_no_verdict_and_no_smaller_solve() {
    let server = Server::with(&["--workers", "1", "--queue", "3"]);
    let slow = server.occupy(4);
    let refusal = Reply::read(server.start_slow_solve());
    refusal.assert_error(503, "queue_full -:-:-", "--queue");
    assert_eq!(refusal.header("retry-after"), Some("1"));

    let test = json!({"recipe": {"seed": 1, "size": "max", "version": 2}, "output": ""});
    server.json("/wipe/judge", json!({"input": CAT, "output": CAT})).ok();
    server.json("/wipe/judge", test.clone()).ok();
    server.json("/hangul/grade", json!({"tests": vec![&test; 30]})).ok();
    server.post("/wipe/generate?test=32-deepest&version=3", "").ok();
    server.post("/wipe", CAT).ok();
    server.post("/fill/validate", "the c#t ".repeat(200)).ok();
    server.post("/wipe/generate?size=edge", "").ok();
    server.get("/health").ok();
    assert_eq!(server.finished("fill"), 1, "only the validation");
    drop(slow);
}

#[test]
fn by_default_only_the_budget_bounds_a_queue() {
    let server = Server::with(&["--workers", "1"]);
    let _slow = server.occupy(1);
    let many_blanks = "a#".repeat(8000);
    let mut waiting = Vec::new();
    for _ in 0..300 {
        waiting.push(server.send("POST", "/fill", &[], many_blanks.as_bytes()));
    }
    wait_until(|| server.large_solves() == 301 || server.refusals("queue_full") > 0);
    assert_eq!(server.refusals("queue_full"), 0);
}

#[test]
fn one_client_never_finds_its_own_last_request_in_the_way() {
    let server = Server::with(&["--workers", "1", "--queue", "0"]);
    for _ in 0..300 {
        server.post("/wipe/generate?size=edge", "").ok();
    }
}

#[test]
fn a_burst_of_small_calls_is_never_refused() {
    let server = Server::with(&["--workers", "1", "--queue", "0"]);
    let body = json!({"input": CAT, "output": "cat\n*\n#"}).to_string();
    let mut clients = Vec::new();
    for _ in 0..500 {
        clients.push(server.send("POST", "/wipe/judge", &[], body.as_bytes()));
    }
    for client in clients {
        assert_eq!(Reply::read(client).ok()["verdict"], "accepted");
    }
}

#[test]
fn a_burst_is_answered_however_it_is_sent() {
    let server = Server::with(&["--workers", "2"]);
    let lines = vec!["a b c d e"; 100_000];
    let json = json!({"cases": [lines]}).to_string().into_bytes();
    let zipped = gzip(&json);
    for (headers, body) in [(&[][..], &json), (&["Content-Encoding: gzip"], &zipped)] {
        std::thread::scope(|scope| {
            for _ in 0..12 {
                scope.spawn(|| server.request("POST", "/wipe", headers, body).ok());
            }
        });
    }
}

#[test]
fn slow_uploads_hold_room_only_for_what_they_have_sent() {
    const CHUNKED: &str = "POST /wipe HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\
                           Transfer-Encoding: chunked\r\n\r\n";
    let chunk = |text: &str| format!("{:x}\r\n{text}\r\n", text.len());
    let padding = " ".repeat(100_000);
    let server = Server::start();
    let start = format!("{CHUNKED}{}", chunk(&padding));
    let slow = [server.raw(&start), server.raw(&start), server.raw(&start)];
    wait_until(|| server.metric("buffered_bytes") >= 300_000.0);
    assert!(server.metric("buffered_bytes") <= 610_000.0);

    let puzzle = format!("{padding}{CAT}");
    server.request("POST", "/wipe", &["Content-Encoding: gzip"], gzip(puzzle.as_bytes())).ok();
    Reply::read(server.raw(&format!("{CHUNKED}{}{}", chunk(&puzzle), chunk("")))).ok();
    // None of them was cut off to make room.
    for mut client in slow {
        write!(client, "{}{}", chunk(CAT), chunk("")).unwrap();
        Reply::read(client).ok();
    }
}

#[test]
fn gzip_that_is_slow_to_unzip_waits_for_no_large_solve() {
    let server = Server::with(&["--workers", "1", "--queue", "0"]);
    let _slow = server.occupy(1);
    let zipped = gzip(CAT.as_bytes());
    let (header, rest) = zipped.split_at(10);
    // Each is five bytes that decode to nothing.
    let empty_blocks = b"\0\0\0\xff\xff".repeat(1_000_000);
    let body = [header, &empty_blocks, rest].concat();
    let reply = server.request("POST", "/wipe", &["Content-Encoding: gzip"], body);
    assert_eq!(reply.output(), "cat\n*\n#\n");
}

/// The budget has room for one of these at a time, so all but the first wait for memory.
#[test]
fn each_request_that_waits_notices_that_its_client_has_left() {
    let server = Server::with(&["--workers", "8"]);
    let mut clients = server.occupy(4);
    // The one that runs stays, and so does the first in line.
    clients.truncate(2);
    wait_until(|| server.jobs() == 2);
    assert_eq!(server.finished("fill"), 0);
}

#[test]
fn a_suites_test_is_made_once_however_many_ask_at_once() {
    let server = Server::start();
    let path = "/wipe/generate?seed=1&version=3&test=27-bridges&only=expected";
    let mut clients = Vec::new();
    for _ in 0..40 {
        clients.push(server.send("POST", path, &[], b""));
    }
    for client in clients {
        assert_eq!(Reply::read(client).status, 200);
    }
    assert_eq!(server.metric("cache_lookups_total{result=\"miss\"}"), 1.0);
}
