//! A *stretch* is a run of letters and marks. Its marks are read together.

use std::ops::Range;

use crate::language::text::{BLANK, is_letter};

/// A longer run is cut, in bytes. That bounds the work for each mark.
const LONGEST_STRETCH: usize = 64;

/// Those that have a mark, in order.
pub fn stretches(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let mark = end + memchr::memchr(BLANK, &text.as_bytes()[end..])?;
        let earliest = text.ceil_char_boundary(mark.saturating_sub(LONGEST_STRETCH / 2).max(end));
        let start = earliest + text[earliest..mark].trim_end_matches(is_letter).len();
        let room = &text[start..text.floor_char_boundary(start + LONGEST_STRETCH)];
        end = start + room.find(|character| !is_letter(character)).unwrap_or(room.len());
        // What is left of a rule would pass for a short run.
        if text[start..end].ends_with("##") {
            end += text[end..].bytes().take_while(|&byte| byte == BLANK).count();
        }
        Some(start..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<&str> {
        stretches(text).map(|stretch| &text[stretch]).collect()
    }

    #[test]
    fn a_stretch_ends_at_whatever_is_no_letter_or_mark() {
        assert_eq!(found("é#a, plain #1 it'# a##b"), ["é#a", "#", "#", "a##b"]);
    }

    #[test]
    fn letters_are_cut_and_a_rule_is_not() {
        let rule = "#".repeat(1000);
        let text = [&rule, &"a".repeat(5000), "#"].concat();
        assert_eq!(found(&text), [rule, "a".repeat(LONGEST_STRETCH / 2) + "#"]);
    }
}
