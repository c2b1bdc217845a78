//! Where a problem's right answers come from, and what its jury makes of a contest's tests.

use super::generate::Test;
use super::suite::Attachment;
use super::{Problem, judge};
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use crate::text::Text;

pub trait Marking<P: Problem> {
    /// The least score that passes a test on a judge that has no points, unless the organiser sets one.
    const PASS_MARK: f64;

    /// The output that earns the full score. `expected` is the jury's own, if it gave one.
    fn answer_key(
        cases: Vec<P::Case<'_>>,
        expected: Option<&Text>,
        cancel: &Cancel,
    ) -> Result<String, Diagnostic>;

    fn jury(contest: &Contest) -> Jury;
}

/// A suite's tests once they are made, and how they are to be marked.
pub struct Contest<'a> {
    pub samples: Vec<&'a Test>,
    pub secret: Vec<&'a Test>,
    pub attachments: &'a [Attachment],
    /// The least score that passes a test, where the judge asks for no points.
    pub pass_mark: f64,
    /// If not, the problem is pass-fail on every judge.
    pub has_points: bool,
}

#[derive(Default)]
pub struct Jury {
    /// Programs that were made for these tests.
    pub submissions: Vec<JurySubmission>,
    /// Whole lines for the organiser.
    pub report: String,
    pub warnings: Vec<String>,
}

pub struct JurySubmission {
    /// Its verdict and its file name, such as `accepted/lookup.cpp`.
    pub path: String,
    pub source: String,
}

/// The solver's output is the one right answer.
pub struct Exact;

impl<P: Problem> Marking<P> for Exact {
    const PASS_MARK: f64 = 1.0;

    fn answer_key(
        cases: Vec<P::Case<'_>>,
        expected: Option<&Text>,
        cancel: &Cancel,
    ) -> Result<String, Diagnostic> {
        judge::checked_reference::<P>(cases, expected, cancel)
    }

    fn jury(_: &Contest) -> Jury {
        Jury::default()
    }
}
