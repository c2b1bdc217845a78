//! The common words of one length, in alphabetical order. Each has a record:
//!
//! ```text
//! spelling | row (u16) | frequency | share with a capital | share in capitals | inner capitals
//! ```

use std::cmp::Ordering;
use std::ops::Range;

use super::lexicon::Entry;
use crate::language::maths::ngrams::byte_nats;
use crate::language::text::{BLANK, CaseHabit, blanks};

/// The size of a record, less its spelling.
pub const FACT_BYTES: usize = 6;

pub struct WordList<'a> {
    records: &'a [u8],
    word_length: usize,
    pub count: usize,
    /// The n-gram symbol of the first word. The others follow in order.
    first_symbol: usize,
}

impl<'a> WordList<'a> {
    pub fn new(records: &'a [u8], word_length: usize, first_symbol: usize) -> Self {
        let count = records.len() / (word_length + FACT_BYTES);
        Self { records, word_length, count, first_symbol }
    }

    pub fn record(&self, index: usize) -> &[u8] {
        &self.records[index * self.record_bytes()..][..self.record_bytes()]
    }

    pub fn word(&self, index: usize) -> &[u8] {
        &self.record(index)[..self.word_length]
    }

    pub fn entry(&self, index: usize) -> Entry {
        let facts =
            self.record(index).last_chunk::<FACT_BYTES>().expect("a record ends in its facts");
        let [row_low, row_high, frequency, capital, upper, inner_capitals] = *facts;
        Entry {
            symbol: (self.first_symbol + index) as u32,
            row: u16::from_le_bytes([row_low, row_high]),
            frequency: byte_nats(frequency),
            habit: CaseHabit {
                capital: byte_nats(capital),
                upper: byte_nats(upper),
                inner_capitals,
            },
        }
    }

    /// The indices of the words that start as the pattern does.
    pub fn scan(&self, pattern: &[u8]) -> Vec<usize> {
        let first_blank = blanks(pattern).next().unwrap_or(0);
        let Range { start, end } = self.starting_with(&pattern[..first_blank]);
        let size = self.record_bytes();
        let records = self.records[start * size..end * size].chunks_exact(size);
        let prefix = PrefixMask::of(pattern);
        let mut indices = Vec::new();
        for (index, record) in (start..).zip(records) {
            if prefix.may_fit(record) {
                indices.push(index);
            }
        }
        indices
    }

    fn starting_with(&self, prefix: &[u8]) -> Range<usize> {
        let order = |index| -> Ordering { self.word(index)[..prefix.len()].iter().cmp(prefix) };
        let start = partition_point(0..self.count, |index| order(index).is_lt());
        let end = partition_point(start..self.count, |index| order(index).is_le());
        start..end
    }

    fn record_bytes(&self) -> usize {
        self.word_length + FACT_BYTES
    }
}

/// The first index for which `is_before` is false, by binary search.
fn partition_point(mut range: Range<usize>, is_before: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if is_before(middle) {
            range.start = middle + 1;
        } else {
            range.end = middle;
        }
    }
    range.start
}

/// A pattern's first eight bytes, which rule out most words in one comparison.
pub struct PrefixMask {
    /// The bytes, with zeros for the blanks.
    known: u64,
    /// All ones where a byte is known.
    mask: u64,
}

impl PrefixMask {
    pub fn of(pattern: &[u8]) -> Self {
        let mut known = [0; 8];
        let mut mask = [0; 8];
        for (offset, &byte) in pattern.iter().take(8).enumerate() {
            if byte != BLANK {
                known[offset] = byte;
                mask[offset] = u8::MAX;
            }
        }
        Self { known: u64::from_le_bytes(known), mask: u64::from_le_bytes(mask) }
    }

    /// A record of under eight bytes is never ruled out.
    pub fn may_fit(&self, record: &[u8]) -> bool {
        let Some(&start) = record.first_chunk() else { return true };
        u64::from_le_bytes(start) & self.mask == self.known
    }
}
