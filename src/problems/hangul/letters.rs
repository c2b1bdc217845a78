//! The alphabet. Every letter is one vertical stroke and, but for `i`, one horizontal stroke,
//! each across the whole of its box. Where they lie tells the letters apart:
//!
//! ```text
//!  g    n    a    eo    o     u    i
//!  ##   #.   #.   .#   .#.   ###   #
//!  .#   ##   ##   ##   ###   .#.   #
//!            #.   .#
//! ```

use schemars::JsonSchema;
use serde::Serialize;

use Side::{End, Middle, Start};

pub const ALPHABET: [Letter; 7] = [
    Letter { sound: "g", jamo: 'ㄱ', horizontal: Some(Start), vertical: End },
    Letter { sound: "n", jamo: 'ㄴ', horizontal: Some(End), vertical: Start },
    Letter { sound: "a", jamo: 'ㅏ', horizontal: Some(Middle), vertical: Start },
    Letter { sound: "eo", jamo: 'ㅓ', horizontal: Some(Middle), vertical: End },
    Letter { sound: "o", jamo: 'ㅗ', horizontal: Some(End), vertical: Middle },
    Letter { sound: "u", jamo: 'ㅜ', horizontal: Some(Start), vertical: Middle },
    Letter { sound: "i", jamo: 'ㅣ', horizontal: None, vertical: Start },
];

#[derive(Serialize, JsonSchema)]
pub struct Letter {
    pub sound: &'static str,
    pub jamo: char,
    /// The row of the horizontal stroke.
    #[serde(skip)]
    pub horizontal: Option<Side>,
    /// The column of the vertical stroke.
    #[serde(skip)]
    pub vertical: Side,
}

/// Where a stroke lies in its letter's box: top or left, in between, or bottom or right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Start,
    Middle,
    End,
}

impl Side {
    pub fn of(offset: usize, length: usize) -> Self {
        match offset {
            0 => Start,
            _ if offset + 1 == length => End,
            _ => Middle,
        }
    }

    pub fn offset(self, length: usize) -> usize {
        match self {
            Start => 0,
            Middle => length / 2,
            End => length - 1,
        }
    }
}
