//! Takes any operation from bytes to reply: upload, unzip, read, admit, run and encode.
//!
//! Each step is sized by what the last has shown, and all after the upload share one deadline.

use std::ops::ControlFlow;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::Request;
use axum::response::Response;
use tokio::task::yield_now;

use super::app::App;
use super::encode;
use super::request::{Head, gzip, upload};
use crate::contest::Problem;
use crate::contest::cost::{Cost, Workload};
use crate::diagnostic::{Code, Diagnostic};
use crate::operations::{Context, Estimate, Operation, Pause, Reply, Step, Stopwatch};
use crate::pool::Permit;

/// Work takes up to so many times its estimate.
const MOST_TIMES_ESTIMATE: u32 = 2;
/// Of the deadline, for work that has a fallback. The rest is for that, in case the work overruns.
const ATTEMPT_SHARE: f32 = 0.8;
const SPLIT: &str = "split the input, or the tests, over several requests";
const LET_FALL_BACK: &str =
    "split the input, or name no `engine`, so that a quicker one may answer";

pub async fn drive<O: Operation>(
    app: &'static App,
    problem: &'static O::Problem,
    request: Request,
) -> Result<Response, Diagnostic> {
    let (parts, body) = request.into_parts();
    let (is_gzip, takes_gzip) =
        (gzip::is_used(&parts.headers)?, encode::accepts_gzip(&parts.headers));
    let head = Head::of(&parts);
    // They point into the connection's buffer, which it could otherwise not use again.
    drop(parts);
    let (mut body, mut room) = upload::receive(app, O::WORKLOAD, body, is_gzip).await?;
    let mut steps = Steps { app, stopwatch: Stopwatch::start(), timeout: app.config.timeout };
    if is_gzip {
        let most = app.config.max_body_bytes;
        let cost = gzip::cost(&body, most);
        let unzip = move |context: &mut Context| gzip::unzip(&body, most, context.cancel);
        body = steps.run(O::WORKLOAD, cost, unzip).await?.0.into();
        room.shrink_to(body.len());
    }

    let reading = head.reading_cost(&body);
    let read = move |context: &mut Context| Ok(estimated(head.read::<O>(body, problem)?, context));
    let (mut operation, mut estimate) = steps.run(O::WORKLOAD, reading, read).await?.0;
    // These two pauses batch the reads, the work and the writes of all the connections that are ready.
    // Each stage then runs with warm caches, which doubles the rate of small requests.
    yield_now().await;
    if let Some(fallback) = operation.fallback() {
        let mut attempt = Steps { timeout: steps.timeout.mul_f32(ATTEMPT_SHARE), ..steps };
        if !steps.is_late(estimate, MOST_TIMES_ESTIMATE)
            && let Ok(response) = attempt.answer(operation, estimate, takes_gzip).await
        {
            return Ok(response);
        }
        let again = move |context: &mut Context| Ok(estimated(fallback, context));
        (operation, estimate) = steps.run(O::WORKLOAD, reading, again).await?.0;
    }
    let response = steps.answer(operation, estimate, takes_gzip).await?;
    drop(room);
    yield_now().await;
    Ok(response)
}

fn estimated<O: Operation>(operation: O, context: &mut Context) -> (O, Estimate) {
    let estimate = operation.estimate(context.cache);
    context.stopwatch.parsed();
    (operation, estimate)
}

/// One request's jobs on the pool.
struct Steps {
    app: &'static App,
    stopwatch: Stopwatch,
    timeout: Duration,
}

impl Steps {
    /// Whether it would miss its deadline, if it and the jobs ahead took so many times their estimates.
    /// That is foreseen only where jobs run one at a time: elsewhere, the cache may shorten a queue.
    fn is_late(&self, Estimate { workload, cost, .. }: Estimate, times: u32) -> bool {
        let is_in_time = |wait: Duration| {
            let needed = (wait + Duration::from_nanos(cost.nanos)) * times;
            self.stopwatch.start.elapsed() + needed <= self.timeout
        };
        workload == Workload::Parallel
            && !self.app.pool.class(workload, cost).backlog.wait().is_some_and(is_in_time)
    }

    /// Refuses at once what surely cannot finish in time.
    fn admit(&self, estimate: Estimate) -> Result<(), Diagnostic> {
        let (Estimate { workload, cost, .. }, timeout) = (estimate, self.timeout);
        let time = Duration::from_nanos(cost.nanos);
        let hint = if workload == Workload::Parallel { LET_FALL_BACK } else { SPLIT };
        if time.mul_f32(workload.least_share_of_estimate()) > timeout {
            let (time, timeout) = (time.as_millis(), timeout.as_millis());
            let detail =
                format!("the work would take about {time} ms, and has {timeout} ms (--timeout-ms)");
            return Err(Diagnostic::new(Code::TooMuchWork, detail).hint(hint));
        }
        if self.is_late(estimate, 1) {
            let class = self.app.pool.class(workload, cost);
            return Err(class.busy("leaves this request too little time").hint(hint));
        }
        Ok(())
    }

    async fn answer<O: Operation>(
        &mut self,
        operation: O,
        estimate: Estimate,
        takes_gzip: bool,
    ) -> Result<Response, Diagnostic> {
        self.admit(estimate)?;
        let (Estimate { workload, mut cost, .. }, metrics) = (estimate, &self.app.metrics);
        tracing::debug!(nanos = cost.nanos, bytes = cost.bytes, "estimated");
        cost.bytes += if takes_gzip { encode::COMPRESSOR_BYTES } else { 0 };
        let respond = move |reply: Reply<O::Result>| {
            metrics.count_work(O::Problem::NAME, reply.timing, &reply.test_verdicts);
            let verdict = reply.verdict;
            let mut response = encode::reply(reply, takes_gzip);
            if let Some(verdict) = verdict {
                response.extensions_mut().insert(verdict);
            }
            response
        };
        let run = move |context: &mut Context| match operation.run(context)? {
            Step::Done(reply) => Ok(ControlFlow::Break(respond(reply))),
            Step::Paused(pause) => Ok(ControlFlow::Continue(pause)),
        };
        // The work's memory covers its reply, so nothing can refuse work that has finished.
        let (step, mut permit) = self.run(workload, cost, run).await?;
        let response = match step {
            ControlFlow::Break(response) => response,
            ControlFlow::Continue(Pause { until, resume }) => {
                let latest = self.stopwatch.start + self.timeout.mul_f32(ATTEMPT_SHARE);
                let _ = tokio::time::timeout_at(latest.into(), until).await;
                let finish = move |context: &mut Context| resume(context).map(respond);
                let cost = Cost::new(cost.nanos.min(1_000_000), 0);
                self.run(workload, cost, finish).await?.0
            }
        };
        permit.shrink_to(response.body().capacity());
        Ok(response.map(|bytes| Bytes::from_owner(Unsent { bytes, _permit: permit }).into()))
    }

    async fn run<T: Send + 'static>(
        &mut self,
        workload: Workload,
        cost: Cost,
        step: impl FnOnce(&mut Context) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<(T, Permit), Diagnostic> {
        let Self { app, mut stopwatch, timeout } = *self;
        let deadline = stopwatch.start + timeout;
        let running = app.pool.class(workload, cost).run(cost, deadline.into(), move |cancel| {
            stopwatch.dequeued();
            let mut context =
                Context { cache: &app.cache, cancel, stopwatch, deadline: Some(deadline) };
            let value = step(&mut context)
                .inspect_err(|fault| tracing::debug!(code = ?fault.code, "stopped"));
            Ok((value?, context.stopwatch))
        });
        let ((value, stopwatch), permit) = running.await.map_err(|mut fault| {
            if fault.code == Code::DeadlineExceeded {
                fault.detail += &format!(" of {} ms (--timeout-ms)", timeout.as_millis());
                fault.hint = Some(SPLIT.into());
            }
            fault
        })?;
        self.stopwatch = stopwatch;
        Ok((value, permit))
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
