//! A paragraph as its words, their occurrences, and what each occurrence rests on.
//!
//! There may be millions of each, so they go by 32-bit numbers.

use std::ops::Range;

use super::Paragraph;
use super::scan::{self, Span};
use super::vocabulary::{Vocabulary, Word};
use crate::cancel::{Cancel, Cancelled};

pub struct Wall<'a> {
    pub text: &'a [u8],
    /// In reading order.
    pub occurrences: Vec<Occurrence>,
    /// Where each word first occurs.
    firsts: Vec<Span>,
}

#[derive(Clone, Copy)]
pub struct Occurrence {
    pub span: Span,
    pub word: Word,
}

/// What is under an occurrence before anything has fallen.
pub enum Footing {
    /// It never loses this support.
    Asterisk,
    /// The numbers of the occurrences under it, which may be none.
    Occurrences(Range<usize>),
}

impl<'a> Wall<'a> {
    pub fn build(paragraph: &'a Paragraph, cancel: &Cancel) -> Result<Self, Cancelled> {
        let text = &paragraph.text[..];
        let most_words = most_words(text.len(), paragraph.occurrences);
        let mut occurrences = Vec::with_capacity(paragraph.occurrences);
        let mut vocabulary = Vocabulary::new(text, most_words);
        for span in scan::spans(text) {
            cancel.check()?;
            occurrences.push(Occurrence { span, word: vocabulary.number(span) });
        }
        Ok(Self { text, occurrences, firsts: vocabulary.into_firsts() })
    }

    pub fn word_count(&self) -> usize {
        self.firsts.len()
    }

    pub fn spelling(&self, word: Word) -> &'a [u8] {
        &self.text[self.firsts[word as usize].range()]
    }

    pub fn footings(&self) -> Footings<'_> {
        let next_line = line_from(self.text, 0);
        Footings { wall: self, line_start: 0, next_line, passed: 0 }
    }
}

/// Looks under occurrences, which must come in reading order. It then passes over the wall once.
pub struct Footings<'a> {
    wall: &'a Wall<'a>,
    /// Of the line that the last occurrence was in.
    line_start: usize,
    next_line: Range<usize>,
    /// How many occurrences come before any that can still be a support.
    passed: usize,
}

impl Footings<'_> {
    #[inline]
    pub fn under(&mut self, occurrence: Occurrence) -> Footing {
        let Wall { text, occurrences, .. } = self.wall;
        let letters = occurrence.span.range();
        while letters.start >= self.next_line.start {
            self.line_start = self.next_line.start;
            self.next_line = line_from(text, self.next_line.end + 1);
        }
        let one_line_down = self.next_line.start - self.line_start;
        let start = self.next_line.end.min(letters.start + one_line_down);
        let end = self.next_line.end.min(letters.end + one_line_down);
        if text[start..end].contains(&b'*') {
            return Footing::Asterisk;
        }
        let is_to_the_left = |other: &&Occurrence| other.span.range().end <= start;
        self.passed += occurrences[self.passed..].iter().take_while(is_to_the_left).count();
        let is_under = |other: &&Occurrence| other.span.range().start < end;
        let count = occurrences[self.passed..].iter().take_while(is_under).count();
        Footing::Occurrences(self.passed..self.passed + count)
    }
}

/// The line that starts there, without its newline. At the end of the text it is empty.
#[inline]
fn line_from(text: &[u8], start: usize) -> Range<usize> {
    let length = scan::line_length(&text[start..]);
    start..start + length
}

/// A bound on the different words of a text. Only so many have up to three letters, and any other
/// takes five bytes.
pub fn most_words(bytes: usize, occurrences: usize) -> usize {
    const SHORT_WORDS: usize = 52 + 52 * 52 + 52 * 52 * 52;
    occurrences.min(SHORT_WORDS + bytes / 5)
}
