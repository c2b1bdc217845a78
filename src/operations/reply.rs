//! The envelope of every reply, from a route and from `--json` alike.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Context, Timing};
use crate::contest::Problem;
use crate::contest::judge::Verdict;
use crate::contest::notes::Listed;
use crate::diagnostic::Diagnostic;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Reply")]
pub struct Reply<T> {
    problem: &'static str,
    #[serde(flatten)]
    pub result: T,
    /// At most 100.
    pub warnings: Vec<Diagnostic>,
    /// How many more there were, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warnings_omitted: Option<usize>,
    pub timing: Timing,
    /// What was asked for in place of all this.
    #[serde(skip)]
    pub plain_text: Option<String>,
    /// A name and a value that go with the reply in either form.
    #[serde(skip)]
    pub label: Option<(&'static str, String)>,
    /// These two are for the log and the metrics.
    #[serde(skip)]
    pub verdict: Option<Verdict>,
    #[serde(skip)]
    pub test_verdicts: Vec<Verdict>,
}

impl<T> Reply<T> {
    /// Stops the stopwatch.
    pub fn new<P: Problem>(result: T, warnings: Listed, context: &mut Context) -> Self {
        let Listed { notes, omitted } = warnings.with_remedies(context.remedy);
        Self {
            problem: P::NAME,
            result,
            warnings: notes,
            warnings_omitted: (omitted > 0).then_some(omitted),
            timing: context.stopwatch.solved(),
            plain_text: None,
            label: None,
            verdict: None,
            test_verdicts: Vec::new(),
        }
    }
}
