//! `serve`: the settings, checked once into the server's [`Config`].

use std::time::Duration;

use anyhow::Result;

use crate::cli::settings::Settings;
use crate::cli::{logging, system_limits};
use crate::cores;
use crate::http::{self, Config, Tokens};

pub fn run(settings: Settings) -> Result<()> {
    system_limits::share_one_malloc_arena();
    system_limits::decline_huge_pages();
    cores::limit_to(settings.workers());
    let mut config = config(&settings)?;
    let log = logging::start(settings.log_format)?;
    let served = http::serve(move || {
        let problems = settings.models.load(|model_bytes| {
            let budget = settings.budget(model_bytes)?;
            config.sizing = budget.pool;
            config.cache_bytes = budget.cache_bytes;
            Ok(())
        })?;
        Ok((config, problems))
    });
    log.finish();
    served
}

fn config(settings: &Settings) -> Result<Config> {
    let budget = settings.budget(0)?;
    let milliseconds = |count: u32| Duration::from_millis(count.into());
    Ok(Config {
        address: settings.address.listen,
        sizing: budget.pool,
        cache_bytes: budget.cache_bytes,
        max_body_bytes: settings.max_body_bytes,
        open_files: system_limits::raise_open_file_limit(),
        timeout: settings.timeout_ms,
        header_timeout: settings.header_timeout_ms,
        idle_timeout: settings.idle_timeout_ms,
        transfer_timeout: settings.transfer_timeout_ms,
        drain: milliseconds(settings.drain_ms),
        shutdown_timeout: settings.shutdown_timeout_ms.map(milliseconds),
        tokens: tokens(settings)?,
        cors_origins: settings.cors_origin.clone(),
    })
}

/// They are checked here, because clap's error would repeat a token.
fn tokens(settings: &Settings) -> Result<Option<Tokens>> {
    if let Some(token) = &settings.token {
        return Tokens::one(token).map(Some);
    }
    match &settings.token_file {
        Some(path) => Tokens::from_file(path.into()).map(Some),
        None => Ok(None),
    }
}
