//! Who waits for whom, and who is refused. `benches/fairness.py` measures for how long.

use serde_json::json;

use crate::support::{Reply, Server, gzip, unspoiled, wait_until};

const CAT: &str = "1\ncat\n*\n#\n";

#[test]
fn a_full_queue_of_solves_holds_up_no_verdict_and_no_smaller_solve() {
    let recipe = json!({"seed": 1, "size": "max", "version": 2});
    let test = json!({"recipe": recipe, "output": ""});
    let (server, clients, replies) = unspoiled(|| {
        let server = Server::with(&["--workers", "1", "--queue", "3"]);
        let clients = server.occupy(4)?;
        let replies = [
            Reply::read(server.start_slow_solve()),
            server.json("/wipe/judge", json!({"input": CAT, "output": CAT})),
            server.json("/wipe/judge", test.clone()),
            server.json("/hangul/grade", json!({"tests": vec![&test; 30]})),
            server.post("/wipe/generate?test=32-deepest&version=3", ""),
            server.post("/wipe", CAT),
            server.post("/fill/validate", "the c#t ".repeat(200)),
            server.post("/wipe/generate?size=edge", ""),
            server.get("/health"),
        ];
        (!server.has_solved_slowly()).then_some((server, clients, replies))
    });
    replies[0].assert_error(503, "queue_full -:-:-", "queue");
    assert!(replies[0].header("retry-after").unwrap().parse::<u32>().unwrap() > 1);
    replies[1..].iter().for_each(|reply| drop(reply.ok()));
    drop(clients);
    wait_until(|| server.jobs() == 0);
}

#[test]
fn one_client_never_finds_its_own_last_request_in_the_way() {
    let server = Server::with(&["--workers", "1", "--queue", "0"]);
    (0..300).for_each(|_| assert_eq!(server.post("/wipe/generate?size=edge", "").status, 200));
}

#[test]
fn a_burst_of_small_calls_is_never_refused() {
    let server = Server::with(&["--workers", "1", "--queue", "0"]);
    let body = json!({"input": CAT, "output": "cat\n*\n#"}).to_string();
    let clients: Vec<_> =
        (0..500).map(|_| server.send("POST", "/wipe/judge", &[], body.as_bytes())).collect();
    clients
        .into_iter()
        .for_each(|client| assert_eq!(Reply::read(client).ok()["verdict"], "accepted"));
}

/// Each empty block is five bytes that decode to nothing.
#[test]
fn gzip_that_yields_nothing_is_still_large_work() {
    let body = [&gzip(b"")[..10], &b"\0\0\0\xff\xff".repeat(1_000_000)].concat();
    let reply = unspoiled(|| {
        let server = Server::with(&["--workers", "1", "--queue", "0"]);
        let _slow = server.occupy(1)?;
        let reply = server.request("POST", "/wipe", &["Content-Encoding: gzip"], &body);
        (!server.has_solved_slowly()).then_some(reply)
    });
    reply.assert_error(503, "queue_full -:-:-", "large_solve");
}

/// The budget has room for one of these at a time, so all but the first wait for memory.
#[test]
fn each_request_that_waits_notices_that_its_client_has_left() {
    unspoiled(|| {
        let server = Server::with(&["--workers", "8", "--max-buffered-bytes", "20000000"]);
        let mut clients = [server.occupy(1)?, Vec::new()];
        for jobs in 2..=4 {
            clients[1].push(server.start_slow_solve());
            wait_until(|| server.jobs() == jobs || server.has_solved_slowly());
        }
        // The first in line stays.
        clients[1].truncate(1);
        wait_until(|| server.jobs() <= 2);
        (!server.has_solved_slowly()).then_some(())
    });
}

#[test]
fn a_suites_test_is_made_once_however_many_ask_at_once() {
    let (server, path) =
        (Server::start(), "/wipe/generate?seed=1&version=3&test=27-bridges&only=expected");
    let clients: Vec<_> = (0..40).map(|_| server.send("POST", path, &[], b"")).collect();
    clients.into_iter().for_each(|client| assert_eq!(Reply::read(client).status, 200));
    assert_eq!(server.metric("cache_lookups_total{result=\"miss\"}"), 1.0);
}
