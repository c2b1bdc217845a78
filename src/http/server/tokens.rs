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
        let accepted = read(&path).with_context(|| format!("--token-file {}", path.display()))?;
        Ok(Self { accepted: accepted.into(), file: Some(path) })
    }

    /// A bad file changes nothing, so that a slip neither opens the service nor locks everyone out.
    pub fn reload(&self) {
        match self.file.as_deref().map(read) {
            Some(Ok(tokens)) => {
                let count = tokens.len();
                *self.accepted.write().unwrap_or_else(PoisonError::into_inner) = tokens;
                tracing::info!(count, "read the token file again");
            }
            Some(Err(error)) => tracing::warn!(error = format!("{error:#}"), "kept the old tokens"),
            None => {}
        }
    }

    pub fn admit(&self, headers: &HeaderMap) -> bool {
        let credentials =
            headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let accepted = self.accepted.read().unwrap_or_else(PoisonError::into_inner);
        credentials.is_some_and(|(scheme, given)| {
            let is_given = |token: &String| given.trim().as_bytes().ct_eq(token.as_bytes()).into();
            scheme.eq_ignore_ascii_case("bearer") && accepted.iter().any(is_given)
        })
    }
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
