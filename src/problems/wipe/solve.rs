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

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Answer, Paragraph};
use crate::cancel::{Cancel, Cancelled};
use crate::contest::cost::Cost;
use crate::contest::input::Input;

/// Occurrences are numbered in reading order, and a word goes by the number of its first. There may
/// be millions, so they are kept small.
struct Occurrence {
    /// Where it is in the text.
    letters: Range<u32>,
    /// The next in a ring of all the word's occurrences.
    twin: u32,
    /// The asterisks under it, and the occurrences there that still stand.
    supports: u32,
    /// The occurrences that rest on it.
    above: Range<u32>,
}

impl Occurrence {
    fn span(&self) -> Range<usize> {
        self.letters.start as usize..self.letters.end as usize
    }
}

/// A word's fall, at the first of its occurrences to lose its support.
pub struct Fall {
    /// Where that occurrence is in the text.
    pub start: usize,
    /// Counted from 1.
    pub round: usize,
}

pub struct Wall<'a> {
    text: &'a [u8],
    /// The text, with blanks for the words that have fallen.
    pub left: Vec<u8>,
    occurrences: Vec<Occurrence>,
}

pub fn cost(input: &Input) -> Cost {
    let bytes = input.bytes() + input.most_lines();
    let occurrences = input.pieces().map(|piece| 1 + count_occurrences(piece.as_bytes())).sum();
    // The table has a power of two of slots, and keeps an eighth of them free. The list of fallen
    // words takes its place later.
    let slots = ((most_words(bytes, occurrences) + 1) * 8 / 7).next_power_of_two();
    let wall = Cost::new(6, 3).times(bytes)
        + Cost::new(40, size_of::<Occurrence>() as u64).times(occurrences)
        + Cost::new(10, 5).times(slots);
    // The text is in the answer twice, in the output, and then in a buffer that doubles.
    wall.then(Cost::new(6, 10).times(bytes))
}

pub fn solve(paragraph: &Paragraph, cancel: &Cancel) -> Result<Answer, Cancelled> {
    let mut wall = Wall::build(paragraph, cancel)?;
    let fallen = wall.collapse(cancel, |_| {})?;
    // A fallen word has a byte after it, so the list is no longer than the text.
    let mut wiped = Vec::with_capacity(wall.text.len());
    for word in fallen {
        wiped.extend_from_slice(wall.word(word));
        wiped.push(b'\n');
    }
    Ok(Answer { lines: ascii(without_trailing_blanks(wall.left)), wiped: ascii(wiped) })
}

impl<'a> Wall<'a> {
    pub fn build(paragraph: &'a Paragraph, cancel: &Cancel) -> Result<Self, Cancelled> {
        let text = &paragraph.text[..];
        let occurrences = Vec::with_capacity(paragraph.occurrences);
        let mut wall = Self { text, left: text.to_vec(), occurrences };
        wall.stack(cancel)?;
        wall.link_twins(most_words(text.len(), paragraph.occurrences), cancel)?;
        Ok(wall)
    }

    /// Lists the occurrences, and rests those of each line on what the next line has.
    fn stack(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        // It has a random key, so a client cannot choose words that collide.
        let hasher = DefaultHashBuilder::default();
        // The occurrences of the line above that have not been passed, and how far back that line is.
        let (mut upper, mut line_above) = (0..0, 0);
        let (mut line_start, mut end) = (0, 0);
        while let Some(&byte) = self.text.get(end) {
            let start = end;
            end += 1;
            if byte == b'\n' {
                upper = upper.end..self.occurrences.len() as u32;
                (line_above, line_start) = (end - line_start, end);
            } else if byte == b'*' {
                self.hold_up(&mut upper, start - line_above..end - line_above);
            } else if byte != b' ' {
                cancel.check()?;
                let word = word_at(self.text, start);
                end = start + word.len();
                let above = self.hold_up(&mut upper, start - line_above..end - line_above);
                let (letters, twin) = (start as u32..end as u32, hasher.hash_one(word) as u32);
                self.occurrences.push(Occurrence { letters, twin, supports: 0, above });
            }
        }
        Ok(())
    }

    /// Gives one more support to each of `upper` that has a letter in `span`, and lists those.
    #[inline(always)]
    fn hold_up(&mut self, upper: &mut Range<u32>, span: Range<usize>) -> Range<u32> {
        let mut held = upper.start..upper.start;
        for occurrence in &mut self.occurrences[upper.start as usize..upper.end as usize] {
            if occurrence.letters.end as usize <= span.start {
                held.start += 1;
            } else if (occurrence.letters.start as usize) < span.end {
                occurrence.supports += 1;
            } else {
                break;
            }
            held.end += 1;
        }
        upper.start = held.start;
        held
    }

    /// Turns the hash in each `twin` into a link. A loop of its own lets the table's cache misses overlap.
    fn link_twins(&mut self, most_words: usize, cancel: &Cancel) -> Result<(), Cancelled> {
        let mut firsts = HashTable::<u32>::with_capacity(most_words + 1);
        for index in 0..self.occurrences.len() as u32 {
            cancel.check()?;
            let hash = u64::from(self.occurrences[index as usize].twin);
            let is_same = |&first: &u32| self.word(first) == self.word(index);
            let rehash = |_: &u32| unreachable!("the table has room for every word");
            self.occurrences[index as usize].twin =
                match firsts.entry(hash << 32 | hash, is_same, rehash) {
                    Entry::Occupied(first) => {
                        std::mem::replace(&mut self.occurrences[*first.get() as usize].twin, index)
                    }
                    Entry::Vacant(place) => *place.insert(index).get(),
                };
        }
        Ok(())
    }

    fn word(&self, index: u32) -> &'a [u8] {
        &self.text[self.occurrences[index as usize].span()]
    }

    /// The fallen words, round by round.
    pub fn collapse(
        &mut self,
        cancel: &Cancel,
        mut observe: impl FnMut(Fall),
    ) -> Result<Vec<u32>, Cancelled> {
        let mut fallen = Vec::new();
        let mut check = |wall: &mut Self, index: u32, round, fallen: &mut Vec<u32>| {
            let Occurrence { letters: Range { start, .. }, supports, .. } =
                wall.occurrences[index as usize];
            if supports == 0 && is_letter(&wall.left[start as usize]) {
                observe(Fall { start: start as usize, round });
                fallen.push(wall.wipe(index));
            }
        };
        for index in 0..self.occurrences.len() as u32 {
            check(self, index, 1, &mut fallen);
        }
        let (mut places, mut round) = (0..fallen.len(), 1);
        while !places.is_empty() {
            fallen[places.clone()].sort_unstable();
            round += 1;
            for place in places.clone() {
                cancel.check()?;
                let (word, mut copy) = (fallen[place], fallen[place]);
                loop {
                    for index in self.occurrences[copy as usize].above.clone() {
                        self.occurrences[index as usize].supports -= 1;
                        check(self, index, round, &mut fallen);
                    }
                    copy = self.occurrences[copy as usize].twin;
                    if copy == word {
                        break;
                    }
                }
            }
            places = places.end..fallen.len();
        }
        Ok(fallen)
    }

    /// Blanks out every copy of an occurrence, and gives the word.
    fn wipe(&mut self, index: u32) -> u32 {
        let (mut first, mut copy) = (index, index);
        loop {
            let occurrence = &self.occurrences[copy as usize];
            self.left[occurrence.span()].fill(b' ');
            (first, copy) = (first.min(copy), occurrence.twin);
            if copy == index {
                return first;
            }
        }
    }
}

/// There are only so many words of up to three letters, and any other takes five bytes.
fn most_words(bytes: usize, occurrences: usize) -> usize {
    occurrences.min(52 + 52 * 52 + 52 * 52 * 52 + bytes / 5)
}

pub fn count_occurrences(text: &[u8]) -> usize {
    let count = |pairs: &[u8]| {
        let ends_word = |[a, b]: &[u8; 2]| a.is_ascii_alphabetic() & !b.is_ascii_alphabetic();
        pairs.array_windows().map(|pair| u8::from(ends_word(pair))).sum::<u8>()
    };
    // Sums of bytes vectorise well, and these cannot overflow.
    let starts = (0..text.len()).step_by(256);
    starts.map(|start| usize::from(count(&text[start..text.len().min(start + 257)]))).sum()
}

fn without_trailing_blanks(mut text: Vec<u8>) -> Vec<u8> {
    let (mut length, mut filled) = (0, 0);
    for at in 0..text.len() {
        let byte = text[at];
        length = if byte == b'\n' { filled } else { length };
        text[length] = byte;
        length += 1;
        filled = if byte == b' ' { filled } else { length };
    }
    text.truncate(length);
    text
}

/// Each with its newline.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// Where each word is.
pub fn spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(is_letter)?;
        end = start + word_at(text, start).len();
        Some(start..end)
    })
}

pub fn word_at(text: &[u8], start: usize) -> &[u8] {
    let rest = &text[start..];
    &rest[..rest.iter().position(|byte| !is_letter(byte)).unwrap_or(rest.len())]
}

/// A paragraph's other bytes all sort before the letters.
fn is_letter(byte: &u8) -> bool {
    *byte >= b'A'
}

fn ascii(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("a paragraph is ASCII")
}
