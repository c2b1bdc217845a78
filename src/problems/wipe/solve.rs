//! Count what holds each occurrence up, and follow the counts down to zero.
//!
//! ```text
//! you are in*side     `are` rests on `world` alone, so it falls one round after it.
//! the world           `world` has nothing under it; `the` rests on an asterisk for good.
//! *
//! ```
//!
//! Two lines have fewer overlaps than words, and each overlap is undone at most once. So the work is
//! linear in the text, however deep the cascade.

use std::collections::HashMap;
use std::ops::Range;

use super::{Answer, Paragraph};
use crate::cancel::{Cancel, Cancelled};

const NONE: u32 = u32::MAX;

struct Occurrence {
    /// Its offset in the text.
    start: u32,
    word: u32,
    /// The word's previous occurrence.
    twin: u32,
    /// The occurrences under it that still stand, plus one for any asterisk.
    supports: u32,
    /// The occurrences that rest on it.
    above: Range<u32>,
}

/// Words are numbered by first occurrence.
struct Word {
    length: u32,
    last: u32,
    /// The round in which it falls.
    round: u32,
}

struct Wall<'a> {
    text: &'a [u8],
    occurrences: Vec<Occurrence>,
    words: Vec<Word>,
}

pub fn solve(paragraph: &Paragraph, cancel: &Cancel) -> Result<Answer, Cancelled> {
    let mut wall = Wall::build(&paragraph.0, cancel)?;
    let fallen = wall.collapse(cancel)?;
    Ok(Answer { lines: wall.remains(), wiped: wall.list(&fallen) })
}

impl<'a> Wall<'a> {
    fn build(text: &'a [u8], cancel: &Cancel) -> Result<Self, Cancelled> {
        let mut wall = Self { text, occurrences: Vec::new(), words: Vec::new() };
        // The standard hasher is keyed, so a client cannot choose words that collide.
        let mut numbers = HashMap::with_capacity(text.len() / 8);
        let (mut line_start, mut upper_start, mut upper) = (0, 0, 0..0);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let first = wall.occurrences.len();
            let mut start = line_start;
            for piece in line.split(|byte| !byte.is_ascii_alphabetic()) {
                if !piece.is_empty() {
                    cancel.check()?;
                    let word = *numbers.entry(piece).or_insert(wall.words.len() as u32);
                    wall.add(word, start, piece.len());
                }
                start += piece.len() + 1;
            }
            let lower = first..wall.occurrences.len();
            wall.stack((upper, upper_start), (lower.clone(), line_start), line);
            (upper, upper_start, line_start) = (lower, line_start, line_start + line.len());
        }
        Ok(wall)
    }

    fn add(&mut self, word: u32, start: usize, length: usize) {
        if word as usize == self.words.len() {
            self.words.push(Word { length: length as u32, last: NONE, round: NONE });
        }
        let last = &mut self.words[word as usize].last;
        let twin = std::mem::replace(last, self.occurrences.len() as u32);
        self.occurrences.push(Occurrence {
            start: start as u32,
            word,
            twin,
            supports: 0,
            above: 0..0,
        });
    }

    /// Rests one line's occurrences on the next line's. Each comes with the offset of its line.
    fn stack(&mut self, upper: (Range<usize>, usize), lower: (Range<usize>, usize), line: &[u8]) {
        let columns = |wall: &Self, index: usize, line_start: usize| {
            let span = wall.span(&wall.occurrences[index]);
            span.start - line_start..span.end - line_start
        };
        let (mut below, lower_start) = lower;
        for index in upper.0 {
            let own = columns(self, index, upper.1);
            let beneath = &line[own.start.min(line.len())..own.end.min(line.len())];
            let mut supports = u32::from(beneath.contains(&b'*'));
            while !below.is_empty() && columns(self, below.start, lower_start).end <= own.start {
                below.start += 1;
            }
            for support in below.clone() {
                if columns(self, support, lower_start).start >= own.end {
                    break;
                }
                let above = &mut self.occurrences[support].above;
                *above =
                    (if above.end == 0 { index as u32 } else { above.start })..index as u32 + 1;
                supports += 1;
            }
            self.occurrences[index].supports = supports;
        }
    }

    /// The fallen words, round by round.
    fn collapse(&mut self, cancel: &Cancel) -> Result<Vec<u32>, Cancelled> {
        let mut fallen = Vec::new();
        for index in 0..self.occurrences.len() {
            self.fall_if_unsupported(index, 0, &mut fallen);
        }
        let mut next = 0;
        while let Some(&word) = fallen.get(next) {
            cancel.check()?;
            next += 1;
            let Word { mut last, round, .. } = self.words[word as usize];
            while let Some(occurrence) = self.occurrences.get(last as usize) {
                last = occurrence.twin;
                for index in occurrence.above.clone() {
                    self.occurrences[index as usize].supports -= 1;
                    self.fall_if_unsupported(index as usize, round + 1, &mut fallen);
                }
            }
        }
        let round = |word: &u32| self.words[*word as usize].round;
        fallen.chunk_by_mut(|a, b| round(a) == round(b)).for_each(<[u32]>::sort_unstable);
        Ok(fallen)
    }

    fn fall_if_unsupported(&mut self, index: usize, round: u32, fallen: &mut Vec<u32>) {
        let occurrence = &self.occurrences[index];
        let word = &mut self.words[occurrence.word as usize];
        if occurrence.supports == 0 && word.round == NONE {
            word.round = round;
            fallen.push(occurrence.word);
        }
    }

    fn remains(&self) -> String {
        let mut text = self.text.to_vec();
        for occurrence in &self.occurrences {
            if self.words[occurrence.word as usize].round != NONE {
                text[self.span(occurrence)].fill(b' ');
            }
        }
        join(text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end))
    }

    fn list(&self, words: &[u32]) -> String {
        let last = |word: &u32| &self.occurrences[self.words[*word as usize].last as usize];
        join(words.iter().map(|word| &self.text[self.span(last(word))]))
    }

    fn span(&self, occurrence: &Occurrence) -> Range<usize> {
        let start = occurrence.start as usize;
        start..start + self.words[occurrence.word as usize].length as usize
    }
}

fn join<'a>(lines: impl Iterator<Item = &'a [u8]>) -> String {
    let mut text = Vec::new();
    for line in lines {
        text.extend_from_slice(line);
        text.push(b'\n');
    }
    String::from_utf8(text).expect("a paragraph is ASCII")
}
