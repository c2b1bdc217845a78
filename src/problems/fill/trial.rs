//! How a program scores on some tests, and how far that figure can be trusted.

use std::fmt;

use crate::contest::generate::Test;

pub struct Trial(Vec<Tally>);

/// Of one test's lines.
struct Tally {
    right: usize,
    all: usize,
}

impl Trial {
    /// `program` prints a line for each line of the answer.
    pub fn run(tests: &[&Test], program: impl Fn(&str) -> String) -> Self {
        let tally = |test: &&Test| {
            let output = program(&test.input);
            let pairs = test.expected.lines().zip(output.lines());
            let right = pairs.filter(|(expected, found)| expected == found).count();
            Tally { right, all: test.expected.lines().count() }
        };
        Self(tests.iter().map(tally).collect())
    }

    pub fn mean(&self) -> f64 {
        self.scores().sum::<f64>() / self.0.len() as f64
    }

    pub fn lowest(&self) -> f64 {
        self.scores().fold(1.0, f64::min)
    }

    /// Two standard errors of the mean. A few tests may agree by chance, so their spread is not
    /// taken to be less than the luck of their lines would give.
    fn margin(&self) -> f64 {
        let tests = self.0.len() as f64;
        let mean = self.mean();
        let squares: f64 = self.scores().map(|score| (score - mean).powi(2)).sum();
        let variance = squares / (tests - 1.0).max(1.0);
        2.0 * (variance.max(self.variance_from_luck()) / tests).sqrt()
    }

    /// Of a test's score, if every line had the same chance of being right.
    fn variance_from_luck(&self) -> f64 {
        let right: usize = self.0.iter().map(|test| test.right).sum();
        let all: usize = self.0.iter().map(|test| test.all).sum();
        // Agresti and Coull's estimate, which is never 0 or 1.
        let chance = (right + 2) as f64 / (all + 4) as f64;
        let variances = self.0.iter().map(|test| chance * (1.0 - chance) / test.all as f64);
        variances.sum::<f64>() / self.0.len() as f64
    }

    fn scores(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|test| test.right as f64 / test.all as f64)
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Rounded down, so that it is a pass mark which the score reaches.
        let lowest = (self.lowest() * 1000.0 + 1e-9).floor() / 10.0;
        let mean = 100.0 * self.mean();
        let margin = 100.0 * self.margin();
        write!(f, "scores {mean:.1}% ± {margin:.1}, and {lowest:.1}% on its worst test")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_follows_the_spread_but_is_never_nothing() {
        let uneven = Trial([100, 50, 100, 50].map(|right| Tally { right, all: 100 }).into());
        assert_eq!(uneven.mean(), 0.75);
        assert_eq!(uneven.lowest(), 0.5);
        assert!((uneven.margin() - 0.2887).abs() < 1e-4);
        assert!((Trial(vec![Tally { right: 16, all: 16 }]).margin() - 0.15).abs() < 1e-9);
    }
}
