//! The decoder's result for a word: a distribution over the words that fit.

use crate::language::tables::lexicon::Entry;
use crate::language::text::{CaseHabit, Word};

/// The ways to read one word with blanks.
pub struct Reading {
    /// Which token it is.
    pub index: usize,
    /// Best first, and never empty. The probabilities sum to under 1: the rest is for unlisted words.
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
        choices.sort_by(|left, right| right.probability.total_cmp(&left.probability));
        Self { index, choices }
    }
}

impl Choice {
    pub fn new(word: Word, entry: &Entry, probability: f32) -> Self {
        Self { word, habit: entry.habit, is_common: entry.is_common(), probability }
    }
}
