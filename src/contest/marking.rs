//! Where a problem's right answers come from, and what its jury makes of a contest's tests.

use super::suite::{Contest, Jury};
use super::{Problem, judge};
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use crate::text::Text;

pub trait Marking<P: Problem> {
    /// The output that earns the full score. `expected` is the jury's own, if it gave one.
    fn answer_key(
        cases: Vec<P::Case<'_>>,
        expected: Option<&Text>,
        cancel: &Cancel,
    ) -> Result<String, Diagnostic>;

    fn jury(contest: &Contest) -> Jury;
}

/// The solver's output is the one right answer.
pub struct Exact;

impl<P: Problem> Marking<P> for Exact {
    fn answer_key(
        cases: Vec<P::Case<'_>>,
        expected: Option<&Text>,
        cancel: &Cancel,
    ) -> Result<String, Diagnostic> {
        judge::checked_reference::<P>(cases, expected, cancel)
    }

    fn jury(_: &Contest) -> Jury {
        Jury { pass_mark: 1.0, ..Jury::default() }
    }
}
