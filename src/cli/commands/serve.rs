//! `serve`: flags in, a validated [`Config`] out.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::HeaderValue;
use clap::builder::RangedU64ValueParser;

use crate::cli::logging::{self, LogFormat};
use crate::cli::model_flags::ModelArgs;
use crate::cli::system_limits;
use crate::http::{self, Config, Engines, Tokens};
use crate::pool::{CLASSES, STACK_BYTES, Sizing};

const DEFAULT_CACHE_BYTES: usize = 64 << 20;
/// What the program, its model and its connections take: of memory, and of address space.
const OWN_MEMORY: usize = 64 << 20;
const OWN_ADDRESS_SPACE: usize = 192 << 20;

/// Serve the three problems over HTTP (the default)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge serve --listen 0.0.0.0:8080 --workers 4")]
pub struct Args {
    #[command(flatten)]
    address: Address,
    /// Threads for each class of request [default: the cores available]
    #[arg(long, env = "PUZZLE_JUDGE_WORKERS", value_name = "N", value_parser = between(1, 1024))]
    workers: Option<usize>,
    /// Requests of one class that may wait for a worker; more get a 503. The smallest always may
    #[arg(long, env = "PUZZLE_JUDGE_QUEUE", value_name = "N", default_value_t = 256, value_parser = between(0, 1 << 20))]
    queue: usize,
    /// The largest body, before and after decompression
    #[arg(long, env = "PUZZLE_JUDGE_MAX_BODY_BYTES", value_name = "BYTES", default_value_t = 16 << 20)]
    #[arg(value_parser = between(1, 1 << 30))]
    max_body_bytes: usize,
    /// The budget for uploads, work, unsent replies and the cache together. It shrinks to fit a
    /// memory limit
    #[arg(long, env = "PUZZLE_JUDGE_MAX_BUFFERED_BYTES", value_name = "BYTES", default_value_t = 640 << 20)]
    #[arg(value_parser = between(1, 1 << 40))]
    max_buffered_bytes: usize,
    /// The budget's share for answer keys; 0 turns the cache off. By default 64 MiB, or less to fit
    #[arg(long, env = "PUZZLE_JUDGE_CACHE_BYTES", value_name = "BYTES", value_parser = between(0, 1 << 40))]
    cache_bytes: Option<usize>,
    /// Time for queueing, parsing, solving and serialising; past it, a 504
    #[arg(long, env = "PUZZLE_JUDGE_TIMEOUT_MS", value_name = "MS", default_value = "10000", value_parser = milliseconds)]
    timeout_ms: Duration,
    /// Time for a request's headers to arrive, and for a connection to idle
    #[arg(
        long,
        env = "PUZZLE_JUDGE_HEADER_TIMEOUT_MS",
        value_name = "MS",
        default_value = "10000"
    )]
    #[arg(value_parser = milliseconds)]
    header_timeout_ms: Duration,
    /// Time for an upload, and again for a download
    #[arg(
        long,
        env = "PUZZLE_JUDGE_TRANSFER_TIMEOUT_MS",
        value_name = "MS",
        default_value = "30000"
    )]
    #[arg(value_parser = milliseconds)]
    transfer_timeout_ms: Duration,
    /// After SIGTERM, how long to go on serving, with /ready at 503
    #[arg(long, env = "PUZZLE_JUDGE_DRAIN_MS", value_name = "MS", default_value_t = 0)]
    drain_ms: u32,
    /// After that, how long the requests in flight get; the rest get a 503
    #[arg(
        long,
        env = "PUZZLE_JUDGE_SHUTDOWN_TIMEOUT_MS",
        value_name = "MS",
        default_value_t = 4000
    )]
    shutdown_timeout_ms: u32,
    /// Require `Authorization: Bearer TOKEN` on every POST and on /metrics
    #[arg(long, env = "PUZZLE_JUDGE_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// The same, with a token on each line. SIGHUP has it read again
    #[arg(long, env = "PUZZLE_JUDGE_TOKEN_FILE", value_name = "FILE", conflicts_with = "token")]
    token_file: Option<PathBuf>,
    /// Let pages from these origins call the service: comma-separated, or `*`
    #[arg(long, env = "PUZZLE_JUDGE_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    cors_origin: Vec<HeaderValue>,
    /// [default: text on a terminal, else json]. RUST_LOG=warn turns request logs off
    #[arg(long, env = "PUZZLE_JUDGE_LOG_FORMAT", value_name = "FORMAT", value_enum)]
    log_format: Option<LogFormat>,
    #[command(flatten)]
    models: ModelArgs,
}

#[derive(clap::Args)]
pub struct Address {
    /// The server's address and port
    #[arg(
        long,
        env = "PUZZLE_JUDGE_LISTEN",
        value_name = "ADDRESS",
        default_value = "127.0.0.1:8080"
    )]
    #[arg(value_parser = address)]
    pub listen: SocketAddr,
}

pub fn run(args: Args) -> Result<()> {
    system_limits::raise_open_file_limit();
    system_limits::decline_huge_pages();
    let workers =
        args.workers.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let (sizing, cache_bytes) = args.sizing(workers, 0)?;
    let mut config = Config {
        address: args.address.listen,
        sizing,
        cache_bytes,
        max_body_bytes: args.max_body_bytes,
        timeout: args.timeout_ms,
        header_timeout: args.header_timeout_ms,
        transfer_timeout: args.transfer_timeout_ms,
        drain: Duration::from_millis(args.drain_ms.into()),
        shutdown_timeout: Duration::from_millis(args.shutdown_timeout_ms.into()),
        // The token is checked here, because clap's error would repeat it.
        tokens: args
            .token
            .clone()
            .map(Tokens::one)
            .or(args.token_file.clone().map(Tokens::from_file))
            .transpose()?,
        cors_origins: args.cors_origin.clone(),
    };
    let log = logging::start(args.log_format)?;
    let served = http::serve(move || {
        let embedded = args.models.base()?;
        let neural = args.models.neural(&embedded, |model_bytes| {
            (config.sizing, config.cache_bytes) = args.sizing(workers, model_bytes)?;
            Ok(())
        })?;
        Ok((config, Engines { neural, embedded }))
    });
    log.finish();
    served
}

impl Args {
    /// The pool's part of the budget, and the cache's, beside a neural model of this size.
    fn sizing(&self, workers: usize, model_bytes: usize) -> Result<(Sizing, usize)> {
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

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn milliseconds(text: &str) -> Result<Duration> {
    let count = text.parse::<u32>().ok().filter(|&count| count > 0);
    Ok(Duration::from_millis(count.context("expected a positive number of milliseconds")?.into()))
}

fn address(text: &str) -> Result<SocketAddr> {
    // IPv4 first, as that is what most clients try for `localhost`.
    let found = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.context("expected an address and a port, such as 127.0.0.1:8080")
}

fn origin(text: &str) -> Result<HeaderValue> {
    let text = text.trim().trim_end_matches('/');
    let is_origin = text
        .split_once("://")
        .is_some_and(|(_, host)| !host.is_empty() && !host.contains(['/', ' ', '*']));
    ensure!(is_origin || text == "*", "expected an origin, such as https://judge.example.org");
    // A browser leaves the scheme's own port out of `Origin`.
    let text = text.to_ascii_lowercase();
    let bare = [("http:", ":80"), ("https:", ":443")]
        .into_iter()
        .find_map(|(scheme, port)| text.strip_suffix(port).filter(|_| text.starts_with(scheme)));
    Ok(bare.unwrap_or(&text).parse()?)
}
