//! `health`: a probe for an image that has no shell and no curl.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::cli::settings::Address;

const PATIENCE: Duration = Duration::from_secs(2);
const HEALTHY: &[u8; 12] = b"HTTP/1.1 200";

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
    let status = probe(address).with_context(|| format!("no answer from {address}"))?;
    ensure!(status == *HEALTHY, "{address} answered {}", status.escape_ascii());
    Ok(())
}

fn probe(address: SocketAddr) -> io::Result<[u8; HEALTHY.len()]> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(
        format!("GET /health HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    let mut status = [0; HEALTHY.len()];
    stream.read_exact(&mut status)?;
    Ok(status)
}
