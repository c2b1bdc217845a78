//! The structures and arithmetic that the model is built from. None of it knows about English.
//!
//! Released files are stored in these encodings, so a new format adds one and changes none.

pub mod layers;
pub mod network;
pub mod ngrams;
pub mod table;
pub mod vectors;
#[cfg(target_arch = "x86_64")]
mod x86;

/// Softmax takes no score to be further behind the best than this, in nats. That keeps its results
/// normal numbers, even for a NaN.
const LOWEST_LOGIT: f32 = -30.0;

/// Turns logits into probabilities.
pub fn softmax(scores: &mut [f32]) {
    let best = highest(scores.iter().copied());
    for score in scores.iter_mut() {
        *score = (*score - best).max(LOWEST_LOGIT).exp();
    }
    normalise(scores);
}

/// Scales weights so that they sum to 1.
pub fn normalise(weights: &mut [f32]) {
    let total: f32 = weights.iter().sum();
    for weight in weights {
        *weight /= total;
    }
}

/// The log of the sum of two probabilities, from their logs.
pub fn log_sum(first: f32, second: f32) -> f32 {
    let gap = (first - second).abs();
    // `ln_1p` is far slower, and its extra precision would be lost in the sum.
    first.max(second) + (1.0 + (-gap).exp()).ln()
}

pub fn highest(scores: impl IntoIterator<Item = f32>) -> f32 {
    scores.into_iter().fold(f32::MIN, f32::max)
}

/// A character that may stand in some place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub character: char,
    pub probability: f32,
}

/// The total probability of each character, highest first.
pub fn totals(chances: impl Iterator<Item = Chance>) -> Vec<Chance> {
    let mut totals: Vec<Chance> = Vec::new();
    for chance in chances {
        match totals.iter_mut().find(|total| total.character == chance.character) {
            Some(total) => total.probability += chance.probability,
            None => totals.push(chance),
        }
    }
    totals.sort_by(|left, right| right.probability.total_cmp(&left.probability));
    totals
}

/// The index of the highest score, and of equal ones the first.
pub fn argmax(scores: &[f32]) -> usize {
    let mut best = 0;
    for (index, score) in scores.iter().enumerate() {
        if score.total_cmp(&scores[best]).is_gt() {
            best = index;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn softmax_gives_shares_even_of_huge_or_broken_scores() {
        let mut scores = [1000.0, 1000.0 + 3f32.ln(), f32::NAN, f32::NEG_INFINITY];
        softmax(&mut scores);
        for (found, share) in scores.into_iter().zip([0.25, 0.75, 0.0, 0.0]) {
            assert!(found.is_normal() && (found - share).abs() < 1e-4, "{scores:?}");
        }
    }

    #[test]
    fn log_sum_adds_probabilities_however_small() {
        assert!((log_sum(0.2f32.ln(), 0.3f32.ln()) - 0.5f32.ln()).abs() < 1e-6);
        assert!((log_sum(-200.0, -200.0) - (-200.0 + 2f32.ln())).abs() < 1e-4);
        assert_eq!(log_sum(f32::MIN, -3.0), -3.0);
    }
}
