//! What every POST goes through: it is received, unzipped, read and estimated, and then its work is run.
//!
//! Each step is sized by what the last has shown, and all share one deadline.

use std::fmt::Write;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::request::Parts;
use axum::response::Response;
use tokio::time::Instant;

use super::app::App;
use super::headers::SERVER_TIMING;
use super::media_type::MediaType;
use super::request::content::Content;
use super::request::{gzip, upload};
use super::response::encode::{self, Encoded};
use super::response::error::ApiError;
use crate::cancel::Cancel;
use crate::contest::Problem;
use crate::contest::cost::Cost;
use crate::pool::{Kind, Lease, Permit};
use crate::reply::{Stopwatch, Timing};

/// A body up to this size is read sooner than it could be handed to the pool.
const READ_AT_ONCE_BYTES: usize = 4096;

pub struct Job {
    app: &'static App,
    pub kind: Kind,
    takes_gzip: bool,
    /// For the request as it waits, in whatever form it has reached.
    lease: Lease,
    deadline: Instant,
    watch: Stopwatch,
}

/// A request that has been read.
pub struct Estimated<T> {
    pub request: T,
    pub held_bytes: usize,
    pub cost: Cost,
}

impl Job {
    /// Also gives the request's head, and its body with any content coding undone.
    pub async fn receive(
        app: &'static App,
        kind: Kind,
        request: Request,
    ) -> Result<(Self, Parts, Content), ApiError> {
        let (head, body) = request.into_parts();
        let (is_gzip, mut lease) = (gzip::is_used(&head.headers)?, app.pool.uploads(kind).lease());
        let mut bytes = upload::receive(app, body, &mut lease).await?;
        let (deadline, watch) = (Instant::now() + app.config.timeout, Stopwatch::start());
        let takes_gzip = encode::accepts_gzip(&head.headers);
        let mut job = Self { app, kind, takes_gzip, lease, deadline, watch };
        if is_gzip {
            let most = app.config.max_body_bytes;
            let cost = gzip::cost(&bytes, most);
            bytes =
                job.step(cost, move |cancel, _| gzip::unzip(&bytes, most, cancel)).await?.0.into();
            job.hold(bytes.len())?;
        }
        let content = Content { bytes, content_type: MediaType::of_content(&head.headers) };
        Ok((job, head, content))
    }

    pub async fn read<T: Send + 'static>(
        &mut self,
        content: Content,
        read: impl FnOnce(&Content) -> Result<Estimated<T>, ApiError> + Send + 'static,
    ) -> Result<(T, Cost), ApiError> {
        let Estimated { request, held_bytes, cost } = if content.bytes.len() <= READ_AT_ONCE_BYTES {
            read(&content)?
        } else {
            self.step(content.reading_cost(), move |_, _| read(&content)).await?.0
        };
        self.watch.parsed();
        self.hold(held_bytes).map(|()| (request, cost))
    }

    /// The work's memory covers its reply, so nothing can refuse work that has finished.
    pub async fn run<P: Problem>(
        mut self,
        cost: Cost,
        work: impl FnOnce(&Cancel, &mut Stopwatch) -> Result<Encoded, ApiError> + Send + 'static,
    ) -> Result<Response, ApiError> {
        let takes_gzip = self.takes_gzip;
        let cost = cost + encode::COMPRESSOR.times(takes_gzip.into());
        let running = self.step(cost, move |cancel, watch| {
            work(cancel, watch).map(|reply| encode::finish(reply, takes_gzip))
        });
        let (mut reply, mut permit) = running.await?;
        permit.shrink_to(reply.body().capacity());
        self.app.metrics.observe(P::NAME, self.watch.timing);
        reply.headers_mut().insert(SERVER_TIMING, server_timing(self.watch.timing));
        Ok(reply.map(|bytes| Bytes::from_owner(Unsent { bytes, _permit: permit }).into()))
    }

    async fn step<T: Send + 'static>(
        &mut self,
        cost: Cost,
        step: impl FnOnce(&Cancel, &mut Stopwatch) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<(T, Permit), ApiError> {
        let mut watch = self.watch;
        let running = self.app.pool.run(self.kind, cost, self.deadline, move |cancel| {
            watch.dequeued();
            step(cancel, &mut watch).map(|result| (result, watch))
        });
        let (result, permit) =
            running.await.map_err(|error| ApiError::of_pool(error, self.app.config.timeout))?;
        let value;
        (value, self.watch) = result?;
        Ok((value, permit))
    }

    fn hold(&mut self, bytes: usize) -> Result<(), ApiError> {
        let is_held = self.lease.resize(bytes, 0);
        is_held.then_some(()).ok_or_else(|| ApiError::buffers_full(self.app.config.budget_bytes()))
    }
}

/// A reply's body, which counts against the budget until its last byte is sent.
struct Unsent {
    bytes: Vec<u8>,
    _permit: Permit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

fn server_timing(Timing { queue_us, parse_us, solve_us, total_us }: Timing) -> HeaderValue {
    let mut value = String::with_capacity(96);
    for (name, micros) in
        [("queue", queue_us), (", parse", parse_us), (", solve", solve_us), (", total", total_us)]
    {
        let _ = write!(value, "{name};dur={}.{:03}", micros / 1000, micros % 1000);
    }
    HeaderValue::try_from(value).expect("digits and words suit a header")
}
