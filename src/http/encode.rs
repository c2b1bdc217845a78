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

use super::headers::{self, SERVER_TIMING, WARNINGS};
use super::media_type;
use crate::diagnostic::{Diagnostic, wire_name};
use crate::operations::{Reply, Timing};

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";

/// A smaller reply gains too little.
const MIN_GZIP_BYTES: usize = 4096;
pub const COMPRESSOR_BYTES: u64 = 400 << 10;
/// Enough for a small reply, which then needs no second allocation.
const USUAL_BODY_BYTES: usize = 512;
const USUAL_HEADERS: usize = 6;

/// A large one is made as small as it can be, since it may be long in sending.
pub fn reply(reply: Reply<impl Serialize>, takes_gzip: bool) -> Response<Vec<u8>> {
    let mut response = uncompressed(reply);
    if response.body().len() >= MIN_GZIP_BYTES {
        if takes_gzip {
            *response.body_mut() = gzip(response.body());
        }
        response.body_mut().shrink_to_fit();
        mark_encoding(response.headers_mut(), takes_gzip);
    }
    response
}

fn uncompressed(mut reply: Reply<impl Serialize>) -> Response<Vec<u8>> {
    let mut response = match reply.plain_text.take() {
        Some(text) => plain_text(text, &reply.warnings),
        None => json(&reply),
    };
    response.headers_mut().insert(SERVER_TIMING, server_timing(reply.timing));
    for (label, value) in reply.labels {
        response.headers_mut().insert(headers::of_label(&label), ascii(value));
    }
    if let Some(verdict) = reply.verdict {
        response.extensions_mut().insert(verdict);
    }
    response
}

fn plain_text(text: String, warnings: &[Diagnostic]) -> Response<Vec<u8>> {
    let mut response = typed(const { HeaderValue::from_static(TEXT) }, text.into_bytes());
    let mut codes = Vec::new();
    for warning in warnings {
        let code = wire_name(warning.code);
        if !codes.contains(&code) {
            codes.push(code);
        }
    }
    if !codes.is_empty() {
        response.headers_mut().insert(WARNINGS, ascii(codes.join(", ")));
    }
    response
}

fn json(reply: &impl Serialize) -> Response<Vec<u8>> {
    let mut bytes = Vec::with_capacity(USUAL_BODY_BYTES);
    serde_json::to_writer(&mut bytes, reply).expect("every key is a string");
    bytes.push(b'\n');
    typed(const { HeaderValue::from_static(JSON) }, bytes)
}

fn server_timing(timing: Timing) -> HeaderValue {
    let mut value = Vec::with_capacity(96);
    push_duration(&mut value, "queue;dur=", timing.queue_us);
    push_duration(&mut value, ", parse;dur=", timing.parse_us);
    push_duration(&mut value, ", solve;dur=", timing.solve_us);
    push_duration(&mut value, ", total;dur=", timing.total_us);
    HeaderValue::try_from(value).expect("it is ASCII")
}

/// In milliseconds, with three decimals. Every request pays for this, so it avoids `format!`.
fn push_duration(value: &mut Vec<u8>, label: &str, micros: u64) {
    let digit = |place: u64| b'0' + (micros / place % 10) as u8;
    value.extend(label.as_bytes());
    value.extend(itoa::Buffer::new().format(micros / 1000).as_bytes());
    value.extend([b'.', digit(100), digit(10), digit(1)]);
}

fn ascii(value: String) -> HeaderValue {
    HeaderValue::try_from(value).expect("no user's text is in it")
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    media_type::quality(headers, ACCEPT_ENCODING, &["gzip", "*"]) > 0.0
}

/// A file that is compressed once, when it is first asked for that way.
pub struct StaticFile {
    content_type: HeaderValue,
    plain: Bytes,
    zipped: OnceLock<Bytes>,
}

impl StaticFile {
    pub fn new(content_type: &'static str, plain: Bytes) -> Self {
        let content_type = HeaderValue::from_static(content_type);
        Self { content_type, plain, zipped: OnceLock::new() }
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let is_zipped = self.plain.len() >= MIN_GZIP_BYTES && accepts_gzip(request);
        let bytes = if is_zipped {
            self.zipped.get_or_init(|| gzip(&self.plain).into())
        } else {
            &self.plain
        };
        let mut response = typed(self.content_type.clone(), Body::from(bytes.clone()));
        mark_encoding(response.headers_mut(), is_zipped);
        response
    }
}

fn typed<B>(content_type: HeaderValue, body: B) -> Response<B> {
    let mut response = Response::new(body);
    response.headers_mut().reserve(USUAL_HEADERS);
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}

fn mark_encoding(headers: &mut HeaderMap, is_gzip: bool) {
    headers.insert(VARY, ACCEPT_ENCODING.into());
    if is_gzip {
        headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).expect("a vector takes any bytes");
    encoder.finish().expect("a vector takes any bytes")
}
