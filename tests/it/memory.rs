//! The budget, and the limits of the process. `benches/memory.py` measures the peaks.

use std::io::Read;

use serde_json::json;

use crate::support::{Reply, Server, run_command, unspoiled, wait_until};

fn paragraph(piece: &str, count: usize) -> String {
    format!("1\n{}\n#\n", piece.repeat(count))
}

#[test]
fn the_largest_wipe_is_solved_under_the_first_releases_budget() {
    let server = Server::with(&["--max-buffered-bytes", "268435456"]);
    assert_eq!(server.post("/wipe", paragraph("a ", (8 << 20) - 3)).output(), "\n#\n");
}

#[test]
fn a_stalled_upload_holds_up_no_verdict_or_smaller_request_and_loses_its_room() {
    let large = paragraph(" ", 3_999_995);
    let server = Server::with(&["--max-buffered-bytes", "32000000", "--max-body-bytes", "4000000"]);
    let hog = server.start_upload(large.len(), &large[1..]);
    wait_until(|| server.metric("buffered_bytes") > 0.0);
    server.post("/wipe", paragraph(" ", 100_000)).ok();
    server.json("/wipe/judge", json!({"input": paragraph(" ", 3_900_000), "output": ""})).ok();
    assert_eq!(server.metric("refusals_total{code=\"upload_timeout\"}"), 0.0);
    server.post("/wipe", &large).ok();
    Reply::read(hog).assert_error(408, "upload_timeout -:-:-", "stalled");
}

#[test]
fn an_upload_that_cannot_even_wait_is_told_what_is_full() {
    let (flags, large) =
        (["--max-buffered-bytes", "32000000", "--queue", "0"], paragraph(" ", 3_000_000));
    let refusal = unspoiled(|| {
        let server = Server::with(&flags);
        let _hog = server.start_upload(large.len(), &large[..20_000]);
        wait_until(|| server.metric("buffered_bytes") > 0.0);
        let (send, received) = std::sync::mpsc::channel();
        for client in [(); 2].map(|()| server.start_upload(large.len(), &large[..20_000])) {
            let send = send.clone();
            client.shutdown(std::net::Shutdown::Write).unwrap();
            std::thread::spawn(move || send.send(Reply::read(client)).is_ok());
        }
        received.recv().ok().filter(|reply| reply.status == 503)
    });
    refusal.assert_error(503, "buffers_full -:-:-", "uploads of this size");
}

#[test]
#[cfg(target_os = "linux")]
fn under_a_cap_on_address_space_it_refuses_instead_of_aborting() {
    let capped = |kib: u32| {
        let mut command = std::process::Command::new("sh");
        let script = format!("ulimit -v {kib}; ulimit -Sn 100; exec \"$0\" --workers 2");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_puzzle-judge")]);
        command
    };
    let refused = run_command(&mut capped(200_000), "");
    assert!(refused.code == 1 && refused.stderr.contains("ulimit -v"), "{refused:?}");

    let server = Server::spawn(&mut capped(400_000));
    let limits = std::fs::read_to_string(format!("/proc/{}/limits", server.id())).unwrap();
    assert!(
        !limits.lines().any(|line| line.contains("open files") && line.contains(" 100 ")),
        "{limits}"
    );
    server.post("/wipe", paragraph("a ", 7_000_000)).assert_error(
        413,
        "over_budget -:-:-",
        "memory",
    );
    let lines = format!("1\n{}#\n", ("a b ".repeat(20) + "\n").repeat(100_000));
    assert!([200, 413].contains(&server.post("/wipe", lines).status));
    std::thread::scope(|scope| {
        let solve = || server.post("/wipe", paragraph("a ", 1_000_000)).status;
        let clients = [(); 6].map(|()| scope.spawn(solve));
        assert_eq!(clients.map(|client| client.join().unwrap()), [200; 6]);
    });
}

#[test]
fn a_burst_of_large_uploads_waits_within_the_budget() {
    let server = Server::with(&["--max-buffered-bytes", "40000000", "--max-body-bytes", "4000000"]);
    let body = paragraph("*", 1_000_000);
    let statuses = std::thread::scope(|scope| {
        let clients: Vec<_> =
            (0..32).map(|_| scope.spawn(|| server.post("/wipe", &body).status)).collect();
        while !clients.iter().all(|client| client.is_finished()) {
            assert!(server.metric("buffered_bytes") <= 4e7);
        }
        clients.into_iter().map(|client| client.join().unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(statuses, [200; 32]);
    wait_until(|| server.metric("buffered_bytes") == 0.0);
}

#[test]
fn an_unread_reply_keeps_its_memory_until_work_needs_it() {
    let (server, body) =
        (Server::with(&["--max-buffered-bytes", "130000000"]), paragraph("*", 15_000_000));
    let mut client = server.send("POST", "/wipe", &[], body.as_bytes());
    client.read_exact(&mut [0]).unwrap();
    assert!(server.metric("buffered_bytes") > 25e6);
    assert_eq!(server.post("/wipe", &body).status, 200);
    wait_until(|| server.metric("buffered_bytes") == 0.0);
}
