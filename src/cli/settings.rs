//! The server's flags, each of which is also an environment variable.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::HeaderValue;
use clap::Command;
use clap::builder::RangedU64ValueParser;

use super::fill::ModelArgs;
use super::logging::LogFormat;

/// Serve the three problems over HTTP (the default)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge serve --listen 0.0.0.0:8080 --workers 4")]
pub struct Settings {
    #[command(flatten)]
    pub address: Address,
    /// Threads for each class of request [default: the cores available]
    #[arg(long, env = "PUZZLE_JUDGE_WORKERS", value_name = "N", value_parser = between(1, 1024))]
    pub workers: Option<usize>,
    /// Requests of one class that may wait for a worker; more get a 503. The smallest always may
    #[arg(long, env = "PUZZLE_JUDGE_QUEUE", value_name = "N", default_value_t = 256, value_parser = between(0, 1 << 20))]
    pub queue: usize,
    /// The largest body, before and after decompression
    #[arg(long, env = "PUZZLE_JUDGE_MAX_BODY_BYTES", value_name = "BYTES", default_value_t = 16 << 20)]
    #[arg(value_parser = between(1, 1 << 30))]
    pub max_body_bytes: usize,
    /// The budget for uploads, work, unsent replies and the cache together. It shrinks to fit a
    /// memory limit
    #[arg(long, env = "PUZZLE_JUDGE_MAX_BUFFERED_BYTES", value_name = "BYTES", default_value_t = 640 << 20)]
    #[arg(value_parser = between(1, 1 << 40))]
    pub max_buffered_bytes: usize,
    /// The budget's share for solved tests; 0 turns the cache off. By default 64 MiB, or less to fit
    #[arg(long, env = "PUZZLE_JUDGE_CACHE_BYTES", value_name = "BYTES", value_parser = between(0, 1 << 40))]
    pub cache_bytes: Option<usize>,
    /// Time for queueing, parsing, solving and serialising; past it, a 504
    #[arg(long, env = "PUZZLE_JUDGE_TIMEOUT_MS", value_name = "MS", default_value = "10000", value_parser = milliseconds)]
    pub timeout_ms: Duration,
    /// Time for a request's headers to arrive, and for a connection to idle
    #[arg(
        long,
        env = "PUZZLE_JUDGE_HEADER_TIMEOUT_MS",
        value_name = "MS",
        default_value = "10000"
    )]
    #[arg(value_parser = milliseconds)]
    pub header_timeout_ms: Duration,
    /// Time for an upload to find room, again for it to arrive, and again for a download
    #[arg(
        long,
        env = "PUZZLE_JUDGE_TRANSFER_TIMEOUT_MS",
        value_name = "MS",
        default_value = "30000"
    )]
    #[arg(value_parser = milliseconds)]
    pub transfer_timeout_ms: Duration,
    /// After SIGTERM, how long to go on serving, with /ready at 503
    #[arg(long, env = "PUZZLE_JUDGE_DRAIN_MS", value_name = "MS", default_value_t = 0)]
    pub drain_ms: u32,
    /// After that, how long the requests in flight get before a 503 [default: their own deadlines]
    #[arg(long, env = "PUZZLE_JUDGE_SHUTDOWN_TIMEOUT_MS", value_name = "MS")]
    pub shutdown_timeout_ms: Option<u32>,
    /// Require `Authorization: Bearer TOKEN` on every POST and on /metrics
    #[arg(long, env = "PUZZLE_JUDGE_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// The same, with a token on each line. SIGHUP has it read again
    #[arg(long, env = "PUZZLE_JUDGE_TOKEN_FILE", value_name = "FILE", conflicts_with = "token")]
    pub token_file: Option<PathBuf>,
    /// Let pages from these origins call the service: comma-separated, or `*`
    #[arg(long, env = "PUZZLE_JUDGE_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub cors_origin: Vec<HeaderValue>,
    /// [default: text on a terminal, else json]. RUST_LOG=warn turns request logs off
    #[arg(long, env = "PUZZLE_JUDGE_LOG_FORMAT", value_name = "FORMAT", value_enum)]
    pub log_format: Option<LogFormat>,
    #[command(flatten)]
    pub models: ModelArgs,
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

/// Compose and Helm give an empty value for a variable that nobody set. But an empty token is
/// refused, since to pass over it would open the service.
pub fn without_empty_variables(command: Command) -> Command {
    let command = command.mut_args(|flag| match flag.get_env().and_then(std::env::var_os) {
        Some(value) if value.is_empty() && flag.get_id() != "token" => flag.env(None),
        _ => flag,
    });
    command.mut_subcommands(without_empty_variables)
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
    let is_made_of = |part: &str, marks: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    let parts = text.split_once("://");
    ensure!(
        text == "*"
            || parts.is_some_and(
                |(scheme, host)| is_made_of(scheme, "+-.") && is_made_of(host, "-._:[]")
            ),
        "expected an origin with no quotes, such as https://judge.example.org"
    );
    // A browser leaves the scheme's own port out of `Origin`.
    let text = text.to_ascii_lowercase();
    let bare = [("http:", ":80"), ("https:", ":443")]
        .into_iter()
        .find_map(|(scheme, port)| text.strip_suffix(port).filter(|_| text.starts_with(scheme)));
    Ok(bare.unwrap_or(&text).parse()?)
}
