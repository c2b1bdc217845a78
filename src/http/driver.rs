//! Takes any operation from bytes to reply: upload, unzip, read, run and encode.

use axum::body::Bytes;
use axum::extract::Request;
use axum::response::Response;
use tokio::task::yield_now;

use super::app::App;
use super::encode;
use super::jobs::Jobs;
use super::request::upload::{self, Upload};
use super::request::{Head, gzip};
use super::server::metrics::WorkMetrics;
use crate::contest::Problem;
use crate::contest::cost::Cost;
use crate::diagnostic::Diagnostic;
use crate::operations::{Context, Estimate, Operation, Pause, Reply, Step};
use crate::pool::{Finished, JobMemory, LONGEST_MEDIUM_NANOS};

/// The handler of one route.
pub struct Driver<O: Operation> {
    app: &'static App,
    problem: &'static O::Problem,
    metrics: WorkMetrics,
}

/// A [`Step`] whose reply is encoded.
enum Progress<T> {
    Done(Response<Vec<u8>>),
    Paused(Pause<T>),
}

/// A reply's body, which counts against the budget until its last byte is sent.
struct Unsent {
    bytes: Vec<u8>,
    _memory: JobMemory,
}

impl<O: Operation> Driver<O> {
    /// It lasts as long as the process.
    pub fn leak(app: &'static App, problem: &'static O::Problem) -> &'static Self {
        let metrics = app.metrics.of_work(O::Problem::NAME);
        Box::leak(Box::new(Self { app, problem, metrics }))
    }

    pub async fn drive(&'static self, request: Request) -> Result<Response, Diagnostic> {
        let (parts, body) = request.into_parts();
        let head = Head::of(&parts)?;
        let takes_gzip = encode::accepts_gzip(&parts.headers);
        // They point into the connection's buffer, which it could otherwise not use again.
        drop(parts);

        let mut upload = upload::receive(self.app, O::WORKLOAD, &head, body).await?;
        let mut jobs = Jobs::start(self.app);
        if head.is_gzip {
            let most = self.app.config.max_body_bytes;
            // Boxed, so that the future of every request is not as large as this rare one.
            Box::pin(gzip::unzip(&mut upload, &mut jobs, O::WORKLOAD, most)).await?;
        }
        let Upload { bytes, mut room } = upload;
        // The operation that is read from the body takes its place in the room.
        let size = head.size_up(&bytes);
        let waited = room.grow_to(size.read_bytes).await?;
        jobs.excuse(waited);
        room.shrink_to(size.read_bytes);

        let read = move |context: &mut Context| {
            let operation: O = head.read(bytes, self.problem)?;
            let estimate = operation.estimate(context.cache);
            context.stopwatch.parsed();
            Ok((operation, estimate))
        };
        let (operation, estimate) = jobs.run(O::WORKLOAD, size.reading, read).await?.value;
        jobs.refuse_if_hopeless(&operation, estimate.cost)?;

        // These two yields batch the reads, the work and the writes of all the connections that are
        // ready. Each stage then runs with warm caches, which doubles the rate of small requests.
        yield_now().await;
        let response = self.answer(&mut jobs, operation, estimate, takes_gzip).await?;
        drop(room);
        yield_now().await;
        Ok(response)
    }

    /// The work's memory covers its reply, so nothing can refuse work that has finished.
    async fn answer(
        &'static self,
        jobs: &mut Jobs,
        operation: O,
        Estimate { workload, mut cost }: Estimate,
        takes_gzip: bool,
    ) -> Result<Response, Diagnostic> {
        tracing::debug!(nanos = cost.nanos, bytes = cost.bytes, "estimated");
        let compressor_bytes = if takes_gzip { encode::COMPRESSOR_BYTES } else { 0 };
        cost.bytes += compressor_bytes;
        let run = move |context: &mut Context| match operation.run(context)? {
            Step::Done(reply) => Ok(Progress::Done(self.respond(reply, takes_gzip))),
            Step::Paused(pause) => Ok(Progress::Paused(pause)),
        };
        let Finished { value: progress, mut memory } = jobs.run(workload, cost, run).await?;
        let response = match progress {
            Progress::Done(response) => response,
            Progress::Paused(Pause { until, bytes, resume }) => {
                memory.shrink_to(bytes + compressor_bytes as usize);
                jobs.pause(until).await;
                let finish = move |context: &mut Context| {
                    let reply = resume(context)?;
                    Ok(self.respond(reply, takes_gzip))
                };
                // It still holds its memory, and has no time left to wait behind large jobs.
                let rest = Cost::new(cost.nanos.min(LONGEST_MEDIUM_NANOS), 0);
                jobs.run(workload, rest, finish).await?.value
            }
        };
        memory.shrink_to(response.body().capacity());
        let (parts, bytes) = response.into_parts();
        let body = Bytes::from_owner(Unsent { bytes, _memory: memory });
        Ok(Response::from_parts(parts, body.into()))
    }

    fn respond(&self, reply: Reply<O::Result>, takes_gzip: bool) -> Response<Vec<u8>> {
        self.metrics.count(reply.timing, &reply.test_verdicts);
        encode::reply(reply, takes_gzip)
    }
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
