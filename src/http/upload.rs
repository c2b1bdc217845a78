//! Receives a body within its limits. Nothing here looks inside it, except to unzip on the pool.

use std::io::Read;

use axum::body::{Body, HttpBody};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use flate2::read::MultiGzDecoder;
use futures_util::StreamExt;

use super::App;
use super::budget::Lease;
use super::error::{ApiError, HttpCode};
use super::media::MediaType;
use crate::diagnostic::quote;

/// Buffers that double their way up through glibc's heap leave it holding twice their size. So past
/// `SMALL_BYTES` a body moves to a block that glibc always maps apart, and gives back when freed.
/// Only the pages that are written take up memory.
const SMALL_BYTES: usize = 256 << 10;
const MAPPED_BYTES: usize = 32 << 20;

pub struct Upload {
    bytes: Vec<u8>,
    is_gzip: bool,
    content_type: MediaType,
    most: usize,
    lease: Lease,
}

/// A body with its content coding undone.
pub struct Content {
    pub bytes: Vec<u8>,
    pub content_type: MediaType,
}

impl Upload {
    pub async fn receive(
        app: &'static App,
        headers: &HeaderMap,
        body: Body,
    ) -> Result<Self, ApiError> {
        let content_type = MediaType::of_content(headers);
        let (most, lease) = (app.config.max_body_bytes, app.budget.lease());
        let mut upload =
            Self { bytes: Vec::new(), is_gzip: is_gzip(headers)?, content_type, most, lease };
        // A declared length can refuse a body early, but only bytes that arrive take up the budget.
        if body.size_hint().lower() > most as u64 {
            return Err(upload.too_large());
        }
        let mut chunks = body.into_data_stream();
        let receive = async {
            while let Some(chunk) = chunks.next().await {
                let broken = |_| {
                    ApiError::new(
                        HttpCode::IncompleteBody,
                        "the body broke off, or its chunks are malformed",
                    )
                };
                upload.push(&chunk.map_err(broken)?)?;
            }
            Ok(upload)
        };
        let limit = app.config.transfer_timeout;
        tokio::time::timeout(limit, receive).await.unwrap_or_else(|_| {
            let detail = format!(
                "the body took over {} ms to arrive (--transfer-timeout-ms)",
                limit.as_millis()
            );
            Err(ApiError::new(HttpCode::UploadTimeout, detail))
        })
    }

    /// The lease covers the content for as long as the caller keeps it.
    pub fn open(mut self) -> Result<(Content, Lease), ApiError> {
        if self.is_gzip {
            let zipped = std::mem::take(&mut self.bytes);
            let mut unzipped = MultiGzDecoder::new(&zipped[..]);
            let mut chunk = vec![0; 32 * 1024];
            let broken = |error| {
                ApiError::new(
                    HttpCode::MalformedGzip,
                    format!("the body is not valid gzip: {error}"),
                )
            };
            while let length @ 1.. = unzipped.read(&mut chunk).map_err(broken)? {
                self.push(&chunk[..length])?;
            }
        }
        Ok((Content { bytes: self.bytes, content_type: self.content_type }, self.lease))
    }

    fn push(&mut self, chunk: &[u8]) -> Result<(), ApiError> {
        if self.bytes.len() + chunk.len() > self.most {
            return Err(self.too_large());
        }
        self.lease.grow(chunk.len())?;
        if self.bytes.len() + chunk.len() > SMALL_BYTES && self.bytes.capacity() < MAPPED_BYTES {
            self.bytes.reserve(MAPPED_BYTES);
        }
        self.bytes.extend_from_slice(chunk);
        Ok(())
    }

    fn too_large(&self) -> ApiError {
        let when = if self.is_gzip { ", before or after decompression" } else { "" };
        let detail =
            format!("the body is over the limit of {} bytes{when} (--max-body-bytes)", self.most);
        ApiError::new(HttpCode::BodyTooLarge, detail)
    }
}

fn is_gzip(headers: &HeaderMap) -> Result<bool, ApiError> {
    let codings = headers.get_all(CONTENT_ENCODING).iter();
    let codings: Vec<_> = codings.map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
    match codings.join(", ").trim().to_ascii_lowercase().as_str() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let detail = format!("the content encoding {} is not supported; gzip is", quote(other));
            Err(ApiError::new(HttpCode::UnsupportedEncoding, detail))
        }
    }
}
