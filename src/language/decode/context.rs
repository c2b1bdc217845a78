//! What the neighbouring words say about a word: trigram terms, and the two networks' inputs.

use std::ops::Range;

use crate::language::maths::network::Input;
use crate::language::maths::ngrams::NGrams;
use crate::language::tables::embeddings::{EDGE_ROW, STOP_WORD_ROWS, case_row, letter_row};
use crate::language::tables::lexicon::{EDGE, Entry, SYMBOL_BITS};
use crate::language::text::Case;

/// The longest word n-gram: as many symbols as fit in a 64-bit key.
pub const ORDER: usize = 3;
/// The distances of the tokens that share a trigram with a word.
pub const TRIGRAM_NEIGHBOURS: [isize; 4] = [-2, -1, 1, 2];

/// The word network's first slots are for the tokens at these distances.
const NEAR_WORDS: [isize; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
/// The next is for the clause before them, and for the word's own case.
const CLAUSE_SLOT: usize = 8;
const CLAUSE: Range<isize> = -14..-4;
const WORD_TOPIC_SLOT: usize = 9;

/// The letter network's first slots are for the word's bytes at these distances from the blank.
const NEAR_BYTES: [isize; 12] = [-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6];
const WORD_BEFORE_SLOT: usize = 12;
const WORD_AFTER_SLOT: usize = 13;
const CASE_SLOT: usize = 14;
const LETTER_TOPIC_SLOT: usize = 15;

/// How many tokens before and after a word make its topic.
const TOPIC_BEFORE: usize = 30;
const TOPIC_AFTER: usize = 24;
/// Room for a window's inputs, to save growing the list.
const INPUTS: usize = 80;

/// A word of the text, or for a word with blanks the best guess so far.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub symbol: u32,
    pub row: u16,
    pub case: Case,
}

impl Neighbour {
    pub fn new(entry: &Entry, case: Case) -> Self {
        Self { symbol: entry.symbol, row: entry.row, case }
    }

    /// Takes a new guess at the word. The case is what the text shows, and so it stays.
    pub fn read_as(&mut self, entry: &Entry) {
        *self = Self::new(entry, self.case);
    }
}

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub words: &'a [Neighbour],
    pub index: usize,
}

/// The terms of the text's log-probability that depend on one word, less its unigram.
#[derive(Clone, Copy, Default)]
pub struct NGramTerms {
    /// The word's back-off weight, as the context of the word after.
    pub backoff: f32,
    pub bigram_before: f32,
    pub bigram_after: f32,
    /// Of the trigram that ends with the word.
    pub trigram_before: f32,
    /// Of the one that has it in the middle.
    pub trigram_around: f32,
    /// Of the one that starts with it.
    pub trigram_after: f32,
}

impl NGramTerms {
    pub fn sum(&self) -> f32 {
        let bigrams = self.bigram_before + self.bigram_after;
        self.backoff + (bigrams + self.trigram_before + self.trigram_around + self.trigram_after)
    }
}

impl Context<'_> {
    /// The token at that distance, which past the text's ends is its edge.
    pub fn at(&self, distance: isize) -> Neighbour {
        let word = self.index.checked_add_signed(distance).and_then(|index| self.words.get(index));
        word.copied().unwrap_or(Neighbour { symbol: EDGE, row: EDGE_ROW, case: Case::Lower })
    }

    /// For `symbol` in this place. A trigram is stored only if both of its bigrams are, which saves
    /// most of the lookups.
    pub fn terms(&self, ngrams: &NGrams, symbol: u32) -> NGramTerms {
        let [two_before, before, after, two_after] =
            TRIGRAM_NEIGHBOURS.map(|distance| u64::from(self.at(distance).symbol));
        let word = u64::from(symbol);
        let pair_before = join(before, word);
        let pair_after = join(word, after);
        let lift_before = ngrams.lift(pair_before);
        let lift_after = ngrams.lift(pair_after);
        let trigram = |pair, last| ngrams.lift(join(pair, last)).unwrap_or(0.0);

        let mut terms =
            NGramTerms { backoff: ngrams.symbol_backoff(word), ..NGramTerms::default() };
        if let Some(lift) = lift_before {
            terms.bigram_before = lift;
            terms.trigram_before = trigram(join(two_before, before), word);
            let lift_around = if lift_after.is_some() { trigram(pair_before, after) } else { 0.0 };
            terms.trigram_around = ngrams.backoff(pair_before) + lift_around;
        }
        if let Some(lift) = lift_after {
            terms.bigram_after = lift;
            terms.trigram_after = ngrams.backoff(pair_after) + trigram(pair_after, two_after);
        }
        terms
    }

    /// The word network's inputs for this place.
    pub fn word_inputs(&self) -> Vec<Input> {
        let mut inputs = Vec::with_capacity(INPUTS);
        for (slot, distance) in NEAR_WORDS.into_iter().enumerate() {
            self.add_neighbour(slot, distance, &mut inputs);
        }
        let clause = CLAUSE.map(|distance| self.at(distance).row);
        add_bag(CLAUSE_SLOT, clause, &mut inputs);
        inputs.push(Input::new(CLAUSE_SLOT, case_row(self.at(0).case)));
        add_bag(WORD_TOPIC_SLOT, self.topic(), &mut inputs);
        inputs
    }

    /// The letter network's inputs for the blank at `offset` of this place's word.
    pub fn letter_inputs(&self, pattern: &[u8], offset: usize) -> Vec<Input> {
        let mut inputs = Vec::with_capacity(INPUTS);
        for (slot, distance) in NEAR_BYTES.into_iter().enumerate() {
            let byte = offset.checked_add_signed(distance).and_then(|at| pattern.get(at));
            inputs.push(Input::new(slot, letter_row(*byte.unwrap_or(&b' '))));
        }
        self.add_neighbour(WORD_BEFORE_SLOT, -1, &mut inputs);
        self.add_neighbour(WORD_AFTER_SLOT, 1, &mut inputs);
        inputs.push(Input::new(CASE_SLOT, case_row(self.at(0).case)));
        add_bag(LETTER_TOPIC_SLOT, self.topic(), &mut inputs);
        inputs
    }

    fn add_neighbour(&self, slot: usize, distance: isize, inputs: &mut Vec<Input>) {
        let word = self.at(distance);
        inputs.extend([Input::new(slot, word.row), Input::new(slot, case_row(word.case))]);
    }

    /// The rows of the words nearby, less the stop words.
    fn topic(&self) -> impl Iterator<Item = u16> {
        let start = self.index.saturating_sub(TOPIC_BEFORE);
        let end = self.words.len().min(self.index + 1 + TOPIC_AFTER);
        (start..end)
            .filter(|&index| index != self.index)
            .map(|index| self.words[index].row)
            .filter(|row| !STOP_WORD_ROWS.contains(row))
    }
}

/// The terms of a symbol's log-probability after `history`, less its unigram.
pub fn follows(ngrams: &NGrams, history: &[u32], symbol: u32) -> f32 {
    let Some((&before, earlier)) = history.split_last() else { return 0.0 };
    let before = u64::from(before);
    let word = u64::from(symbol);
    let bigram = ngrams.lift(join(before, word));
    let bigram_terms = ngrams.symbol_backoff(before) + bigram.unwrap_or(0.0);

    let Some(&two_before) = earlier.last() else { return bigram_terms };
    let context = join(two_before.into(), before);
    let trigram = if bigram.is_some() { ngrams.lift(join(context, word)) } else { None };
    let trigram_terms = ngrams.backoff(context) + trigram.unwrap_or(0.0);
    bigram_terms + trigram_terms
}

/// The key of an n-gram with one more symbol at its end.
pub fn join(gram: u64, symbol: u64) -> u64 {
    gram << SYMBOL_BITS | symbol
}

/// Adds rows to one slot, scaled so that their sum is about as long as one of them.
fn add_bag(slot: usize, rows: impl Iterator<Item = u16>, inputs: &mut Vec<Input>) {
    let start = inputs.len();
    inputs.extend(rows.map(|row| Input::new(slot, row)));
    let bag = &mut inputs[start..];
    let weight = (bag.len() as f32).sqrt().recip();
    for input in bag {
        input.weight = weight;
    }
}
