//! What can be asked of any problem. Each operation is a typed request, which the routes and the
//! subcommands both run.

pub mod generate;
pub mod grade;
pub mod judge;
mod reply;
pub mod solve;
mod step;
mod stopwatch;
pub mod suite;
#[cfg(test)]
mod tests;
pub mod validate;

use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::contest::Problem;
use crate::contest::cost::{Cost, Workload};
use crate::contest::judge::TestCache;
use crate::contest::marking::Exact;
use crate::diagnostic::Diagnostic;
use crate::fields::{Declaration, Field, Fields};
pub use generate::{Generate, Generation};
pub use grade::GradeSubmission;
pub use judge::JudgeOutput;
pub use reply::{Label, Reply};
pub use solve::Solve;
pub use step::{Pause, Step};
pub use stopwatch::{Stopwatch, Timing};
pub use suite::{ListSuite, SuiteRequest};
pub use validate::{Validate, Validation};

pub trait Operation: Sized + Send + 'static {
    type Problem: Problem;
    type Result: Serialize + JsonSchema + Send + 'static;

    const NAME: &'static str;
    const FIELDS: &'static [Declaration];
    /// The fields of each group, if it takes groups: `NAME.in` is the field `in` of the group `NAME`.
    const GROUP_FIELDS: &'static [Declaration] = &[];
    /// What its reply may say even when that is plain text.
    const LABELS: &'static [Label] = &[];
    /// Whose uploads it joins, before more is known of it.
    const WORKLOAD: Workload;
    /// Whether a bare text stands for the field `input`.
    const TAKES_TEXT: bool = false;

    fn take(fields: &mut Fields, problem: &Self::Problem) -> Result<Self, Diagnostic>;

    fn estimate(&self, cache: &TestCache) -> Estimate;

    /// The time of that part of the work whose size is known, as a recipe's is and a text's is not.
    fn known_work(&self, _cache: &TestCache) -> Duration {
        Duration::ZERO
    }

    fn run(self, context: &mut Context) -> Result<Step<Self::Result>, Diagnostic>;
}

/// The three requests to which a problem may add options of its own. An exact problem adds none.
pub trait Requests: Problem {
    type Solve: Operation<Problem = Self>;
    type Validate: Operation<Problem = Self, Result = Validation>;
    type ListSuite: SuiteRequest<Problem = Self>;
}

impl<P: Problem<Marking = Exact>> Requests for P {
    type Solve = Solve<P>;
    type Validate = Validate<P>;
    type ListSuite = ListSuite<P>;
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub workload: Workload,
    pub cost: Cost,
}

pub struct Context<'a> {
    pub cache: &'a TestCache,
    pub cancel: &'a Cancel,
    pub stopwatch: Stopwatch,
    /// When the work will be cancelled, if ever.
    pub deadline: Option<Instant>,
}

/// Refuses any field that the operation has not declared, and then reads the others.
pub fn read<O: Operation>(sent: Vec<Field>, problem: &O::Problem) -> Result<O, Diagnostic> {
    let takes_groups = !O::GROUP_FIELDS.is_empty();
    let mut fields = Fields::with_groups(sent, O::FIELDS, takes_groups)?;
    O::take(&mut fields, problem)
}

/// Runs an operation on this thread and to its end, with no cache and no deadline.
pub fn run_alone<O: Operation>(operation: O) -> Result<Reply<O::Result>, Diagnostic> {
    with_own_context(|context| match operation.run(context)? {
        Step::Done(reply) => Ok(reply),
        Step::Paused(Pause { until, resume, .. }) => {
            pollster::block_on(until);
            resume(context)
        }
    })
}

pub fn with_own_context<T>(work: impl FnOnce(&mut Context) -> T) -> T {
    work(&mut Context {
        cache: &TestCache::default(),
        cancel: &Cancel::default(),
        stopwatch: Stopwatch::start(),
        deadline: None,
    })
}
