//! The budget, and the limits of the process. `benches/memory.py` measures the peaks.

use std::io::{Read, Write};
use std::sync::mpsc::channel;

use serde_json::json;

use crate::support::{Reply, Server, wait_until};

const SMALL_BUDGET: [&str; 4] = ["--max-buffered-bytes", "32000000", "--max-body-bytes", "4000000"];

fn paragraph(piece: &str, count: usize) -> String {
    format!("1\n{}\n#\n", piece.repeat(count))
}

#[test]
fn a_job_that_outgrows_the_budget_runs_alone() {
    let server = Server::with(&["--max-buffered-bytes", "268435456"]);
    assert_eq!(server.post("/wipe", paragraph("a ", (8 << 20) - 3)).output(), "\n#\n");
}

#[test]
fn a_stalled_upload_holds_up_no_verdict_or_smaller_request_and_loses_its_room() {
    let server = Server::with(&SMALL_BUDGET);
    let large = paragraph(" ", 3_999_995);
    let hog = server.start_upload(large.len(), &large[1..]);
    wait_until(|| server.metric("buffered_bytes") > 0.0);
    server.post("/wipe", paragraph(" ", 100_000)).ok();
    server.json("/wipe/judge", json!({"input": paragraph(" ", 3_900_000), "output": ""})).ok();
    assert_eq!(server.refusals("upload_timeout"), 0);
    server.post("/wipe", &large).ok();
    Reply::read(hog).assert_error(408, "upload_timeout -:-:-", "stalled");
}

/// A slow solve whose body is so large that it keeps the uploads' reserve.
fn hold_the_reserve(server: &Server) -> std::net::TcpStream {
    let body = Server::slow_text() + &" ".repeat(1_500_000);
    let client = server.send("POST", "/fill", &[], body.as_bytes());
    wait_until(|| server.large_solves() == 1);
    client
}

#[test]
fn an_upload_that_cannot_even_wait_is_told_what_is_full() {
    let server = Server::with(&[&SMALL_BUDGET[..], &["--queue", "0"]].concat());
    let _slow = hold_the_reserve(&server);
    let (reply_to, replies) = channel();
    // One of the two may wait.
    for _ in 0..2 {
        let mut client = server.start_upload(3_000_000, &" ".repeat(20_000));
        let reply_to = reply_to.clone();
        std::thread::spawn(move || {
            let mut reply = Vec::new();
            let _ = client.read_to_end(&mut reply);
            let _ = reply_to.send(reply);
        });
    }
    let first = replies.recv().unwrap();
    Reply::read(&first[..]).assert_error(503, "buffers_full -:-:-", "--queue");
}

#[test]
fn bodies_that_wait_for_a_worker_fill_no_more_than_their_room() {
    const CLIENTS: usize = 12;
    let flags = ["--workers", "1", "--transfer-timeout-ms", "3000"];
    let server = Server::with(&[&SMALL_BUDGET[..], &flags].concat());
    let _slow = hold_the_reserve(&server);
    let body = paragraph("a ", 250_000);
    let mut clients = Vec::new();
    for _ in 0..CLIENTS {
        let client = server.start_upload(body.len(), "");
        let mut writer = client.try_clone().unwrap();
        let body = body.clone();
        std::thread::spawn(move || writer.write_all(body.as_bytes()));
        clients.push(client);
    }
    let queued = || server.large_solves() - 1;
    let refused = || server.refusals("buffers_full") + server.refusals("upload_timeout");
    wait_until(|| queued() + refused() == CLIENTS);
    // The common room is 1.4 MB.
    assert!(queued() <= 2, "{}", queued());
}

#[test]
fn a_burst_of_uploads_that_outgrows_the_budget_is_answered() {
    let server = Server::with(&SMALL_BUDGET);
    let body = paragraph("*", 1_200_000);
    std::thread::scope(|scope| {
        for _ in 0..32 {
            scope.spawn(|| server.post("/wipe", &body).ok());
        }
    });
    wait_until(|| server.metric("buffered_bytes") == 0.0);
}

#[test]
fn an_unread_reply_keeps_its_memory_until_work_needs_it() {
    let server = Server::with(&["--max-buffered-bytes", "156000000"]);
    let body = paragraph("*", 15_000_000);
    let mut client = server.send("POST", "/wipe", &[], body.as_bytes());
    client.read_exact(&mut [0]).unwrap();
    assert!(server.metric("buffered_bytes") > 25e6);
    assert_eq!(server.post("/wipe", &body).status, 200);
    wait_until(|| server.metric("buffered_bytes") == 0.0);
}

#[cfg(target_os = "linux")]
mod under_limits {
    use super::{Server, paragraph};
    use crate::support::{Folder, run_command, under_ulimit};

    #[test]
    fn too_little_address_space_stops_the_start() {
        let refused = run_command(&mut under_ulimit("-v 200000"), "");
        assert_eq!(refused.code, 1);
        assert!(refused.stderr.contains("ulimit -v"), "{refused:?}");
    }

    #[test]
    fn work_that_the_address_space_cannot_hold_is_refused_and_other_work_waits() {
        let server = Server::spawn(under_ulimit("-v 400000").args(["--workers", "2"]));
        let refusal = server.post("/wipe", paragraph("a ", 8_000_000));
        refusal.assert_error(413, "over_budget -:-:-", "memory");
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| server.post("/wipe", paragraph("a ", 1_000_000)).ok());
            }
        });
    }

    #[test]
    fn a_low_soft_limit_on_open_files_is_raised() {
        let server = Server::spawn(&mut under_ulimit("-Sn 100"));
        let limits = std::fs::read_to_string(format!("/proc/{}/limits", server.id())).unwrap();
        let line = limits.lines().find(|line| line.contains("open files")).unwrap();
        assert!(!line.contains(" 100 "), "{line}");
    }

    #[test]
    fn a_file_that_is_too_large_is_an_error_and_no_abort() {
        let folder = Folder::new();
        let path = folder.write("sparse", "");
        for (gibibytes, phrase) in [(5, "limit of 4 GiB"), (3, "does not fit in memory")] {
            let file = std::fs::File::create(&path).unwrap();
            file.set_len(gibibytes << 30).unwrap();
            let run = run_command(under_ulimit("-v 1048576").args(["solve", "wipe", &path]), "");
            assert_eq!(run.code, 1);
            assert!(run.stderr.contains(phrase), "{run:?}");
        }
    }
}
