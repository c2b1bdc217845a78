//! `serve`: the settings, checked once into the server's [`Config`].

use std::time::Duration;

use anyhow::Result;

use crate::cli::settings::Settings;
use crate::cli::{logging, system_limits};
use crate::http::{self, Config, Tokens};

pub fn run(settings: Settings) -> Result<()> {
    system_limits::share_one_malloc_arena();
    system_limits::raise_open_file_limit();
    system_limits::decline_huge_pages();
    let (sizing, cache_bytes) = settings.sizing(0)?;
    // The token is checked here, because clap's error would repeat it.
    let token = settings.token.as_deref().map(Tokens::one);
    let mut config = Config {
        address: settings.address.listen,
        sizing,
        cache_bytes,
        max_body_bytes: settings.max_body_bytes,
        timeout: settings.timeout_ms,
        header_timeout: settings.header_timeout_ms,
        transfer_timeout: settings.transfer_timeout_ms,
        drain: Duration::from_millis(settings.drain_ms.into()),
        shutdown_timeout: settings.shutdown_timeout_ms.map(|ms| Duration::from_millis(ms.into())),
        tokens: token.or(settings.token_file.clone().map(Tokens::from_file)).transpose()?,
        cors_origins: settings.cors_origin.clone(),
    };
    let log = logging::start(settings.log_format)?;
    let served = http::serve(move || {
        let problems = settings.models.load(|model_bytes| {
            (config.sizing, config.cache_bytes) = settings.sizing(model_bytes)?;
            Ok(())
        })?;
        Ok((config, problems))
    });
    log.finish();
    served
}
