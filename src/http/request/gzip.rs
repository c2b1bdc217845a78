//! A body that is sent with `Content-Encoding: gzip`.

use std::io::{self, BufReader, Read};

use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use flate2::bufread::MultiGzDecoder;

use crate::cancel::Cancel;
use crate::contest::cost::Cost;
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::http::error::body_too_large;

/// The most bytes that deflate can make of one.
const BEST_RATIO: usize = 1032;

pub fn is_used(headers: &HeaderMap) -> Result<bool, Diagnostic> {
    let codings = headers.get_all(CONTENT_ENCODING).iter();
    let codings: Vec<_> = codings.map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
    match codings.join(", ").trim().to_ascii_lowercase().as_str() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let detail = format!("the content encoding {} is not supported; gzip is", quote(other));
            Err(Diagnostic::new(Code::UnsupportedEncoding, detail))
        }
    }
}

pub fn largest_content(zipped_bytes: usize, most: usize) -> usize {
    zipped_bytes.saturating_mul(BEST_RATIO).min(most)
}

/// A byte may cost far more than it yields: a run of empty blocks yields nothing at all.
pub fn cost(zipped: &[u8], most: usize) -> Cost {
    Cost::new(20_000, 96 << 10)
        + Cost::new(250, 0).times(zipped.len())
        + Cost::new(2, 2).times(largest_content(zipped.len(), most))
}

pub fn unzip(zipped: &[u8], most: usize, cancel: &Cancel) -> Result<Vec<u8>, Diagnostic> {
    let decoder = MultiGzDecoder::new(BufReader::new(Cancellable(zipped, cancel)));
    let mut bytes = Vec::new();
    decoder.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|error| match error.kind() {
        io::ErrorKind::OutOfMemory => Diagnostic::new(Code::BuffersFull, "memory ran out"),
        _ => Diagnostic::new(Code::MalformedGzip, format!("the body is not valid gzip: {error}")),
    })?;
    bytes.shrink_to_fit();
    if bytes.len() > most { Err(body_too_large(most)) } else { Ok(bytes) }
}

/// Looks at the flag for each buffer of input, as a decoder may go through it all with no output.
struct Cancellable<'a>(&'a [u8], &'a Cancel);

impl Read for Cancellable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.read(buffer)
    }
}
