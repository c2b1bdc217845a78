//! How the scores of a submission's tests become its result.

use std::iter::repeat_n;

use crate::contest::Problem;
use crate::contest::judge::Scoring;
use crate::contest::marking::Marking;

/// What the secret tests of a scored problem are worth together.
pub const FULL_SCORE: usize = 100;
/// Points and percentages have ten decimals at most, as in testlib and the checkers.
const STEPS_IN_ONE: f64 = 1e10;

#[derive(Clone, Copy)]
pub struct Rubric {
    pub scoring: Scoring,
    /// The least score that passes a test, where the judge asks for no points.
    pub pass_mark: f64,
    /// If not, the problem is pass-fail on every judge.
    pub has_points: bool,
}

impl Rubric {
    /// `pass_at` is the organiser's own pass mark, which leaves no points.
    pub fn of<P: Problem>(pass_at: Option<f64>) -> Self {
        Self {
            scoring: P::SCORING,
            pass_mark: pass_at.unwrap_or(P::Marking::PASS_MARK),
            has_points: P::SCORING == Scoring::ByLine && pass_at.is_none(),
        }
    }

    /// The statement's last paragraph, unless a test is simply right or wrong.
    pub fn paragraph(&self) -> Option<String> {
        if self.scoring != Scoring::ByLine {
            return None;
        }
        let percent = (100.0 * self.pass_mark * STEPS_IN_ONE).round() / STEPS_IN_ONE;
        let rule = format!("score at least {percent}% on every test, the sample included.");
        if !self.has_points {
            return Some(format!("To solve the problem, {rule}"));
        }
        Some(format!(
            "The problem is worth {FULL_SCORE} points, times your mean score. In a contest that has \
             no points,\n{rule}"
        ))
    }

    /// What a full score earns on one of so many tests. A sum past the full score is a judge error,
    /// so it is rounded down.
    pub fn points_each(&self, tests: usize) -> f64 {
        if !self.has_points {
            return 0.0;
        }
        let mut steps = (FULL_SCORE as f64 * STEPS_IN_ONE / tests as f64).floor();
        // In floating point, 250 times 0.4 adds up to more than 100.
        let sum: f64 = repeat_n(steps / STEPS_IN_ONE, tests).sum();
        if sum > FULL_SCORE as f64 {
            steps -= 1.0;
        }
        steps / STEPS_IN_ONE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_points_of_any_number_of_tests_add_up_to_the_full_score_or_just_under() {
        let rubric = Rubric { scoring: Scoring::ByLine, pass_mark: 0.5, has_points: true };
        assert_eq!(rubric.points_each(50), 2.0);
        assert_eq!(rubric.points_each(6), 16.6666666666);
        for tests in 1..=1000 {
            let sum: f64 = repeat_n(rubric.points_each(tests), tests).sum();
            assert!((99.999_999..=100.0).contains(&sum), "{tests}: {sum}");
        }
    }
}
