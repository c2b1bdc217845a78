//! Counts what holds each occurrence up, and follows the counts down to zero.
//! A word falls everywhere as soon as one of its occurrences has nothing left under it.
//!
//! ```text
//! you are in*side     `are` rests on `world` alone, so it falls one round after it.
//! the world           `world` has nothing under it; `the` rests on an asterisk for good.
//! *
//! ```
//!
//! Any two neighbouring lines have fewer overlaps than occurrences, and each overlap is undone at most
//! once. So the work is linear in the text, however deep the cascade.

use std::num::NonZeroU32;

use super::vocabulary::Word;
use super::wall::{Footing, Occurrence, Wall};
use crate::cancel::{Cancel, Cancelled};

/// Counted from 1.
pub type Round = NonZeroU32;

pub const FIRST_ROUND: Round = Round::MIN;

/// What becomes of a wall's words.
pub struct Collapse {
    /// For each word, the round in which it falls.
    rounds: Vec<Option<Round>>,
    /// Round by round, and within a round by first occurrence.
    pub fallen: Vec<Word>,
}

/// An occurrence that rests on other occurrences alone, and so may come loose.
pub struct Load {
    word: Word,
    /// The index in the wall of the first occurrence under it. The others follow that one.
    first_support: u32,
    /// How many of them still stand.
    supports: u32,
}

/// For each word, the indices of the loads on its occurrences. They are stored word after word, so
/// that a fall reads its own from one place.
struct LoadsByWord {
    indices: Vec<u32>,
    /// Where each word's indices start, and then where the last word's end.
    starts: Vec<u32>,
}

impl Collapse {
    pub fn of(wall: &Wall, cancel: &Cancel) -> Result<Self, Cancelled> {
        let mut collapse = Self {
            rounds: vec![None; wall.word_count()],
            fallen: Vec::with_capacity(wall.word_count()),
        };
        let mut loads = collapse.first_round(wall, cancel)?;
        let loads_by_word = LoadsByWord::new(wall, &loads);
        let mut round = FIRST_ROUND;
        let mut round_start = 0;
        while round_start < collapse.fallen.len() {
            let round_end = collapse.fallen.len();
            // Words are numbered in order of first occurrence.
            collapse.fallen[round_start..].sort_unstable();
            let next_round = round.saturating_add(1);
            for index in round_start..round_end {
                cancel.check()?;
                for &load_index in loads_by_word.on(collapse.fallen[index]) {
                    let load = &mut loads[load_index as usize];
                    load.supports -= 1;
                    if load.supports == 0 {
                        collapse.topple(load.word, next_round);
                    }
                }
            }
            round = next_round;
            round_start = round_end;
        }
        Ok(collapse)
    }

    /// Nothing if the word never falls.
    pub fn round_of(&self, word: Word) -> Option<Round> {
        self.rounds[word as usize]
    }

    pub fn stands(&self, word: Word) -> bool {
        self.round_of(word).is_none()
    }

    /// Topples the words that have nothing under them, and lists the loads.
    fn first_round(&mut self, wall: &Wall, cancel: &Cancel) -> Result<Vec<Load>, Cancelled> {
        let mut loads = Vec::with_capacity(wall.occurrences.len());
        let mut footings = wall.footings();
        for &occurrence in &wall.occurrences {
            // In ordinary text the common words fall at once, so this skips most occurrences.
            if !self.stands(occurrence.word) {
                continue;
            }
            cancel.check()?;
            match footings.under(occurrence) {
                Footing::Asterisk => {}
                Footing::Occurrences(under) if under.is_empty() => {
                    self.topple(occurrence.word, FIRST_ROUND);
                }
                Footing::Occurrences(under) => loads.push(Load {
                    word: occurrence.word,
                    first_support: under.start as u32,
                    supports: under.len() as u32,
                }),
            }
        }
        loads.retain(|load| self.stands(load.word));
        Ok(loads)
    }

    fn topple(&mut self, word: Word, round: Round) {
        if self.stands(word) {
            self.rounds[word as usize] = Some(round);
            self.fallen.push(word);
        }
    }
}

impl Load {
    /// Valid only before the rounds start, while `supports` is still the full count.
    fn under<'a>(&self, wall: &'a Wall) -> &'a [Occurrence] {
        &wall.occurrences[self.first_support as usize..][..self.supports as usize]
    }
}

impl LoadsByWord {
    /// A counting sort.
    fn new(wall: &Wall, loads: &[Load]) -> Self {
        let mut starts = vec![0; wall.word_count() + 1];
        for load in loads {
            for support in load.under(wall) {
                starts[support.word as usize] += 1;
            }
        }
        // Each word's entry becomes the end of its share, and moves to the start as that is filled.
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut indices = vec![0; total as usize];
        for (load_index, load) in (0..).zip(loads) {
            for support in load.under(wall) {
                let start = &mut starts[support.word as usize];
                *start -= 1;
                indices[*start as usize] = load_index;
            }
        }
        Self { indices, starts }
    }

    fn on(&self, word: Word) -> &[u32] {
        let start = self.starts[word as usize] as usize;
        let end = self.starts[word as usize + 1] as usize;
        &self.indices[start..end]
    }
}
