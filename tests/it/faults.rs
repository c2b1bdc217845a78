//! Deadlines, and clients that are slow or leave. Each test waits on the server's own log or metrics.

use std::io::{Read, Write};
use std::time::Duration;

use crate::support::{Reply, Server, binary, unspoiled, wait_until};

/// The rest of its log, once it has no work left.
#[cfg(unix)]
fn last_words(server: Server) -> String {
    wait_until(|| server.jobs() == 0);
    server.signal("TERM");
    server.finish().1
}

#[test]
#[cfg(unix)]
fn a_deadline_or_a_disconnect_stops_the_solve() {
    let start = |timeout| {
        let levels = "puzzle_judge::http::driver=debug,info";
        Server::spawn(binary().args(["--timeout-ms", timeout]).env("RUST_LOG", levels))
    };
    let was_stopped = |log: &String| log.contains("DeadlineExceeded");
    let log = unspoiled(|| {
        let server = start("3600000");
        drop(server.occupy(1)?);
        Some(last_words(server)).filter(was_stopped)
    });
    assert!(log.contains("\"status\":499"), "{log}");
    let reply = unspoiled(|| {
        let server = start("2000");
        let client = server.occupy(1)?.remove(0);
        // However fast the machine is, the solve is still running at its deadline.
        server.signal("STOP");
        std::thread::sleep(Duration::from_secs(2));
        server.signal("CONT");
        let reply = Reply::read(client);
        was_stopped(&last_words(server)).then_some(reply)
    });
    reply.assert_error(504, "deadline_exceeded -:-:-", "2000 ms");
}

#[test]
fn trickled_headers_and_silence_are_cut_off() {
    let server = Server::with(&["--header-timeout-ms", "200"]);
    let (mut silent, mut trickling) =
        (server.raw(""), server.raw("POST /wipe HTTP/1.1\r\nX-Slow: "));
    trickling.set_read_timeout(Some(Duration::from_millis(20))).unwrap();
    wait_until(|| {
        trickling.write_all(b"x").is_err() || trickling.read(&mut [0]).is_ok_and(|count| count == 0)
    });
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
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
    let request = "GET /health HTTP/1.1\r\nHost: test\r\n\r\n".repeat(99);
    for _ in 0..100 {
        let last = "GET /health HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";
        assert_eq!(
            Reply::read(server.raw(&(request.clone() + last))).text.matches("\"ok\"").count(),
            100
        );
    }
    server.signal("TERM");
    assert_eq!(server.finish().0, Some(0));
}
