//! Spells words that the lexicon cannot list, with an n-gram model over the bytes of a word.
//!
//! It is a beam search from the left, which branches 26 ways at each blank.

use crate::language::maths::highest;
use crate::language::maths::ngrams::{NGrams, suffix};
use crate::language::tables::lexicon::{ALPHABET, nth_letter};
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
/// In the order of the beam, each letter that is not favoured costs this many nats.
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

/// The likeliest ways to fill `pattern`.
///
/// `is_favoured` takes a blank's offset and a letter. A spelling whose letters are all favoured is
/// never dropped for being unlikely.
pub fn search(
    ngrams: &NGrams,
    pattern: &[u8],
    is_favoured: impl Fn(usize, u8) -> bool,
) -> Vec<Spelling> {
    let mut beam = vec![Spelling::start(pattern)];
    let mut lookup = BatchLookup::default();
    for (offset, &byte) in pattern.iter().chain(&[SPACE]).enumerate() {
        if byte == BLANK && beam.len() > BEAM_WIDTH {
            beam.select_nth_unstable_by(BEAM_WIDTH, |left, right| {
                right.rank().total_cmp(&left.rank())
            });
            beam.truncate(BEAM_WIDTH);
        }
        // This comes before the branching, because it is the same for every letter.
        for spelling in &mut beam {
            spelling.back_off(ngrams);
        }
        if byte == BLANK {
            let branches = beam.iter().map(|spelling| spelling.branches(offset, &is_favoured));
            beam = branches.collect::<Vec<_>>().into_flattened();
        }
        lookup.advance(ngrams, &mut beam, offset);
        let best = highest(beam.iter().map(Spelling::rank));
        beam.retain(|spelling| spelling.unfavoured == 0 || spelling.rank() >= best - BEAM_DEPTH);
    }
    beam
}

/// Scores words without blanks, which are all of one length.
pub fn score(ngrams: &NGrams, words: &[Word]) -> Vec<Spelling> {
    let Some(first) = words.first() else { return Vec::new() };
    let mut beam: Vec<Spelling> = words.iter().map(|word| Spelling::start(word)).collect();
    let mut lookup = BatchLookup::default();
    // The last step is for the space that ends a word.
    for offset in 0..=first.len() {
        for spelling in &mut beam {
            spelling.back_off(ngrams);
        }
        lookup.advance(ngrams, &mut beam, offset);
    }
    beam
}

impl Spelling {
    fn start(pattern: &[u8]) -> Self {
        let word = Word::new(pattern);
        Self { word, score: 0.0, unfavoured: 0, history: SPACE.into(), context: 1 }
    }

    /// This spelling with each letter in the blank at `offset`.
    fn branches(&self, offset: usize, is_favoured: impl Fn(usize, u8) -> bool) -> [Self; ALPHABET] {
        std::array::from_fn(|index| {
            let letter = nth_letter(index);
            let unfavoured = self.unfavoured + u8::from(!is_favoured(offset, letter));
            Self { word: self.word.with(offset, letter), unfavoured, ..*self }
        })
    }

    /// Adds the terms that do not depend on the next byte.
    fn back_off(&mut self, ngrams: &NGrams) {
        let longer = (2..self.context + 1).map(|length| ngrams.backoff(self.last(length)));
        self.score += ngrams.symbol_backoff(self.last(1)) + longer.sum::<f32>();
    }

    /// The n-gram of the last `length` bytes.
    fn last(&self, length: usize) -> u64 {
        suffix(self.history, SYMBOL_BITS, length)
    }

    /// What the beam is ordered by.
    fn rank(&self) -> f32 {
        self.score - FAVOUR * f32::from(self.unfavoured)
    }
}

/// Looks up an n-gram for each spelling of the beam before it uses any, so that the processor can
/// overlap those reads of memory.
#[derive(Default)]
struct BatchLookup {
    /// The indices of the spellings that may yet have a longer n-gram.
    active: Vec<usize>,
    /// One for each of those.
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
            self.add_lifts(ngrams, beam, length);
        }
    }

    /// Adds the lift of each active spelling's last `length` bytes.
    fn add_lifts(&mut self, ngrams: &NGrams, beam: &mut [Spelling], length: usize) {
        self.lifts.clear();
        self.lifts.extend(self.active.iter().map(|&index| ngrams.lift(beam[index].last(length))));

        let mut still_active = 0;
        for (position, lift) in self.lifts.iter().enumerate() {
            let index = self.active[position];
            let spelling = &mut beam[index];
            spelling.score += lift.unwrap_or(0.0);
            // A longer n-gram is stored only if this one is, and its own context too.
            if lift.is_some() && length <= spelling.context {
                self.active[still_active] = index;
                still_active += 1;
            } else {
                let longest_stored = if lift.is_some() { length } else { length - 1 };
                spelling.context = longest_stored.min(ORDER - 1);
            }
        }
        self.active.truncate(still_active);
    }
}
