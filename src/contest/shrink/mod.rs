//! Shrinks an input on which a program fails. The [`search`] is the same for every problem, and each
//! problem supplies its [`Cuts`].
//!
//! Nothing here runs a program: the caller tries each candidate.

mod search;
mod sites;

use serde::Serialize;

use super::Problem;
use super::generate::Test;
use super::input::Input;
use super::solve;
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
pub use search::{Candidate, Trial, shrink};
pub use sites::Sites;

pub trait Cuts: Problem {
    /// One case, in a form that is easy to cut.
    type Draft: Clone + 'static;

    /// The coarsest first. The search itself drops whole cases.
    const PASSES: &'static [Pass<Self::Draft>];

    /// `expected` is the right output of the case's test.
    fn draft(case: &Self::Case<'_>, expected: &str) -> Self::Draft;

    fn input(cases: &[Self::Draft]) -> String;

    /// The right output, if the solver cannot know it.
    fn expected(_: &[Self::Draft]) -> Option<String> {
        None
    }

    /// The line of the input, from 1, at which the case that follows these has its own line 1.
    fn line_after(earlier_cases: &[Self::Draft]) -> usize;

    /// The ways in which an input can be large.
    fn measures(cases: &[Self::Draft]) -> Vec<Measure>;
}

/// One way to make an input smaller or simpler.
///
/// It goes through the places where it could cut, always in the same order, and asks [`Sites`] which
/// of them to cut now. The result should be legal, but need not be.
pub type Pass<Draft> = fn(&mut [Draft], &mut Sites);

#[derive(Serialize)]
pub struct Measure {
    pub count: usize,
    /// Such as "lines in a paragraph".
    pub of: &'static str,
}

impl Measure {
    /// The largest of some counts.
    pub fn most(counts: impl Iterator<Item = usize>, of: &'static str) -> Self {
        Self { count: counts.max().unwrap_or(0), of }
    }
}

pub fn drafts<P: Cuts>(test: &Test) -> Result<Vec<P::Draft>, Diagnostic> {
    let input = Input::Text(test.input.as_str().into());
    let cases = solve::cases::<P>(&input, &Cancel::default())?;
    Ok(cases.iter().map(|case| P::draft(case, &test.expected)).collect())
}
