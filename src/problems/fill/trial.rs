//! How a program scores on some tests, and how far that figure can be trusted.

use std::fmt;

use crate::contest::generate::Test;

/// For each test, the lines that are right and all its lines.
pub struct Trial(Vec<(usize, usize)>);

impl Trial {
    /// `program` prints a line for each line of the answer.
    pub fn run(tests: &[&Test], program: impl Fn(&str) -> String) -> Self {
        let mark = |test: &&Test| {
            let output = program(&test.input);
            let pairs = test.expected.lines().zip(output.lines());
            let right = pairs.filter(|(expected, found)| expected == found).count();
            (right, test.expected.lines().count())
        };
        Self(tests.iter().map(mark).collect())
    }

    pub fn mean(&self) -> f64 {
        self.scores().sum::<f64>() / self.0.len() as f64
    }

    pub fn lowest(&self) -> f64 {
        self.scores().fold(1.0, f64::min)
    }

    /// Two standard errors of the mean. A few tests may agree by chance, so their spread is not
    /// taken to be less than the luck of their lines would give (Agresti and Coull's estimate).
    fn margin(&self) -> f64 {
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

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Rounded down, so that it is a pass mark which the score reaches.
        let lowest = (self.lowest() * 1000.0 + 1e-9).floor() / 10.0;
        let (mean, margin) = (100.0 * self.mean(), 100.0 * self.margin());
        write!(f, "scores {mean:.1}% ± {margin:.1}, and {lowest:.1}% on its worst test")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_follows_the_spread_but_is_never_nothing() {
        let uneven = Trial(vec![(100, 100), (50, 100), (100, 100), (50, 100)]);
        assert_eq!((uneven.mean(), uneven.lowest()), (0.75, 0.5));
        assert!((uneven.margin() - 0.2887).abs() < 1e-4);
        assert!((Trial(vec![(16, 16)]).margin() - 0.15).abs() < 1e-9);
    }
}
