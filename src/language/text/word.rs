//! Words in lower case, and patterns: words with blanks in them.

pub const BLANK: u8 = b'#';

/// Longer runs of letters are cut into pieces, which bounds the work for each token. Few English
/// words are longer.
pub const MAX_WORD_BYTES: usize = 24;

/// A word or a pattern, held inline because the decoder makes thousands of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Word {
    bytes: [u8; MAX_WORD_BYTES],
    length: u8,
}

impl Word {
    pub fn new(word: &[u8]) -> Self {
        let mut bytes = [0; MAX_WORD_BYTES];
        bytes[..word.len()].copy_from_slice(word);
        Self { bytes, length: word.len() as u8 }
    }

    pub fn with(mut self, offset: usize, letter: u8) -> Self {
        self.bytes[offset] = letter;
        self
    }
}

impl std::ops::Deref for Word {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

/// Whether a character is part of a word, as a blank is.
pub fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::from(BLANK)
}

/// The offsets of the blanks in a word.
pub fn blanks(pattern: &[u8]) -> impl Iterator<Item = usize> {
    (0..pattern.len()).filter(|&offset| pattern[offset] == BLANK)
}

/// Whether the blanks of `pattern` can be filled to give `word`, which is as long.
pub fn fits(pattern: &[u8], word: &[u8]) -> bool {
    pattern
        .iter()
        .zip(word)
        .all(|(&p, w)| if p == BLANK { w.is_ascii_lowercase() } else { p == *w })
}
