//! A package's tests.

use std::collections::HashSet;

use super::description::Sample;
use super::{Files, Options};
use crate::contest::generate::{self, MAX_SEED, Recipe, Size, SuiteTest, Test};
use crate::contest::{Failure, Problem};
use crate::diagnostic::{Code, Diagnostic};
use crate::text;

/// The secret tests of a generator that has no suite.
const SIZES: [(Size, usize); 3] = [(Size::Small, 3), (Size::Edge, 4), (Size::Max, 3)];

pub struct Secret {
    pub name: String,
    description: Option<&'static str>,
    pub test: Test,
}

/// One test for each line of `texts`, or else the generator's suite. There is at least one.
pub fn secret_tests<P: Problem>(
    options: &Options,
    texts: Option<&str>,
    samples: &[Sample],
) -> Result<Vec<Secret>, Failure> {
    let Options { seed, version, .. } = *options;
    if let (None, Ok(suite)) = (texts, generate::suite::<P>(seed, version)) {
        let secret = |listed: SuiteTest| {
            let test = generate::generate::<P>(&listed.recipe(seed, version))?;
            Ok(Secret { name: listed.name(), description: Some(listed.description()), test })
        };
        return suite.map(secret).collect();
    }
    let test = |number: usize, size, text| {
        // The bits of a long seed that do not fit come round again.
        let seed = (seed << 20 & MAX_SEED | seed >> 33) ^ number as u64;
        generate::generate::<P>(&Recipe { seed, size, test: None, version, text })
    };
    let from_line = |line: text::Line| {
        let place = |mut fault: Diagnostic| {
            fault.place.line = Some(line.number);
            fault.about("--texts")
        };
        test(line.number, Size::Small, Some(line.text.to_owned()))
            .map_err(|failure| failure.map_fault(place))
    };
    let tests: Result<_, _> = match texts {
        Some(texts) => text::lines(texts).filter(|line| !line.is_blank()).map(from_line).collect(),
        None => {
            let sizes = SIZES.iter().flat_map(|&(size, count)| std::iter::repeat_n(size, count));
            sizes.enumerate().map(|(number, size)| test(number, size, None)).collect()
        }
    };
    Ok(numbered(tests?, samples)?)
}

/// Repeats are left out. Numbers are padded, because judges sort tests by name.
fn numbered(mut tests: Vec<Test>, samples: &[Sample]) -> Result<Vec<Secret>, Diagnostic> {
    let mut seen: HashSet<_> = samples.iter().map(|sample| sample.test.input.clone()).collect();
    tests.retain(|test| seen.insert(test.input.clone()));
    if tests.is_empty() {
        return Err(Diagnostic::new(Code::InvalidText, "--texts has no snippets"));
    }
    let digits = tests.len().to_string().len();
    let secret =
        |(number, test)| Secret { name: format!("{number:0digits$}"), description: None, test };
    Ok((1..).zip(tests).map(secret).collect())
}

pub fn files(samples: &[Sample], secret: &[Secret]) -> Files {
    let samples = (1..).zip(samples).map(|(n, it)| (format!("sample/{n}"), &it.test, None));
    let secret = secret.iter().map(|it| (format!("secret/{}", it.name), &it.test, it.description));
    let mut files = Files::new();
    for (name, test, description) in samples.chain(secret) {
        files.insert(format!("data/{name}.in"), test.input.clone());
        files.insert(format!("data/{name}.ans"), test.expected.clone());
        files.extend(description.map(|text| (format!("data/{name}.desc"), format!("{text}\n"))));
    }
    files
}
