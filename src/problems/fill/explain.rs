//! Shows a blank's word among its neighbours, with its letter put back.

use crate::contest::judge::{Area, Explanation};
use crate::text::position_after;

/// How many other words are shown on each side, and the most characters that a side may take.
const CONTEXT_WORDS: usize = 3;
const CONTEXT_CHARACTERS: usize = 40;

/// `blank` counts from 0. The other blanks stay as the contestant saw them.
pub fn explain(snippet: &str, blank: usize, letter: &str) -> Explanation {
    let offset = snippet.match_indices('#').nth(blank).map_or(0, |(offset, _)| offset);
    let before = &snippet[..offset];
    let left: String = nearest(before.chars().rev()).into_iter().rev().collect();
    let right: String = nearest(snippet[offset + 1..].chars()).into_iter().collect();

    let is_outside_word = |character: char| !character.is_alphabetic() && character != '#';
    let word_start = left.rsplit(is_outside_word).next().unwrap_or_default();
    let word_end = right.split(is_outside_word).next().unwrap_or_default();
    let word = format!("{word_start}{letter}{word_end}");
    let context = format!("{left}#{right}");
    let number = blank + 1;
    let reason =
        format!("Blank {number} hides the {letter:?} of {word:?}, in {:?}.", context.trim());
    Area::in_line(position_after(before), 1).because(reason)
}

/// The rest of the word and the next few, from characters that run outwards from the blank.
fn nearest(outwards: impl Iterator<Item = char>) -> Vec<char> {
    let mut near = Vec::new();
    let mut spaces = 0;
    for character in outwards.take(CONTEXT_CHARACTERS) {
        spaces += usize::from(character.is_whitespace());
        if spaces > CONTEXT_WORDS {
            break;
        }
        near.push(character);
    }
    near
}
