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
    /// Each with its value, which is ASCII and holds none of a user's text.
    #[serde(skip)]
    pub labels: Vec<(Label, String)>,
    /// A last line for a person at a terminal.
    #[serde(skip)]
    pub remark: Option<String>,
    /// For the log.
    #[serde(skip)]
    pub verdict: Option<Verdict>,
    /// For the metrics.
    #[serde(skip)]
    pub test_verdicts: Vec<Verdict>,
}

/// A short fact that goes with a reply in either form, as a header does.
#[derive(Clone, Copy)]
pub struct Label {
    /// One word, in lower case.
    pub name: &'static str,
    pub description: &'static str,
}

impl<T> Reply<T> {
    /// Stops the stopwatch.
    pub fn new<P: Problem>(result: T, warnings: Listed, context: &mut Context) -> Self {
        Self {
            problem: P::NAME,
            result,
            warnings_omitted: warnings.omitted_if_any(),
            warnings: warnings.notes,
            timing: context.stopwatch.solved(),
            plain_text: None,
            labels: Vec::new(),
            remark: None,
            verdict: None,
            test_verdicts: Vec::new(),
        }
    }
}
