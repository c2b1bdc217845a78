//! A model hub on the loopback interface, which serves the tiny model and fails as it is told to.
//! It also plays a proxy, by answering for itself in the tunnel that it is asked for.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};

use sha2::{Digest, Sha256};

use super::tiny_file;
use crate::support::{Folder, binary};

/// The commits that `main` and the tag `v1` name.
pub const MAIN: &str = "2222222222222222222222222222222222222222";
pub const V1: &str = "1111111111111111111111111111111111111111";
const SOCKS5: u8 = 5;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fault {
    #[default]
    None,
    /// It takes each request, and answers when the fault ends.
    Silence,
    /// It sends half of the weights, and the rest when the fault ends.
    Stall,
    /// It sends this page, with a 200, for this file.
    Page(&'static str, &'static str),
    /// It serves `main`, whatever revision is asked for.
    OnlyMain,
    /// It sends at most a third of the weights on one connection.
    Breaks,
    /// As the real hub does, it sends a client on to storage that knows of no commits. That is at
    /// this port, or without one at a relative address.
    Redirects(Option<u16>),
    /// It answers with this status and these headers: to each request's first try, or to all.
    Once(&'static str),
    Always(&'static str),
    /// One bit of the weights is wrong.
    Damages,
    /// The weights lack a tensor, and their checksum is right.
    Headless,
}

#[derive(Default)]
struct State {
    fault: Fault,
    /// Such as `GET main/config.json`, with any range and credentials.
    requests: Vec<String>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

pub struct Hub {
    pub port: u16,
    pub home: Folder,
    shared: Arc<Shared>,
}

impl Hub {
    pub fn with(fault: Fault) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let hub = Self { port, home: Folder::new(), shared: Arc::default() };
        hub.set(fault);
        let shared = hub.shared.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                std::thread::spawn(move || shared.answer(stream));
            }
        });
        hub
    }

    pub fn set(&self, fault: Fault) {
        self.shared.state.lock().unwrap().fault = fault;
        self.shared.changed.notify_all();
    }

    /// How many requests have had this in them.
    pub fn count(&self, part: &str) -> usize {
        let state = self.shared.state.lock().unwrap();
        state.requests.iter().filter(|request| request.contains(part)).count()
    }

    pub fn url(&self, scheme: &str) -> String {
        format!("{scheme}://127.0.0.1:{}", self.port)
    }

    /// The binary, knowing no hub but this one, and with a cache that starts empty.
    pub fn client(&self) -> Command {
        let mut command = binary();
        let is_foreign = |name: &str| {
            ["HF_", "HUGGINGFACE_", "_PROXY"].iter().any(|part| name.to_uppercase().contains(part))
        };
        for (name, _) in std::env::vars().filter(|(name, _)| is_foreign(name)) {
            command.env_remove(name);
        }
        command.env("HF_ENDPOINT", self.url("http"));
        command.env("HF_HOME", self.home.path(""));
        command
    }
}

impl Shared {
    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let mut first = [0];
        stream.peek(&mut first)?;
        if first == [SOCKS5] {
            self.note("SOCKS".into());
            accept_socks(&mut stream)?;
        } else if !first[0].is_ascii_uppercase() {
            return Ok(());
        }
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        if head[0].starts_with("CONNECT") {
            self.note(head[0].clone());
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n")?;
            return self.answer(stream);
        }
        let (method, path) = head[0].split_once(" /acme/tiny/resolve/").unwrap();
        let (revision, file) = path.trim_end_matches(" HTTP/1.1").split_once('/').unwrap();
        let header = |name| head.iter().find_map(|line| line.strip_prefix(name));
        let [range, credentials] = ["range:", "authorization:"].map(|it| header(it).unwrap_or(""));
        let is_first_try = self.note(format!("{method} {revision}/{file}{range}{credentials}"));

        let fault = self.outlast(Fault::Silence);
        let mut refuse =
            |status: &str| write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n\r\n");
        let commit = match (revision, fault) {
            (_, Fault::Once(status)) if is_first_try => return refuse(status),
            (_, Fault::Always(status)) => return refuse(status),
            (_, Fault::OnlyMain) | ("main" | "storage" | MAIN, _) => MAIN,
            ("v1" | V1, _) => V1,
            _ => return refuse("404 Not Found"),
        };
        let mut body = tiny_file(file);
        if fault == Fault::Headless && file == "model.safetensors" {
            let at = body.windows(10).position(|name| name == b"head.dense").unwrap();
            body[at] = b'l';
        }
        let etag = if file == "model.safetensors" { sha256(&body) } else { format!("of-{file}") };
        match fault {
            Fault::Page(spoiled, page) if spoiled == file && method == "GET" => body = page.into(),
            Fault::Damages if file == "model.safetensors" => body = damaged_weights(),
            _ => {}
        }
        let version =
            format!("X-Linked-ETag: \"{etag}\"\r\nX-Repo-Commit: {commit}\r\nX-Xet-Hash: 0\r\n");
        if let Fault::Redirects(port) = fault
            && revision != "storage"
        {
            let host = port.map(|port| format!("http://127.0.0.1:{port}")).unwrap_or_default();
            let location = format!("Location: {host}/acme/tiny/resolve/storage/{file}");
            return refuse(&format!("302 Found\r\nContent-Length: 0\r\n{version}{location}"));
        }
        let start =
            header("range: bytes=").map(|range| range.trim_end_matches('-').parse().unwrap());
        if start >= Some(body.len()) {
            return refuse("416 Range Not Satisfiable");
        }
        let status = if start.is_some() { "206 Partial Content" } else { "200 OK" };
        let rest = &body[start.unwrap_or(0)..];
        let (length, version) = (rest.len(), if revision == "storage" { "" } else { &version });
        write!(
            stream,
            "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n{version}\r\n"
        )?;
        match (method, file, fault) {
            ("HEAD", ..) => Ok(()),
            (_, "model.safetensors", Fault::Breaks) => {
                stream.write_all(&rest[..length.min(body.len() / 3)])
            }
            (_, "model.safetensors", _) => {
                stream.write_all(&rest[..length / 2])?;
                self.outlast(Fault::Stall);
                stream.write_all(&rest[length / 2..])
            }
            _ => stream.write_all(rest),
        }
    }

    /// True if no request before it was the same.
    fn note(&self, request: String) -> bool {
        let requests = &mut self.state.lock().unwrap().requests;
        let is_new = !requests.contains(&request);
        requests.push(request);
        is_new
    }

    /// Waits until the fault is another one, and gives that.
    fn outlast(&self, fault: Fault) -> Fault {
        let state = self.state.lock().unwrap();
        self.changed.wait_while(state, |state| state.fault == fault).unwrap().fault
    }
}

/// Takes the greeting, and then a request for an IPv4 address.
fn accept_socks(stream: &mut TcpStream) -> io::Result<()> {
    let mut greeting = [0; 2];
    stream.read_exact(&mut greeting)?;
    stream.read_exact(&mut vec![0; greeting[1].into()])?;
    stream.write_all(&[SOCKS5, 0])?;
    stream.read_exact(&mut [0; 10])?;
    stream.write_all(&[SOCKS5, 0, 0, 1, 127, 0, 0, 1, 0, 0])
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// They have the right length, and every number is still a number.
pub fn damaged_weights() -> Vec<u8> {
    let mut weights = tiny_file("model.safetensors");
    weights[50_000] ^= 1;
    weights
}
