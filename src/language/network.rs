//! What the clients of the model hub and of a language model's server have in common.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use ureq::config::ConfigBuilder;
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{Certificate, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, Body, Proxy};

/// It trusts the system's roots, has no proxy yet, and leaves each status to its caller.
pub fn agent_config() -> ConfigBuilder<AgentScope> {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds far sooner")]
    let ring = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(roots.into())
        .unversioned_rustls_crypto_provider(Arc::new(ring))
        .build();
    Agent::config_builder().tls_config(tls).proxy(None).http_status_as_error(false)
}

/// The proxy for the address's scheme. Left to itself, ureq would take the first variable that is set.
pub fn proxy_for(address: &Uri) -> Result<Option<Proxy>> {
    let scheme = address.scheme_str().unwrap_or("http");
    let Some(setting) = ProxySetting::of(scheme).or_else(|| ProxySetting::of("all")) else {
        return Ok(None);
    };
    let unusable = || format!("{} is not usable", setting.name);
    let parsed = Proxy::new(&setting.value).with_context(unusable)?;

    // Only a builder takes exemptions.
    let mut proxy = Proxy::builder(parsed.protocol()).host(parsed.host()).port(parsed.port());
    if let Some(username) = parsed.username() {
        proxy = proxy.username(username).password(parsed.password().unwrap_or_default());
    }
    let exemptions = ProxySetting::of("no").map(|setting| setting.value).unwrap_or_default();
    for exemption in exemptions.split(',') {
        // As in other clients, a domain stands for those under it too.
        let domain = exemption.trim().trim_start_matches("*.").trim_start_matches('.');
        if !domain.is_empty() {
            proxy = proxy.no_proxy(domain).no_proxy(&format!(".{domain}"));
        }
    }
    proxy.build().map(Some).with_context(unusable)
}

struct ProxySetting {
    name: String,
    value: String,
}

impl ProxySetting {
    /// `PREFIX_PROXY`, in either case.
    fn of(prefix: &str) -> Option<Self> {
        let name = format!("{prefix}_proxy").to_uppercase();
        let value = env_var(&name.to_lowercase()).or_else(|| env_var(&name))?;
        Some(Self { name, value })
    }
}

pub fn header<'a>(reply: &'a Response<Body>, name: &str) -> Option<&'a str> {
    reply.headers().get(name)?.to_str().ok()
}

/// Whether the same request may succeed later.
pub fn is_busy(status: StatusCode) -> bool {
    status.is_server_error()
        || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT)
}

/// The wait that a busy server asks for, in seconds or by a date.
pub fn retry_after(reply: &Response<Body>) -> Option<Duration> {
    let value = header(reply, "retry-after")?;
    if let Ok(seconds) = value.parse() {
        return Some(Duration::from_secs(seconds));
    }
    httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok()
}

/// An empty variable counts as unset.
pub fn env_var(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
