//! Gives the different words of a text their numbers.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::scan::{Span, padded};

/// Words are numbered in the order of their first occurrences.
pub type Word = u32;

/// The letters in a [`Key`]'s head.
const HEAD_LENGTH: usize = size_of::<u64>();
/// The table starts small, since prose has few different words and is fastest if they stay in the
/// processor's cache.
const FIRST_CAPACITY: usize = 14_000;
const LEAST_GROWTH: usize = 2;

pub struct Vocabulary<'a> {
    text: &'a [u8],
    most_words: usize,
    /// It has a random key, so a client cannot choose words that collide.
    hasher: DefaultHashBuilder,
    table: HashTable<Word>,
    /// The first occurrence of each word.
    keys: Vec<Key>,
}

/// An occurrence, as the table compares it.
#[derive(Clone, Copy)]
pub struct Key {
    /// Its first letters, and zeros if it has too few. That is all of most words, which are then
    /// hashed and compared as one number.
    head: u64,
    span: Span,
}

impl<'a> Vocabulary<'a> {
    /// For a text that has at most so many different words.
    pub fn new(text: &'a [u8], most_words: usize) -> Self {
        Self {
            text,
            most_words,
            hasher: DefaultHashBuilder::default(),
            table: HashTable::with_capacity(most_words.min(FIRST_CAPACITY)),
            keys: Vec::with_capacity(most_words),
        }
    }

    #[inline]
    pub fn number(&mut self, span: Span) -> Word {
        let key = Key::new(self.text, span);
        let hash = key.hash(self.text, &self.hasher);
        let is_copy = |word: &Word| self.keys[*word as usize].is_copy_of(key, self.text);
        if let Some(&known) = self.table.find(hash, is_copy) {
            return known;
        }
        if self.table.len() == self.table.capacity() {
            self.grow(span.range().end);
        }
        let word = self.keys.len() as Word;
        self.keys.push(key);
        self.enter(word, hash);
        word
    }

    /// Where each word first occurs.
    pub fn into_firsts(self) -> Vec<Span> {
        self.keys.into_iter().map(|key| key.span).collect()
    }

    #[inline]
    fn enter(&mut self, word: Word, hash: u64) {
        let hash_of = |word: &Word| self.keys[*word as usize].hash(self.text, &self.hasher);
        self.table.insert_unique(hash, word, hash_of);
    }

    /// Left to itself, the table would read the keys in a random order.
    #[cold]
    fn grow(&mut self, bytes_read: usize) {
        // It makes room for the rest of the text to bring new words at the same rate.
        let growth = self.text.len().div_ceil(bytes_read).max(LEAST_GROWTH);
        self.table = HashTable::with_capacity(self.most_words.min(growth * self.keys.len()));
        for word in 0..self.keys.len() {
            let hash = self.keys[word].hash(self.text, &self.hasher);
            self.enter(word as Word, hash);
        }
    }
}

impl Key {
    #[inline]
    fn new(text: &[u8], span: Span) -> Self {
        let letters = span.range();
        let bytes = padded(&text[letters.start..]);
        let surplus = HEAD_LENGTH.saturating_sub(letters.len());
        let mask = u64::MAX >> (8 * surplus);
        Self { head: u64::from_le_bytes(bytes) & mask, span }
    }

    fn is_short(self) -> bool {
        self.span.range().len() <= HEAD_LENGTH
    }

    #[inline]
    fn hash(self, text: &[u8], hasher: &DefaultHashBuilder) -> u64 {
        if self.is_short() {
            hasher.hash_one(self.head)
        } else {
            hasher.hash_one(&text[self.span.range()])
        }
    }

    #[inline]
    fn is_copy_of(self, other: Self, text: &[u8]) -> bool {
        if self.head != other.head {
            return false;
        }
        let are_short = self.is_short() & other.is_short();
        are_short || text[self.span.range()] == text[other.span.range()]
    }
}
