//! Receives a body within its limits. Nothing here looks inside it.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use axum::body::{Body, Bytes, HttpBody};

use crate::http::app::App;
use crate::http::response::error::{ApiError, HttpCode};
use crate::http::server::transfer_timer::TransferTimer;
use crate::pool::Lease;

/// A body this large pauses after each chunk, to give other connections a turn.
const YIELDING_BYTES: usize = 64 << 10;

pub async fn receive(app: &App, mut body: Body, lease: &mut Lease) -> Result<Bytes, ApiError> {
    let most = app.config.max_body_bytes;
    // A declared length can refuse a body early, but only bytes that arrive take up the budget.
    let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    let largest = if declared > 0 { declared } else { most };
    if declared > most {
        return Err(ApiError::body_too_large(most));
    }
    let (mut bytes, mut timer) = (Vec::new(), TransferTimer::new(app));
    while let Some(chunk) = next_chunk(&mut body, &mut timer, lease, app).await? {
        let length = bytes.len() + chunk.len();
        if length > most {
            return Err(ApiError::body_too_large(most));
        }
        if length > bytes.capacity() {
            let capacity = (2 * bytes.capacity()).min(largest).max(length);
            if !lease.resize(capacity, declared) {
                return Err(ApiError::buffers_full(app.config.budget_bytes()));
            }
            bytes.reserve_exact(capacity - bytes.len());
        }
        bytes.extend_from_slice(&chunk);
        timer.moved(chunk.len());
        if length > YIELDING_BYTES {
            tokio::task::yield_now().await;
        }
    }
    Ok(bytes.into())
}

async fn next_chunk(
    body: &mut Body,
    timer: &mut TransferTimer,
    lease: &Lease,
    app: &App,
) -> Result<Option<Bytes>, ApiError> {
    poll_fn(|cx| match Pin::new(&mut *body).poll_frame(cx) {
        Poll::Ready(Some(Err(_))) => {
            let detail = "the body broke off, or its chunks are malformed";
            Poll::Ready(Err(ApiError::new(HttpCode::IncompleteBody, detail)))
        }
        Poll::Ready(frame) => Poll::Ready(Ok(frame.and_then(|frame| frame.ok()?.into_data().ok()))),
        Poll::Pending => timer
            .poll_lapse(cx, || lease.is_in_the_way() || app.is_crowded())
            .map(|lapse| Err(ApiError::new(HttpCode::UploadTimeout, lapse.to_string()))),
    })
    .await
}
