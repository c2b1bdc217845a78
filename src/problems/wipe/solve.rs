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

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Answer, Paragraph};
use crate::cancel::{Cancel, Cancelled};

const NONE: u32 = u32::MAX;

/// Occurrences are numbered in reading order. There may be millions, so they are kept small.
struct Occurrence {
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
    /// Where its letters are in the text.
    letters: Range<u32>,
    /// Its last occurrence.
    last: u32,
    has_fallen: bool,
}

struct Wall<'a> {
    text: &'a [u8],
    occurrences: Vec<Occurrence>,
    words: Vec<Word>,
}

pub fn solve(paragraph: &Paragraph, cancel: &Cancel) -> Result<Answer, Cancelled> {
    let mut wall = Wall::of_words(&paragraph.0, cancel)?;
    wall.stack(cancel)?;
    let fallen = wall.collapse(cancel)?;
    Ok(Answer { lines: wall.remains(), wiped: wall.list(&fallen) })
}

impl<'a> Wall<'a> {
    fn of_words(text: &'a [u8], cancel: &Cancel) -> Result<Self, Cancelled> {
        let word_ends = text.array_windows().filter(|[a, b]| is_letter(a) & !is_letter(b)).count();
        let mut wall = Self { text, occurrences: Vec::with_capacity(word_ends), words: Vec::new() };
        // The table holds numbers alone, to stay in the cache. Its hasher has a random key, so a
        // client cannot choose words that collide.
        let (mut numbers, hasher) =
            (HashTable::with_capacity(word_ends), DefaultHashBuilder::default());
        for span in spans(text) {
            cancel.check()?;
            let letters = &text[span.clone()];
            let rehash = |&word: &u32| hasher.hash_one(wall.letters(word));
            let entry = numbers.entry(
                hasher.hash_one(letters),
                |&word| wall.letters(word) == letters,
                rehash,
            );
            let word = *entry.or_insert(wall.words.len() as u32).get();
            if word as usize == wall.words.len() {
                wall.words.push(Word {
                    letters: span.start as u32..span.end as u32,
                    last: NONE,
                    has_fallen: false,
                });
            }
            let twin = std::mem::replace(
                &mut wall.words[word as usize].last,
                wall.occurrences.len() as u32,
            );
            wall.occurrences.push(Occurrence { word, twin, supports: 0, above: 0..0 });
        }
        Ok(wall)
    }

    /// Rests each line's occurrences on the next line's.
    fn stack(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        // The upper line, and the numbers of the first occurrences of both lines.
        let (mut upper_line, mut upper, mut lower) = (&[][..], 0, 0);
        for line in lines(self.text) {
            cancel.check()?;
            let mut below = (lower..).zip(spans(line)).peekable();
            let mut passed = lower;
            for (index, own) in (upper..).zip(spans(upper_line)) {
                let beneath = &line[own.start.min(line.len())..own.end.min(line.len())];
                self.occurrences[index].supports = beneath.contains(&b'*').into();
                while let Some((support, span)) = below.peek().filter(|next| next.1.start < own.end)
                {
                    if span.end > own.start {
                        self.rest(index, *support);
                    }
                    // One that reaches further may hold up the next word too.
                    if span.end > own.end {
                        break;
                    }
                    below.next();
                    passed += 1;
                }
            }
            (upper_line, upper, lower) = (line, lower, passed + below.count());
        }
        Ok(())
    }

    fn rest(&mut self, upper: usize, lower: usize) {
        self.occurrences[upper].supports += 1;
        let (above, upper) = (&mut self.occurrences[lower].above, upper as u32);
        *above = (if above.end == 0 { upper } else { above.start })..upper + 1;
    }

    /// The fallen words, round by round.
    fn collapse(&mut self, cancel: &Cancel) -> Result<Vec<u32>, Cancelled> {
        let mut fallen = Vec::new();
        for index in 0..self.occurrences.len() {
            self.fall_if_unsupported(index, &mut fallen);
        }
        let mut round = 0..fallen.len();
        while !round.is_empty() {
            fallen[round.clone()].sort_unstable();
            for place in round.clone() {
                cancel.check()?;
                let mut next = self.words[fallen[place] as usize].last;
                while let Some(occurrence) = self.occurrences.get(next as usize) {
                    next = occurrence.twin;
                    for index in occurrence.above.clone() {
                        self.occurrences[index as usize].supports -= 1;
                        self.fall_if_unsupported(index as usize, &mut fallen);
                    }
                }
            }
            round = round.end..fallen.len();
        }
        Ok(fallen)
    }

    fn fall_if_unsupported(&mut self, index: usize, fallen: &mut Vec<u32>) {
        let Occurrence { word, supports, .. } = self.occurrences[index];
        if supports == 0 && !std::mem::replace(&mut self.words[word as usize].has_fallen, true) {
            fallen.push(word);
        }
    }

    fn remains(&self) -> String {
        let mut left = Vec::with_capacity(self.text.len());
        let mut occurrences = self.occurrences.iter();
        for line in lines(self.text) {
            let start = left.len();
            left.extend_from_slice(line);
            for (span, occurrence) in spans(line).zip(&mut occurrences) {
                if self.words[occurrence.word as usize].has_fallen {
                    left[start..][span].fill(b' ');
                }
            }
            left.truncate(start + left[start..].trim_ascii_end().len());
            left.push(b'\n');
        }
        ascii(left)
    }

    fn list(&self, words: &[u32]) -> String {
        let mut list = Vec::new();
        for &word in words {
            list.extend_from_slice(self.letters(word));
            list.push(b'\n');
        }
        ascii(list)
    }

    fn letters(&self, word: u32) -> &'a [u8] {
        let letters = &self.words[word as usize].letters;
        &self.text[letters.start as usize..letters.end as usize]
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// Where each word is.
fn spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(is_letter)?;
        end = start + text[start..].iter().take_while(|byte| is_letter(byte)).count();
        Some(start..end)
    })
}

/// A paragraph's other bytes all sort before the letters.
fn is_letter(byte: &u8) -> bool {
    *byte >= b'A'
}

fn ascii(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("a paragraph is ASCII")
}
