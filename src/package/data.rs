//! A package's tests.

use std::collections::HashSet;

use super::Options;
use super::description::Sample;
use crate::contest::generate::{self, Recipe, Size, Test};
use crate::contest::{Failure, Problem};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{self, Line};

/// The secret tests, where the jury gives no texts.
const SIZES: [(Size, usize); 3] = [(Size::Small, 3), (Size::Edge, 4), (Size::Max, 3)];

/// At least one. No two share an input, and none is a sample.
pub fn secret_tests<P: Problem>(
    options: &Options,
    samples: &[Sample],
) -> Result<Vec<Test>, Failure> {
    let Options { seed, version, ref texts, .. } = *options;
    let test = |number: usize, size, text| {
        let seed = u64::from(seed) << 20 | number as u64;
        generate::generate::<P>(&Recipe { seed, size, version, text })
    };
    let from_line = |line: Line| {
        let place = |mut fault: Diagnostic| {
            fault.place.line = Some(line.number);
            fault.about("--texts")
        };
        test(line.number, Size::Small, Some(line.text.to_owned()))
            .map_err(|failure| failure.map_fault(place))
    };
    let mut tests: Vec<Test> = match texts {
        Some(texts) => {
            let lines = text::lines(texts.as_str()).filter(|line| !line.is_blank());
            lines.map(from_line).collect::<Result<_, _>>()?
        }
        None => {
            let sizes = SIZES.iter().flat_map(|&(size, count)| std::iter::repeat_n(size, count));
            let tests = sizes.enumerate().map(|(number, size)| test(number, size, None));
            tests.collect::<Result<_, _>>()?
        }
    };
    let mut seen: HashSet<_> = samples.iter().map(|sample| sample.test.input.clone()).collect();
    tests.retain(|test| seen.insert(test.input.clone()));
    if tests.is_empty() {
        return Err(Diagnostic::new(Code::InvalidText, "--texts has no snippets").into());
    }
    Ok(tests)
}

/// Numbers are padded, because judges sort tests by name.
pub fn files(samples: &[Sample], secret: &[Test]) -> Vec<(String, String)> {
    let digits = secret.len().to_string().len();
    let samples = (1..).zip(samples).map(|(n, sample)| (format!("data/sample/{n}"), &sample.test));
    let secret = (1..).zip(secret).map(|(n, test)| (format!("data/secret/{n:0digits$}"), test));
    let pair = |(name, test): (String, &Test)| {
        [(format!("{name}.in"), test.input.clone()), (format!("{name}.ans"), test.expected.clone())]
    };
    samples.chain(secret).flat_map(pair).collect()
}
