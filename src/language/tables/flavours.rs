//! The flavour of a text's names: beside `Szczecin` and `Wojciech`, `Kowals#i` is spelled as Polish is.
//!
//! A *flavour* is a way of spelling. Training finds them by grouping paragraphs whose unusual words
//! are spelled alike, and they come out as languages, or as fields such as chemistry. Each has a
//! *lift* for each run of three letters: how much likelier the third is after the other two than it
//! is in all the flavours together, in nats.

use crate::language::binary::{ModelError, Reader, ensure};
use crate::language::maths::highest;
use crate::language::text::BLANK;

/// With this many, one run's lifts fill one line of the cache.
pub const FLAVOURS: usize = 64;
/// The symbols are a word's edge, `a` to `z`, and five that all other characters share.
pub const SYMBOLS: usize = 32;
pub const RUNS: usize = SYMBOLS.pow(3);
/// Lifts are stored as signed bytes in these units, which reach to ±5.3.
pub const LIFT_UNIT: f32 = 1.0 / 24.0;
/// A shorter word has no flavour.
pub const SHORTEST_WORD: usize = 3;
/// However many names agree, their flavour starts no further ahead of the average, in nats: the next
/// name may still be of another.
const MAX_HEAD_START: f32 = 8.0;
/// A flavour this many nats behind the best adds too little to be worth its time.
const NEGLIGIBLE: f32 = 4.0;

/// A score for each flavour.
pub type Blend = [f32; FLAVOURS];

/// The lifts of each run.
pub struct Flavours<'a>(&'a [[u8; FLAVOURS]]);

impl<'a> Flavours<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let lifts = reader.block()?.as_chunks().0;
        ensure(lifts.len() == RUNS, "its flavours have the wrong size").map(|()| Self(lifts))
    }

    /// What some words, each with a weight, say of their text's flavour.
    pub fn blend<'w>(&self, words: impl Iterator<Item = (&'w [u8], f32)>) -> Blend {
        let blend =
            words.fold([0.0; FLAVOURS], |blend, (word, weight)| self.add(blend, word, weight));
        let factor = MAX_HEAD_START / highest(blend).max(MAX_HEAD_START);
        blend.map(|score| score * factor)
    }

    /// The log of how much likelier the word is for that blend, up to a constant.
    pub fn suits(&self, word: &[u8], blend: &Blend) -> f32 {
        let scores = self.add(*blend, word, 1.0);
        let best = highest(scores);
        let near = scores.iter().filter(|&&score| score > best - NEGLIGIBLE);
        best + near.map(|score| (score - best).exp()).sum::<f32>().ln()
    }

    fn add(&self, blend: Blend, word: &[u8], weight: f32) -> Blend {
        let mut sums = [0i16; FLAVOURS];
        for run in runs(word) {
            for (sum, lift) in sums.iter_mut().zip(self.0[run]) {
                *sum += i16::from(lift.cast_signed());
            }
        }
        std::array::from_fn(|at| blend[at] + f32::from(sums[at]) * (weight * LIFT_UNIT))
    }
}

/// The number of the run that ends at each letter, and at the word's end. Runs with blanks are left out.
pub fn runs(word: &[u8]) -> impl Iterator<Item = usize> {
    let (mut run, mut since_blank) = (0, usize::MAX);
    // A character of several bytes is told by those after its first.
    word.iter().filter(|&&byte| byte < 0xc0).chain(b" ").filter_map(move |&byte| {
        let symbol = match byte {
            b' ' => 0,
            b'a'..=b'z' => 1 + byte - b'a',
            _ => 27 + byte % 5,
        };
        run = (run * SYMBOLS + usize::from(symbol)) % RUNS;
        since_blank = if byte == BLANK { 0 } else { since_blank.saturating_add(1) };
        (since_blank >= 3).then_some(run)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_start_and_end_at_the_edges_and_skip_blanks() {
        let symbols = |word: &str| -> Vec<[usize; 3]> {
            runs(word.as_bytes()).map(|run| [run >> 10, run >> 5 & 31, run & 31]).collect()
        };
        assert_eq!(symbols("abz"), [[0, 0, 1], [0, 1, 2], [1, 2, 26], [2, 26, 0]]);
        assert_eq!(symbols("a#cde"), [[0, 0, 1], [3, 4, 5], [4, 5, 0]]);
        assert_eq!(symbols("é"), [[0, 0, 31], [0, 31, 0]]);
    }
}
