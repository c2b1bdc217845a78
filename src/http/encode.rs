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
use crate::diagnostic::wire_name;
use crate::operations::{Reply, Timing};

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";

/// A smaller reply gains too little.
const MIN_GZIP_BYTES: usize = 4096;
pub const COMPRESSOR_BYTES: u64 = 400 << 10;

/// A large one is made as small as it can be, since it may be long in sending.
pub fn reply(mut reply: Reply<impl Serialize>, takes_gzip: bool) -> Response<Vec<u8>> {
    let mut response = match reply.plain_text.take() {
        Some(text) => {
            let mut codes: Vec<String> = Vec::new();
            for code in reply.warnings.iter().map(|warning| wire_name(warning.code)) {
                codes.extend((!codes.contains(&code)).then_some(code));
            }
            let mut response = typed(TEXT, text.into_bytes());
            let warnings = (!codes.is_empty()).then(|| (WARNINGS, ascii(codes.join(", "))));
            response.headers_mut().extend(warnings);
            response
        }
        None => {
            let mut bytes = Vec::with_capacity(512);
            serde_json::to_writer(&mut bytes, &reply).expect("every key is a string");
            bytes.push(b'\n');
            typed(JSON, bytes)
        }
    };
    response.headers_mut().insert(SERVER_TIMING, server_timing(reply.timing));
    for (label, value) in reply.labels.drain(..) {
        response.headers_mut().insert(headers::of_label(&label), ascii(value));
    }
    drop(reply);
    if response.body().len() >= MIN_GZIP_BYTES {
        if takes_gzip {
            *response.body_mut() = gzip(response.body());
        }
        response.body_mut().shrink_to_fit();
        mark_encoding(response.headers_mut(), takes_gzip);
    }
    response
}

/// Every request pays for this, so it avoids `format!`.
fn server_timing(Timing { queue_us, parse_us, solve_us, total_us }: Timing) -> HeaderValue {
    let mut value = String::with_capacity(96);
    for (name, micros) in
        [("queue", queue_us), (", parse", parse_us), (", solve", solve_us), (", total", total_us)]
    {
        value.extend([name, ";dur=", itoa::Buffer::new().format(micros / 1000), "."]);
        value.push_str(&itoa::Buffer::new().format(1000 + micros % 1000)[1..]);
    }
    ascii(value)
}

fn ascii(value: String) -> HeaderValue {
    HeaderValue::try_from(value).expect("no user's text is in it")
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    headers.contains_key(ACCEPT_ENCODING)
        && media_type::quality(&media_type::ranges(headers, ACCEPT_ENCODING), &["gzip", "*"]) > 0.0
}

/// A file that is compressed once, when it is first asked for that way.
pub struct StaticFile {
    content_type: &'static str,
    plain: Bytes,
    zipped: OnceLock<Bytes>,
}

impl StaticFile {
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
    response.headers_mut().reserve(6);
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
