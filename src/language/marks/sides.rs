//! What stands on each side of a mark. `model/conventions.py` tells the same things apart.

use std::ops::Range;

use serde::Deserialize;

use crate::language::text::{BLANK, is_letter};
use crate::text::lines;

/// How many bytes on each side are read for the neighbour, and for the line or the sentence.
const NEAR: usize = 32;
const FAR: usize = 250;
/// What follows the apostrophe of a contraction.
const ENDINGS: [&str; 7] = ["d", "ll", "m", "re", "s", "t", "ve"];
/// With the `wo` of `won't`.
const QUESTION_WORDS: [&str; 29] = [
    "how", "what", "when", "where", "which", "who", "whose", "why", "am", "are", "can", "could",
    "did", "do", "does", "had", "has", "have", "is", "may", "shall", "should", "was", "were",
    "will", "wo", "would", "any", "anyone",
];
const ANY_ITEM: Side = Side { neighbour: Neighbour::Capitalised, is_spaced: true };
/// Stands for code or an address.
const OBJECT: char = '\u{fffc}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Neighbour {
    /// The start or the end of a line.
    #[default]
    Edge,
    /// The start of a line that looks like a heading.
    Title,
    /// The start of a line that a mark and a space open, as they do the line before or after it.
    Item,
    Word,
    Capitalised,
    Capitals,
    Letter,
    /// A word of two letters.
    Short,
    Ending,
    /// The last word of a sentence that starts as a question does.
    Question,
    Number,
    Year,
    Stop,
    Comma,
    Opening,
    Closing,
    Quote,
    Dash,
    /// Any other sign of ASCII.
    Code,
    /// Another mark, or a character that could have become one.
    Mark,
}

pub const SIDE_COUNT: usize = 2 * (Neighbour::Mark as usize + 1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    pub neighbour: Neighbour,
    pub is_spaced: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub left: Side,
    pub right: Side,
}

impl Side {
    pub fn touching(neighbour: Neighbour) -> Self {
        Self { neighbour, is_spaced: false }
    }

    pub fn index(self) -> usize {
        2 * self.neighbour as usize + usize::from(self.is_spaced)
    }

    /// Whether there is a space or a line's edge.
    pub fn is_clear(self) -> bool {
        self.is_spaced
            || matches!(self.neighbour, Neighbour::Edge | Neighbour::Title | Neighbour::Item)
    }

    pub fn touches_word(self) -> bool {
        use Neighbour::*;
        !self.is_spaced
            && matches!(
                self.neighbour,
                Word | Capitalised | Capitals | Letter | Short | Ending | Question
            )
    }
}

impl Sides {
    /// Of a stretch of letters and marks.
    pub fn around(text: &str, stretch: Range<usize>) -> Self {
        let mut left = left_side(&text[..stretch.start]);
        if left.neighbour == Neighbour::Edge {
            left.neighbour = line_start(text, stretch.start);
        }
        // How an item starts says nothing of its bullet, which is the same for a whole list.
        let is_bullet = left.neighbour == Neighbour::Item;
        let right = if is_bullet { ANY_ITEM } else { right_side(&text[stretch.end..]) };
        Self { left, right }
    }
}

impl Neighbour {
    pub fn of_word(word: &str) -> Self {
        let is_capitalised = word.starts_with(char::is_uppercase);
        match word.chars().count() {
            1 => Self::Letter,
            _ if word.contains(char::is_uppercase) && !word.contains(char::is_lowercase) => {
                Self::Capitals
            }
            _ if is_capitalised => Self::Capitalised,
            2 => Self::Short,
            _ => Self::Word,
        }
    }

    pub fn of_word_after(word: &str) -> Self {
        let is_ending = ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(word));
        if is_ending { Self::Ending } else { Self::of_word(word) }
    }

    /// For what is no letter or digit.
    pub fn of_sign(sign: char) -> Self {
        match sign {
            '.' | '!' | '?' => Self::Stop,
            ',' | ';' | ':' => Self::Comma,
            '(' | '[' => Self::Opening,
            ')' | ']' => Self::Closing,
            '"' | '\'' => Self::Quote,
            '-' => Self::Dash,
            _ if sign.is_ascii() || sign == OBJECT => Self::Code,
            _ => Self::Mark,
        }
    }

    /// `token` has the `nearest` character at one end.
    fn of_token(token: &str, nearest: char) -> Self {
        match nearest {
            '\n' | '\r' => Self::Edge,
            '#' => Self::Mark,
            '0'..='9' if token.len() == 4 => Self::Year,
            '0'..='9' => Self::Number,
            _ if !nearest.is_alphabetic() => Self::of_sign(nearest),
            _ if token.starts_with(char::is_uppercase) => Self::Capitalised,
            _ => Self::Word,
        }
    }
}

fn left_side(before: &str) -> Side {
    let near = last_bytes(before, NEAR);
    let beyond = near.trim_end_matches([' ', '\t']);
    let Some(nearest) = beyond.chars().next_back() else { return Side::default() };
    let token = &beyond[beyond.trim_end_matches(continues(nearest)).len()..];
    side(Neighbour::of_token(token, nearest), beyond.len() < near.len())
}

fn right_side(after: &str) -> Side {
    let near = first_bytes(after, NEAR);
    let beyond = near.trim_start_matches([' ', '\t']);
    let Some(nearest) = beyond.chars().next() else { return Side::default() };
    let token = &beyond[..beyond.len() - beyond.trim_start_matches(continues(nearest)).len()];
    side(Neighbour::of_token(token, nearest), beyond.len() < near.len())
}

fn side(neighbour: Neighbour, is_spaced: bool) -> Side {
    Side { neighbour, is_spaced: is_spaced && neighbour != Neighbour::Edge }
}

/// Tells the characters of the same word or number.
fn continues(nearest: char) -> impl Fn(char) -> bool {
    move |next| if nearest.is_ascii_digit() { next.is_ascii_digit() } else { is_letter(next) }
}

/// What kind of line starts at `start`, after any indent.
fn line_start(text: &str, start: usize) -> Neighbour {
    let above = last_bytes(&text[..start], FAR).trim_end_matches([' ', '\t']);
    let mut below = lines(first_bytes(&text[start..], FAR)).map(|line| line.text.trim());
    let line = below.next().unwrap_or_default();
    let next_line = below.clone().next().unwrap_or_default();
    let line_above = lines(above).last().map_or("", |line| line.text.trim());

    let filled_above = lines(above).filter(|line| !line.is_blank()).last();
    let filled_above = filled_above.map_or("", |line| line.text.trim());
    let filled_below = below.find(|line| !line.is_empty()).unwrap_or_default();
    if opens_item(line) && (opens_item(filled_above) || opens_item(filled_below)) {
        return Neighbour::Item;
    }
    let is_title = line_above.is_empty()
        && line.len() < FAR / 2
        && !line.ends_with(['.', ',', ';', '"'])
        && !next_line.starts_with(char::is_lowercase);
    if is_title { Neighbour::Title } else { Neighbour::Edge }
}

fn opens_item(line: &str) -> bool {
    let rest = line.trim_start_matches(char::from(BLANK));
    // A row of a table has its border at both ends.
    let is_row = line.ends_with(" #");
    rest.len() < line.len() && rest.starts_with([' ', '\t']) && !is_row
}

/// Whether a clause of the sentence that `text` ends in starts as a question does.
pub fn ends_question(text: &str) -> bool {
    let near = last_bytes(text, FAR);
    let ends_sentence =
        |pair: &[u8; 2]| matches!(pair, b". " | b".\n" | b".\r" | b"! " | b"\n\n" | b"\n\r");
    let start = near.as_bytes().array_windows().rposition(ends_sentence).unwrap_or(0);
    near[start..].split([',', ';', ':', '-', '"', '(', '>']).any(opens_question)
}

fn opens_question(clause: &str) -> bool {
    let mut words = clause.split(|character: char| !character.is_ascii_alphabetic());
    let is_filler = |word: &str| is_among(word, &["", "and", "but", "so"]);
    let first = words.find(|word| !is_filler(word)).unwrap_or_default();
    // The apostrophe of `isn't` leaves `isn`.
    let stem = first.strip_suffix('n').unwrap_or(first);
    is_among(first, &QUESTION_WORDS) || is_among(stem, &QUESTION_WORDS)
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn first_bytes(text: &str, count: usize) -> &str {
    &text[..text.floor_char_boundary(count)]
}

pub fn last_bytes(text: &str, count: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(count))..]
}

#[cfg(test)]
mod tests {
    use super::Neighbour::*;
    use super::*;

    fn around_first_mark(text: &str) -> Sides {
        let start = text.find('#').unwrap();
        Sides::around(text, start..start + 1)
    }

    #[test]
    fn a_side_is_its_nearest_token_and_whether_a_space_comes_first() {
        let sides = around_first_mark("in 1840#  Paris");
        assert_eq!(sides.left, Side::touching(Year));
        assert_eq!(sides.right, Side { neighbour: Capitalised, is_spaced: true });
        let sides = around_first_mark("(#  \r\nnext");
        assert_eq!(sides.left, Side::touching(Opening));
        assert_eq!(sides.right, Side::touching(Edge));
    }

    #[test]
    fn a_line_may_be_a_heading_or_an_item() {
        for (text, expected) in [
            ("# Usage\n\nRun it.", Title),
            ("It ended.\r\n\r\n# Usage\r\n", Title),
            ("# first\n\n  # second", Item),
            ("# was there at noon.", Edge),
            ("It was\n# fine day", Edge),
        ] {
            assert_eq!(around_first_mark(text).left.neighbour, expected, "{text}");
        }
    }

    #[test]
    fn a_question_is_told_by_the_start_of_a_clause_of_its_last_sentence() {
        assert!(ends_question("He left. But isn't it late"));
        assert!(ends_question("Well, who knows"));
        assert!(!ends_question("Who knows. He came"));
    }
}
