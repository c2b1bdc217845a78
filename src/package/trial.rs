//! How a program scores on the tests of a scored problem, and how far that figure can be trusted.

use crate::contest::generate::Test;

/// For each test, the lines that are right and all its lines.
pub struct Trial(Vec<(usize, usize)>);

impl Trial {
    /// `program` prints a line for each line of the answer.
    pub fn run<'a, E>(
        tests: impl Iterator<Item = &'a Test>,
        program: impl Fn(&str) -> Result<String, E>,
    ) -> Result<Self, E> {
        let mark = |test: &Test| {
            let output = program(&test.input)?;
            let pairs = test.expected.lines().zip(output.lines());
            let right = pairs.filter(|(expected, found)| expected == found).count();
            Ok((right, test.expected.lines().count()))
        };
        tests.map(mark).collect::<Result<_, _>>().map(Self)
    }

    pub fn mean(&self) -> f64 {
        self.scores().sum::<f64>() / self.0.len() as f64
    }

    pub fn lowest(&self) -> f64 {
        self.scores().fold(1.0, f64::min)
    }

    pub fn tests_below(&self, mark: f64) -> usize {
        self.scores().filter(|&score| score < mark).count()
    }

    /// Two standard errors of the mean. A few tests may agree by chance, so their spread is not
    /// taken to be less than the luck of their lines would give (Agresti and Coull's estimate).
    pub fn margin(&self) -> f64 {
        let (tests, mean) = (self.0.len() as f64, self.mean());
        let squares: f64 = self.scores().map(|score| (score - mean).powi(2)).sum();
        let (right, all) = self.0.iter().fold((2, 4), |sum, test| (sum.0 + test.0, sum.1 + test.1));
        let chance = right as f64 / all as f64;
        let luck: f64 = self.0.iter().map(|test| chance * (1.0 - chance) / test.1 as f64).sum();
        let variance = (squares / (tests - 1.0).max(1.0)).max(luck / tests);
        2.0 * (variance / tests).sqrt()
    }

    fn scores(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|&(right, all)| right as f64 / all as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_follows_the_spread_but_is_never_nothing() {
        let uneven = Trial(vec![(100, 100), (50, 100), (100, 100), (50, 100)]);
        assert_eq!((uneven.mean(), uneven.lowest(), uneven.tests_below(0.5)), (0.75, 0.5, 0));
        assert!((uneven.margin() - 0.2887).abs() < 1e-4);
        assert!((Trial(vec![(16, 16)]).margin() - 0.15).abs() < 1e-9);
    }
}
