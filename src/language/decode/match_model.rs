//! A match model, as in PPM compression: what the rest of the snippet says about a blank.
//!
//! Names repeat, whole or in part. So for each letter, find the longest stretch of the text that
//! has it in the same surroundings, letting other blanks match anything:
//!
//! ```text
//! Quintan#    beside  Quintanarroense          a: a shared stem
//! Ry#er       beside  R#der                    d: the whole word
//! (#LB)       beside  Major League Baseball    m: initials
//! ```

use crate::language::tables::lexicon::{ALPHABET, letter_index};
use crate::language::text::{BLANK, Case, Snippet};

/// How far to look, in bytes on each side. It keeps long texts linear, and covers most of a snippet
/// of the statement's 2,000 characters.
const WINDOW: usize = 1500;
/// Matches are not followed for more bytes than the longest word has.
const MAX_MATCH_BYTES: usize = 24;
/// So many matching letters around a blank make a shared stem.
const MIN_STEM: u8 = 4;
/// More matching initials than this are no stronger as evidence.
pub const MOST_INITIALS: u8 = 3;
/// How many tokens before and after an acronym are searched for its words.
const INITIALS_BEFORE: usize = 60;
const INITIALS_AFTER: usize = 19;

/// The best evidence for one letter in one blank.
#[derive(Clone, Copy, Default)]
pub struct Match {
    pub before: Side,
    pub after: Side,
    /// How many times the whole word occurs with this letter.
    pub repeats: u8,
    /// If the letter completes the initials of words nearby, how many other letters agree with them.
    /// Its readers cap it at [`MOST_INITIALS`].
    pub initials: u8,
}

/// How far a match runs in one direction.
#[derive(Clone, Copy, Default)]
pub struct Side {
    /// Bytes that match within the word.
    pub in_word: u8,
    /// Whether both words end at the same place.
    pub reaches_edge: bool,
    /// Bytes that go on matching past that end.
    pub beyond: u8,
}

impl Match {
    pub fn length(&self) -> u8 {
        self.before.in_word + self.after.in_word
    }

    /// Whether the letter stays a candidate, however unlikely its spelling.
    pub fn is_strong(&self) -> bool {
        self.repeats > 0 || self.initials > 0 || self.length() >= MIN_STEM
    }

    fn is_whole_word(&self) -> bool {
        self.before.reaches_edge && self.after.reaches_edge
    }

    fn strength(&self) -> Strength {
        let edges = u8::from(self.before.reaches_edge) + u8::from(self.after.reaches_edge);
        Strength {
            is_whole_word: self.is_whole_word(),
            within_word: self.length() + edges,
            beyond_word: self.before.beyond + self.after.beyond,
        }
    }
}

/// Matches are compared by these, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    is_whole_word: bool,
    within_word: u8,
    beyond_word: u8,
}

/// The best matches of one blank, for `a` to `z`.
pub struct Matches {
    /// Where the blank is in its word.
    pub offset: usize,
    letters: [Match; ALPHABET],
}

impl Matches {
    /// For the blank at `offset` of token `index`.
    pub fn find(snippet: &Snippet, index: usize, offset: usize) -> Self {
        let text = snippet.folded.as_bytes();
        let blank = snippet.tokens[index].folded.start + offset;
        let mut letters = [Match::default(); ALPHABET];
        for other in lookalikes(text, blank, &mut [0; 2 * WINDOW]) {
            let before = follow(text[..blank].iter().rev(), text[..other].iter().rev());
            let after = follow(text[blank + 1..].iter(), text[other + 1..].iter());
            let best = &mut letters[letter_index(text[other])];
            let found = Match { before, after, ..Match::default() };
            if found.is_whole_word() {
                best.repeats = best.repeats.saturating_add(1);
            }
            if found.strength() > best.strength() {
                best.before = before;
                best.after = after;
            }
        }
        for letter in completing_initials(snippet, index, offset) {
            let visible = snippet.word(index).iter().filter(|&&byte| byte != BLANK).count();
            letters[letter_index(letter)].initials = visible as u8;
        }
        Self { offset, letters }
    }

    pub fn of(&self, letter: u8) -> &Match {
        &self.letters[letter_index(letter)]
    }
}

/// A byte in the middle, and two on each side of it.
type Surroundings = [u8; 5];

/// The positions of nearby letters that match the blank in both adjacent bytes, or in the two bytes
/// on one side.
///
/// `flags` is scratch space. Setting a flag for every byte and then searching the flags is quicker
/// than one loop, because both steps vectorise.
fn lookalikes(text: &[u8], blank: usize, flags: &mut [u8]) -> impl Iterator<Item = usize> {
    // The folded text has two spaces at each end, so every letter has its surroundings.
    let own = [blank - 2, blank - 1, blank, blank + 1, blank + 2].map(|at| text[at]);
    let start = blank.saturating_sub(WINDOW).max(2);
    let end = text.len().min(blank + WINDOW);
    // Window `i` is centred on byte `start + i`.
    let others = text[start - 2..end].array_windows();
    let flags = &mut flags[..others.len()];
    for (flag, other) in flags.iter_mut().zip(others) {
        *flag = u8::from(looks_alike(&own, other));
    }
    memchr::memchr_iter(1, flags).map(move |position| start + position)
}

/// It uses `&` and `|`, since the branches of `&&` and `||` would not vectorise.
#[inline(always)]
fn looks_alike(own: &Surroundings, other: &Surroundings) -> bool {
    let left = may_be_equal(own[1], other[1]);
    let right = may_be_equal(own[3], other[3]);
    let two_on_left = left & (own[0] == other[0]);
    let two_on_right = right & (own[4] == other[4]);
    other[2].is_ascii_lowercase() & ((left & right) | two_on_left | two_on_right)
}

#[inline(always)]
fn may_be_equal(byte: u8, other: u8) -> bool {
    (byte == other) | (byte == BLANK) | (other == BLANK)
}

/// How far two runs of bytes match. A blank matches any letter, but is not counted.
fn follow<'a>(own: impl Iterator<Item = &'a u8>, others: impl Iterator<Item = &'a u8>) -> Side {
    let mut side = Side::default();
    for (&byte, &other) in own.zip(others).take(MAX_MATCH_BYTES) {
        if byte == BLANK || other == BLANK {
            // A hidden letter cannot stand for the space between words.
            if byte == b' ' || other == b' ' {
                break;
            }
        } else if byte != other {
            break;
        } else if side.reaches_edge {
            side.beyond += 1;
        } else if byte == b' ' {
            side.reaches_edge = true;
        } else {
            side.in_word += 1;
        }
    }
    side
}

/// The letters that would make this word the initials of capitalised words nearby.
fn completing_initials(snippet: &Snippet, index: usize, offset: usize) -> Vec<u8> {
    let pattern = snippet.word(index);
    let has_lower = snippet.written(index).bytes().any(|byte| byte.is_ascii_lowercase());
    if has_lower || pattern.len() < 2 || pattern.iter().all(|&byte| byte == BLANK) {
        return Vec::new();
    }
    let start = index.saturating_sub(INITIALS_BEFORE);
    let end = snippet.tokens.len().min(index + 1 + INITIALS_AFTER);
    let initials: Vec<u8> = (start..end)
        .filter(|&other| other != index && snippet.tokens[other].case != Case::Lower)
        .map(|other| snippet.word(other)[0])
        .collect();
    let mut letters = Vec::new();
    for run in initials.windows(pattern.len()) {
        let fits = run.iter().zip(pattern).all(|(&initial, &byte)| may_be_equal(initial, byte));
        if fits && run[offset].is_ascii_lowercase() {
            letters.push(run[offset]);
        }
    }
    letters
}
