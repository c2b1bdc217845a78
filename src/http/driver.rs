//! Takes any operation from bytes to reply: upload, unzip, read, admit, run and encode.
//!
//! Each step is sized by what the last has shown, and all after the upload share one deadline.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::Request;
use axum::response::Response;

use super::app::App;
use super::request::{Head, gzip, upload};
use super::{encode, error};
use crate::contest::Problem;
use crate::contest::cost::{Cost, Workload};
use crate::diagnostic::{Code, Diagnostic};
use crate::operations::{Context, Estimate, Operation, Stopwatch};
use crate::pool::Permit;

/// Ordinary work takes at least this share of its estimate.
const LEAST_SHARE_OF_ESTIMATE: u32 = 3;
const SPLIT: &str = "split the input, or the tests, over several requests";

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
    let mut steps = Steps { app, stopwatch: Stopwatch::start() };
    if is_gzip {
        let most = app.config.max_body_bytes;
        let cost = gzip::cost(&body, most);
        let unzip = move |context: &mut Context| gzip::unzip(&body, most, context.cancel);
        body = steps.run(O::WORKLOAD, cost, unzip).await?.0.into();
        room.shrink_to(body.len());
    }

    let (body_bytes, cost) = (body.len(), head.reading_cost(&body));
    let read = move |context: &mut Context| {
        let mut operation = head.read::<O>(body, problem)?;
        let estimate = admit(app, &mut operation, context)?;
        context.stopwatch.parsed();
        Ok((operation, estimate))
    };
    let (operation, Estimate { workload, mut cost, held_bytes }) =
        steps.run(O::WORKLOAD, cost, read).await?.0;
    // A request that has grown much in being read waits for no more room, since it already holds some.
    let growth = held_bytes.saturating_sub(body_bytes + body_bytes / 4 + upload::UNRESERVED_BYTES);
    let _more_room = match growth {
        0 => Permit::default(),
        _ => app.pool.uploads(workload).lane(growth).reserve(growth, Duration::ZERO).await?,
    };

    tracing::debug!(nanos = cost.nanos, bytes = cost.bytes, "estimated");
    cost.bytes += if takes_gzip { encode::COMPRESSOR_BYTES } else { 0 };
    let run = move |context: &mut Context| {
        let reply = operation.run(context)?;
        app.metrics.count_work(O::Problem::NAME, reply.timing, &reply.test_verdicts);
        let (verdict, mut response) = (reply.verdict, encode::reply(reply, takes_gzip));
        if let Some(verdict) = verdict {
            response.extensions_mut().insert(verdict);
        }
        Ok(response)
    };
    // The work's memory covers its reply, so nothing can refuse work that has finished.
    let (response, mut permit) = steps.run(workload, cost, run).await?;
    permit.shrink_to(response.body().capacity());
    Ok(response.map(|bytes| Bytes::from_owner(Unsent { bytes, _permit: permit }).into()))
}

/// Refuses at once what surely cannot finish in time, unless it can be answered in a quicker way.
fn admit<O: Operation>(
    app: &App,
    operation: &mut O,
    context: &Context,
) -> Result<Estimate, Diagnostic> {
    let (estimate, timeout) = (operation.estimate(context.cache), app.config.timeout);
    let class = app.pool.class(estimate.workload, estimate.cost);
    let time = Duration::from_nanos(estimate.cost.nanos);
    // One job at a time makes a wait that can be foreseen. Elsewhere, a cache may shorten it.
    let is_alone = estimate.workload == Workload::Parallel;
    let is_late = is_alone && class.backlog.wait().is_none_or(|wait| wait + time > timeout);
    if is_late && operation.fall_back() {
        return admit(app, operation, context);
    }
    if time > timeout * if is_alone { 1 } else { LEAST_SHARE_OF_ESTIMATE } {
        let (time, timeout) = (time.as_millis(), timeout.as_millis());
        let detail = format!(
            "the work would take about {time} ms, and may take {timeout} ms (--timeout-ms)"
        );
        return Err(Diagnostic::new(Code::TooMuchWork, detail).hint(SPLIT));
    }
    if is_late { Err(class.busy("leaves this request too little time")) } else { Ok(estimate) }
}

/// One request's jobs on the pool.
struct Steps {
    app: &'static App,
    stopwatch: Stopwatch,
}

impl Steps {
    async fn run<T: Send + 'static>(
        &mut self,
        workload: Workload,
        cost: Cost,
        step: impl FnOnce(&mut Context) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<(T, Permit), Diagnostic> {
        let Self { app, mut stopwatch } = *self;
        let deadline = stopwatch.start + app.config.timeout;
        let running = app.pool.class(workload, cost).run(cost, deadline.into(), move |cancel| {
            stopwatch.dequeued();
            let mut context =
                Context { cache: &app.cache, cancel, stopwatch, remedy: error::remedy };
            let value = step(&mut context)
                .inspect_err(|fault| tracing::debug!(code = ?fault.code, "stopped"));
            Ok((value?, context.stopwatch))
        });
        let ((value, stopwatch), permit) = running.await.map_err(|mut fault| {
            if fault.code == Code::DeadlineExceeded {
                fault.detail +=
                    &format!(" of {} ms (--timeout-ms)", app.config.timeout.as_millis());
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
