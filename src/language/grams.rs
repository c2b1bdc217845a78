//! A back-off n-gram model, over words or over the bytes of a word.
//!
//! Every stored number is a term to add, and a missing one is zero:
//!
//! ```text
//! ln P(c | a b) = unigram(c) + backoff(b) + lift(b c) + backoff(a b) + lift(a b c)
//! ```
//!
//! An n-gram is its symbols, none of them zero, packed into a `u64` with the last one lowest.
//! Where an n-gram is stored, so are the two shorter ones inside it.

use super::file::{ModelError, Reader};
use super::table::{Table, VALUES};

/// Marks the key of a context's back-off weight.
pub const BACKOFF_KEY: u64 = 1 << 63;

/// Log-probabilities that have a byte to themselves are in these units, negated.
pub const BYTE_NATS: f32 = 0.1;

pub struct Grams<'a> {
    /// For each symbol, its unigram and its back-off weight.
    symbols: &'a [[u8; 2]],
    table: Table<'a>,
}

impl<'a> Grams<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        Ok(Self { symbols: reader.block()?.as_chunks().0, table: Table::read(reader)? })
    }

    pub fn unigram(&self, symbol: u64) -> f32 {
        self.symbol_term(symbol, 0)
    }

    pub fn symbol_backoff(&self, symbol: u64) -> f32 {
        self.symbol_term(symbol, 1)
    }

    #[inline]
    pub fn lift(&self, gram: u64) -> Option<f32> {
        self.table.get(gram).map(nats)
    }

    #[inline]
    pub fn backoff(&self, context: u64) -> f32 {
        let level = self.table.get_wide(context | BACKOFF_KEY);
        -nats(std::hint::select_unpredictable(level < VALUES.into(), level as u8, 0))
    }

    fn symbol_term(&self, symbol: u64, term: usize) -> f32 {
        byte_nats(self.symbols.get(symbol as usize).map_or(u8::MAX, |terms| terms[term]))
    }
}

/// Steps widen as they rise: small terms are common, and a false hit then does little harm.
pub fn nats(level: u8) -> f32 {
    f32::from(level) * (0.15 + 0.009 * f32::from(level))
}

pub fn nearest_level(wanted: f32) -> u8 {
    (0..VALUES - 1)
        .find(|&level| nats(level) + nats(level + 1) > 2.0 * wanted)
        .unwrap_or(VALUES - 1)
}

pub fn byte_nats(byte: u8) -> f32 {
    -BYTE_NATS * f32::from(byte)
}

pub fn nearest_byte(probability: f64) -> u8 {
    (-probability.ln() as f32 / BYTE_NATS).round() as u8
}
