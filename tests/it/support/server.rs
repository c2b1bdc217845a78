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

    pub fn spawn(command: &mut Command) -> Self {
        Self::await_start(Self::launch(command))
    }

    /// A timeout that the flags do not set never passes.
    pub fn launch(command: &mut Command) -> Child {
        for timeout in ["TIMEOUT", "HEADER_TIMEOUT", "TRANSFER_TIMEOUT"] {
            command.env(format!("PUZZLE_JUDGE_{timeout}_MS"), "3600000");
        }
        command.env("PUZZLE_JUDGE_LISTEN", "127.0.0.1:0");
        command.stdout(Stdio::piped()).spawn().unwrap()
    }

    pub fn await_start(mut child: Child) -> Self {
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

    /// A connection that has had one reply.
    pub fn idle_connection(&self) -> TcpStream {
        let stream = self.raw("GET /health HTTP/1.1\r\nHost: test\r\n\r\n");
        BufReader::new(&stream).read_until(b'}', &mut Vec::new()).unwrap();
        stream
    }

    /// About the slowest legal fill. It takes hundreds of times the work of any test that needs a
    /// worker to be busy, and so is still running when that test ends.
    pub fn slow_text() -> String {
        "Q###z###x ".repeat(41_000)
    }

    pub fn start_slow_solve(&self) -> TcpStream {
        self.send("POST", "/fill", &[], Self::slow_text().as_bytes())
    }

    /// Starts slow solves in turn, and gives them once they all run or wait.
    pub fn occupy(&self, solves: usize) -> Vec<TcpStream> {
        let mut clients = Vec::new();
        for started in 1..=solves {
            clients.push(self.start_slow_solve());
            wait_until(|| self.large_solves() == started);
        }
        clients
    }

    /// Those that run or wait.
    pub fn large_solves(&self) -> usize {
        self.metric("work_in_flight{class=\"large_solve\"}") as usize
    }

    /// Those that run or wait, in all classes.
    pub fn jobs(&self) -> usize {
        let mut jobs = 0;
        for line in self.get("/metrics").text.lines() {
            if line.starts_with("puzzle_judge_work_in_flight{") {
                let (_series, value) = line.rsplit_once(' ').unwrap();
                jobs += value.parse::<usize>().unwrap();
            }
        }
        jobs
    }

    /// How many operations on a problem have run to their end, whether or not a client still waited.
    pub fn finished(&self, problem: &str) -> usize {
        self.metric(&format!("solve_seconds_count{{problem=\"{problem}\"}}")) as usize
    }

    pub fn refusals(&self, code: &str) -> usize {
        self.metric(&format!("refusals_total{{code=\"{code}\"}}")) as usize
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        signal(&self.child, name);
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

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}
