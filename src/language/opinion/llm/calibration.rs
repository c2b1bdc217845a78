//! Gives a model's answer a confidence. Servers share no way to ask for probabilities, so it comes
//! from how likely the embedded engine had found that letter.

use crate::language::decode::guess::{Guess, LETTERS};
use crate::language::maths::Chance;

/// Platt scaling, which `benches/llm.py fit` finds: the log-odds that the answer is right are
/// `BIAS + SLOPE * logit(p)`, where the embedded engine gave the letter the probability `p`.
const BIAS: f32 = 5.2;
const SLOPE: f32 = 0.24;
/// The range of `p`. A letter that the embedded engine did not list has the least.
const LEAST_PRIOR: f32 = 0.001;
const MOST_PRIOR: f32 = 0.999;

/// Puts the answer first. The other letters share what it leaves, in the proportions that they had.
pub fn revise(guess: &mut Guess, answer: char) {
    let listed = guess.letters.iter().find(|letter| letter.character == answer);
    let prior = listed.map_or(0.0, |letter| letter.probability).min(MOST_PRIOR);
    let log_odds = BIAS + SLOPE * logit(prior.max(LEAST_PRIOR));
    let posterior = 1.0 / (1.0 + (-log_odds).exp());

    guess.letters.retain(|letter| letter.character != answer);
    for other in &mut guess.letters {
        other.probability *= (1.0 - posterior) / (1.0 - prior);
    }
    guess.letters.insert(0, Chance { character: answer, probability: posterior });
    guess.letters.truncate(LETTERS);
}

fn logit(probability: f32) -> f32 {
    (probability / (1.0 - probability)).ln()
}
