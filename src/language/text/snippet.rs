//! Text as the model sees it: lower-case words, number classes and punctuation marks.
//!
//! ```text
//! “Jos#” Mart#nez (1987–2019)   becomes   " jos# " mart#nez ( 0000 - 0000 )
//! ```
//!
//! Models are trained on these tokens, so the rules are part of what a model file means.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::case::Case;
use super::word::{MAX_WORD_BYTES, is_letter};
use crate::text::lines;

/// A word, a run of digits or a single mark.
pub struct Token {
    /// Where it is in [`Snippet::text`].
    pub written: Range<usize>,
    /// Where it is in [`Snippet::folded`].
    pub folded: Range<usize>,
    pub case: Case,
    pub starts_sentence: bool,
}

pub struct Snippet {
    /// The text with composed accents, straight quotes and single spaces.
    pub text: String,
    /// The tokens in lower case, with a space between each two, and two spaces at each end.
    pub folded: String,
    pub tokens: Vec<Token>,
    /// Where [`Self::text`] goes on after an empty line.
    pub paragraph_starts: Vec<usize>,
    /// Whether the text has both cases, so that a word's case says something.
    pub is_cased: bool,
    /// Whether it has capitals alone.
    pub is_upper: bool,
    /// Whether it has no capitals, even where one belongs.
    pub is_lower: bool,
}

impl Snippet {
    pub fn new(text: &str) -> Self {
        let is_composed = text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes;
        let composed: Cow<str> = if is_composed { text.into() } else { text.nfc().collect() };
        let Normalised { text, paragraph_starts } = normalise(&composed);
        let has_upper = text.bytes().any(|byte| byte.is_ascii_uppercase());
        let has_lower = text.bytes().any(|byte| byte.is_ascii_lowercase());
        let is_cased = has_upper && has_lower;
        let is_upper = has_upper && !has_lower;
        let mut folded = String::with_capacity(text.len() * 5 / 4) + "  ";
        let mut tokens = Vec::with_capacity(text.len() / 4);
        let mut starts_sentence = true;
        for written in split(&text) {
            let word = &text[written.clone()];
            let start = folded.len();
            fold(word, &mut folded);
            let case = if is_cased { Case::of(word) } else { Case::Hidden };
            tokens.push(Token { written, folded: start..folded.len(), case, starts_sentence });
            folded.push(' ');
            starts_sentence = matches!(word, "." | "!" | "?")
                || (starts_sentence && matches!(word, "\"" | "'" | "("));
        }
        folded.push(' ');
        tokens.shrink_to_fit();
        let opens_lower = |token: &Token| {
            token.starts_sentence && text.as_bytes()[token.written.start].is_ascii_lowercase()
        };
        let is_lower = !has_upper && tokens.iter().any(opens_lower);
        Self { text, folded, tokens, paragraph_starts, is_cased, is_upper, is_lower }
    }

    /// A token as it is in [`Self::folded`].
    pub fn word(&self, index: usize) -> &[u8] {
        &self.folded.as_bytes()[self.tokens[index].folded.clone()]
    }

    pub fn written(&self, index: usize) -> &str {
        &self.text[self.tokens[index].written.clone()]
    }
}

struct Normalised {
    text: String,
    paragraph_starts: Vec<usize>,
}

fn normalise(written: &str) -> Normalised {
    let mut text = String::with_capacity(written.len() + 1);
    let mut paragraph_starts = Vec::new();
    for line in lines(written) {
        if line.is_blank() && paragraph_starts.last() != Some(&text.len()) {
            paragraph_starts.push(text.len());
        }
        for character in line.text.chars() {
            push_plain(character, &mut text);
        }
        push_plain(' ', &mut text);
    }
    text.truncate(text.trim_end().len());
    Normalised { text, paragraph_starts }
}

#[inline]
fn push_plain(character: char, text: &mut String) {
    match character {
        '!'..='~' => text.push(character),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
        _ if character.is_whitespace() => {
            if !text.is_empty() && !text.ends_with(' ') {
                text.push(' ');
            }
        }
        _ if is_combining_mark(character) => {}
        _ => text.push(straight(character)),
    }
}

/// The ASCII form of a quote or a dash.
fn straight(character: char) -> char {
    match character {
        '‘' | '’' | '‚' => '\'',
        '“' | '”' | '„' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => character,
    }
}

fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start_matches(' ');
        let start = text.len() - rest.len();
        let first = rest.chars().next()?;
        let length = if first.is_ascii_digit() {
            rest.bytes().take_while(u8::is_ascii_digit).count()
        } else if is_letter(first) {
            let room = &rest[..rest.floor_char_boundary(MAX_WORD_BYTES)];
            room.find(|c| !is_letter(c)).unwrap_or(room.len())
        } else {
            first.len_utf8()
        };
        end = start + length;
        Some(start..end)
    })
}

/// Never lengthens a word, and keeps each letter at its offset.
fn fold(word: &str, folded: &mut String) {
    if word.len() > 1 && word.as_bytes()[0].is_ascii_digit() {
        folded.push_str(&"00000"[..word.len().min(5)]);
    } else if word.is_ascii() {
        let start = folded.len();
        folded.push_str(word);
        folded[start..].make_ascii_lowercase();
    } else {
        for letter in word.chars() {
            let lower = letter.to_lowercase().next().unwrap_or(letter);
            folded.push(if lower.len_utf8() == letter.len_utf8() { lower } else { letter });
        }
    }
}
