//! Writes out what a collapse leaves, and says how much memory all of that takes.

use super::collapse::{Collapse, Load};
use super::scan::Span;
use super::vocabulary::Key;
use super::wall::{Occurrence, Wall, most_words};
use super::{Answer, Paragraph, scan};
use crate::cancel::{Cancel, Cancelled};
use crate::contest::cost::Cost;
use crate::contest::input::Input;

pub fn solve(paragraph: &Paragraph, cancel: &Cancel) -> Result<Answer, Cancelled> {
    let wall = Wall::build(paragraph, cancel)?;
    let collapse = Collapse::of(&wall, cancel)?;
    Ok(Answer { lines: lines_left(&wall, &collapse), wiped: wiped_words(&wall, &collapse) })
}

/// Most words of a paragraph fall, so it blanks them all in one sweep and puts the others back.
fn lines_left(wall: &Wall, collapse: &Collapse) -> String {
    let blank_out = |&byte: &u8| if byte.is_ascii_alphabetic() { b' ' } else { byte };
    let mut text: Vec<u8> = wall.text.iter().map(blank_out).collect();
    for occurrence in &wall.occurrences {
        if collapse.stands(occurrence.word) {
            let letters = occurrence.span.range();
            text[letters.clone()].copy_from_slice(&wall.text[letters]);
        }
    }
    remove_trailing_blanks(&mut text);
    ascii(text)
}

/// Moves the lines up in place.
fn remove_trailing_blanks(text: &mut Vec<u8>) {
    let mut length = 0;
    let mut start = 0;
    while start < text.len() {
        let end = start + scan::line_length(&text[start..]);
        let kept = text[start..end].trim_ascii_end().len();
        text.copy_within(start..start + kept, length);
        text[length + kept] = b'\n';
        length += kept + 1;
        start = end + 1;
    }
    text.truncate(length);
}

fn wiped_words(wall: &Wall, collapse: &Collapse) -> String {
    // A word has a byte after it, so the list is no longer than the text.
    let mut list = Vec::with_capacity(wall.text.len());
    for &word in &collapse.fallen {
        list.extend_from_slice(wall.spelling(word));
        list.push(b'\n');
    }
    ascii(list)
}

fn ascii(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("a paragraph is ASCII")
}

pub fn cost(input: &Input) -> Cost {
    let bytes = input.bytes() + input.most_lines();
    let occurrences = input.pieces().map(|piece| scan::count_occurrences(piece.as_bytes())).sum();
    let words = most_words(bytes, occurrences);
    // The table has a power of two of slots, and keeps an eighth of them free.
    let slots = (words * 8 / 7).next_power_of_two();
    // Two overlaps of words have a column between them.
    let overlaps = (2 * occurrences).min(bytes / 2);
    let memory = |count: usize, size: usize| Cost::new(0, size as u64).times(count);
    let number = size_of::<u32>();

    // The parser may have copied the text.
    let wall = Cost::new(4, 1).times(bytes)
        + Cost::new(25, size_of::<Occurrence>() as u64).times(occurrences)
        + memory(words, size_of::<Span>());
    // While the table grows, the last one is still there, with half the slots at most.
    let vocabulary = memory(slots + slots / 2, number + 1) + memory(words, size_of::<Key>());
    // Each word has its round, its place among the fallen, and the start of its loads.
    let collapse = memory(words, 3 * number);
    let loads = memory(occurrences, size_of::<Load>()) + memory(overlaps, number);
    let answer = memory(bytes, 2);
    let solving = wall + vocabulary.then(collapse + loads.then(answer));
    // The text is in the answer twice, in the output, and then in a buffer that doubles.
    solving.then(Cost::new(6, 10).times(bytes))
}
