//! Cuts a long text into passages like the paragraphs that a model was trained on. They are decoded
//! in turn, so a book takes no more memory for that than a page does.

use super::is_paragraph;
use crate::text;

/// A text up to this size is one passage, as is any snippet of the statement's 2,000 characters.
pub const LONGEST_PASSAGE: usize = 8000;

/// The passages make up the whole text, in order.
pub fn passages(text: &str) -> impl Iterator<Item = &str> {
    let is_short = (1..=LONGEST_PASSAGE).contains(&text.len());
    let whole = is_short.then_some(text);
    let to_cut = if is_short { "" } else { text };
    whole.into_iter().chain(paragraphs(to_cut, LONGEST_PASSAGE))
}

/// The paragraphs make up the whole text, in order. One of over `longest` bytes is cut.
pub fn paragraphs(text: &str, longest: usize) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (paragraph, after) = rest.split_at(first_end(rest, longest));
        rest = after;
        (!paragraph.is_empty()).then_some(paragraph)
    })
}

/// At the end of a paragraph, or failing that of a sentence, or of a word.
fn first_end(text: &str, longest: usize) -> usize {
    let room = &text[..text.floor_char_boundary(longest)];
    let mut lines = text::lines(room);
    while let Some(line) = lines.next() {
        if line.is_blank() || is_paragraph(line.text) {
            return room.len() - lines.as_str().len();
        }
    }
    let half = room.floor_char_boundary(longest / 2);
    let last = room[half..].rfind(". ").or_else(|| room[half..].rfind([' ', '\n', '\r']));
    last.filter(|_| room.len() < text.len()).map_or(room.len(), |at| half + at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(piece: &str, count: usize) -> Vec<String> {
        let text = piece.repeat(count);
        let found: Vec<String> = passages(&text).map(Into::into).collect();
        assert!(
            found.concat() == text && found.iter().all(|passage| passage.len() <= LONGEST_PASSAGE)
        );
        found
    }

    #[test]
    fn a_short_text_has_paragraphs_too() {
        let found: Vec<&str> =
            paragraphs("It was late.\n\nWe all left. So did they.", 16).collect();
        assert_eq!(found, ["It was late.\n\n", "We all left.", " So did they."]);
    }

    #[test]
    fn only_a_long_text_is_cut_and_at_its_widest_gaps() {
        let wrapped = "It was late.\r\nWe left.\r\n\r\n";
        let line = "It was late, ".repeat(13) + "too.\n";
        assert_eq!(cut(wrapped, 300).len(), 1);
        assert_eq!(cut(wrapped, 400), [wrapped; 400]);
        assert_eq!(cut(&line, 100), [&*line; 100]);
        assert!(cut("It was late. We left", 1000)[0].ends_with("late."));
        assert!(cut("words ", 3000).iter().all(|passage| passage.ends_with(' ')));
        assert_eq!(cut("日", 9000).len(), 4);
    }
}
