//! What can be asked of any problem. Each operation is a typed request, which the routes and the
//! subcommands both run.

mod generate;
mod judge;
mod reply;
mod solve;
mod stopwatch;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::contest::Problem;
use crate::contest::cost::{Cost, Workload};
use crate::contest::judge::TestCache;
use crate::diagnostic::Diagnostic;
use crate::fields::Fields;
use crate::likely_cause::Remedy;
pub use generate::{Generate, Generation, ListSuite};
pub use judge::{GradeSubmission, JudgeOutput};
pub use reply::Reply;
pub use solve::{Format, Solve, Validate};
pub use stopwatch::{Stopwatch, Timing};

pub trait Operation: Sized + Send + 'static {
    type Problem: Problem;
    type Result: Serialize + JsonSchema;

    const NAME: &'static str;
    /// Whose uploads it joins, before more is known of it.
    const WORKLOAD: Workload;
    /// Whether a bare text stands for the field `input`.
    const TAKES_TEXT: bool = false;

    fn take(fields: &mut Fields, problem: &Self::Problem) -> Result<Self, Diagnostic>;

    fn estimate(&self, cache: &TestCache) -> Estimate;

    /// A quicker way of answering, if the request has left that choice open.
    fn fallback(&self) -> Option<Self> {
        None
    }

    fn run(self, context: &mut Context) -> Result<Reply<Self::Result>, Diagnostic>;
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub workload: Workload,
    pub cost: Cost,
    /// The memory of the request itself as it waits, where that can be more than was sent.
    pub held_bytes: usize,
}

pub struct Context<'a> {
    pub cache: &'a TestCache,
    pub cancel: &'a Cancel,
    pub stopwatch: Stopwatch,
    pub remedy: Remedy,
}

/// Runs an operation at once and to its end, for a caller that has no other.
pub fn run_alone<T>(remedy: Remedy, run: impl FnOnce(&mut Context) -> T) -> T {
    let (cache, cancel) = (&TestCache::default(), &Cancel::default());
    run(&mut Context { cache, cancel, stopwatch: Stopwatch::start(), remedy })
}
