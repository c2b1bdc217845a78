//! Where the calls go, and how they get there.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ureq::config::Config;
use ureq::http::{HeaderValue, Uri};

use super::LlmSettings;
use super::metrics::Metrics;
use crate::language::network;

/// A connection that is being made cannot be cancelled, so this is short.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Endpoint {
    pub address: Uri,
    pub model: String,
    pub authorization: Option<HeaderValue>,
    pub timeout: Duration,
    pub config: Config,
    pub metrics: Metrics,
}

impl Endpoint {
    pub fn new(settings: &LlmSettings) -> Result<Self> {
        let address = completions_address(settings.base_url)?;
        let proxy = if is_loopback(&address) { None } else { network::proxy_for(&address)? };
        let config = network::agent_config()
            .proxy(proxy)
            // Neither the key nor the text may go to a server that nobody named.
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .build();
        Ok(Self {
            address,
            model: settings.model.into(),
            authorization: settings.key.as_deref().map(bearer).transpose()?,
            timeout: settings.timeout,
            config,
            metrics: Metrics::default(),
        })
    }
}

/// Some gateways need a query, which stays at the end. No error repeats the URL, which may hold a key.
fn completions_address(base_url: &str) -> Result<Uri> {
    let rule = "--llm-url must be a URL such as http://localhost:11434/v1";
    let (base, query) = base_url.split_at(base_url.find('?').unwrap_or(base_url.len()));
    let address = format!("{}/chat/completions{query}", base.trim_end_matches('/'));
    let address: Uri = address.parse().context(rule)?;
    ensure!(matches!(address.scheme_str(), Some("http" | "https")), rule);
    Ok(address)
}

/// A company's proxy cannot reach a server on this machine, and should not see its text.
fn is_loopback(address: &Uri) -> bool {
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// A key that was read from a file often ends in a line break.
fn bearer(key: &str) -> Result<HeaderValue> {
    let key = key.trim();
    let is_plain = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic());
    ensure!(is_plain, "PUZZLE_JUDGE_LLM_KEY must be one word of printable ASCII");
    let mut value = HeaderValue::from_str(&format!("Bearer {key}"))?;
    value.set_sensitive(true);
    Ok(value)
}
