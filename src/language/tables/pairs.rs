//! Names that were seen side by side, such as `Janica Kostelić`.
//!
//! The word trigrams cannot hold these: all uncommon words share one symbol there, and a pair that
//! was seen once is pruned.

use crate::language::binary::{ModelError, Reader};
use crate::language::maths::table::{Table, key_of};

/// Higher counts are stored as this.
pub const MAX_COUNT: u8 = 4;

pub struct Pairs<'a>(Table<'a>);

impl<'a> Pairs<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        Table::read(reader).map(Self)
    }

    /// How often the words were seen in this order, up to [`MAX_COUNT`].
    pub fn count(&self, first: &[u8], second: &[u8]) -> u8 {
        // No higher count is stored, so one can only be a false hit of the table.
        self.0.get(key(first, second)).filter(|&count| count <= MAX_COUNT).unwrap_or(0)
    }
}

/// The rotation makes the words' order matter.
pub fn key(first: &[u8], second: &[u8]) -> u64 {
    key_of(first).rotate_left(17) ^ key_of(second)
}
