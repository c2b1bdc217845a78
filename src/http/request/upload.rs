//! Receives a body within its limits. Nothing here looks inside it.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;
use std::time::Instant;

use axum::body::{Body, Bytes, HttpBody};

use super::gzip;
use crate::contest::cost::Workload;
use crate::diagnostic::{Code, Diagnostic};
use crate::http::app::App;
use crate::http::error::body_too_large;
use crate::http::server::transfer_timer::TransferTimer;
use crate::pool::{Lane, Permit};

/// So much is read with no room reserved, and the limit on connections bounds the sum. So a client that
/// only declares a large body holds nothing.
pub const UNRESERVED_BYTES: usize = 16 << 10;
/// A body this large pauses after each chunk, to give other connections a turn.
const YIELDING_BYTES: usize = 64 << 10;

/// The permit has room for the body once it is unzipped.
pub async fn receive(
    app: &'static App,
    workload: Workload,
    mut body: Body,
    is_gzip: bool,
) -> Result<(Bytes, Permit), Diagnostic> {
    let most = app.config.max_body_bytes;
    let declared =
        body.size_hint().exact().map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
    if declared > Some(most) {
        return Err(body_too_large(most));
    }
    let unzipped = |bytes: usize| if is_gzip { gzip::largest_content(bytes, most) } else { bytes };
    let lane_for = |bytes: usize| app.pool.uploads(workload).lane(unzipped(bytes));
    let reserve =
        |bytes: usize| lane_for(bytes).reserve(unzipped(bytes), app.config.transfer_timeout);
    let (mut bytes, mut timer) = (Vec::new(), TransferTimer::new(app));
    let (whole, mut lane, mut permit) = (declared.unwrap_or(most), None, Permit::default());
    while let Some(chunk) = next_chunk(&mut body, &mut timer, lane, app).await? {
        let length = bytes.len() + chunk.len();
        if length > most {
            return Err(body_too_large(most));
        }
        if lane.is_none() && length > UNRESERVED_BYTES {
            let start = Instant::now();
            (lane, permit) = (Some(lane_for(whole)), reserve(whole).await?);
            bytes.reserve_exact(whole - bytes.len());
            timer.restart(start.elapsed());
        } else {
            timer.moved(chunk.len());
        }
        bytes.extend_from_slice(&chunk);
        if length > YIELDING_BYTES {
            tokio::task::yield_now().await;
        }
    }
    if lane.is_none() && is_gzip {
        permit = reserve(bytes.len()).await?;
    }
    bytes.shrink_to_fit();
    permit.shrink_to(unzipped(bytes.len()));
    Ok((bytes.into(), permit))
}

async fn next_chunk(
    body: &mut Body,
    timer: &mut TransferTimer,
    lane: Option<&Lane>,
    app: &App,
) -> Result<Option<Bytes>, Diagnostic> {
    poll_fn(|cx| match Pin::new(&mut *body).poll_frame(cx) {
        Poll::Ready(Some(Err(_))) => {
            let detail = "the body broke off, or its chunks are malformed";
            Poll::Ready(Err(Diagnostic::new(Code::IncompleteBody, detail)))
        }
        Poll::Ready(frame) => Poll::Ready(Ok(frame.and_then(|frame| frame.ok()?.into_data().ok()))),
        Poll::Pending => timer
            .poll_expiry(cx, || lane.is_some_and(Lane::has_waiters) || app.is_crowded())
            .map(|expiry| Err(Diagnostic::new(Code::UploadTimeout, expiry.to_string()))),
    })
    .await
}
