//! Shows a blank's word among its neighbours, with its letter put back.

use crate::contest::judge::{Area, Explanation};
use crate::text::position_after;

/// Words shown on each side, and the most characters that they may take.
const CONTEXT: (usize, usize) = (3, 40);

/// `blank` counts from 0. The other blanks stay as the contestant saw them.
pub fn explain(snippet: &str, blank: usize, letter: &str) -> Explanation {
    let offset = snippet.match_indices('#').nth(blank).map_or(0, |(offset, _)| offset);
    let (before, after) = (&snippet[..offset], &snippet[offset + 1..]);
    let is_in_word = |c: &char| c.is_alphabetic() || *c == '#';
    let reversed = |text: String| text.chars().rev().collect::<String>();
    let start = reversed(before.chars().rev().take(CONTEXT.1).take_while(is_in_word).collect());
    let end: String = after.chars().take(CONTEXT.1).take_while(is_in_word).collect();
    let (word, number) = ([&*start, letter, &end].concat(), blank + 1);
    let context = format!("{}#{}", reversed(near(before.chars().rev())), near(after.chars()));
    let reason =
        format!("Blank {number} hides the {letter:?} of {word:?}, in {:?}.", context.trim());
    Area::in_line(position_after(before), 1).because(reason)
}

/// The rest of the word, and the next few.
fn near(characters: impl Iterator<Item = char>) -> String {
    let mut spaces = 0;
    let is_near = |c: &char| {
        spaces += usize::from(c.is_whitespace());
        spaces <= CONTEXT.0
    };
    characters.take(CONTEXT.1).take_while(is_near).collect()
}
