//! The two networks' shapes, and which row of their embeddings stands for what.
//!
//! ```text
//! endings (4,096) | the commonest words (25,904) | edge of the text | cases (4) | bytes (256)
//! ```

use std::ops::Range;

use crate::language::maths::network::Shape;
use crate::language::maths::table::key_of;
use crate::language::text::Case;

/// A word without a row of its own shares one of these with others that end alike.
const ENDING_ROWS: u16 = 4096;
/// How many bytes make an ending, such as `ski` or `ing`.
const ENDING_BYTES: usize = 3;
/// The commonest words, in order of frequency. Each row takes 72 bytes of the file.
pub const WORD_ROWS: Range<u16> = ENDING_ROWS..30_000;
/// Words such as `the` and `was`, which are too common to hint at a topic.
pub const STOP_WORD_ROWS: Range<u16> = ENDING_ROWS..ENDING_ROWS + 80;
pub const EDGE_ROW: u16 = WORD_ROWS.end;
const FIRST_CASE_ROW: u16 = EDGE_ROW + 1;
const FIRST_BYTE_ROW: u16 = FIRST_CASE_ROW + 4;

/// Scores words: slots for four words on each side, the clause before, and the topic.
pub const WORD_NETWORK: Shape =
    Shape { rows: FIRST_BYTE_ROW as usize, width: 48, slots: 10, hidden: [256, 128] };

/// Scores letters: slots for six bytes on each side, the words next door, the case and the topic.
pub const LETTER_NETWORK: Shape =
    Shape { rows: FIRST_BYTE_ROW as usize + 256, width: 24, slots: 16, hidden: [320, 128] };

/// The row of a word that has none of its own.
pub fn ending_row(word: &[u8]) -> u16 {
    let ending = &word[word.len().saturating_sub(ENDING_BYTES)..];
    (key_of(ending) % u64::from(ENDING_ROWS)) as u16
}

/// Whether a word with this row is too seldom seen to have one of its own.
pub fn is_unusual(row: u16) -> bool {
    row < ENDING_ROWS
}

pub fn case_row(case: Case) -> u16 {
    FIRST_CASE_ROW + case as u16
}

pub fn letter_row(byte: u8) -> u16 {
    FIRST_BYTE_ROW + u16::from(byte)
}
