//! What the neighbouring words say about a word: trigram terms, and the two networks' inputs.

use std::ops::Range;

use crate::language::maths::network::Input;
use crate::language::maths::ngrams::NGrams;
use crate::language::tables::embeddings::{EDGE_ROW, STOP_WORD_ROWS, case_row, letter_row};
use crate::language::tables::lexicon::{EDGE, Entry, SYMBOL_BITS};
use crate::language::text::Case;

/// The longest word n-gram: as many symbols as fit in a 64-bit key.
pub const ORDER: usize = 3;
/// The distances of the tokens that count as the clause before a word.
const CLAUSE: Range<isize> = -14..-4;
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
    /// With the word before, and with the word after.
    pub bigrams: [f32; 2],
    /// The trigrams that have the word last, in the middle, and first.
    pub trigrams: [f32; 3],
}

impl NGramTerms {
    pub fn sum(&self) -> f32 {
        self.backoff + self.bigrams.iter().chain(&self.trigrams).sum::<f32>()
    }
}

impl Context<'_> {
    pub fn at(&self, distance: isize) -> Neighbour {
        let word = self.index.checked_add_signed(distance).and_then(|index| self.words.get(index));
        word.copied().unwrap_or(Neighbour { symbol: EDGE, row: EDGE_ROW, case: Case::Lower })
    }

    /// For `symbol` in this place, as `c` in the run `a b c d e`.
    pub fn terms(&self, ngrams: &NGrams, symbol: u32) -> NGramTerms {
        let [a, b, d, e] = [-2, -1, 1, 2].map(|distance| u64::from(self.at(distance).symbol));
        let c = u64::from(symbol);
        let trigram = |x, y, z| ngrams.lift(join(join(x, y), z)).unwrap_or(0.0);
        let (before, after) = (ngrams.lift(join(b, c)), ngrams.lift(join(c, d)));
        let mut terms = NGramTerms { backoff: ngrams.symbol_backoff(c), ..NGramTerms::default() };
        if let Some(lift) = before {
            terms.bigrams[0] = lift;
            terms.trigrams[0] = trigram(a, b, c);
            terms.trigrams[1] =
                ngrams.backoff(join(b, c)) + after.map_or(0.0, |_| trigram(b, c, d));
        }
        if let Some(lift) = after {
            terms.bigrams[1] = lift;
            terms.trigrams[2] = ngrams.backoff(join(c, d)) + trigram(c, d, e);
        }
        terms
    }

    pub fn word_inputs(&self) -> Vec<Input> {
        let mut inputs = Vec::with_capacity(INPUTS);
        for (slot, distance) in [-4, -3, -2, -1, 1, 2, 3, 4].into_iter().enumerate() {
            self.add_neighbour(slot, distance, &mut inputs);
        }
        let clause = CLAUSE.map(|distance| self.at(distance).row);
        add_bag(8, clause, &mut inputs);
        inputs.push(Input::new(8, case_row(self.at(0).case)));
        add_bag(9, self.topic(), &mut inputs);
        inputs
    }

    /// For the blank at `offset` of this place's word.
    pub fn letter_inputs(&self, pattern: &[u8], offset: usize) -> Vec<Input> {
        let mut inputs = Vec::with_capacity(INPUTS);
        for (slot, distance) in (-6..=6).filter(|&distance| distance != 0).enumerate() {
            let byte = offset.checked_add_signed(distance).and_then(|at| pattern.get(at));
            inputs.push(Input::new(slot, letter_row(*byte.unwrap_or(&b' '))));
        }
        self.add_neighbour(12, -1, &mut inputs);
        self.add_neighbour(13, 1, &mut inputs);
        inputs.push(Input::new(14, case_row(self.at(0).case)));
        add_bag(15, self.topic(), &mut inputs);
        inputs
    }

    fn add_neighbour(&self, slot: usize, distance: isize, inputs: &mut Vec<Input>) {
        let word = self.at(distance);
        inputs.extend([Input::new(slot, word.row), Input::new(slot, case_row(word.case))]);
    }

    fn topic(&self) -> impl Iterator<Item = u16> {
        let end = self.words.len().min(self.index + 1 + TOPIC_AFTER);
        let near = self.index.saturating_sub(TOPIC_BEFORE)..end;
        near.filter(|&index| index != self.index)
            .map(|index| self.words[index].row)
            .filter(|row| !STOP_WORD_ROWS.contains(row))
    }
}

/// The terms of a symbol's log-probability after `history`, less its unigram.
pub fn follows(ngrams: &NGrams, history: &[u32], symbol: u32) -> f32 {
    let Some((&b, earlier)) = history.split_last() else { return 0.0 };
    let (b, c) = (u64::from(b), u64::from(symbol));
    let bigram = ngrams.lift(join(b, c));
    let longer = earlier.last().map_or(0.0, |&a| {
        let context = join(a.into(), b);
        ngrams.backoff(context) + bigram.and_then(|_| ngrams.lift(join(context, c))).unwrap_or(0.0)
    });
    ngrams.symbol_backoff(b) + bigram.unwrap_or(0.0) + longer
}

/// The key of an n-gram with one more symbol at its end.
pub fn join(left: u64, right: u64) -> u64 {
    left << SYMBOL_BITS | right
}

/// Adds rows to one slot, scaled so that their sum is about as long as one of them.
fn add_bag(slot: usize, rows: impl Iterator<Item = u16>, inputs: &mut Vec<Input>) {
    let start = inputs.len();
    inputs.extend(rows.map(|row| Input::new(slot, row)));
    let weight = ((inputs.len() - start) as f32).sqrt().recip();
    inputs[start..].iter_mut().for_each(|input| input.weight = weight);
}
