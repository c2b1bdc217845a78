//! A reply's bytes: compressed if they are many, and the client can take that.

use std::io::Write;
use std::sync::OnceLock;

use axum::body::{Body, Bytes};
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::error::ApiError;
use crate::contest::cost::Cost;
use crate::http::media_type;

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";

/// A smaller reply gains too little.
const MIN_GZIP_BYTES: usize = 4096;
pub const COMPRESSOR: Cost = Cost::new(50_000, 400 << 10);

/// A reply that is still in memory.
pub type Encoded = Response<Vec<u8>>;

pub fn json(value: &impl Serialize) -> Result<Encoded, ApiError> {
    let mut bytes = Vec::with_capacity(512);
    serde_json::to_writer(&mut bytes, value).map_err(|_| ApiError::internal())?;
    bytes.push(b'\n');
    Ok(typed(JSON, bytes))
}

pub fn text(text: String) -> Encoded {
    typed(TEXT, text.into())
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    headers.contains_key(ACCEPT_ENCODING)
        && media_type::quality(&media_type::ranges(headers, ACCEPT_ENCODING), &["gzip", "*"]) > 0.0
}

/// Makes a large reply as small as it can be, since it may be long in sending.
pub fn finish(mut reply: Encoded, takes_gzip: bool) -> Encoded {
    if reply.body().len() >= MIN_GZIP_BYTES {
        if takes_gzip {
            *reply.body_mut() = gzip(reply.body());
        }
        reply.body_mut().shrink_to_fit();
        mark_encoding(reply.headers_mut(), takes_gzip);
    }
    reply
}

/// A file that is compressed once, when it is first asked for that way.
pub struct Fixed {
    content_type: &'static str,
    plain: Bytes,
    zipped: OnceLock<Bytes>,
}

impl Fixed {
    pub fn new(content_type: &'static str, plain: Bytes) -> Self {
        Self { content_type, plain, zipped: OnceLock::new() }
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let is_wanted = self.plain.len() >= MIN_GZIP_BYTES && accepts_gzip(request);
        let zipped = is_wanted.then(|| self.zipped.get_or_init(|| gzip(&self.plain).into()));
        let mut response =
            typed(self.content_type, Body::from(zipped.unwrap_or(&self.plain).clone()));
        mark_encoding(response.headers_mut(), zipped.is_some());
        response
    }
}

fn typed<B>(content_type: &'static str, body: B) -> Response<B> {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

fn mark_encoding(headers: &mut HeaderMap, is_gzip: bool) {
    headers.insert(VARY, ACCEPT_ENCODING.into());
    headers.extend(is_gzip.then_some((CONTENT_ENCODING, HeaderValue::from_static("gzip"))));
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a vector takes any bytes")
}
