//! A language model's server on the loopback interface, which answers or fails as it is told to.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Server, binary};

pub const KEY: &str = "sk-0f3a9c";
pub const MODEL: &str = "large";
pub const PROMPT_TOKENS: usize = 100;
pub const COMPLETION_TOKENS: usize = 7;
const TRIAL: &str = include_str!("../../../src/language/opinion/llm/trial.txt");

#[derive(Clone, Default, PartialEq)]
pub enum Behaviour {
    /// It passes the trial, and gives `q` for every blank of any other prompt.
    #[default]
    Able,
    /// A completion with this `content`.
    Says(Value),
    /// This status line, with any headers after it. The body repeats the request.
    Status(String),
    /// A 200 with this body.
    Body(String),
    /// It closes the connection, with no reply.
    Closes,
    /// It holds each call until its behaviour is changed.
    Silent,
}

#[derive(Clone)]
pub struct Call {
    /// The request's line and its headers.
    pub head: String,
    pub body: Value,
}

#[derive(Default)]
struct State {
    behaviour: Behaviour,
    /// For the next calls, ahead of `behaviour`.
    script: VecDeque<Behaviour>,
    calls: Vec<Call>,
    held: usize,
}

#[derive(Clone)]
pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Behaviour {
    pub fn status(line: &str) -> Self {
        Self::Status(line.into())
    }

    pub fn says(content: &str) -> Self {
        Self::Says(content.into())
    }
}

impl Call {
    pub fn prompt(&self) -> &str {
        self.body["messages"][0]["content"].as_str().unwrap()
    }

    /// The part of the prompt that is the user's.
    pub fn text(&self) -> &str {
        let after_task = self.prompt().split_once("<text>").unwrap().1;
        after_task.rsplit_once("</text>").unwrap().0.trim()
    }

    fn read(stream: &TcpStream) -> io::Result<Self> {
        let mut reader = BufReader::new(stream);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if reader.read_line(&mut head)? == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        reader.read_exact(&mut body)?;
        Ok(Self { head, body: serde_json::from_slice(&body)? })
    }

    fn able_answer(&self) -> String {
        let is_trial = self.text().starts_with(TRIAL.split('{').next().unwrap());
        if is_trial {
            return numbered(trial_letters());
        }
        numbered(self.text().matches('[').map(|_| 'q'))
    }
}

pub fn trial_letters() -> impl Iterator<Item = char> {
    TRIAL.split('{').skip(1).map(|rest| rest.chars().next().unwrap())
}

pub fn numbered(letters: impl Iterator<Item = char>) -> String {
    let lines: Vec<_> = (1..).zip(letters).map(|(at, letter)| format!("{at}: {letter}")).collect();
    lines.join("\n")
}

impl Mock {
    pub fn with(behaviour: Behaviour) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let mock = Self { url, state: Arc::default() };
        mock.set(behaviour);
        let shared = mock.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                std::thread::spawn(move || shared.answer(stream));
            }
        });
        mock
    }

    pub fn able() -> Self {
        Self::with(Behaviour::Able)
    }

    pub fn set(&self, behaviour: Behaviour) {
        self.state().behaviour = behaviour;
    }

    pub fn next(&self, behaviours: impl IntoIterator<Item = Behaviour>) {
        self.state().script.extend(behaviours);
    }

    /// Those since this was last asked.
    pub fn take_calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.state().calls)
    }

    /// The calls that are open, and that it is silent on.
    pub fn held(&self) -> usize {
        self.state().held
    }

    /// The binary, with these arguments and the settings for this server.
    pub fn client(&self, args: &[&str]) -> Command {
        let mut command = binary();
        command.args(args).args(["--llm-url", &self.url, "--llm-model", MODEL]);
        command.env("PUZZLE_JUDGE_LLM_KEY", KEY);
        command
    }

    /// The service, with the calls of its start forgotten.
    pub fn service(&self, flags: &[&str]) -> Server {
        let server = Server::spawn(self.client(&["serve"]).args(flags));
        self.take_calls();
        server
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let call = Call::read(&stream)?;
        let mut behaviour = self.note(&call);
        if behaviour == Behaviour::Silent {
            self.state().held += 1;
            let after = self.hold(&mut stream);
            self.state().held -= 1;
            behaviour = after?;
        }
        let (status, body) = match &behaviour {
            Behaviour::Able => ("200 OK", completion(call.able_answer().into())),
            Behaviour::Says(content) => ("200 OK", completion(content.clone())),
            Behaviour::Status(status) => (status.as_str(), format!("{}{}", call.head, call.body)),
            Behaviour::Body(body) => ("200 OK", body.clone()),
            Behaviour::Closes | Behaviour::Silent => return Ok(()),
        };
        let head = format!("HTTP/1.1 {status}\r\nConnection: close");
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    }

    /// Gives the behaviour for this call.
    fn note(&self, call: &Call) -> Behaviour {
        let mut state = self.state();
        state.calls.push(call.clone());
        state.script.pop_front().unwrap_or_else(|| state.behaviour.clone())
    }

    /// Gives the next behaviour, which is to close if the client has hung up.
    fn hold(&self, stream: &mut TcpStream) -> io::Result<Behaviour> {
        stream.set_read_timeout(Some(Duration::from_millis(5)))?;
        loop {
            let behaviour = self.state().behaviour.clone();
            if behaviour != Behaviour::Silent {
                return Ok(behaviour);
            }
            match stream.read(&mut [0]).map_err(|error| error.kind()) {
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                _ => return Ok(Behaviour::Closes),
            }
        }
    }
}

fn completion(content: Value) -> String {
    let usage = json!({"prompt_tokens": PROMPT_TOKENS, "completion_tokens": COMPLETION_TOKENS});
    json!({"choices": [{"message": {"content": content}}], "usage": usage}).to_string()
}
