//! A package's tests.

use std::iter::repeat_n;

use super::Files;
use super::description::Sample;
use crate::contest::Problem;
use crate::contest::generate::{self, Size, Test};
use crate::contest::suite::{Draft, ListedTest, Suite};
use crate::diagnostic::Diagnostic;

/// The secret tests of a generator that has no suite.
const SIZES: [(Size, usize); 3] = [(Size::Small, 3), (Size::Edge, 4), (Size::Max, 3)];

pub fn generated_suite<P: Problem>(seed: u64, version: u32) -> Result<Suite, Diagnostic> {
    if !generate::generator::<P>(seed, version)?.suite.is_empty() {
        return Suite::of_generator::<P>(seed, version);
    }
    let sizes = SIZES.iter().flat_map(|&(size, count)| repeat_n(size, count));
    let drafts = sizes.enumerate().map(|(number, size)| Draft { number, size, text: None });
    Suite::numbered::<P>(seed, version, "A random test.", drafts)
}

pub fn files(samples: &[Sample], secret: &[(ListedTest, Test)]) -> Files {
    let samples = (1..).zip(samples).map(|(n, it)| (format!("sample/{n}"), &it.test, None));
    let secret =
        secret.iter().map(|(it, test)| (format!("secret/{}", it.name), test, Some(it.description)));
    let mut files = Files::new();
    for (name, test, description) in samples.chain(secret) {
        files.insert(format!("data/{name}.in"), test.input.clone());
        files.insert(format!("data/{name}.ans"), test.expected.clone());
        files.extend(description.map(|text| (format!("data/{name}.desc"), format!("{text}\n"))));
    }
    files
}
