//! Combines the two models' scores for a word's choices.

use crate::language::decode::reading::Reading;
use crate::language::maths::{log_sum, softmax};

/// The neural model's score for one of a reading's choices.
#[derive(Clone, Copy)]
pub struct ChoiceScore {
    pub choice: usize,
    /// The log-probability of the masked tokens, and their number.
    pub log_prob: f32,
    pub tokens: usize,
}

impl ChoiceScore {
    /// From the scores of each spelling's tokens. A choice's two cases come together, and are added.
    pub fn gather<'a>(spellings: impl Iterator<Item = (usize, &'a [f32])>) -> Vec<Self> {
        let mut scores: Vec<Self> = Vec::new();
        for (choice, log_probs) in spellings {
            let (log_prob, tokens) = (log_probs.iter().sum(), log_probs.len());
            match scores.last_mut().filter(|last| last.choice == choice) {
                Some(last) => {
                    last.tokens = if log_prob > last.log_prob { tokens } else { last.tokens };
                    last.log_prob = log_sum(last.log_prob, log_prob);
                }
                None => scores.push(Self { choice, log_prob, tokens }),
            }
        }
        scores
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// The weight of each model's log-probability.
    pub embedded: f32,
    pub neural: f32,
    /// Nats added for each token, which offsets the bias against longer spellings.
    pub token_bonus: f32,
}

impl Weights {
    /// By whether the best choice is a common word: the neural model knows little of other words.
    /// `fit.rs` checks these, and finds new ones.
    pub fn fitted(is_common: bool) -> Self {
        match is_common {
            true => Self { embedded: 0.54, neural: 0.68, token_bonus: 0.82 },
            false => Self { embedded: 0.82, neural: 0.26, token_bonus: 0.21 },
        }
    }

    /// Redistributes the probability of the scored choices among them.
    pub fn blend(&self, reading: &mut Reading, scores: &[ChoiceScore]) {
        let total: f32 = scores.iter().map(|score| reading.choices[score.choice].probability).sum();
        for (score, share) in scores.iter().zip(self.shares(reading, scores)) {
            reading.choices[score.choice].probability = total * share;
        }
        *reading = Reading::new(reading.index, std::mem::take(&mut reading.choices));
    }

    /// A softmax over the scored choices.
    pub fn shares(&self, reading: &Reading, scores: &[ChoiceScore]) -> Vec<f32> {
        let weigh = |&ChoiceScore { choice, log_prob, tokens }: &ChoiceScore| {
            let before = reading.choices[choice].probability.ln();
            self.embedded * before + self.neural * log_prob + self.token_bonus * tokens as f32
        };
        let mut shares: Vec<f32> = scores.iter().map(weigh).collect();
        softmax(&mut shares);
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::decode::reading::Choice;
    use crate::language::text::{CaseHabit, Word};

    /// `#ead` after the masked model has given these scores to its first two choices.
    fn blended(head: f32, lead: f32) -> Vec<(char, f32)> {
        let habit = CaseHabit { capital: -3.0, upper: -6.0, inner_capitals: 0 };
        let choice = |(word, probability): (&[u8; 4], f32)| Choice {
            word: Word::new(word),
            habit,
            is_common: true,
            probability,
        };
        let choices = [(b"head", 0.7), (b"lead", 0.2), (b"mead", 0.001)].map(choice);
        let mut reading = Reading::new(0, choices.into());
        let score = |(choice, log_prob)| ChoiceScore { choice, log_prob, tokens: 1 };
        Weights::fitted(true).blend(&mut reading, &[(0, head), (1, lead)].map(score));
        reading.choices.iter().map(|it| (char::from(it.word[0]), it.probability)).collect()
    }

    #[test]
    fn only_a_clear_lead_overrules_the_embedded_model() {
        assert_eq!(blended(-4.0, -1.0)[0].0, 'l');
        assert_eq!(blended(-1.3, -1.0)[0].0, 'h');
    }

    #[test]
    fn a_choice_that_was_not_scored_keeps_its_probability() {
        let choices = blended(-4.0, -1.0);
        assert_eq!(choices[2], ('m', 0.001));
        assert!((choices[0].1 + choices[1].1 - 0.9).abs() < 1e-6, "{choices:?}");
    }
}
