//! Runs the user's program for `test`. Nothing else in the crate starts another program.
//!
//! The program is the child of a [`supervisor`], which is a second process of this binary:
//!
//! - The supervisor sees its standard input close when `test` ends, even by SIGKILL. It then kills
//!   whatever still runs.
//! - Linux starts a child's peak memory at its parent's. The supervisor holds no tests, so it is small.

mod census;
mod execution;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;
mod interrupt;
mod protocol;
pub mod supervisor;

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use interrupt::Interrupt;
pub use protocol::{Ending, Limits, Resource, Usage};
use protocol::{Order, Summary};

/// How often a wait for the program looks for Ctrl-C.
const INTERRUPT_POLL: Duration = Duration::from_millis(20);

pub struct Runner {
    supervisor: Child,
    replies: Receiver<Result<Execution>>,
    interrupt: Interrupt,
}

/// One run of the program.
pub struct Execution {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: String,
}

impl Runner {
    /// From now on, Ctrl-C and SIGTERM stop the runs and not this process.
    pub fn start(command: &[OsString]) -> Result<Self> {
        let interrupt = Interrupt::listen()?;
        let mut launch = Command::new(std::env::current_exe()?);
        launch.args([supervisor::SUBCOMMAND, "--"]).args(command);
        launch.stdin(Stdio::piped()).stdout(Stdio::piped());
        family::set_apart(&mut launch);
        let mut supervisor = launch.spawn().context("cannot start the supervisor")?;

        let mut pipe = BufReader::new(supervisor.stdout.take().expect("it is piped"));
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(reply) = read_reply(&mut pipe).transpose() {
                if sender.send(reply).is_err() {
                    break;
                }
            }
        });
        Ok(Self { supervisor, replies, interrupt })
    }

    /// Gives nothing once the user has interrupted.
    pub fn run(&mut self, input: &str, limits: Limits) -> Result<Option<Execution>> {
        if self.interrupt.has_come() {
            return Ok(None);
        }
        let reply = self.ask(input, limits);
        // The signal may have reached the other processes too, and then the reply means nothing.
        if self.interrupt.has_come() { Ok(None) } else { reply }
    }

    fn ask(&mut self, input: &str, limits: Limits) -> Result<Option<Execution>> {
        let pipe = self.supervisor.stdin.as_mut().expect("it is piped");
        let order = Order { limits, input_bytes: input.len() as u64 };
        protocol::send(pipe, &order, input.as_bytes()).context("the supervisor has stopped")?;
        while !self.interrupt.has_come() {
            match self.replies.recv_timeout(INTERRUPT_POLL) {
                Ok(reply) => return reply.map(Some),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("the supervisor has stopped"),
            }
        }
        Ok(None)
    }
}

impl Drop for Runner {
    /// Waiting closes the supervisor's input, and it ends once the program's processes are gone.
    fn drop(&mut self) {
        let _ = self.supervisor.wait();
    }
}

fn read_reply(pipe: &mut impl BufRead) -> Result<Option<Execution>> {
    let Some(reply) = protocol::receive::<Result<Summary, String>>(pipe)? else {
        return Ok(None);
    };
    let Summary { ending, usage, stderr, stdout_bytes } = reply.map_err(|error| anyhow!(error))?;
    let mut stdout = vec![0; stdout_bytes as usize];
    pipe.read_exact(&mut stdout)?;
    Ok(Some(Execution { ending, usage, stdout, stderr }))
}
