//! The bearer tokens that the service accepts. No message or log line repeats one.

use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use anyhow::{Context, Result, ensure};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use subtle::ConstantTimeEq;

use crate::text::{self, Text};

pub struct Tokens {
    accepted: RwLock<Vec<String>>,
    file: Option<PathBuf>,
}

impl Tokens {
    pub fn one(token: &str) -> Result<Self> {
        // A secret that `echo` wrote ends with a line break.
        let token = token.trim();
        ensure!(is_sendable(token), "--token must be visible ASCII, with no spaces, and not empty");
        Ok(Self { accepted: vec![token.to_owned()].into(), file: None })
    }

    pub fn from_file(path: PathBuf) -> Result<Self> {
        ensure!(!path.as_os_str().is_empty(), "--token-file must name a file, and is empty");
        let accepted = read(&path).with_context(|| format!("--token-file {}", path.display()))?;
        Ok(Self { accepted: accepted.into(), file: Some(path) })
    }

    /// A bad file changes nothing, so that a slip neither opens the service nor locks everyone out.
    pub fn reload(&self) {
        let Some(file) = &self.file else { return };
        match read(file) {
            Ok(tokens) => {
                let count = tokens.len();
                *self.accepted.write().unwrap_or_else(PoisonError::into_inner) = tokens;
                tracing::info!(count, "read the token file again");
            }
            Err(error) => tracing::warn!(error = format!("{error:#}"), "kept the old tokens"),
        }
    }

    pub fn admit(&self, headers: &HeaderMap) -> bool {
        let Some(given) = bearer_token(headers) else { return false };
        let accepted = self.accepted.read().unwrap_or_else(PoisonError::into_inner);
        accepted.iter().any(|token| given.as_bytes().ct_eq(token.as_bytes()).into())
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let credentials = headers.get(AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = credentials.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn read(path: &Path) -> Result<Vec<String>> {
    let bytes = std::fs::read(path)?;
    let text = Text::decode(&bytes, None)?;
    let mut tokens = Vec::new();
    for line in text::lines(text.as_str()).filter(|line| !line.is_blank()) {
        let token = line.text.trim();
        ensure!(
            is_sendable(token),
            "line {}: a token must be visible ASCII, with no spaces",
            line.number
        );
        tokens.push(token.to_owned());
    }
    ensure!(!tokens.is_empty(), "it holds no token");
    Ok(tokens)
}

fn is_sendable(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic())
}
