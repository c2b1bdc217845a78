//! A body that is sent with `Content-Encoding: gzip`.
//!
//! Nothing tells how much it will yield, or how long that will take. So it is unzipped in small jobs,
//! and takes room for what has come out, as an upload does for what has arrived.

use std::io::{self, Write};
use std::mem;
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use flate2::write::MultiGzDecoder;

use super::upload::Upload;
use crate::contest::cost::{Cost, Workload};
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::http::error::body_too_large;
use crate::http::jobs::Jobs;
use crate::operations::Context;

/// The decoder's window, tables and buffer.
pub const DECODER_BYTES: usize = 96 << 10;
/// The most that the decoder passes on at once: two of its buffers.
const BURST_BYTES: usize = 64 << 10;
/// It is fed this much at a time, since it may go through all that it is given and yield nothing.
const FEED_BYTES: usize = 4 << 10;
const STEP_TIME: Duration = Duration::from_millis(1);

struct Unzipping {
    zipped: Vec<u8>,
    consumed: usize,
    decoder: MultiGzDecoder<Vec<u8>>,
}

pub fn is_used(headers: &HeaderMap) -> Result<bool, Diagnostic> {
    if !headers.contains_key(CONTENT_ENCODING) {
        return Ok(false);
    }
    let values = headers.get_all(CONTENT_ENCODING).iter();
    let codings: Vec<_> = values.map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
    match codings.join(", ").trim().to_ascii_lowercase().as_str() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let detail = format!("the content encoding {} is not supported; gzip is", quote(other));
            Err(Diagnostic::new(Code::UnsupportedEncoding, detail))
        }
    }
}

/// Replaces the upload's bytes with their content, of at most `limit` bytes.
pub async fn unzip(
    upload: &mut Upload,
    jobs: &mut Jobs,
    workload: Workload,
    limit: usize,
) -> Result<(), Diagnostic> {
    let zipped = mem::take(&mut upload.bytes);
    let own_bytes = zipped.len() + DECODER_BYTES;
    let mut unzipping = Unzipping { zipped, consumed: 0, decoder: MultiGzDecoder::new(Vec::new()) };
    while !unzipping.is_finished() {
        if unzipping.is_short_of_space() {
            let content = unzipping.decoder.get_mut();
            let capacity = (2 * content.len()).min(limit) + 2 * BURST_BYTES;
            let waited = upload.room.grow_to(own_bytes + capacity).await?;
            jobs.excuse(waited);
            content.reserve_exact(capacity - content.len());
        }
        let step = move |context: &mut Context| {
            unzipping.step().map_err(malformed)?;
            context.stopwatch.parsed();
            Ok(unzipping)
        };
        let cost = Cost::new(STEP_TIME.as_nanos() as u64, 0);
        unzipping = jobs.run(workload, cost, step).await?.value;
        if unzipping.decoder.get_ref().len() > limit {
            return Err(body_too_large(limit));
        }
    }
    upload.bytes = unzipping.decoder.finish().map_err(malformed)?;
    if upload.bytes.len() > limit {
        return Err(body_too_large(limit));
    }
    upload.bytes.shrink_to_fit();
    Ok(())
}

impl Unzipping {
    fn is_finished(&self) -> bool {
        self.consumed == self.zipped.len()
    }

    fn is_short_of_space(&self) -> bool {
        let content = self.decoder.get_ref();
        content.capacity() - content.len() < BURST_BYTES
    }

    fn step(&mut self) -> io::Result<()> {
        let start = Instant::now();
        loop {
            let end = self.zipped.len().min(self.consumed + FEED_BYTES);
            self.consumed += self.decoder.write(&self.zipped[self.consumed..end])?;
            if self.is_finished() || self.is_short_of_space() || start.elapsed() >= STEP_TIME {
                return Ok(());
            }
        }
    }
}

fn malformed(error: io::Error) -> Diagnostic {
    Diagnostic::new(Code::MalformedGzip, format!("the body is not valid gzip: {error}"))
}
