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
const WEIGHTS: &str = "model.safetensors";
/// The revision in the address that a redirect gives.
const STORAGE: &str = "storage";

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
    /// It resets the connection of the first request for the weights, and answers nothing on it.
    Resets,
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

struct Request {
    method: String,
    revision: String,
    file: String,
    /// The first byte that is wanted, if that is said.
    start: Option<usize>,
    /// As [`State::requests`] has it.
    summary: String,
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
        let is_foreign =
            |name: &str| name.starts_with("HF_") || name.to_uppercase().ends_with("_PROXY");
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
            // It is a TLS handshake, which fails for good on a reply in plain text.
            return send_head(&mut stream, "400 Bad Request");
        }
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        if head[0].starts_with("CONNECT") {
            self.note(head[0].clone());
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n")?;
            return self.answer(stream);
        }
        let request = Request::parse(&head);
        let is_first_try = self.note(request.summary.clone());
        let fault = self.outlast(Fault::Silence);
        match fault {
            Fault::Once(status) if is_first_try => send_head(&mut stream, status),
            Fault::Always(status) => send_head(&mut stream, status),
            Fault::Resets if is_first_try && request.file == WEIGHTS => reset(stream),
            _ => self.serve(&mut stream, &request, fault),
        }
    }

    fn serve(&self, stream: &mut TcpStream, request: &Request, fault: Fault) -> io::Result<()> {
        let Request { method, revision, file, start, .. } = request;
        let commit = match revision.as_str() {
            _ if fault == Fault::OnlyMain => MAIN,
            "main" | STORAGE | MAIN => MAIN,
            "v1" | V1 => V1,
            _ => return send_head(stream, "404 Not Found"),
        };
        let stored = stored_file(file, fault);
        let etag = if file == WEIGHTS { sha256(&stored) } else { format!("of-{file}") };
        let version = match revision.as_str() {
            STORAGE => String::new(),
            _ => format!("\r\nX-Linked-ETag: \"{etag}\"\r\nX-Repo-Commit: {commit}"),
        };
        if let Fault::Redirects(port) = fault
            && revision != STORAGE
        {
            let host = port.map(|port| format!("http://127.0.0.1:{port}")).unwrap_or_default();
            let location = format!("Location: {host}/acme/tiny/resolve/{STORAGE}/{file}");
            let head = format!("302 Found\r\nContent-Length: 0\r\n{location}{version}");
            return send_head(stream, &head);
        }

        let body = match fault {
            Fault::Page(spoiled, page) if spoiled == file && method == "GET" => page.into(),
            Fault::Damages if file == WEIGHTS => damaged_weights(),
            _ => stored,
        };
        if start.is_some_and(|start| start >= body.len()) {
            return send_head(stream, "416 Range Not Satisfiable");
        }
        let status = if start.is_some() { "206 Partial Content" } else { "200 OK" };
        let rest = &body[start.unwrap_or(0)..];
        let length = rest.len();
        send_head(stream, &format!("{status}\r\nContent-Length: {length}{version}"))?;
        match (method.as_str(), file.as_str(), fault) {
            ("HEAD", ..) => Ok(()),
            (_, WEIGHTS, Fault::Breaks) => stream.write_all(&rest[..length.min(body.len() / 3)]),
            (_, WEIGHTS, _) => {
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

impl Request {
    fn parse(head: &[String]) -> Self {
        let (method, path) = head[0].split_once(" /acme/tiny/resolve/").unwrap();
        let (revision, file) = path.trim_end_matches(" HTTP/1.1").split_once('/').unwrap();
        let header = |name| head.iter().find_map(|line| line.strip_prefix(name));
        let range = header("range:").unwrap_or_default();
        let credentials = header("authorization:").unwrap_or_default();
        let start = range.strip_prefix(" bytes=").map(|start| start.trim_end_matches('-'));
        Self {
            method: method.into(),
            revision: revision.into(),
            file: file.into(),
            start: start.map(|start| start.parse().unwrap()),
            summary: format!("{method} {revision}/{file}{range}{credentials}"),
        }
    }
}

/// `status` may go on with headers.
fn send_head(stream: &mut TcpStream, status: &str) -> io::Result<()> {
    write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n\r\n")
}

/// A socket that is closed without lingering sends a reset. Elsewhere this is only a close.
fn reset(_stream: TcpStream) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(&_stream).set_linger(Some(std::time::Duration::ZERO))?;
    Ok(())
}

/// What the hub's checksum is of.
fn stored_file(file: &str, fault: Fault) -> Vec<u8> {
    let mut bytes = tiny_file(file);
    if fault == Fault::Headless && file == WEIGHTS {
        let tensor = b"head.dense";
        let position = bytes.windows(tensor.len()).position(|name| name == tensor).unwrap();
        bytes[position] = b'l';
    }
    bytes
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
