//! `health`: a probe for an image that has no shell and no curl.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ureq::Agent;
use ureq::http::StatusCode;

use crate::cli::settings::Address;

const PATIENCE: Duration = Duration::from_secs(2);

/// Probe the running server, and exit 0 if it is up or 1 if not
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge health --listen 127.0.0.1:8080")]
pub struct Args {
    #[command(flatten)]
    address: Address,
}

pub fn run(args: Args) -> Result<()> {
    let mut address = args.address.listen;
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    // Only this server's own answer counts, so neither a proxy nor a redirect is followed.
    let agent: Agent = Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(PATIENCE))
        .build()
        .into();
    let reply = agent.get(format!("http://{address}/health")).call();
    let status = reply.with_context(|| format!("no answer from {address}"))?.status();
    ensure!(status == StatusCode::OK, "{address} answered {status}");
    Ok(())
}
