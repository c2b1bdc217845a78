//! Draining and stopping.

#![cfg(unix)]

use std::io::{Read, Write};
use std::process::Stdio;

use crate::support::{Reply, Server, binary, signal, wait_until};

const CAT: &str = "1\ncat\n*\n#\n";
const KEEP_ALIVE: &str = "GET /health HTTP/1.1\r\nHost: test\r\n\r\n";

#[test]
fn while_it_drains_it_serves_but_is_not_ready() {
    let mut server = Server::with(&["--drain-ms", "3600000"]);
    let mut kept = server.idle_connection();
    assert_eq!(server.get("/ready").ok()["status"], "ok");
    server.signal("TERM");
    server.wait_for_log("draining");
    server.get("/ready").assert_error(503, "shutting_down -:-:-", "shutting down");
    server.get("/health").ok();
    server.post("/wipe", CAT).ok();
    kept.write_all(KEEP_ALIVE.as_bytes()).unwrap();
    let last = Reply::read(kept);
    assert_eq!((last.status, last.header("connection")), (200, Some("close")));
}

#[test]
fn a_signal_lets_the_requests_in_flight_finish() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::with(&["--drain-ms", "20"]);
        let mut idle = server.idle_connection();
        let mut client = server.start_upload(20_000 + CAT.len(), &(" ".repeat(20_000) + &CAT[..4]));
        wait_until(|| server.metric("buffered_bytes") > 0.0);
        server.signal(signal);
        server.wait_for_log("stopping");
        // An idle client is shown the close, while the server is still running.
        assert_eq!(idle.read(&mut [0]).unwrap(), 0);
        client.write_all(&CAT.as_bytes()[4..]).unwrap();
        assert_eq!(Reply::read(client).output(), "cat\n*\n#\n");
        let (code, log) = server.finish();
        assert_eq!((code, log.contains("still open")), (Some(0), false), "{log}");
    }
}

#[test]
fn what_is_left_at_the_shutdown_timeout_gets_a_503() {
    let server = Server::with(&["--shutdown-timeout-ms", "10"]);
    let _half_a_head = server.raw("POST /wi");
    let upload = server.start_upload(99_000, &" ".repeat(20_000));
    wait_until(|| server.metric("buffered_bytes") > 0.0);
    let solve = server.occupy(1).remove(0);
    server.signal("TERM");
    for client in [upload, solve] {
        Reply::read(client).assert_error(503, "shutting_down -:-:-", "shutting down");
    }
    assert_eq!(server.finish().0, Some(0));
}

#[test]
fn a_hangup_while_the_model_loads_changes_nothing() {
    let model = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/model/fill.model")).unwrap();
    let mut child = Server::launch(binary().args(["--model", "/dev/stdin"]).stdin(Stdio::piped()));
    let mut pipe = child.stdin.take().unwrap();
    // This is more than a pipe holds, so once it is written the server is reading.
    let (first_half, second_half) = model.split_at(model.len() / 2);
    pipe.write_all(first_half).unwrap();
    signal(&child, "HUP");
    pipe.write_all(second_half).unwrap();
    drop(pipe);
    Server::await_start(child).post("/wipe", CAT).ok();
}
