//! Combines the two models' scores for a word's choices.

use super::plan::Chain;
use crate::language::decode::reading::Reading;
use crate::language::maths::{log_sum, softmax};

/// The likeliest weights for 2,000 unsure words of the text that training holds aside.
/// `benches/neural.py blend` tells how to correct them for another embedded model.
const FOR_COMMON_WORDS: Weights = Weights { embedded: 0.54, neural: 0.68, token_bonus: 0.82 };
/// The neural model knows little of other words.
const FOR_OTHER_WORDS: Weights = Weights { embedded: 0.82, neural: 0.26, token_bonus: 0.21 };

struct Weights {
    /// The weight of each model's log-probability.
    embedded: f32,
    neural: f32,
    /// Nats added for each token, which offsets the bias against longer spellings.
    token_bonus: f32,
}

/// The neural model's score for one of a reading's choices.
pub struct ChoiceScore {
    choice: usize,
    /// The log-probability of the masked tokens, and their number.
    log_prob: f32,
    tokens: usize,
}

impl ChoiceScore {
    /// From the scores of a sequence's steps. A choice's two cases come together, and are added.
    pub fn gather(chains: &[Chain], log_probs: &[f32]) -> Vec<Self> {
        let mut scores: Vec<Self> = Vec::new();
        for Chain { choice, steps } in chains {
            let log_prob = log_probs[steps.clone()].iter().sum();
            let tokens = steps.len();
            match scores.last_mut() {
                Some(last) if last.choice == *choice => {
                    if log_prob > last.log_prob {
                        last.tokens = tokens;
                    }
                    last.log_prob = log_sum(last.log_prob, log_prob);
                }
                _ => scores.push(Self { choice: *choice, log_prob, tokens }),
            }
        }
        scores
    }
}

/// Redistributes the probability of the scored choices among them.
pub fn blend(reading: &mut Reading, scores: &[ChoiceScore]) {
    let choices = &mut reading.choices;
    let weights = if choices[0].is_common { FOR_COMMON_WORDS } else { FOR_OTHER_WORDS };
    let weigh = |score: &ChoiceScore| {
        weights.embedded * choices[score.choice].probability.ln()
            + weights.neural * score.log_prob
            + weights.token_bonus * score.tokens as f32
    };
    let mut shares: Vec<f32> = scores.iter().map(weigh).collect();
    softmax(&mut shares);

    let total: f32 = scores.iter().map(|score| choices[score.choice].probability).sum();
    for (score, share) in scores.iter().zip(shares) {
        choices[score.choice].probability = total * share;
    }
    *reading = Reading::new(reading.index, std::mem::take(choices));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::decode::reading::Choice;
    use crate::language::text::{CaseHabit, Word};

    /// `#ead` after the masked model has given these scores to its first two choices.
    fn blended(head: f32, lead: f32) -> Vec<(char, f32)> {
        let habit = CaseHabit { capital: -3.0, upper: -6.0, inner_capitals: 0 };
        let choice = |word: &[u8], probability| Choice {
            word: Word::new(word),
            habit,
            is_common: true,
            probability,
        };
        let choices = vec![choice(b"head", 0.7), choice(b"lead", 0.2), choice(b"mead", 0.001)];
        let mut reading = Reading::new(0, choices);
        let score = |choice, log_prob| ChoiceScore { choice, log_prob, tokens: 1 };
        blend(&mut reading, &[score(0, head), score(1, lead)]);
        let letter = |choice: &Choice| (char::from(choice.word[0]), choice.probability);
        reading.choices.iter().map(letter).collect()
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
