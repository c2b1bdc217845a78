//! Keeps hold of all that a program starts, as a job object.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use win32job::{ExtendedLimitInfo, Job};

use super::protocol::{Ending, Limits};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it kills them all, and so does the supervisor's death.
pub struct Family {
    _job: Job,
}

/// Readies the supervisor, before its first run. Its own job also holds any process that a program
/// starts before it has joined its [`Family`].
pub fn prepare() -> io::Result<()> {
    let job = fatal_job()?;
    job.assign_current_process()?;
    // It stays open until the supervisor ends.
    job.into_handle();
    Ok(())
}

/// Gives a process a group of its own, which Ctrl-C does not reach.
pub fn set_apart(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn ending(status: ExitStatus) -> Ending {
    Ending::ExitCode(status.code().expect("Windows has no signals"))
}

impl Family {
    pub fn of(child: &Child, _: &Limits) -> io::Result<Self> {
        let job = fatal_job()?;
        // It fails if the program has exited already.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Self { _job: job })
    }
}

/// A job whose processes are killed when it is closed.
fn fatal_job() -> io::Result<Job> {
    Ok(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?)
}
