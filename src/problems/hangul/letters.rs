//! The alphabet. Every letter is one vertical stroke and, but for `i`, one horizontal stroke,
//! each across the whole of its box. Where they lie tells the letters apart:
//!
//! ```text
//!  g    n    a    eo    o     u    i
//!  ##   #.   #.   .#   .#.   ###   #
//!  .#   ##   ##   ##   ###   .#.   #
//!            #.   .#
//! ```

use std::hint::select_unpredictable;

use schemars::JsonSchema;
use serde::Serialize;

use Side::{End, Middle, Start};

pub static ALPHABET: [Letter; 7] = [
    Letter { sound: "g", jamo: 'ㄱ', horizontal: Some(Start), vertical: End },
    Letter { sound: "n", jamo: 'ㄴ', horizontal: Some(End), vertical: Start },
    Letter { sound: "a", jamo: 'ㅏ', horizontal: Some(Middle), vertical: Start },
    Letter { sound: "eo", jamo: 'ㅓ', horizontal: Some(Middle), vertical: End },
    Letter { sound: "o", jamo: 'ㅗ', horizontal: Some(End), vertical: Middle },
    Letter { sound: "u", jamo: 'ㅜ', horizontal: Some(Start), vertical: Middle },
    Letter { sound: "i", jamo: 'ㅣ', horizontal: None, vertical: Start },
];

/// The letter with these strokes. A table spares the branches that a random word would mispredict.
pub fn with_strokes(horizontal: Option<Side>, vertical: Side) -> Option<&'static Letter> {
    BY_STROKES[table_row(horizontal)][vertical as usize]
}

const SIDES: usize = 3;

/// A row for each place of the horizontal stroke and one for none, and a column for each place of
/// the vertical one.
static BY_STROKES: [[Option<&Letter>; SIDES]; SIDES + 1] = {
    let mut table = [[None; SIDES]; SIDES + 1];
    let mut index = 0;
    while index < ALPHABET.len() {
        let letter = &ALPHABET[index];
        table[table_row(letter.horizontal)][letter.vertical as usize] = Some(letter);
        index += 1;
    }
    table
};

const fn table_row(horizontal: Option<Side>) -> usize {
    match horizontal {
        Some(side) => side as usize,
        None => SIDES,
    }
}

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

impl Letter {
    /// For the generators, which name only sounds of the alphabet.
    pub fn sounding(sound: &str) -> &'static Self {
        ALPHABET.iter().find(|letter| letter.sound == sound).expect("a letter has that sound")
    }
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
        let past_start = select_unpredictable(offset + 1 == length, End, Middle);
        select_unpredictable(offset == 0, Start, past_start)
    }

    pub fn offset(self, length: usize) -> usize {
        match self {
            Start => 0,
            Middle => length / 2,
            End => length - 1,
        }
    }
}
