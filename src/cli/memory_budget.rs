//! Fits the server's budget within the limits of its process.

use anyhow::{Result, ensure};

use super::settings::Settings;
use super::system_limits;
use crate::pool::{CLASSES, STACK_BYTES, Sizing};

const DEFAULT_CACHE_BYTES: usize = 64 << 20;
/// What the program, its model and its connections take: of memory, and of address space.
const OWN_MEMORY: usize = 64 << 20;
const OWN_ADDRESS_SPACE: usize = 192 << 20;

impl Settings {
    /// The pool's part of the budget, and the cache's, beside a neural model of this size.
    pub fn sizing(&self, model_bytes: usize) -> Result<(Sizing, usize)> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let workers = self.workers.unwrap_or_else(cores);
        let (asked, body) = (self.max_buffered_bytes, self.max_body_bytes);
        let least = body + self.cache_bytes.unwrap_or(0);
        ensure!(
            asked >= least,
            "--max-buffered-bytes is {asked}, but --max-body-bytes and --cache-bytes need {least} of it"
        );
        let outside = OWN_ADDRESS_SPACE + model_bytes + STACK_BYTES * CLASSES * workers;
        let (addresses, kib) = (system_limits::address_space(), (outside + least).div_ceil(1024));
        ensure!(
            addresses >= outside + least,
            "`ulimit -v` allows too little memory: these flags need {kib} KiB or more"
        );
        let memory = system_limits::container_memory().saturating_sub(OWN_MEMORY);
        let mib = (OWN_MEMORY + model_bytes + least).div_ceil(1 << 20);
        ensure!(
            model_bytes == 0 || memory >= model_bytes + least,
            "the container's memory limit is too low: the model and these flags need {mib} MiB or more"
        );
        let ceiling = (memory - model_bytes).min(addresses - outside).max(least);
        // The last third is for the jobs that outgrow their share.
        let total = asked.min(ceiling / 3 * 2).max(least);
        let cache =
            self.cache_bytes.unwrap_or(DEFAULT_CACHE_BYTES.min(total / 10).min(total - body));
        let (budget, ceiling) = (total - cache, ceiling - cache);
        Ok((Sizing { workers, queue: self.queue, budget, ceiling }, cache))
    }
}
