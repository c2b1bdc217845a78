//! The server's flags, each of which is also an environment variable.

use std::ffi::OsString;
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::HeaderValue;
use clap::builder::RangedU64ValueParser;
use clap::{Arg, Command};

use super::fill::ModelArgs;
use super::logging::LogFormat;
use crate::pool::UNLIMITED;

/// Serve the three problems over HTTP (the default)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge serve --listen 0.0.0.0:8080 --workers 4")]
pub struct Settings {
    #[command(flatten)]
    pub address: Address,
    /// Threads for each class of request [default: the cores available]
    #[arg(long, env = "PUZZLE_JUDGE_WORKERS", value_name = "N", value_parser = between(1, 1024))]
    pub workers: Option<usize>,
    /// Requests of one class that may wait; more get a 503 [default: all that fit the budget]
    #[arg(long, env = "PUZZLE_JUDGE_QUEUE", value_name = "N")]
    #[arg(value_parser = between(0, UNLIMITED as u64))]
    pub queue: Option<usize>,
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
    /// Time for a request's headers to arrive
    #[arg(long, env = "PUZZLE_JUDGE_HEADER_TIMEOUT_MS", value_name = "MS")]
    #[arg(default_value = "10000", value_parser = milliseconds)]
    pub header_timeout_ms: Duration,
    /// Time for a connection to idle between requests. Keep it above a load balancer's own
    #[arg(long, env = "PUZZLE_JUDGE_IDLE_TIMEOUT_MS", value_name = "MS")]
    #[arg(default_value = "3700000", value_parser = milliseconds)]
    pub idle_timeout_ms: Duration,
    /// Time for an upload to find room, again for it to arrive, and again for a download
    #[arg(long, env = "PUZZLE_JUDGE_TRANSFER_TIMEOUT_MS", value_name = "MS")]
    #[arg(default_value = "30000", value_parser = milliseconds)]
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
    pub token_file: Option<OsString>,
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

/// Compose and Helm give an empty value for a variable that nobody set.
pub fn without_empty_variables(command: Command) -> Command {
    command.mut_args(without_empty_variable).mut_subcommands(without_empty_variables)
}

/// An empty token or token file is kept, and later refused: to pass over it would open the service.
fn without_empty_variable(flag: Arg) -> Arg {
    let value = flag.get_env().and_then(std::env::var_os);
    let is_empty = value.is_some_and(|value| value.is_empty());
    let guards_the_service = matches!(flag.get_id().as_str(), "token" | "token_file");
    if is_empty && !guards_the_service { flag.env(None) } else { flag }
}

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn milliseconds(text: &str) -> Result<Duration> {
    let count = text.parse::<u32>().ok().filter(|&count| count > 0);
    let count = count.context("expected a positive number of milliseconds")?;
    Ok(Duration::from_millis(count.into()))
}

fn address(text: &str) -> Result<SocketAddr> {
    let found = text.to_socket_addrs().unwrap_or_default();
    // IPv4 first, as that is what most clients try for `localhost`.
    let best = found.min_by_key(SocketAddr::is_ipv6);
    best.context("expected an address and a port, such as 127.0.0.1:8080")
}

/// As a browser writes it in `Origin`: in lower case, and without the scheme's own port.
fn origin(text: &str) -> Result<HeaderValue> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    if text == "*" {
        return Ok(HeaderValue::from_static("*"));
    }
    let (scheme, host) = text.split_once("://").unwrap_or_default();
    ensure!(
        is_made_of(scheme, "+-.") && is_made_of(host, "-._:[]"),
        "expected an origin with no quotes, such as https://judge.example.org"
    );
    let own_port = match scheme {
        "http" => ":80",
        "https" => ":443",
        _ => "",
    };
    Ok(text.strip_suffix(own_port).unwrap_or(&text).parse()?)
}

/// Whether it has letters, digits and these signs, and nothing else.
fn is_made_of(text: &str, signs: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
}
