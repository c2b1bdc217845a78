//! Combines the two models' opinions of a word's choices.

use crate::language::decode::reading::Reading;
use crate::language::maths::{log_sum, softmax};

/// What the masked model makes of one of a reading's choices.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub choice: usize,
    /// The log-probability of the pieces that were masked, and how many they were.
    pub score: f32,
    pub pieces: usize,
}

impl Opinion {
    /// From the scores of each spelling's pieces. A choice's two cases come together, and are added.
    pub fn gather<'a>(spellings: impl Iterator<Item = (usize, &'a [f32])>) -> Vec<Self> {
        let mut opinions: Vec<Self> = Vec::new();
        for (choice, scores) in spellings {
            let (score, pieces) = (scores.iter().sum(), scores.len());
            match opinions.last_mut().filter(|last| last.choice == choice) {
                Some(last) => {
                    last.pieces = if score > last.score { pieces } else { last.pieces };
                    last.score = log_sum(last.score, score);
                }
                None => opinions.push(Self { choice, score, pieces }),
            }
        }
        opinions
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// Of each model's log-probability.
    pub embedded: f32,
    pub neural: f32,
    /// Nats given back for each piece, as a longer chain is otherwise at a loss.
    pub piece_bonus: f32,
}

impl Weights {
    /// Fitted on the training text's held-aside articles. `fit.rs` checks them, and finds new ones.
    pub const FITTED: Self = Self { embedded: 0.54, neural: 0.54, piece_bonus: 0.8 };

    /// Shares out afresh the probability of the choices that there is an opinion of.
    pub fn blend(&self, reading: &mut Reading, opinions: &[Opinion]) {
        let total: f32 = opinions.iter().map(|own| reading.choices[own.choice].probability).sum();
        for (opinion, share) in opinions.iter().zip(self.shares(reading, opinions)) {
            reading.choices[opinion.choice].probability = total * share;
        }
        *reading = Reading::new(reading.index, std::mem::take(&mut reading.choices));
    }

    /// The probability of each of those choices, given that it is one of them.
    pub fn shares(&self, reading: &Reading, opinions: &[Opinion]) -> Vec<f32> {
        let weigh = |&Opinion { choice, score, pieces }: &Opinion| {
            let before = reading.choices[choice].probability.ln();
            self.embedded * before + self.neural * score + self.piece_bonus * pieces as f32
        };
        let mut shares: Vec<f32> = opinions.iter().map(weigh).collect();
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
        let opinion = |(choice, score)| Opinion { choice, score, pieces: 1 };
        Weights::FITTED.blend(&mut reading, &[(0, head), (1, lead)].map(opinion));
        reading.choices.iter().map(|own| (char::from(own.word[0]), own.probability)).collect()
    }

    #[test]
    fn only_a_clear_lead_overrules_the_embedded_model() {
        assert_eq!(blended(-4.0, -1.0)[0].0, 'l');
        assert_eq!(blended(-2.0, -1.0)[0].0, 'h');
    }

    #[test]
    fn a_choice_that_was_not_scored_keeps_its_probability() {
        let choices = blended(-4.0, -1.0);
        assert_eq!(choices[2], ('m', 0.001));
        assert!((choices[0].1 + choices[1].1 - 0.9).abs() < 1e-6, "{choices:?}");
    }
}
