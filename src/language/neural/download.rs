//! Fetches one file from the hub: with retries, and from where it broke off.
//!
//! The `hf-hub` crate is not used. Version 0.5 checks no checksum, sets no timeout and sends the token
//! to other ports, and 1.0 brings reqwest and Xet.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use ureq::http::{Method, Request, Response, StatusCode, Uri};
use ureq::{Agent, Body};

use crate::language::network::{self, env_var, header};

const MAX_REDIRECTS: u32 = 10;
/// The waits after a passing failure, unless the hub asks for another.
const BACKOFF_SECONDS: [u64; 4] = [1, 2, 4, 8];
/// The hub counts requests in windows of this length.
const MAX_WAIT: Duration = Duration::from_secs(300);
const MEGABYTE: u64 = 1_000_000;
/// The progress of a download is reported for each tenth of it, but no more often than this.
const LEAST_REPORTED_BYTES: u64 = 1 << 20;

pub struct Client {
    agent: Agent,
    /// With no final slash.
    endpoint: String,
    origin: Origin,
    token: Option<Token>,
    /// How long the hub may send nothing.
    timeout_seconds: NonZeroU32,
}

pub struct Token {
    pub secret: String,
    /// The variable or the file that holds it.
    pub source: String,
}

/// Where a file is, and what the hub says of it.
pub struct RemoteFile {
    pub version: Version,
    /// The last address on the way to it that may need the token.
    address: Uri,
}

pub struct Version {
    pub commit: String,
    pub etag: String,
}

#[derive(PartialEq)]
struct Origin {
    scheme: String,
    host: String,
    port: u16,
}

impl Client {
    pub fn new(token: Option<Token>) -> Result<Self> {
        let endpoint = env_var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
        let endpoint = endpoint.trim_end_matches('/').to_owned();
        let origin = Origin::of(&endpoint.parse().context("HF_ENDPOINT is not a URL")?);

        let timeout_seconds = env_var("HF_HUB_DOWNLOAD_TIMEOUT").unwrap_or("60".into());
        let timeout_seconds: NonZeroU32 = timeout_seconds
            .parse()
            .ok()
            .context("HF_HUB_DOWNLOAD_TIMEOUT must be a whole number of seconds, above 0")?;
        let timeout = Some(Duration::from_secs(timeout_seconds.get().into()));
        let config = network::agent_config().timeout_connect(timeout).timeout_per_read(timeout);
        Ok(Self { agent: config.build().into(), endpoint, origin, token, timeout_seconds })
    }

    /// ureq cannot follow these redirects. The version comes with one of them, and the token must
    /// follow those within the hub's origin, port included, and no other.
    pub fn locate(&self, path: &str) -> Result<RemoteFile> {
        let mut address: Uri = format!("{}/{path}", self.endpoint).parse()?;
        let mut version = None;
        for _ in 0..=MAX_REDIRECTS {
            let reply = self.send(Method::HEAD, &address, 0)?;
            version = version.or_else(|| Version::of(&reply));
            match redirection(&address, &reply)? {
                Some(next) if version.is_none() || Origin::of(&next) == self.origin => {
                    address = next
                }
                _ => {
                    let lack = "the reply lacks X-Repo-Commit or ETag, so it is not from a hub";
                    return Ok(RemoteFile { version: version.context(lack)?, address });
                }
            }
        }
        bail!("the hub redirects without end")
    }

    /// Appends what `file` lacks. It tries again for as long as each try gets further than the last.
    pub fn fetch(&self, remote: &RemoteFile, name: &str, file: &mut File) -> Result<()> {
        let mut furthest = file.seek(io::SeekFrom::End(0))?;
        while let Err(error) = self.fetch_rest(remote, name, file) {
            let reached = file.stream_position()?;
            if reached <= furthest {
                return Err(error);
            }
            furthest = reached;
            report(format_args!("resuming {name}: {error}"));
        }
        Ok(file.sync_all()?)
    }

    fn fetch_rest(&self, remote: &RemoteFile, name: &str, file: &mut File) -> Result<()> {
        let reply = self.send(Method::GET, &remote.address, file.stream_position()?)?;
        match reply.status() {
            StatusCode::RANGE_NOT_SATISFIABLE => return Ok(()),
            StatusCode::PARTIAL_CONTENT => {}
            _ => file.rewind()?,
        }
        let mut done = file.stream_position()?;
        let declared = done + reply.body().content_length().unwrap_or(0);
        let step = declared.div_ceil(10).max(LEAST_REPORTED_BYTES);
        let mut body = reply.into_body().into_reader();
        loop {
            let copied = io::copy(&mut body.by_ref().take(step), file);
            let copied = copied.map_err(|error| self.explain(error.into()))?;
            if copied == 0 {
                return Ok(file.set_len(done)?);
            }
            done += copied;
            let total = declared.max(done);
            let percent = 100 * done / total;
            let megabytes = total.div_ceil(MEGABYTE);
            report(format_args!("downloading {name}: {percent}% of {megabytes} MB"));
        }
    }

    /// Asks for the file from byte `start` on, and asks again after a passing failure.
    fn send(&self, method: Method, address: &Uri, start: u64) -> Result<Response<Body>> {
        let token = self.token.as_ref().filter(|_| Origin::of(address) == self.origin);
        let mut request = Request::builder().method(&method).uri(address);
        if let Some(Token { secret, .. }) = token {
            request = request.header("authorization", format!("Bearer {secret}"));
        }
        if start > 0 {
            request = request.header("range", format!("bytes={start}-"));
        }
        // ureq sends no credentials after a redirect.
        let request = self
            .agent
            .configure_request(request.body(())?)
            .proxy(network::proxy_for(address)?)
            .max_redirects(if method == Method::GET { MAX_REDIRECTS } else { 0 })
            .build();

        let mut result = self.agent.run(request.clone());
        for backoff in BACKOFF_SECONDS.map(Duration::from_secs) {
            match &result {
                Ok(reply) if network::is_busy(reply.status()) => {
                    let cause = format!("the hub answered {}", reply.status().as_u16());
                    wait(&cause, asked_wait(reply).unwrap_or(backoff));
                }
                Err(ureq::Error::Io(error)) if is_broken(error) => {
                    wait("the connection to the hub broke", backoff);
                }
                _ => break,
            }
            result = self.agent.run(request.clone());
        }
        let reply = result.map_err(|error| self.explain(error))?;
        check_status(reply.status(), token)?;
        Ok(reply)
    }

    fn explain(&self, error: ureq::Error) -> anyhow::Error {
        let seconds = self.timeout_seconds;
        match error {
            ureq::Error::Timeout(_) => {
                anyhow!("the hub sent nothing for {seconds} s (HF_HUB_DOWNLOAD_TIMEOUT)")
            }
            other => other.into(),
        }
    }
}

impl Version {
    fn of(reply: &Response<Body>) -> Option<Self> {
        let commit = header(reply, "x-repo-commit")?;
        let etag = header(reply, "x-linked-etag").or(header(reply, "etag"))?;
        let etag = etag.trim_start_matches("W/").trim_matches('"');
        Some(Self { commit: commit.into(), etag: etag.into() })
    }
}

impl Origin {
    fn of(address: &Uri) -> Self {
        let scheme = address.scheme_str().unwrap_or("http");
        let host = address.host().unwrap_or_default().to_ascii_lowercase();
        let port = address.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
        Self { scheme: scheme.into(), host, port }
    }
}

/// Where a reply sends its client, if anywhere. Within itself, the hub gives only a path.
fn redirection(from: &Uri, reply: &Response<Body>) -> Result<Option<Uri>> {
    let location = header(reply, "location").filter(|_| reply.status().is_redirection());
    let Some(location) = location else { return Ok(None) };
    if !location.starts_with('/') {
        return Ok(Some(location.parse()?));
    }
    let mut parts = from.clone().into_parts();
    parts.path_and_query = Some(location.parse()?);
    Ok(Some(Uri::from_parts(parts)?))
}

fn is_broken(error: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// The hub's own limiter gives it as the `t` of `RateLimit: "resolvers";r=0;t=120`.
fn asked_wait(reply: &Response<Body>) -> Option<Duration> {
    let limiter = || {
        let mut parameters = header(reply, "ratelimit")?.split([';', ',']);
        let seconds = parameters.find_map(|parameter| parameter.trim().strip_prefix("t="))?;
        seconds.parse().ok().map(Duration::from_secs)
    };
    let is_limited = reply.status() == StatusCode::TOO_MANY_REQUESTS;
    network::retry_after(reply).or_else(|| limiter().filter(|_| is_limited))
}

fn wait(cause: &str, time: Duration) {
    let time = time.min(MAX_WAIT);
    report(format_args!("{cause}; trying again in {}s", time.as_secs()));
    std::thread::sleep(time);
}

fn check_status(status: StatusCode, token: Option<&Token>) -> Result<()> {
    match (status.as_u16(), token) {
        (200..=399 | 416, _) => Ok(()),
        (status @ (401 | 403), Some(Token { source, .. })) => bail!(
            "the hub refused the token in {source} ({status}): it is stale, or has no access to a \
             model of this name"
        ),
        (status @ (401 | 403 | 404), _) => {
            bail!("the hub has no such model, revision or file, or wants an HF_TOKEN ({status})")
        }
        _ => bail!("the hub answered {status}"),
    }
}

/// Writes the line in one piece, and unlike `eprintln!` does not panic if standard error is closed.
pub fn report(line: std::fmt::Arguments) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
