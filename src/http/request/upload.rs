//! Receives a body within its limits. Nothing here looks inside it.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use axum::body::{Body, Bytes, HttpBody};

use super::{Head, gzip};
use crate::contest::cost::Workload;
use crate::diagnostic::{Code, Diagnostic};
use crate::http::app::App;
use crate::http::error::body_too_large;
use crate::http::server::transfer_timer::TransferTimer;
use crate::pool::Room;

/// A body this large pauses after each chunk, to give other connections a turn.
const YIELDING_BYTES: usize = 64 << 10;

/// A body, and the room that it holds.
pub struct Upload {
    pub bytes: Vec<u8>,
    pub room: Room,
}

pub async fn receive(
    app: &'static App,
    workload: Workload,
    head: &Head,
    mut body: Body,
) -> Result<Upload, Diagnostic> {
    let limit = app.config.max_body_bytes;
    let declared = body.size_hint().exact();
    if declared > Some(limit as u64) {
        return Err(body_too_large(limit));
    }
    let declared = declared.map(|length| length as usize);
    let longest = declared.unwrap_or(limit);
    let most_room = if head.is_gzip {
        head.most_read_bytes(limit) + gzip::DECODER_BYTES
    } else {
        head.most_read_bytes(longest)
    };
    let uploads = app.pool.uploads(workload);
    let mut room = uploads.room(declared.unwrap_or(0), most_room, app.config.transfer_timeout);

    let mut bytes = Vec::new();
    let mut timer = TransferTimer::new(app);
    while let Some(chunk) = next_chunk(&mut body, &mut timer, &room, app).await? {
        let length = bytes.len() + chunk.len();
        if length > limit {
            return Err(body_too_large(limit));
        }
        timer.moved(chunk.len());
        if length > bytes.capacity() {
            let capacity = length.max(2 * bytes.capacity()).min(longest);
            let waited = room.grow_to(capacity).await?;
            timer.excuse(waited);
            bytes.reserve_exact(capacity - bytes.len());
        }
        bytes.extend_from_slice(&chunk);
        if length > YIELDING_BYTES {
            tokio::task::yield_now().await;
        }
    }
    bytes.shrink_to_fit();
    Ok(Upload { bytes, room })
}

/// `None` at the body's end, which may be a frame of trailers.
async fn next_chunk(
    body: &mut Body,
    timer: &mut TransferTimer,
    room: &Room,
    app: &App,
) -> Result<Option<Bytes>, Diagnostic> {
    let is_in_the_way = || room.is_in_the_way() || app.connections.are_crowded();
    poll_fn(|cx| match Pin::new(&mut *body).poll_frame(cx) {
        Poll::Ready(None) => Poll::Ready(Ok(None)),
        Poll::Ready(Some(Ok(frame))) => Poll::Ready(Ok(frame.into_data().ok())),
        Poll::Ready(Some(Err(_))) => {
            let detail = "the body broke off, or its chunks are malformed";
            Poll::Ready(Err(Diagnostic::new(Code::IncompleteBody, detail)))
        }
        Poll::Pending => {
            let expiry = timer.poll_expiry(cx, is_in_the_way);
            expiry.map(|expiry| Err(Diagnostic::new(Code::UploadTimeout, expiry.to_string())))
        }
    })
    .await
}
