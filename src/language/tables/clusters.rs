//! Spelling clusters: beside `Szczecin` and `Wojciech`, `Kowals#i` is spelled as Polish is.
//!
//! They are a mixture of letter-trigram models, which come out as languages, or as fields such as
//! chemistry. A trigram's *lift* in a cluster is its log-probability there, less that in all text.

use crate::language::binary::{ModelError, Reader, ensure};
use crate::language::maths::highest;
use crate::language::text::BLANK;

/// With this many, one trigram's lifts fill one line of the processor's cache.
pub const CLUSTERS: usize = 64;
/// The symbols are a word's edge, `a` to `z`, and five that all other characters share.
pub const SYMBOLS: usize = 32;
const EDGE_SYMBOL: u8 = 0;
const FIRST_LETTER_SYMBOL: u8 = 1;
const FIRST_SHARED_SYMBOL: u8 = 27;
const SHARED_SYMBOLS: u8 = 5;
/// In UTF-8, a byte from here on starts a character of several bytes.
const FIRST_LEADING_BYTE: u8 = 0xc0;
pub const TRIGRAMS: usize = SYMBOLS.pow(3);
/// Lifts are stored as signed bytes in these units, which reach to ±5.3.
pub const LIFT_UNIT: f32 = 1.0 / 24.0;
/// A shorter word is no evidence of a cluster.
pub const SHORTEST_WORD: usize = 3;
/// However many names agree, a cluster's log prior stays under this: the next name may differ.
const MAX_LOG_PRIOR: f32 = 8.0;
/// A cluster this many nats behind the best adds too little to be worth its time.
const NEGLIGIBLE: f32 = 4.0;

/// A score for each cluster.
pub type ClusterScores = [f32; CLUSTERS];

/// The lifts of each trigram.
pub struct SpellingClusters<'a>(&'a [[u8; CLUSTERS]]);

impl<'a> SpellingClusters<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let (lifts, _) = reader.block()?.as_chunks();
        ensure(lifts.len() == TRIGRAMS, "its clusters have the wrong size")?;
        Ok(Self(lifts))
    }

    /// The log prior of each cluster, given some words of the text, each with a weight.
    pub fn prior<'w>(&self, words: impl Iterator<Item = (&'w [u8], f32)>) -> ClusterScores {
        let mut prior = [0.0; CLUSTERS];
        for (word, weight) in words {
            self.add_lifts(word, weight, &mut prior);
        }
        let factor = MAX_LOG_PRIOR / highest(prior).max(MAX_LOG_PRIOR);
        prior.map(|score| score * factor)
    }

    /// A word's log-probability under the mixture with that prior, up to a constant.
    pub fn log_likelihood(&self, word: &[u8], prior: &ClusterScores) -> f32 {
        let mut scores = *prior;
        self.add_lifts(word, 1.0, &mut scores);
        let best = highest(scores);
        let near = scores.iter().filter(|&&score| score > best - NEGLIGIBLE);
        let total_over_best: f32 = near.map(|score| (score - best).exp()).sum();
        best + total_over_best.ln()
    }

    fn add_lifts(&self, word: &[u8], weight: f32, scores: &mut ClusterScores) {
        let mut sums = [0i16; CLUSTERS];
        for trigram in trigrams(word) {
            for (sum, lift) in sums.iter_mut().zip(self.0[trigram]) {
                *sum += i16::from(lift.cast_signed());
            }
        }
        for (score, sum) in scores.iter_mut().zip(sums) {
            *score += f32::from(sum) * (weight * LIFT_UNIT);
        }
    }
}

/// The trigram that ends at each letter, and at the word's end. Those with blanks are left out.
pub fn trigrams(word: &[u8]) -> Vec<usize> {
    let mut trigrams = Vec::with_capacity(word.len() + 1);
    let mut trigram = 0;
    let mut since_blank = usize::MAX;
    for &byte in word.iter().chain(b" ") {
        // Accented letters mostly share their first byte, so only the others say which one it is.
        if byte >= FIRST_LEADING_BYTE {
            continue;
        }
        trigram = (trigram * SYMBOLS + usize::from(symbol(byte))) % TRIGRAMS;
        since_blank = if byte == BLANK { 0 } else { since_blank.saturating_add(1) };
        if since_blank >= 3 {
            trigrams.push(trigram);
        }
    }
    trigrams
}

fn symbol(byte: u8) -> u8 {
    match byte {
        b' ' => EDGE_SYMBOL,
        b'a'..=b'z' => FIRST_LETTER_SYMBOL + (byte - b'a'),
        _ => FIRST_SHARED_SYMBOL + byte % SHARED_SYMBOLS,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trigrams_start_and_end_at_the_edges_and_skip_blanks() {
        let symbols = |word: &str| -> Vec<[usize; 3]> {
            trigrams(word.as_bytes())
                .into_iter()
                .map(|trigram| [trigram >> 10, trigram >> 5 & 31, trigram & 31])
                .collect()
        };
        assert_eq!(symbols("abz"), [[0, 0, 1], [0, 1, 2], [1, 2, 26], [2, 26, 0]]);
        assert_eq!(symbols("a#cde"), [[0, 0, 1], [3, 4, 5], [4, 5, 0]]);
        assert_eq!(symbols("é"), [[0, 0, 31], [0, 31, 0]]);
    }
}
