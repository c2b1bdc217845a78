//! An n-gram model: the probability of a symbol (a word, or a byte of a word) after those before it.
//!
//! It starts from the symbol's share of all text, its *unigram*. A stored n-gram *lifts* that, and
//! its context pays for all its lifts with a *back-off* weight, so that the whole still sums to 1.
//! Every stored number is a term to add, and a missing one is zero:
//!
//! ```text
//! ln P(c | a b) = unigram(c) + backoff(b) + lift(b c) + backoff(a b) + lift(a b c)
//! ```
//!
//! An n-gram is its symbols, none of them zero, packed into a `u64` with the last one lowest.
//! Where an n-gram is stored, so are the two shorter ones inside it.

use super::table::{Table, VALUES};
use crate::language::binary::{ModelError, Reader};

/// Marks the key of a context's back-off weight, with a bit that no n-gram reaches.
pub const BACKOFF_KEY: u64 = 1 << 63;

/// Log-probabilities that have a byte to themselves are in these units, negated. That reaches
/// down to one in 10^11, and is right to 5%.
const BYTE_NATS: f32 = 0.1;
/// A table's values are levels. Level `n` stands for `n × (LEVEL_STEP + n × LEVEL_STEP_GROWTH)` nats.
const LEVEL_STEP: f32 = 0.15;
const LEVEL_STEP_GROWTH: f32 = 0.009;

pub struct NGrams<'a> {
    /// For each symbol, its unigram and its back-off weight, as [`byte_nats`] reads them.
    symbols: &'a [[u8; 2]],
    /// The lifts, and the back-off weights of longer contexts, as [`nats`] reads them.
    table: Table<'a>,
}

impl<'a> NGrams<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let (symbols, _) = reader.block()?.as_chunks();
        let table = Table::read(reader)?;
        Ok(Self { symbols, table })
    }

    pub fn unigram(&self, symbol: u64) -> f32 {
        let [unigram, _] = self.symbol_terms(symbol);
        byte_nats(unigram)
    }

    /// The back-off weight of a context of one symbol.
    pub fn symbol_backoff(&self, symbol: u64) -> f32 {
        let [_, backoff] = self.symbol_terms(symbol);
        byte_nats(backoff)
    }

    #[inline]
    pub fn lift(&self, gram: u64) -> Option<f32> {
        self.table.get(gram).map(nats)
    }

    /// The back-off weight of a context of several symbols.
    #[inline]
    pub fn backoff(&self, context: u64) -> f32 {
        // This is `table.get(..).unwrap_or(0)`, without a branch that would often be mispredicted.
        let level = self.table.get_wide(context | BACKOFF_KEY);
        let is_stored = level < VALUES.into();
        -nats(std::hint::select_unpredictable(is_stored, level as u8, 0))
    }

    /// A symbol that the model lacks is as unlikely as a byte can say.
    fn symbol_terms(&self, symbol: u64) -> [u8; 2] {
        self.symbols.get(symbol as usize).copied().unwrap_or([u8::MAX; 2])
    }
}

/// The last `length` symbols of an n-gram whose symbols take `bits` each.
pub fn suffix(gram: u64, bits: u32, length: usize) -> u64 {
    gram & ((1 << (bits * length as u32)) - 1)
}

/// What a level stands for, from 0 to 13.3. Steps widen as they rise: small terms are
/// common, and a false hit then does little harm.
pub fn nats(level: u8) -> f32 {
    f32::from(level) * (LEVEL_STEP + LEVEL_STEP_GROWTH * f32::from(level))
}

/// The inverse of [`nats`].
pub fn nearest_level(wanted: f32) -> u8 {
    let top = VALUES - 1;
    let is_nearer_than_next = |&level: &u8| nats(level) + nats(level + 1) > 2.0 * wanted;
    (0..top).find(is_nearer_than_next).unwrap_or(top)
}

/// The log-probability that a byte stands for.
pub fn byte_nats(byte: u8) -> f32 {
    -BYTE_NATS * f32::from(byte)
}

/// The byte that stands for the log of this probability.
pub fn nearest_byte(probability: f64) -> u8 {
    (-probability.ln() as f32 / BYTE_NATS).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_stored_as_the_nearest_level() {
        for wanted in (-100..2000).map(|step| step as f32 / 100.0) {
            let error = |level| (nats(level) - wanted).abs();
            let least = (0..VALUES).map(error).fold(f32::MAX, f32::min);
            assert!(error(nearest_level(wanted)) <= least + 1e-5, "{wanted}");
        }
    }

    #[test]
    fn a_probability_in_a_byte_is_right_to_five_percent() {
        for probability in (0..110).map(|step| 0.8f64.powi(step)) {
            let ratio = f64::from(byte_nats(nearest_byte(probability))).exp() / probability;
            assert!((ratio - 1.0).abs() < 0.052, "{probability}");
        }
        assert_eq!(nearest_byte(0.0), u8::MAX);
    }
}
