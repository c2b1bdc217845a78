//! Deadlines, and clients that are slow or leave. Each test waits on the server's own log or metrics.

use std::io::{Read, Write};

use crate::support::{Reply, Server, wait_until};

#[test]
fn a_disconnect_stops_the_solve() {
    let mut server = Server::start();
    drop(server.occupy(1));
    wait_until(|| server.jobs() == 0);
    assert_eq!(server.finished("fill"), 0);
    server.wait_for_log("\"status\":499");
}

#[test]
fn a_text_is_tried_and_its_deadline_stops_it() {
    let server = Server::with(&["--timeout-ms", "500"]);
    let reply = Reply::read(server.start_slow_solve());
    reply.assert_error(504, "deadline_exceeded -:-:-", "500 ms");
    wait_until(|| server.jobs() == 0);
    assert_eq!(server.finished("fill"), 0);
}

#[test]
fn a_trickled_upload_is_a_408() {
    let server = Server::with(&["--transfer-timeout-ms", "200"]);
    let mut client = server.start_upload(1_000_000, "1");
    wait_until(|| {
        let _ = client.write_all(b" ");
        server.metric("refusals_total{code=\"upload_timeout\"}") == 1.0
    });
    Reply::read(client).assert_error(408, "upload_timeout -:-:-", "200 ms");
}

#[test]
fn a_reader_that_stalls_is_cut_off_and_its_reply_freed() {
    let server = Server::with(&["--transfer-timeout-ms", "100"]);
    // With no body to send, only the download can run out of time.
    let mut client = server.send("POST", "/wipe/generate?seed=1&size=max&version=2", &[], b"");
    client.read_exact(&mut [0]).unwrap();
    wait_until(|| server.metric("buffered_bytes") == 0.0);
    let mut received = Vec::new();
    let _ = client.read_to_end(&mut received);
    assert!(received.len() < 2_000_000);
}

#[test]
#[cfg(unix)]
fn a_blocked_log_stalls_neither_requests_nor_the_exit() {
    let server = Server::start();
    // More lines than the pipe and the log's own buffer hold.
    let mut requests = "GET /health HTTP/1.1\r\nHost: test\r\n\r\n".repeat(99);
    requests += "GET /health HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";
    for _ in 0..100 {
        let replies = Reply::read(server.raw(&requests)).text;
        assert_eq!(replies.matches("\"ok\"").count(), 100);
    }
    server.signal("TERM");
    assert_eq!(server.finish().0, Some(0));
}
