//! `serve`: flags in, a validated [`Config`] out.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::HeaderValue;
use clap::builder::RangedU64ValueParser;

use super::engines::ModelArgs;
use super::logging::{self, LogFormat};
use crate::http::{self, Config};

/// Serve the three problems over HTTP (the default)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge serve --listen 0.0.0.0:8080 --workers 4")]
pub struct Args {
    #[command(flatten)]
    address: Address,
    /// Threads that solve [default: the cores available]
    #[arg(long, env = "PUZZLE_JUDGE_WORKERS", value_name = "N", value_parser = between(1, 1024))]
    workers: Option<usize>,
    /// Requests that may wait for a worker; more get a 503
    #[arg(long, env = "PUZZLE_JUDGE_QUEUE", value_name = "N", default_value_t = 256, value_parser = between(0, 1 << 20))]
    queue: usize,
    /// The largest body, before and after decompression
    #[arg(long, env = "PUZZLE_JUDGE_MAX_BODY_BYTES", value_name = "BYTES", default_value_t = 16 << 20)]
    #[arg(value_parser = between(1, 1 << 30))]
    max_body_bytes: usize,
    /// Room for all bodies and unsent replies together; past it, a 503
    #[arg(long, env = "PUZZLE_JUDGE_MAX_BUFFERED_BYTES", value_name = "BYTES", default_value_t = 256 << 20)]
    #[arg(value_parser = between(1, 1 << 40))]
    max_buffered_bytes: usize,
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
    /// Require `Authorization: Bearer TOKEN` on every POST and on /metrics
    #[arg(long, env = "PUZZLE_JUDGE_TOKEN", hide_env_values = true)]
    token: Option<String>,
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
    // Checked here, because clap's error would repeat the token.
    let is_sendable =
        |token: &String| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    ensure!(
        args.token.as_ref().is_none_or(is_sendable),
        "--token must be visible ASCII, with no spaces, and not empty"
    );
    let engine = args.models.base()?;
    let config = Config {
        workers: args
            .workers
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)),
        queue: args.queue,
        max_body_bytes: args.max_body_bytes,
        max_buffered_bytes: args.max_buffered_bytes,
        work_timeout: args.timeout_ms,
        header_timeout: args.header_timeout_ms,
        transfer_timeout: args.transfer_timeout_ms,
        token: args.token,
        cors_origins: args.cors_origin,
        neural_engine: args.models.neural(&engine)?,
        engine,
    };
    let log = logging::start(args.log_format)?;
    let served = http::serve(args.address.listen, config);
    log.finish();
    Ok(served?)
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
    Ok(text.to_ascii_lowercase().parse()?)
}
