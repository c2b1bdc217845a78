//! The supervisor's descendants, found among all the processes of the system.

use std::time::Duration;

use anyhow::{Context, Result};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::protocol::Usage;

pub fn usage_of_descendants() -> Result<Usage> {
    let system = snapshot(ProcessRefreshKind::nothing().with_cpu().with_memory())?;
    let mut usage = Usage::default();
    for process in descendants(&system) {
        usage.cpu_time += Duration::from_millis(process.accumulated_cpu_time());
        usage.memory_bytes = usage.memory_bytes.max(process.memory());
    }
    Ok(usage)
}

/// Gives how many it could signal.
pub fn kill_descendants() -> Result<usize> {
    let system = snapshot(ProcessRefreshKind::nothing())?;
    let mut killed = 0;
    for process in descendants(&system) {
        if process.kill() {
            killed += 1;
        }
    }
    Ok(killed)
}

fn snapshot(details: ProcessRefreshKind) -> Result<System> {
    let mut system = System::new().context("cannot list the processes")?;
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details.without_tasks());
    Ok(system)
}

fn descendants(system: &System) -> Vec<&Process> {
    let mut found = Vec::new();
    let mut parents = Vec::from_iter(system.process(Pid::from_u32(std::process::id())));
    while let Some(parent) = parents.pop() {
        for process in system.processes().values() {
            // On Windows, an older process may still name a dead parent whose id has been reused.
            let is_younger = process.start_time() >= parent.start_time();
            if process.parent() == Some(parent.pid()) && is_younger {
                found.push(process);
                parents.push(process);
            }
        }
    }
    found
}
