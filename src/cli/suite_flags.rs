//! The flags that decide a suite's tests.

use super::declared_flags::{Declared, DeclaredFlags};
use crate::fields::Declaration;
use crate::operations::{Operation, Requests, SuiteRequest};

/// One machine can try all the seeds of so many bits within a contest.
const GUESSABLE_BITS: u32 = 40;

pub type SuiteFlags = DeclaredFlags<SuiteFields>;

pub struct SuiteFields;

impl Declared for SuiteFields {
    fn fields<P: Requests>() -> Vec<Declaration> {
        P::ListSuite::FIELDS.to_vec()
    }
}

/// A line for the organiser.
pub fn how_to_repeat(request: &impl SuiteRequest) -> String {
    let seed = request.seed();
    let version = request.version();
    let advice = if let Some(leak) = request.leak() {
        leak
    } else if seed >> GUESSABLE_BITS == 0 {
        "So short a seed can be found by trying: for a contest, leave --seed out"
    } else {
        "Keep the seed secret"
    };
    format!("To make the tests again, use --seed {seed} --version {version}. {advice}.")
}
