//! Finds the ways to read a *stretch*: a run of letters and marks. Each mark that is a symbol splits
//! it, so `sure?` is one word of five letters, or `sure` and a question mark.
//!
//! Nearly every mark of a book is a blank, so the cheapest evidence comes first: the rates of the
//! symbols, then the frequencies of the words, and only then their context.

use std::cmp::Reverse;
use std::ops::Range;

use super::phrase::{Hypothesis, Phrase, Piece};
use super::roles::{self, LOST, Rates, Role, Sides};
use super::surroundings::{self, Surroundings, is_question};
use super::words::{Filling, Vocabulary};
use crate::language::maths::{highest, log_sum};
use crate::language::text::{Case, blanks};

/// With more marks, they are all letters or all symbols. With fewer, all but so many are.
const MAX_MIXED_MARKS: usize = 8;
const MAX_EXCEPTIONS: usize = 2;
/// Symbols with a lower log rate are tried only between words that give the split this score.
const USUAL_RATE: f32 = -11.0;
const MIN_UNUSUAL_SCORE: f32 = -23.0;
/// Context is not asked about a split that is so many nats behind the best.
const SCREEN_DEPTH: f32 = 7.0;
/// If common words give a reading this score, no other words are tried.
const LIKELY_ENOUGH: f32 = -18.0;
const MAX_SPELLED_MARKS: usize = 2;
/// A word that scores less is not known, but only assumed.
const KNOWN_WORD: f32 = -30.0;
/// About the log frequency of the commonest word.
const BEST_WORD: f32 = -2.5;
/// How many readings of a stretch are kept until the text's rates are known.
const MAX_HYPOTHESES: usize = 8;

/// One choice of the marks that are symbols.
struct Split {
    /// What comes before, between and after them. A piece may be empty.
    pieces: Vec<Range<usize>>,
    symbols: Vec<Sides>,
    /// The sum of the symbols' log rates.
    rate: f32,
}

struct Search<'a> {
    vocabulary: &'a Vocabulary<'a>,
    rates: &'a Rates,
    written: &'a str,
    outside: Sides,
    is_question: bool,
    bonus: f32,
    is_thorough: bool,
    /// The words for each piece that has been looked up.
    known: Vec<(Range<usize>, Vec<Filling>)>,
}

/// The best readings of a stretch of the text, or nothing if its marks can only be blanks. A mark at
/// its end may gain `bonus` nats later, by closing a pair.
pub fn hypotheses(
    vocabulary: &Vocabulary,
    rates: &Rates,
    text: &str,
    stretch: Range<usize>,
    bonus: f32,
) -> Vec<Hypothesis> {
    let outside = surroundings::sides(text, &stretch, vocabulary.is_cased);
    let (written, known) = (&text[stretch.clone()], Vec::new());
    let (bonus, is_question) = match written.ends_with('#') {
        true => (bonus, vocabulary.mark == '?' && is_question(&text[..stretch.end - 1])),
        false => (0.0, false),
    };
    let is_thorough = false;
    let mut search =
        Search { vocabulary, rates, written, outside, is_question, bonus, is_thorough, known };
    let mut splits = search.splits();
    splits.retain(|split| {
        split.rate + bonus > USUAL_RATE
            // A long rule is unlikely, but less so than a word that is all blanks.
            || split.symbols.len() > MAX_MIXED_MARKS
            || search.estimate(split, MIN_UNUSUAL_SCORE) > MIN_UNUSUAL_SCORE
    });
    if splits.len() == 1 && vocabulary.mark != LOST {
        return Vec::new();
    }
    let (score, found) = search.run(&splits, text, &stretch);
    // Unknown parts seldom beat a known word that is whole.
    let is_whole = found.is_empty() && score > KNOWN_WORD && !written.ends_with('#');
    if score > LIKELY_ENOUGH || (is_whole && vocabulary.mark != LOST) {
        return found;
    }
    Search { is_thorough: true, known: Vec::new(), ..search }.run(&splits, text, &stretch).1
}

impl Search<'_> {
    /// The first is the whole stretch as one word.
    fn splits(&self) -> Vec<Split> {
        let marks: Vec<usize> = blanks(self.written.as_bytes()).collect();
        if marks.len() > MAX_MIXED_MARKS {
            return vec![self.split([].iter()), self.split(marks.iter())];
        }
        let is_tried = |mask: &usize| {
            let symbols = mask.count_ones() as usize;
            symbols.min(marks.len() - symbols) <= MAX_EXCEPTIONS
        };
        let split = |mask: usize| {
            let chosen = marks.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
            self.split(chosen.map(|mark| mark.1))
        };
        (0..1 << marks.len()).filter(is_tried).map(split).collect()
    }

    fn split<'m>(&self, symbols: impl Iterator<Item = &'m usize>) -> Split {
        let (mut start, mark) = (0, self.vocabulary.mark);
        let ends = symbols.copied().chain([self.written.len()]);
        let pieces: Vec<_> = ends.map(|end| std::mem::replace(&mut start, end + 1)..end).collect();
        let class = |at: usize| match &self.written[pieces[at].clone()] {
            "" if at == 0 => self.outside[0],
            "" if at + 1 == pieces.len() => self.outside[1],
            word => roles::class_of_word(word),
        };
        let left = |at: usize| match &self.written[pieces[at].clone()] {
            _ if self.is_question => b'Q',
            word if mark != '_' || word.is_empty() => class(at),
            _ if at > 0 => b'+',
            word => match Case::of(word) {
                Case::Upper if self.vocabulary.is_cased => b'U',
                Case::Upper | Case::Capital => b'A',
                Case::Lower | Case::Hidden => b'a',
            },
        };
        let sides = |at: usize| [left(at), class(at + 1)];
        let symbols: Vec<Sides> = (0..pieces.len() - 1).map(sides).collect();
        let rate = |&sides: &Sides| {
            highest(roles::symbols(mark, sides).map(|role| self.rates.score(role)))
        };
        Split { rate: symbols.iter().map(rate).sum(), pieces, symbols }
    }

    /// The score without context. It gives up once that cannot reach `floor`.
    fn estimate(&mut self, split: &Split, floor: f32) -> f32 {
        let mut pieces: Vec<_> = split.pieces.iter().filter(|piece| !piece.is_empty()).collect();
        // A long piece with no mark is the quickest to look up, and the likeliest to be no word.
        pieces.sort_by_key(|&it| (self.written[it.clone()].contains('#'), Reverse(it.len())));
        let mut score = split.rate;
        for (done, &piece) in pieces.iter().enumerate() {
            if score + BEST_WORD * ((pieces.len() - done) as f32) < floor {
                return f32::MIN;
            }
            if self.known.iter().all(|known| known.0 != *piece) {
                let pattern = self.written[piece.clone()].to_ascii_lowercase();
                // A stretch has many parts with several marks, and each is slow to spell.
                let is_quick = piece.len() < self.written.len()
                    && blanks(pattern.as_bytes()).count() > MAX_SPELLED_MARKS;
                let fillings =
                    self.vocabulary.fillings(pattern.as_bytes(), self.is_thorough && !is_quick);
                self.known.push((piece.clone(), fillings));
            }
            let fillings = self.fillings(piece).iter();
            score += highest(fillings.map(|word| word.score() + self.rates.total(&word.roles)));
        }
        score
    }

    fn fillings(&self, piece: &Range<usize>) -> &[Filling] {
        self.known.iter().find(|known| known.0 == *piece).map_or(&[], |known| &known.1)
    }

    /// The best score, and the readings.
    fn run(&mut self, splits: &[Split], text: &str, at: &Range<usize>) -> (f32, Vec<Hypothesis>) {
        let (mut best, mut open, depth) = (f32::MIN, Vec::new(), SCREEN_DEPTH + self.bonus);
        for split in splits {
            let estimate = self.estimate(split, best - depth);
            best = best.max(estimate);
            open.push((split, estimate));
        }
        open.retain(|split| split.1 > best - depth);
        let is_plain = |word: &Filling| word.roles[0] == Role::Blank;
        if open.iter().all(|(split, _)| {
            split.symbols.is_empty() && self.fillings(&split.pieces[0]).iter().all(is_plain)
        }) {
            return (best, Vec::new());
        }

        let around = Surroundings::of(self.vocabulary.tables, text, at.clone(), self.outside);
        let phrase = Phrase { vocabulary: self.vocabulary, rates: self.rates, around };
        let repeats = self.vocabulary.repeats(self.written.to_ascii_lowercase().as_bytes());
        let piece = |piece: &Range<usize>| Piece {
            written: &self.written[piece.clone()],
            fillings: self.fillings(piece),
        };
        let mut all: Vec<Hypothesis> = Vec::new();
        for (split, _) in open {
            let pieces: Vec<Piece> = split.pieces.iter().map(piece).collect();
            for mut found in phrase.read(&pieces, &split.symbols) {
                found.score -= if found.roles.contains(&Role::Blank) { repeats } else { 0.0 };
                match all.iter_mut().find(|listed| listed.roles == found.roles) {
                    Some(listed) => listed.score = log_sum(listed.score, found.score),
                    None => all.push(found),
                }
            }
        }
        phrase.prune(&mut all, MAX_HYPOTHESES);
        all.shrink_to_fit();
        (all.first().map_or(f32::MIN, |best| best.total(self.rates)), all)
    }
}
