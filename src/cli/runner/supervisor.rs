//! The hidden subcommand that runs the program once for each order on its standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, Read, Seek};
use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::{Context, Result};

use super::execution::Running;
use super::family;
use super::interrupt::Interrupt;
use super::protocol::{self, Limits, Order, Summary};

pub const SUBCOMMAND: &str = "supervise";

#[derive(clap::Args)]
pub struct Args {
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

struct Job {
    limits: Limits,
    /// A file, as judges give it. So the program need not read it, and may map it or seek in it.
    input: File,
}

/// Any fault goes to `test`, which reports it.
pub fn run(args: &Args) -> Result<()> {
    if let Err(error) = serve(&args.command) {
        let reply: Result<Summary, String> = Err(format!("{error:#}"));
        // If this fails, `test` has gone and there is nobody to tell.
        let _ = protocol::send(&mut io::stdout(), &reply, io::empty());
    }
    Ok(())
}

fn serve(command: &[OsString]) -> Result<()> {
    let interrupt = Interrupt::listen()?;
    family::prepare()?;
    // On a thread of its own, so that the end of the input is seen during a run.
    let (sender, jobs) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(job) = read_job(&mut io::stdin().lock()).transpose() {
            if sender.send(job).is_err() {
                break;
            }
        }
    });

    for job in &jobs {
        let Job { limits, input } = job?;
        let mut running = Running::start(command, input, limits)?;
        while !running.is_over()? {
            let waited = jobs.recv_timeout(running.next_pause());
            let is_abandoned = matches!(waited, Err(RecvTimeoutError::Disconnected));
            if is_abandoned || interrupt.has_come() {
                return Ok(());
            }
        }
        let finished = running.finish()?;
        let reply: Result<Summary, String> = Ok(finished.summary);
        protocol::send(&mut io::stdout().lock(), &reply, finished.stdout)?;
    }
    Ok(())
}

fn read_job(pipe: &mut impl BufRead) -> Result<Option<Job>> {
    let Some(Order { limits, input_bytes }) = protocol::receive(pipe)? else {
        return Ok(None);
    };
    let mut input = tempfile::tempfile().context("cannot make a temporary file")?;
    io::copy(&mut pipe.take(input_bytes), &mut input).context("cannot write a temporary file")?;
    input.rewind()?;
    Ok(Some(Job { limits, input }))
}
