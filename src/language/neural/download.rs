//! Fetches one file from the hub: with retries, through the right proxy, and from where it broke off.
//!
//! The `hf-hub` crate is not used. Version 0.5 checks no checksum, sets no timeout and sends the token
//! to other ports, and 1.0 brings reqwest and Xet.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ureq::http::{Method, Request, Response, StatusCode, Uri};
use ureq::tls::{Certificate, TlsConfig};
use ureq::{Agent, Body, Proxy};

const MAX_REDIRECTS: usize = 10;
/// The waits after a 429 or a 5xx that has no `Retry-After`.
const BACKOFF_SECONDS: [u64; 4] = [1, 2, 4, 8];
/// The hub counts requests in windows of this length.
const MAX_WAIT: Duration = Duration::from_secs(300);

pub struct Client {
    agent: Agent,
    address: Uri,
    token: Option<Token>,
    /// How long the hub may send nothing.
    seconds: NonZeroU32,
}

pub struct Token {
    pub secret: String,
    /// The variable or the file that holds it.
    pub source: String,
}

impl Client {
    pub fn new(path: &str, token: Option<Token>) -> Result<Self> {
        let hub = env_var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
        let address = format!("{}/{path}", hub.trim_end_matches('/')).parse();
        let address = address.context("HF_ENDPOINT is not a URL")?;
        let seconds = env_var("HF_HUB_DOWNLOAD_TIMEOUT").as_deref().unwrap_or("60").parse().ok();
        let seconds: NonZeroU32 = seconds
            .context("HF_HUB_DOWNLOAD_TIMEOUT must be a whole number of seconds, above 0")?;
        let timeout = Some(Duration::from_secs(seconds.get().into()));
        let roots = rustls_native_certs::load_native_certs().certs;
        #[allow(deprecated, reason = "public files need no post-quantum secrecy")]
        let ring = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(roots.iter().map(|root| Certificate::from_der(root).to_owned()).into())
            .unversioned_rustls_crypto_provider(Arc::new(ring));
        // Each hop of a redirect has its own proxy and credentials, so `send` follows them itself.
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_connect(timeout)
            .timeout_per_read(timeout);
        Ok(Self { agent: config.build().into(), address, token, seconds })
    }

    /// The file's commit and ETag.
    pub fn version(&self) -> Result<[String; 2]> {
        version(&self.send(Method::HEAD, 0)?)
            .context("the reply lacks X-Repo-Commit or ETag, so it is not from a hub")
    }

    /// Appends what `file` lacks. It tries again for as long as each try gets further than the last.
    pub fn fetch(&self, name: &str, file: &mut File) -> Result<()> {
        let mut reached = file.seek(io::SeekFrom::End(0))?;
        while let Err(error) = self.fetch_rest(name, file) {
            let last = std::mem::replace(&mut reached, file.stream_position()?);
            if reached <= last {
                return Err(error);
            }
            report(format_args!("resuming {name}: {error}"));
        }
        Ok(file.sync_all()?)
    }

    fn fetch_rest(&self, name: &str, file: &mut File) -> Result<()> {
        let reply = self.send(Method::GET, file.stream_position()?)?;
        match reply.status() {
            StatusCode::RANGE_NOT_SATISFIABLE => return Ok(()),
            StatusCode::PARTIAL_CONTENT => {}
            _ => file.rewind()?,
        }
        let mut done = file.stream_position()?;
        let total = done + reply.body().content_length().unwrap_or(0);
        let mut body = reply.into_body().into_reader();
        // A line for each tenth suits a terminal and a log alike.
        let tenth = total.div_ceil(10).max(1 << 20);
        while let count @ 1.. = io::copy(&mut body.by_ref().take(tenth), file)
            .map_err(|error| self.explain(error.into()))?
        {
            done += count;
            let (percent, size) =
                (100 * done / total.max(done), total.max(done).div_ceil(1_000_000));
            report(format_args!("downloading {name}: {percent}% of {size} MB"));
        }
        Ok(file.set_len(done)?)
    }

    /// Asks for the file from byte `start` on, past redirects and passing failures.
    fn send(&self, method: Method, start: u64) -> Result<Response<Body>> {
        let (mut address, mut redirects) = (self.address.clone(), 0);
        let mut backoff = BACKOFF_SECONDS.map(Duration::from_secs).into_iter();
        loop {
            let token = self.token.as_ref().filter(|_| origin(&address) == origin(&self.address));
            let mut request = Request::builder().method(&method).uri(&address);
            if let Some(Token { secret, .. }) = token {
                request = request.header("authorization", format!("Bearer {secret}"));
            }
            if start > 0 {
                request = request.header("range", format!("bytes={start}-"));
            }
            let request = self.agent.configure_request(request.body(())?).proxy(proxy(&address)?);
            let reply = self.agent.run(request.build()).map_err(|error| self.explain(error))?;
            match (reply.status().as_u16(), token) {
                (200..=299 | 416, _) => return Ok(reply),
                // The hub gives the version as it redirects to its storage, which does not.
                (300..=399, _) if method == Method::HEAD && version(&reply).is_some() => {
                    return Ok(reply);
                }
                (300..=399, _) if let Some(location) = header(&reply, "location") => {
                    redirects += 1;
                    ensure!(redirects <= MAX_REDIRECTS, "the hub redirects without end");
                    address = resolve(&address, location).parse()?;
                }
                (status @ (429 | 500..), _) if let Some(backoff) = backoff.next() => {
                    let wait = retry_after(&reply).unwrap_or(backoff).min(MAX_WAIT);
                    report(format_args!(
                        "the hub answered {status}; trying again in {}s",
                        wait.as_secs()
                    ));
                    std::thread::sleep(wait);
                }
                (status @ (401 | 403), Some(Token { source, .. })) => bail!(
                    "the hub refused the token in {source} ({status}): it is stale, or has no \
                     access to a model of this name"
                ),
                (status @ (401 | 403 | 404), _) => {
                    bail!(
                        "the hub has no such model, revision or file, or wants an HF_TOKEN ({status})"
                    )
                }
                _ => bail!("the hub answered {}", reply.status()),
            }
        }
    }

    fn explain(&self, error: ureq::Error) -> anyhow::Error {
        match error {
            ureq::Error::Timeout(_) => {
                anyhow!("the hub sent nothing for {} s (HF_HUB_DOWNLOAD_TIMEOUT)", self.seconds)
            }
            other => other.into(),
        }
    }
}

fn header<'a>(reply: &'a Response<Body>, name: &str) -> Option<&'a str> {
    reply.headers().get(name)?.to_str().ok()
}

fn version(reply: &Response<Body>) -> Option<[String; 2]> {
    let etag = header(reply, "x-linked-etag").or(header(reply, "etag"))?;
    Some(
        [header(reply, "x-repo-commit")?, etag.trim_start_matches("W/").trim_matches('"')]
            .map(From::from),
    )
}

fn retry_after(reply: &Response<Body>) -> Option<Duration> {
    let value = header(reply, "retry-after")?;
    let until_date =
        || httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok();
    value.parse().ok().map(Duration::from_secs).or_else(until_date)
}

/// The scheme, host and port.
fn origin(address: &Uri) -> (&str, String, u16) {
    let (scheme, host) = (address.scheme_str().unwrap_or("http"), address.host().unwrap_or(""));
    let port = address.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
    (scheme, host.to_ascii_lowercase(), port)
}

/// A `Location` may be relative.
fn resolve(base: &Uri, location: &str) -> String {
    let (scheme, authority) = (origin(base).0, base.authority().map_or("", |it| it.as_str()));
    let folder = base.path().rsplit_once('/').unwrap_or_default().0;
    match location.split_once('/').unwrap_or(("file", "")) {
        (first, _) if first.ends_with(':') => location.into(),
        ("", rest) if rest.starts_with('/') => format!("{scheme}:{location}"),
        ("", _) => format!("{scheme}://{authority}{location}"),
        _ => format!("{scheme}://{authority}{folder}/{location}"),
    }
}

/// As Python's `requests` chooses it: by scheme, unless `NO_PROXY` has the host or a domain above it.
fn proxy(address: &Uri) -> Result<Option<Proxy>> {
    let setting = |prefix: &str| {
        let name = format!("{prefix}_PROXY").to_uppercase();
        env_var(&name.to_lowercase()).or_else(|| env_var(&name)).map(|value| (name, value))
    };
    let (scheme, host, port) = origin(address);
    let is_exempt = |entry: &str| {
        let domain = format!(".{}", entry.trim_start_matches(['*', '.']).to_ascii_lowercase());
        entry == "*"
            || [format!(".{host}"), format!(".{host}:{port}")]
                .iter()
                .any(|it| it.ends_with(&domain))
    };
    if setting("no").is_some_and(|(_, list)| list.split(',').map(str::trim).any(is_exempt)) {
        return Ok(None);
    }
    let parse = |(name, url): (String, String)| Proxy::new(&url).context(name + " is not usable");
    setting(scheme).or_else(|| setting("all")).map(parse).transpose()
}

/// An empty variable counts as unset.
pub fn env_var(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Writes the line in one piece, and unlike `eprintln!` does not panic if standard error is closed.
pub fn report(line: std::fmt::Arguments) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
