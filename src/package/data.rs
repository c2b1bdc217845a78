//! A package's tests: the samples, a suite, and the organiser's own.

use std::iter::repeat_n;

use super::{Files, Package};
use crate::contest::Problem;
use crate::contest::generate::{self, Size, Test};
use crate::contest::suite::{Draft, Suite};
use crate::diagnostic::Diagnostic;

/// How many tests of each size a generator makes if it has no suite.
const SIZES: [(Size, usize); 3] = [(Size::Small, 3), (Size::Edge, 4), (Size::Max, 3)];

pub struct SecretTest {
    pub name: String,
    description: String,
    pub test: Test,
}

/// A test of the organiser's own, whose input is legal.
pub struct Extra {
    /// Of the file that it came from.
    pub file_name: String,
    pub test: Test,
}

pub fn generated_suite<P: Problem>(seed: u64, version: u32) -> Result<Suite, Diagnostic> {
    let has_suite = !generate::generator::<P>(seed, version)?.suite.is_empty();
    if has_suite {
        return Suite::of_generator::<P>(seed, version);
    }
    let sizes = SIZES.iter().flat_map(|&(size, count)| repeat_n(size, count));
    let drafts = sizes.enumerate().map(|(number, size)| Draft { number, size, text: None });
    Suite::numbered::<P>(seed, version, "A random test.", drafts)
}

pub fn secret_tests<P: Problem>(suite: &Suite) -> Result<Vec<SecretTest>, Diagnostic> {
    let mut tests = Vec::new();
    for listed in &suite.tests {
        tests.push(SecretTest {
            name: listed.name.clone(),
            description: listed.description.to_owned(),
            test: listed.generate::<P>()?,
        });
    }
    Ok(tests)
}

impl Package {
    /// Gives a warning for each one that the package has already, which judges would complain of.
    pub(super) fn add_extras(&mut self, extras: &[Extra]) -> Vec<String> {
        // Judges sort tests by name.
        let digits = extras.len().to_string().len();
        let mut warnings = Vec::new();
        for (number, Extra { file_name, test }) in (1..).zip(extras) {
            if self.has_input(&test.input) {
                warnings.push(format!("{file_name} is left out, since the package has that test"));
                continue;
            }
            self.secret.push(SecretTest {
                name: format!("extra-{number:0digits$}"),
                description: format!("The organiser's own test, from {file_name}."),
                test: test.clone(),
            });
        }
        warnings
    }

    pub(super) fn add_tests(&self, files: &mut Files) {
        for (number, sample) in (1..).zip(&self.handout.samples) {
            add_test(files, &format!("data/sample/{number}"), &sample.test);
        }
        for SecretTest { name, description, test } in &self.secret {
            add_test(files, &format!("data/secret/{name}"), test);
            files.add(format!("data/secret/{name}.desc"), format!("{description}\n"));
        }
    }

    fn has_input(&self, input: &str) -> bool {
        self.handout.samples.iter().any(|sample| sample.test.input == input)
            || self.secret.iter().any(|secret| secret.test.input == input)
    }
}

pub fn add_test(files: &mut Files, path: &str, test: &Test) {
    files.add(format!("{path}.in"), &test.input);
    files.add(format!("{path}.ans"), &test.expected);
}
