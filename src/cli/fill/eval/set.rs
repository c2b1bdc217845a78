//! The score and the speed on one file of snippets.

use std::time::Duration;

use crate::problems::fill::Answer;

pub struct Set {
    name: String,
    blanks: usize,
    /// For each snippet, the share of its blanks that were right.
    scores: Vec<f64>,
    /// For each snippet, how long it took.
    milliseconds: Vec<f64>,
}

impl Set {
    /// Heads the columns of [`Self::row`].
    pub const HEADING: &str =
        "set                   blanks    score  snippets   mean ms    p50 ms    p99 ms";

    pub fn new(name: String) -> Self {
        Self { name, blanks: 0, scores: Vec::new(), milliseconds: Vec::new() }
    }

    pub fn add(&mut self, time: Duration, answer: &Answer, expected: &str) {
        let letters = answer.guess.chars().zip(expected.chars());
        let right = letters.filter(|(guess, truth)| guess == truth).count();
        let score = if expected.is_empty() { 1.0 } else { right as f64 / expected.len() as f64 };
        self.scores.push(score);
        self.milliseconds.push(time.as_secs_f64() * 1000.0);
        self.blanks += expected.len();
    }

    /// As the statement scores: the mean over the snippets, in percent.
    pub fn score(&self) -> f64 {
        100.0 * self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }

    pub fn row(&self) -> String {
        let Self { name, blanks, .. } = self;
        let score = self.score();
        let mut times = self.milliseconds.clone();
        times.sort_by(f64::total_cmp);
        let count = times.len();
        let mean = times.iter().sum::<f64>() / count as f64;
        let median = times[count / 2];
        let p99 = times[count * 99 / 100];
        format!(
            "{name:<20}{blanks:>8}{score:>8.2}%{count:>10}{mean:>10.3}{median:>10.3}{p99:>10.3}"
        )
    }
}
