//! Fits the server's budget within the limits of its process.

use anyhow::{Result, ensure};

use super::settings::Settings;
use super::system_limits;
use crate::cores::HELPER_STACK_BYTES;
use crate::pool::{CLASSES, STACK_BYTES, Sizing, UNLIMITED};

const DEFAULT_CACHE_BYTES: usize = 64 << 20;
/// What the program, its model and its connections take: of memory, and of address space.
const OWN_MEMORY: usize = 64 << 20;
const OWN_ADDRESS_SPACE: usize = 192 << 20;

pub struct Budget {
    pub pool: Sizing,
    pub cache_bytes: usize,
}

impl Settings {
    /// Beside a neural model of this size.
    pub fn budget(&self, model_bytes: usize) -> Result<Budget> {
        let asked = self.max_buffered_bytes;
        let least = self.least_budget();
        ensure!(
            asked >= least,
            "--max-buffered-bytes is {asked}, but --max-body-bytes and --cache-bytes need {least} of it"
        );
        let addresses = self.spare_address_space(model_bytes)?;
        let memory = self.spare_memory(model_bytes)?;
        let ceiling = memory.min(addresses).max(least);
        // The last third is for the jobs that outgrow their share.
        let total = asked.min(ceiling / 3 * 2).max(least);
        let default_cache = DEFAULT_CACHE_BYTES.min(total / 10).min(total - self.max_body_bytes);
        let cache_bytes = self.cache_bytes.unwrap_or(default_cache);
        let pool = Sizing {
            workers: self.workers(),
            queue: self.queue.unwrap_or(UNLIMITED),
            budget: total - cache_bytes,
            ceiling: ceiling - cache_bytes,
        };
        Ok(Budget { pool, cache_bytes })
    }

    pub fn workers(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.workers.unwrap_or_else(cores)
    }

    fn least_budget(&self) -> usize {
        self.max_body_bytes + self.cache_bytes.unwrap_or(0)
    }

    fn spare_address_space(&self, model_bytes: usize) -> Result<usize> {
        let stacks = (CLASSES * STACK_BYTES + HELPER_STACK_BYTES) * self.workers();
        let taken = OWN_ADDRESS_SPACE + model_bytes + stacks;
        let needed = taken + self.least_budget();
        let allowed = system_limits::address_space();
        ensure!(
            allowed >= needed,
            "`ulimit -v` allows too little memory: these flags need {} KiB or more",
            needed.div_ceil(1 << 10)
        );
        Ok(allowed - taken)
    }

    /// With no model, even a small container can serve small requests.
    fn spare_memory(&self, model_bytes: usize) -> Result<usize> {
        let taken = OWN_MEMORY + model_bytes;
        let needed = taken + self.least_budget();
        let allowed = system_limits::container_memory();
        ensure!(
            model_bytes == 0 || allowed >= needed,
            "the container's memory limit is too low: the model and these flags need {} MiB or more",
            needed.div_ceil(1 << 20)
        );
        Ok(allowed.saturating_sub(taken))
    }
}
