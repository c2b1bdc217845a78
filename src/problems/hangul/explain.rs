//! Finds the first letter that an output does not sound out.

use super::PlacedLetter;
use crate::contest::judge::{Area, Explanation};
use crate::diagnostic::counted;

/// `letters` is not empty.
pub fn explain(letters: &[PlacedLetter], mut found: &str) -> Explanation {
    let mut unheard = letters.iter().enumerate().skip_while(|(_, placed)| {
        found.strip_prefix(placed.letter.sound).inspect(|rest| found = rest).is_some()
    });
    match unheard.next() {
        Some((index, placed)) => {
            area(placed).because(format!("Letter {} is {}.", index + 1, describe(placed)))
        }
        None => {
            let (count, last) = (counted(letters.len(), "letter"), &letters[letters.len() - 1]);
            area(last).because(format!("The word ends after {count}, with {}.", describe(last)))
        }
    }
}

fn area(&PlacedLetter { row, column, width, height, .. }: &PlacedLetter) -> Area {
    let [line, column, lines, columns] = [row, column, height, width].map(|number| number as usize);
    Area { line, column, lines, columns }
}

fn describe(&PlacedLetter { letter, row, column, width, height, .. }: &PlacedLetter) -> String {
    let span = |noun, first: u32, length: u32| match length {
        1 => format!("{noun} {first}"),
        _ => format!("{noun}s {first} to {}", first + length - 1),
    };
    let (rows, columns) = (span("row", row, height), span("column", column, width));
    format!(
        "the {} in {rows} and {columns} of the image, which sounds {:?}",
        letter.jamo, letter.sound
    )
}
