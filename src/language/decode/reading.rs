//! The decoder's result for a word: a distribution over the words that fit.

use crate::language::text::{CaseHabit, Word};

/// The ways to read one word with blanks.
pub struct Reading {
    /// Which token it is.
    pub index: usize,
    /// Best first, and never empty. What their probabilities leave of 1 belongs to other words.
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub word: Word,
    pub habit: CaseHabit,
    /// Whether the model has seen the word often enough to have counted its habit.
    pub is_common: bool,
    pub probability: f32,
}

impl Reading {
    pub fn new(index: usize, mut choices: Vec<Choice>) -> Self {
        choices.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Self { index, choices }
    }
}
