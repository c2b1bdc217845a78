//! The smallest input that a program was seen to fail on, with all that is told of it.

use std::time::Duration;

use anyhow::Result;

use super::Testable;
use super::flakiness::Flakiness;
use super::round::Failure;
use super::shrinking::{self, Effort, Shrunk};
use super::tester::{Observation, Tester};
use crate::cli::runner::Execution;
use crate::contest::generate::Test;
use crate::contest::judge::{Area, Difference, Verdict};
use crate::contest::shrink::{self, Candidate, Measure};
use crate::contest::solve;

/// Anyone would type a test of so many bytes, or with so many lines, words or letters.
const ORDINARY_BYTES: usize = 200;
const ORDINARY_COUNT: usize = 16;

pub struct Counterexample {
    /// The test that it came from.
    pub name: String,
    pub description: &'static str,
    pub input: String,
    pub expected: String,
    pub cases: usize,
    pub execution: Execution,
    pub verdict: Verdict,
    pub difference: Option<Difference>,
    /// The place that the reason speaks of, counted within the whole input.
    pub place: Option<Area>,
    /// What is still large in the input, if it is.
    pub large: Vec<Measure>,
    pub effort: Effort,
    pub flakiness: Option<Flakiness>,
}

impl Counterexample {
    pub fn find<P: Testable>(
        tester: &mut Tester<P>,
        failure: Failure,
        budget: Duration,
    ) -> Result<Self> {
        let name = failure.name.clone();
        let description = failure.description;
        let Shrunk { observation, effort, flakiness } = shrinking::shrink(tester, failure, budget)?;
        let difference = tester.explain(&observation)?;
        let Observation { candidate, execution, verdict } = observation;
        let test = answered::<P>(candidate)?;
        let cases = shrink::drafts::<P>(&test)?;
        Ok(Self {
            name,
            description,
            place: difference
                .as_ref()
                .and_then(|difference| place_in_input::<P>(difference, &cases)),
            large: what_is_large::<P>(&test.input, &cases),
            input: test.input,
            expected: test.expected,
            cases: cases.len(),
            execution,
            verdict,
            difference,
            effort,
            flakiness,
        })
    }
}

fn answered<P: Testable>(Candidate { input, expected }: Candidate) -> Result<Test> {
    let expected = match expected {
        Some(expected) => expected,
        None => solve::output::<P>(&input)?,
    };
    Ok(Test { input, expected })
}

fn place_in_input<P: Testable>(difference: &Difference, cases: &[P::Draft]) -> Option<Area> {
    let place = difference.place?;
    let first_line = P::line_after(&cases[..difference.case - 1]);
    Some(Area { line: first_line + place.line - 1, ..place })
}

fn what_is_large<P: Testable>(input: &str, cases: &[P::Draft]) -> Vec<Measure> {
    if input.len() <= ORDINARY_BYTES {
        return Vec::new();
    }
    let mut measures = P::measures(cases);
    measures.retain(|measure| measure.count > ORDINARY_COUNT);
    measures
}
