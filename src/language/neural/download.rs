//! Fetches one file from the hub, and goes on from where it was if the connection breaks.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use ureq::config::RedirectAuthHeaders;
use ureq::http::{Response, StatusCode};
use ureq::tls::{Certificate, TlsConfig};
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, RequestBuilder};

pub struct Client {
    agent: Agent,
    address: String,
    token: Option<String>,
    /// How long the hub may send nothing.
    seconds: NonZeroU32,
}

impl Client {
    pub fn new(path: &str, token: Option<String>) -> Result<Self> {
        let hub = env_var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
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
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .timeout_connect(timeout)
            .timeout_per_read(timeout);
        let address = format!("{}/{path}", hub.trim_end_matches('/'));
        Ok(Self { agent: config.build().into(), address, token, seconds })
    }

    /// The file's commit and ETag. The hub gives them as it redirects to its storage, which does not.
    pub fn version(&self) -> Result<[String; 2]> {
        for redirects in 0..4 {
            let request = self.agent.head(&self.address).config().max_redirects(redirects);
            let reply = self.send(request.max_redirects_will_error(false).build())?;
            let header = |name| reply.headers().get(name)?.to_str().ok();
            let etag = header("x-linked-etag").or(header("etag"));
            if let Some((commit, etag)) = header("x-repo-commit").zip(etag) {
                return Ok(
                    [commit, etag.trim_start_matches("W/").trim_matches('"')].map(From::from)
                );
            }
        }
        bail!("the reply lacks X-Repo-Commit or ETag, so it is not from a hub")
    }

    /// It tries again for as long as each try gets further than the last.
    pub fn fetch(&self, name: &str, file: &mut File) -> Result<()> {
        let mut reached = 0;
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
        let (mut done, mut request) = (file.stream_position()?, self.agent.get(&self.address));
        if done > 0 {
            request = request.header("range", format!("bytes={done}-"));
        }
        let reply = self.send(request)?;
        if reply.status() != StatusCode::PARTIAL_CONTENT {
            done = file.seek(SeekFrom::Start(0))?;
        }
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

    fn send(&self, mut request: RequestBuilder<WithoutBody>) -> Result<Response<Body>> {
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        request.call().map_err(|error| self.explain(error))
    }

    fn explain(&self, error: ureq::Error) -> anyhow::Error {
        match error {
            ureq::Error::Timeout(_) => {
                anyhow!("the hub sent nothing for {} s (HF_HUB_DOWNLOAD_TIMEOUT)", self.seconds)
            }
            ureq::Error::StatusCode(status @ (401 | 403 | 404)) => {
                anyhow!(
                    "the hub has no such model, revision or file, or wants an HF_TOKEN ({status})"
                )
            }
            other => other.into(),
        }
    }
}

/// An empty variable counts as unset.
pub fn env_var(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Writes the line in one piece, and unlike `eprintln!` does not panic if standard error is closed.
pub fn report(line: std::fmt::Arguments) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
