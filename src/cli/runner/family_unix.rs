//! Keeps hold of all that a program starts: as a process group, and on Linux also those that leave it.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::census;
use super::protocol::{Ending, Limits};

/// Dropping it kills them all.
pub struct Family {
    group: Pid,
}

/// Readies the supervisor, before its first run.
pub fn prepare() -> io::Result<()> {
    // An orphan then becomes the supervisor's child, whatever its group or session.
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    // Shrinking a crash would otherwise leave hundreds of core dumps.
    rlimit::Resource::CORE.set(0, 0)
}

/// Gives a process a group of its own, which signals to the terminal's group do not reach.
pub fn set_apart(command: &mut Command) {
    command.process_group(0);
}

pub fn ending(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else {
        return Ending::ExitCode(status.code().expect("it was not signalled"));
    };
    let name = signal_hook::low_level::signal_name(signal);
    Ending::Signal(name.map_or_else(|| format!("signal {signal}"), str::to_owned))
}

impl Family {
    pub fn of(child: &Child, limits: &Limits) -> io::Result<Self> {
        limit_cpu_time(child, limits);
        Ok(Self { group: Pid::from_child(child) })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = process::kill_process_group(self.group, Signal::KILL);
        // The wait fails once there is no child left, which is usually at once.
        while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
            if reaped.is_none() && census::kill_descendants().unwrap_or(0) == 0 {
                break;
            }
        }
    }
}

/// Has the kernel end an endless loop, should the supervisor itself be killed.
#[cfg(target_os = "linux")]
fn limit_cpu_time(child: &Child, limits: &Limits) {
    let seconds = limits.wall_time().as_secs() + 1;
    let pid = Pid::from_child(child).as_raw_pid();
    // It fails if the user's own limit is lower, and that will do as well.
    let _ = rlimit::prlimit(pid, rlimit::Resource::CPU, Some((seconds, seconds)), None);
}

#[cfg(not(target_os = "linux"))]
fn limit_cpu_time(_: &Child, _: &Limits) {}
