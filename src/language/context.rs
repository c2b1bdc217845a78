//! What the neighbouring words say about a word: trigram terms, and the two networks' inputs.

use super::grams::Grams;
use super::lexicon::{EDGE, ENDING_ROWS, Entry};
use super::network::{Input, Shape};
use super::tokens::Case;

pub const ORDER: usize = 3;
pub const SYMBOL_BITS: u32 = 21;

/// Rows for words: the shared endings, then the commonest words in order of frequency.
pub const WORD_ROWS: u16 = 30_000;
/// The first word that is uncommon enough to hint at a topic.
const FIRST_TOPICAL_ROW: u16 = ENDING_ROWS + 80;
const EDGE_ROW: u16 = WORD_ROWS;
const CASE_ROWS: u16 = EDGE_ROW + 1;
const BYTE_ROWS: u16 = CASE_ROWS + 4;

/// Scores words: slots for four words on each side, the clause before, and the topic.
pub const WORD_NETWORK: Shape =
    Shape { rows: BYTE_ROWS as usize, width: 48, slots: 10, hidden: [256, 128] };

/// Scores letters: slots for six bytes on each side, the words next door, the case and the topic.
pub const LETTER_NETWORK: Shape =
    Shape { rows: BYTE_ROWS as usize + 256, width: 24, slots: 16, hidden: [320, 128] };

/// A word of the text, or for a word with blanks the best guess so far.
#[derive(Clone, Copy)]
pub struct Cue {
    pub symbol: u32,
    pub row: u16,
    pub case: Case,
}

impl Cue {
    pub fn new(entry: &Entry, case: Case) -> Self {
        Self { symbol: entry.symbol, row: entry.row, case }
    }
}

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub cues: &'a [Cue],
    pub index: usize,
}

/// The terms of the text's log-probability that depend on one word, less its unigram.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub backoff: f32,
    /// With the word before, and with the word after.
    pub bigrams: [f32; 2],
    /// The trigrams that have the word last, in the middle, and first.
    pub trigrams: [f32; 3],
}

impl Terms {
    pub fn sum(&self) -> f32 {
        self.backoff + self.bigrams.iter().chain(&self.trigrams).sum::<f32>()
    }
}

impl Context<'_> {
    pub fn at(&self, distance: isize) -> Cue {
        let cue = self.index.checked_add_signed(distance).and_then(|index| self.cues.get(index));
        cue.copied().unwrap_or(Cue { symbol: EDGE, row: EDGE_ROW, case: Case::Lower })
    }

    pub fn terms(&self, grams: &Grams, symbol: u32) -> Terms {
        let [a, b, d, e] = [-2, -1, 1, 2].map(|distance| u64::from(self.at(distance).symbol));
        let c = u64::from(symbol);
        let join = |left: u64, right: u64| left << SYMBOL_BITS | right;
        let trigram = |x, y, z| grams.lift(join(join(x, y), z)).unwrap_or(0.0);
        let (before, after) = (grams.lift(join(b, c)), grams.lift(join(c, d)));
        let mut terms = Terms { backoff: grams.symbol_backoff(c), ..Terms::default() };
        if let Some(lift) = before {
            terms.bigrams[0] = lift;
            terms.trigrams[0] = trigram(a, b, c);
            terms.trigrams[1] = grams.backoff(join(b, c)) + after.map_or(0.0, |_| trigram(b, c, d));
        }
        if let Some(lift) = after {
            terms.bigrams[1] = lift;
            terms.trigrams[2] = grams.backoff(join(c, d)) + trigram(c, d, e);
        }
        terms
    }

    pub fn word_inputs(&self) -> Vec<Input> {
        let mut inputs = Vec::with_capacity(80);
        for (slot, distance) in [-4, -3, -2, -1, 1, 2, 3, 4].into_iter().enumerate() {
            self.add_neighbour(slot, distance, &mut inputs);
        }
        let clause = (-14..-4).map(|distance| self.at(distance).row);
        add_bag(8, clause, &mut inputs);
        inputs.push(Input::new(8, CASE_ROWS + self.at(0).case as u16));
        add_bag(9, self.topic(), &mut inputs);
        inputs
    }

    /// For the blank at `offset` of this place's word.
    pub fn letter_inputs(&self, pattern: &[u8], offset: usize) -> Vec<Input> {
        let mut inputs = Vec::with_capacity(80);
        for (slot, distance) in (-6..=6).filter(|&distance| distance != 0).enumerate() {
            let byte = offset.checked_add_signed(distance).and_then(|at| pattern.get(at));
            inputs.push(Input::new(slot, letter_row(*byte.unwrap_or(&b' '))));
        }
        self.add_neighbour(12, -1, &mut inputs);
        self.add_neighbour(13, 1, &mut inputs);
        inputs.push(Input::new(14, CASE_ROWS + self.at(0).case as u16));
        add_bag(15, self.topic(), &mut inputs);
        inputs
    }

    fn add_neighbour(&self, slot: usize, distance: isize, inputs: &mut Vec<Input>) {
        let cue = self.at(distance);
        inputs.extend([Input::new(slot, cue.row), Input::new(slot, CASE_ROWS + cue.case as u16)]);
    }

    fn topic(&self) -> impl Iterator<Item = u16> {
        let near = self.index.saturating_sub(30)..self.cues.len().min(self.index + 25);
        near.filter(|&index| index != self.index)
            .map(|index| self.cues[index].row)
            .filter(|row| !(ENDING_ROWS..FIRST_TOPICAL_ROW).contains(row))
    }
}

pub fn letter_row(byte: u8) -> u16 {
    BYTE_ROWS + u16::from(byte)
}

fn add_bag(slot: usize, rows: impl Iterator<Item = u16>, inputs: &mut Vec<Input>) {
    let start = inputs.len();
    inputs.extend(rows.map(|row| Input::new(slot, row)));
    let weight = ((inputs.len() - start) as f32).sqrt().recip();
    inputs[start..].iter_mut().for_each(|input| input.weight = weight);
}
