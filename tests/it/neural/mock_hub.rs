//! A model hub on the loopback interface, which serves the tiny model and fails as it is told to.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};

use super::tiny_file;
use crate::support::{Folder, binary};

/// The commits that `main` and the tag `v1` name.
pub const MAIN: &str = "2222222222222222222222222222222222222222";
pub const V1: &str = "1111111111111111111111111111111111111111";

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
    /// As the real hub does, it sends a client on to storage that knows of no commits.
    Redirects,
}

#[derive(Default)]
struct State {
    fault: Fault,
    /// Such as `GET main/config.json`, and any credentials.
    requests: Vec<String>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

pub struct Hub {
    address: String,
    pub home: Folder,
    shared: Arc<Shared>,
}

impl Hub {
    pub fn with(fault: Fault) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let hub = Self { address, home: Folder::new(), shared: Arc::default() };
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

    /// The binary, knowing no hub but this one, and with a cache that starts empty.
    pub fn client(&self) -> Command {
        let mut command = binary();
        let is_foreign = |name: &str| {
            ["HF_", "HUGGINGFACE_", "_PROXY"].iter().any(|part| name.to_uppercase().contains(part))
        };
        for (name, _) in std::env::vars().filter(|(name, _)| is_foreign(name)) {
            command.env_remove(name);
        }
        command.env("HF_ENDPOINT", format!("http://{}", self.address));
        command.env("HF_HOME", self.home.path(""));
        command
    }
}

impl Shared {
    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let (method, path) = head[0].split_once(" /acme/tiny/resolve/").unwrap();
        let (revision, file) = path.trim_end_matches(" HTTP/1.1").split_once('/').unwrap();
        let header = |name| head.iter().find_map(|line| line.strip_prefix(name));
        let credentials = header("authorization:").unwrap_or_default();
        self.state
            .lock()
            .unwrap()
            .requests
            .push(format!("{method} {revision}/{file}{credentials}"));

        let fault = self.outlast(Fault::Silence);
        let commit = match revision {
            _ if fault == Fault::OnlyMain => MAIN,
            "main" | "storage" | MAIN => MAIN,
            "v1" | V1 => V1,
            _ => return write!(stream, "HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n"),
        };
        let body = match fault {
            Fault::Page(spoiled, page) if spoiled == file && method == "GET" => page.into(),
            _ => tiny_file(file),
        };
        let version =
            format!("X-Linked-ETag: \"of-{file}\"\r\nX-Repo-Commit: {commit}\r\nX-Xet-Hash: 0\r\n");
        if fault == Fault::Redirects && revision != "storage" {
            write!(
                stream,
                "HTTP/1.1 302 Found\r\nConnection: close\r\nContent-Length: 0\r\n{version}"
            )?;
            return write!(stream, "Location: /acme/tiny/resolve/storage/{file}\r\n\r\n");
        }
        let start = header("range: bytes=").filter(|_| fault == Fault::Breaks);
        let status = if start.is_some() { "206 Partial Content" } else { "200 OK" };
        let rest = &body[start.map_or(0, |start| start.trim_end_matches('-').parse().unwrap())..];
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

    /// Waits until the fault is another one, and gives that.
    fn outlast(&self, fault: Fault) -> Fault {
        let state = self.state.lock().unwrap();
        self.changed.wait_while(state, |state| state.fault == fault).unwrap().fault
    }
}
