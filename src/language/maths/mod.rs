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

/// Turns logits into probabilities.
pub fn softmax(scores: &mut [f32]) {
    let best = highest(scores.iter().copied());
    // The floor keeps the results normal numbers, and turns a NaN into one.
    scores.iter_mut().for_each(|score| *score = (*score - best).max(-30.0).exp());
    normalise(scores);
}

/// Scales weights so that they sum to 1.
pub fn normalise(weights: &mut [f32]) {
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
}

/// The log of the sum of two probabilities, from their logs.
pub fn log_sum(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}

pub fn highest(scores: impl IntoIterator<Item = f32>) -> f32 {
    scores.into_iter().fold(f32::MIN, f32::max)
}

/// The total probability of each character, highest first.
pub fn totals(shares: impl Iterator<Item = (char, f32)>) -> Vec<(char, f32)> {
    let mut totals: Vec<(char, f32)> = Vec::new();
    for (character, share) in shares {
        match totals.iter_mut().find(|listed| listed.0 == character) {
            Some(listed) => listed.1 += share,
            None => totals.push((character, share)),
        }
    }
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    totals
}

/// Of equal scores, the first.
pub fn argmax(scores: &[f32]) -> usize {
    (0..scores.len()).min_by(|&a, &b| scores[b].total_cmp(&scores[a])).unwrap_or(0)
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
