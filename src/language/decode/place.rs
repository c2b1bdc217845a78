//! A cursor over a snippet's tokens, for rules that look at what is written around a word.

use crate::language::text::{Snippet, Token, is_letter};

#[derive(Clone, Copy)]
pub struct Place<'a> {
    snippet: &'a Snippet,
    index: usize,
}

impl<'a> Place<'a> {
    pub fn new(snippet: &'a Snippet, index: usize) -> Self {
        Self { snippet, index }
    }

    pub fn before(self) -> Option<Self> {
        self.earlier().next()
    }

    pub fn after(self) -> Option<Self> {
        let index = self.index + 1;
        (index < self.snippet.tokens.len()).then_some(Self { index, ..self })
    }

    /// The token before, if there is no space between.
    pub fn touching_before(self) -> Option<Self> {
        self.before().filter(|before| before.token().written.end == self.token().written.start)
    }

    /// The token after, if there is no space between.
    pub fn touching_after(self) -> Option<Self> {
        self.after().filter(|after| after.token().written.start == self.token().written.end)
    }

    /// All the tokens before this one, nearest first.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        (0..self.index).rev().map(move |index| Self { index, ..self })
    }

    pub fn token(self) -> &'a Token {
        &self.snippet.tokens[self.index]
    }

    /// In lower case.
    pub fn text(self) -> &'a [u8] {
        self.snippet.word(self.index)
    }

    /// In its own case.
    pub fn written(self) -> &'a str {
        self.snippet.written(self.index)
    }

    pub fn starts_paragraph(self) -> bool {
        let start = self.token().written.start;
        start == 0 || self.snippet.paragraph_starts.binary_search(&start).is_ok()
    }

    pub fn is_word(self) -> bool {
        self.written().starts_with(is_letter)
    }

    pub fn is_number(self) -> bool {
        self.text()[0].is_ascii_digit()
    }

    pub fn is_mark(self) -> bool {
        !self.is_word() && !self.is_number()
    }

    pub fn is_quote(self) -> bool {
        matches!(self.text(), b"\"" | b"'")
    }

    /// Whether it is a word of one letter.
    pub fn is_letter(self) -> bool {
        self.is_word() && self.text().len() == 1
    }

    /// Whether it shows lower-case letters, and no capital.
    pub fn is_lower(self) -> bool {
        self.written().contains(char::is_lowercase) && !self.written().contains(char::is_uppercase)
    }
}
