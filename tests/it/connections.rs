//! Connections that idle, and what happens when there are too many.

use std::io::{Read, Write};

use crate::support::{Reply, Server, wait_until};

const LAST_REQUEST: &[u8] = b"GET /health HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";

#[test]
fn trickled_headers_and_silence_are_cut_off() {
    let server = Server::with(&["--header-timeout-ms", "200"]);
    let mut silent = server.raw("");
    let mut trickling = server.raw("POST /wipe HTTP/1.1\r\nX-Slow: ");
    wait_until(|| trickling.write_all(b"x").is_err());
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
}

#[test]
fn an_idle_connection_outlasts_the_time_for_headers() {
    let server = Server::with(&["--header-timeout-ms", "500"]);
    let mut idle = server.idle_connection();
    // This one is newer, so its end shows that the time has passed for both.
    let mut silent = server.raw("");
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
    idle.write_all(LAST_REQUEST).unwrap();
    assert_eq!(Reply::read(idle).status, 200);
}

#[test]
fn an_idle_connection_ends_at_its_own_timeout() {
    let server = Server::with(&["--idle-timeout-ms", "50"]);
    assert_eq!(server.idle_connection().read(&mut [0]).unwrap(), 0);
}

#[test]
#[cfg(unix)]
fn when_descriptors_run_short_idle_connections_give_way() {
    let server = Server::spawn(&mut crate::support::under_ulimit("-n 128"));
    let mut held = Vec::new();
    for _ in 0..150 {
        held.push(server.raw(""));
    }
    for _ in 0..150 {
        held.push(server.idle_connection());
    }
    assert_eq!(server.get("/health").status, 200);
}

#[test]
#[cfg(unix)]
fn a_stop_loses_no_request_of_a_backlog_that_outnumbers_the_descriptors() {
    let server = Server::spawn(&mut crate::support::under_ulimit("-n 128"));
    server.signal("STOP");
    let mut clients = Vec::new();
    for _ in 0..120 {
        clients.push(server.send("GET", "/health", &[], b""));
    }
    server.signal("TERM");
    server.signal("CONT");
    for client in clients {
        assert_eq!(Reply::read(client).status, 200);
    }
    assert_eq!(server.finish().0, Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn lasting_connections_are_spread_over_the_threads() {
    const LASTING: usize = 40;
    let server = Server::start();
    let mut lasting = Vec::new();
    for _ in 0..LASTING {
        lasting.push(server.idle_connection());
        server.get("/health");
    }
    // Each thread has a poller, and the kernel lists the sockets that a poller watches.
    let mut most = 0;
    for descriptor in std::fs::read_dir(format!("/proc/{}/fdinfo", server.id())).unwrap() {
        let description = std::fs::read_to_string(descriptor.unwrap().path()).unwrap_or_default();
        most = most.max(description.matches("tfd:").count());
    }
    assert!(0 < most && most < LASTING, "{most}");
}
