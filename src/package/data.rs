//! A package's tests.

use std::collections::HashSet;

use crate::contest::generate::{self, Recipe, Size, Test};
use crate::contest::{Failure, Problem, solve};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{self, Line, Text};

/// The secret tests, where the jury gives no texts.
const SIZES: [(Size, usize); 3] = [(Size::Small, 3), (Size::Edge, 4), (Size::Max, 3)];

/// The sample, then at least one secret test. No two share an input.
pub fn tests<P: Problem>(
    seed: u32,
    version: u32,
    texts: Option<&Text>,
) -> Result<Vec<Test>, Failure> {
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
    tests.insert(0, Test { input: P::SAMPLE.to_owned(), expected: solve::output::<P>(P::SAMPLE)? });
    let mut seen = HashSet::new();
    tests.retain(|test| seen.insert(test.input.clone()));
    if tests.len() == 1 {
        return Err(Diagnostic::new(Code::InvalidText, "--texts has no snippets").into());
    }
    Ok(tests)
}

/// Numbers are padded, because judges sort tests by name.
pub fn files(tests: Vec<Test>) -> impl Iterator<Item = (String, String)> {
    let digits = (tests.len() - 1).to_string().len();
    tests.into_iter().enumerate().flat_map(move |(number, test)| {
        let name = match number {
            0 => "data/sample/1".to_owned(),
            _ => format!("data/secret/{number:0digits$}"),
        };
        [(format!("{name}.in"), test.input), (format!("{name}.ans"), test.expected)]
    })
}
