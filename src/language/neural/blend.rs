//! Combines the two models' opinions of a word's choices.

use crate::language::decode::reading::Reading;
use crate::language::maths::softmax;

/// What the masked model makes of one of a reading's choices.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub choice: usize,
    /// The log-probability of the pieces that were masked, and how many they were.
    pub score: f32,
    pub pieces: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// Of each model's log-probability: where the masked model recognises none of the choices, and
    /// where it recognises one.
    pub embedded: [f32; 2],
    pub neural: [f32; 2],
    /// The log-probability at which it half recognises a word.
    pub half_recognised: f32,
    /// Nats given back for each piece, as a longer chain is otherwise at a loss.
    pub piece_bonus: f32,
}

impl Weights {
    /// What `fit.rs` finds on the training text's held-aside articles.
    pub const FITTED: Self = Self {
        embedded: [0.72, 0.32],
        neural: [0.24, 0.90],
        half_recognised: -4.40,
        piece_bonus: 0.39,
    };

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
        let best = opinions.iter().map(|opinion| opinion.score).fold(f32::MIN, f32::max);
        let recognised = 1.0 / (1.0 + ((self.half_recognised - best) / 2.0).exp());
        let [embedded, neural] =
            [self.embedded, self.neural].map(|[no, yes]| no + (yes - no) * recognised);
        let weigh = |&Opinion { choice, score, pieces }: &Opinion| {
            let before = reading.choices[choice].probability.ln();
            embedded * before + neural * score + self.piece_bonus * pieces as f32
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
    fn the_same_lead_overrules_the_embedded_model_only_for_a_word_that_is_recognised() {
        assert_eq!(blended(-4.0, -1.0)[0].0, 'l');
        assert_eq!(blended(-24.0, -21.0)[0].0, 'h');
    }

    #[test]
    fn a_choice_that_was_not_scored_keeps_its_probability() {
        let choices = blended(-4.0, -1.0);
        assert_eq!(choices[2], ('m', 0.001));
        assert!((choices[0].1 + choices[1].1 - 0.9).abs() < 1e-6, "{choices:?}");
    }
}
