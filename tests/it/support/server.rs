//! The real server, on a free port of the loopback interface.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Reply, binary};

/// Only a broken server takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Its log is not read until it stops, so a long test also fills the log's pipe.
pub struct Server {
    child: Child,
    log: BufReader<ChildStdout>,
    pub address: String,
    /// The line that it logged when it began to listen.
    pub start_line: String,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self::spawn(binary().arg("serve").args(flags))
    }

    /// A timeout that the flags do not set never passes.
    pub fn spawn(command: &mut Command) -> Self {
        for timeout in ["TIMEOUT", "HEADER_TIMEOUT", "TRANSFER_TIMEOUT"] {
            command.env(format!("PUZZLE_JUDGE_{timeout}_MS"), "3600000");
        }
        let mut child = command
            .env("PUZZLE_JUDGE_LISTEN", "127.0.0.1:0")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let log = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { child, log, address: String::new(), start_line: String::new() };
        let line = server.wait_for_log("listening");
        let address = &line[line.find("127.0.0.1:").unwrap()..];
        server.address = address.trim_end_matches(['"', '}']).to_owned();
        server.start_line = line;
        server
    }

    /// Reads the log up to a line with this phrase.
    pub fn wait_for_log(&mut self, phrase: &str) -> String {
        let mut lines = self.log.by_ref().lines().map(Result::unwrap);
        lines.find(|line| line.contains(phrase)).expect("the server runs")
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request("GET", path, &[], "")
    }

    /// As `curl --data-binary` sends it.
    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.request("POST", path, &["Content-Type: application/x-www-form-urlencoded"], body)
    }

    pub fn json(&self, path: &str, body: Value) -> Reply {
        self.request("POST", path, &["Content-Type: application/json"], body.to_string())
    }

    pub fn form(&self, path: &str, parts: &[(&str, &[u8])]) -> Reply {
        let (content_type, body) = super::multipart(parts);
        self.request("POST", path, &[content_type], body)
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[&str],
        body: impl AsRef<[u8]>,
    ) -> Reply {
        Reply::read(self.send(method, path, headers, body.as_ref()))
    }

    /// Sends a whole request, and leaves the reply to the caller.
    pub fn send(&self, method: &str, path: &str, headers: &[&str], body: &[u8]) -> TcpStream {
        let mut head = format!("{method} {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n");
        head += &format!("Content-Length: {}\r\n", body.len());
        for header in headers {
            head += header;
            head += "\r\n";
        }
        head += "\r\n";
        let mut stream = self.raw(&head);
        stream.write_all(body).unwrap();
        stream
    }

    pub fn raw(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    /// The value of a series, named without the common prefix. An absent one is 0.
    pub fn metric(&self, series: &str) -> f64 {
        let scrape = self.get("/metrics").text;
        let start = format!("puzzle_judge_{series} ");
        let value = scrape.lines().find_map(|line| line.strip_prefix(&start));
        value.map_or(0.0, |value| value.parse().unwrap())
    }

    /// The head of a request, and as much of its body as is `sent`.
    pub fn start_upload(&self, declared: usize, sent: &str) -> TcpStream {
        let head = "POST /wipe HTTP/1.1\r\nHost: test\r\nConnection: close";
        self.raw(&format!("{head}\r\nContent-Length: {declared}\r\n\r\n{sent}"))
    }

    /// About the slowest legal request.
    pub fn start_slow_solve(&self) -> TcpStream {
        self.send("POST", "/fill", &[], "Q###z###x ".repeat(3333).as_bytes())
    }

    /// Starts slow solves, and gives them once they all run or wait. Nothing if one has finished.
    pub fn occupy(&self, solves: u32) -> Option<Vec<TcpStream>> {
        let clients = (0..solves).map(|_| self.start_slow_solve()).collect();
        // Each is read in a smaller class first.
        let large = || self.metric("work_in_flight{class=\"large_solve\"}");
        wait_until(|| large() == f64::from(solves) || self.has_solved_slowly());
        if self.has_solved_slowly() { None } else { Some(clients) }
    }

    pub fn has_solved_slowly(&self) -> bool {
        self.metric("requests_total{route=\"/fill\",status=\"200\"}") > 0.0
    }

    /// Those that run or wait, in all classes.
    pub fn jobs(&self) -> u32 {
        let text = self.get("/metrics").text;
        let classes = text.lines().filter(|line| line.starts_with("puzzle_judge_work_in_flight{"));
        classes.map(|line| line.rsplit(' ').next().unwrap().parse::<u32>().unwrap()).sum()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the exit, and gives its code and the rest of the log.
    pub fn finish(mut self) -> (Option<i32>, String) {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        let mut log = String::new();
        self.log.read_to_string(&mut log).unwrap();
        (self.child.wait().unwrap().code(), log)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// For a scene that needs something to go on meanwhile. If that ended first, the scene gives nothing
/// and is played again, so that a slow machine cannot fail it.
#[track_caller]
pub fn unspoiled<T>(mut scene: impl FnMut() -> Option<T>) -> T {
    let mut outcome = None;
    wait_until(|| {
        outcome = scene();
        outcome.is_some()
    });
    outcome.unwrap()
}
