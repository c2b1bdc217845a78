//! Spells words that the lexicon cannot list, with an n-gram model over the bytes of a word.
//!
//! It is a beam search from the left, which branches 26 ways at each blank.

use crate::language::maths::highest;
use crate::language::maths::ngrams::{NGrams, suffix};
use crate::language::text::{BLANK, Word};

/// The longest n-gram, in bytes.
pub const ORDER: usize = 6;
/// A symbol is a byte of UTF-8.
pub const SYMBOL_BITS: u32 = 8;
/// Stands before and after each word.
pub const SPACE: u8 = b' ';

/// Spellings that are carried into a further blank.
const BEAM_WIDTH: usize = 6;
/// A spelling this many nats behind the best is dropped.
const BEAM_DEPTH: f32 = 8.5;
/// The bonus of a favoured letter, in nats.
const FAVOUR: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Spelling {
    pub word: Word,
    /// The log-probability of the bytes so far.
    pub score: f32,
    /// How many of its blanks so far have a letter that the caller does not favour.
    unfavoured: u8,
    /// The bytes so far, as an n-gram's key.
    history: u64,
    /// The length of the longest stored n-gram that ends the history.
    context: usize,
}

/// The likeliest ways to fill `pattern`. One whose letters are all favoured is never too unlikely.
pub fn search(
    ngrams: &NGrams,
    pattern: &[u8],
    is_favoured: impl Fn(usize, u8) -> bool,
) -> Vec<Spelling> {
    let mut beam = vec![Spelling::start(pattern)];
    let mut lookup = BatchLookup::default();
    for (offset, &byte) in pattern.iter().chain(&[SPACE]).enumerate() {
        if byte == BLANK && beam.len() > BEAM_WIDTH {
            beam.select_nth_unstable_by(BEAM_WIDTH, |a, b| b.rank().total_cmp(&a.rank()));
            beam.truncate(BEAM_WIDTH);
        }
        beam.iter_mut().for_each(|spelling| spelling.back_off(ngrams));
        if byte == BLANK {
            let branch = |spelling: &Spelling| -> [Spelling; 26] {
                std::array::from_fn(|at| {
                    let letter = b'a' + at as u8;
                    let unfavoured = spelling.unfavoured + u8::from(!is_favoured(offset, letter));
                    Spelling { word: spelling.word.with(offset, letter), unfavoured, ..*spelling }
                })
            };
            beam = beam.iter().map(branch).collect::<Vec<_>>().into_flattened();
        }
        lookup.advance(ngrams, &mut beam, offset);
        let best = highest(beam.iter().map(Spelling::rank));
        beam.retain(|spelling| spelling.unfavoured == 0 || spelling.rank() >= best - BEAM_DEPTH);
    }
    beam
}

/// Scores words without blanks, which are all of one length.
pub fn score(ngrams: &NGrams, words: &[Word]) -> Vec<Spelling> {
    let mut beam: Vec<Spelling> = words.iter().map(|word| Spelling::start(word)).collect();
    let mut lookup = BatchLookup::default();
    for offset in 0..words.first().map_or(0, |word| word.len() + 1) {
        beam.iter_mut().for_each(|spelling| spelling.back_off(ngrams));
        lookup.advance(ngrams, &mut beam, offset);
    }
    beam
}

impl Spelling {
    fn start(pattern: &[u8]) -> Self {
        let word = Word::new(pattern);
        Self { word, score: 0.0, unfavoured: 0, history: SPACE.into(), context: 1 }
    }

    /// Adds the terms that do not depend on the next byte.
    fn back_off(&mut self, ngrams: &NGrams) {
        let longer = (2..self.context + 1).map(|length| ngrams.backoff(self.last(length)));
        self.score += ngrams.symbol_backoff(self.last(1)) + longer.sum::<f32>();
    }

    fn last(&self, length: usize) -> u64 {
        suffix(self.history, SYMBOL_BITS, length)
    }

    fn rank(&self) -> f32 {
        self.score - FAVOUR * f32::from(self.unfavoured)
    }
}

/// Each step looks up one n-gram for the whole beam before it uses any, so that the reads overlap.
#[derive(Default)]
struct BatchLookup {
    active: Vec<usize>,
    lifts: Vec<Option<f32>>,
}

impl BatchLookup {
    /// Moves each spelling past its byte at `offset`.
    fn advance(&mut self, ngrams: &NGrams, beam: &mut [Spelling], offset: usize) {
        for spelling in &mut *beam {
            let byte = u64::from(spelling.word.get(offset).copied().unwrap_or(SPACE));
            spelling.history = spelling.history << SYMBOL_BITS | byte;
            spelling.score += ngrams.unigram(byte);
        }
        self.active.clear();
        self.active.extend(0..beam.len());
        for length in 2..=ORDER {
            self.lifts.clear();
            self.lifts.extend(self.active.iter().map(|&at| ngrams.lift(beam[at].last(length))));
            let mut lifts = self.lifts.iter();
            self.active.retain(|&at| {
                let (spelling, lift) = (&mut beam[at], lifts.next().copied().flatten());
                spelling.score += lift.unwrap_or(0.0);
                let goes_on = lift.is_some() & (length <= spelling.context);
                if !goes_on {
                    spelling.context = (length - usize::from(lift.is_none())).min(ORDER - 1);
                }
                goes_on
            });
        }
    }
}
