//! Finds the first letter that an output does not sound out.

use super::PlacedLetter;
use crate::contest::judge::{Area, Explanation};
use crate::diagnostic::counted;

/// `letters` is not empty.
pub fn explain(letters: &[PlacedLetter], found: &str) -> Explanation {
    let mut unmatched = found;
    for (number, placed) in (1..).zip(letters) {
        match unmatched.strip_prefix(placed.letter.sound) {
            Some(rest) => unmatched = rest,
            None => {
                return area(placed).because(format!("Letter {number} is {}.", describe(placed)));
            }
        }
    }
    let count = counted(letters.len(), "letter");
    let last = &letters[letters.len() - 1];
    area(last).because(format!("The word ends after {count}, with {}.", describe(last)))
}

fn area(placed: &PlacedLetter) -> Area {
    Area {
        line: placed.row as usize,
        column: placed.column as usize,
        lines: placed.height as usize,
        columns: placed.width as usize,
    }
}

fn describe(placed: &PlacedLetter) -> String {
    let rows = span("row", placed.row, placed.height);
    let columns = span("column", placed.column, placed.width);
    let jamo = placed.letter.jamo;
    let sound = placed.letter.sound;
    format!("the {jamo} in {rows} and {columns} of the image, which sounds {sound:?}")
}

fn span(noun: &str, first: u32, length: u32) -> String {
    match length {
        1 => format!("{noun} {first}"),
        _ => format!("{noun}s {first} to {}", first + length - 1),
    }
}
