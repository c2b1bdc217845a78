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

use crate::language::text::{BLANK, Case, Snippet};

/// How far to look, in bytes on each side. It keeps long texts linear, and covers most of a snippet
/// of the statement's 2,000 characters.
const WINDOW: usize = 1500;
/// Matches are not followed for more bytes than the longest word has.
const MAX_MATCH_BYTES: usize = 24;
/// So many matching letters around a blank make a shared stem.
const MIN_STEM: u8 = 4;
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

    fn strength(&self) -> (bool, u8, u8) {
        let edges = u8::from(self.before.reaches_edge) + u8::from(self.after.reaches_edge);
        (edges == 2, self.length() + edges, self.before.beyond + self.after.beyond)
    }
}

/// The best matches of one blank, for `a` to `z`.
pub struct Matches {
    /// Where the blank is in its word.
    pub offset: usize,
    letters: [Match; 26],
}

impl Matches {
    pub fn find(snippet: &Snippet, index: usize, offset: usize) -> Self {
        let text = snippet.folded.as_bytes();
        let blank = snippet.tokens[index].folded.start + offset;
        let mut letters = [Match::default(); 26];
        for at in lookalikes(text, blank, &mut [0; 2 * WINDOW]) {
            let before = follow(text[..blank].iter().rev(), text[..at].iter().rev());
            let after = follow(text[blank + 1..].iter(), text[at + 1..].iter());
            let best = &mut letters[usize::from(text[at] - b'a')];
            let repeat = u8::from(before.reaches_edge && after.reaches_edge);
            best.repeats = best.repeats.saturating_add(repeat);
            let found = Match { before, after, ..*best };
            if found.strength() > best.strength() {
                *best = found;
            }
        }
        for initial in initials(snippet, index, offset) {
            let visible = snippet.word(index).iter().filter(|&&byte| byte != BLANK).count();
            letters[usize::from(initial - b'a')].initials = visible as u8;
        }
        Self { offset, letters }
    }

    pub fn of(&self, letter: u8) -> &Match {
        &self.letters[usize::from(letter - b'a')]
    }
}

/// The letters nearby that share at least two neighbours with the blank.
fn lookalikes(text: &[u8], blank: usize, flags: &mut [u8]) -> impl Iterator<Item = usize> {
    let start = blank.saturating_sub(WINDOW).max(2);
    let near = &text[start - 2..text.len().min(blank + WINDOW)];
    let [a, b, d, e] = [blank - 2, blank - 1, blank + 1, blank + 2].map(|at| text[at]);
    let agrees = |byte: u8, other: u8| (byte == other) | (byte == BLANK) | (other == BLANK);
    // Flags first and a search after, as both of those vectorise.
    let flag = |&[v, w, x, y, z]: &[u8; 5]| {
        let (left, right) = (agrees(b, w), agrees(d, y));
        u8::from(x.is_ascii_lowercase() & ((left & right) | (left & (v == a)) | (right & (z == e))))
    };
    let flags = &mut flags[..near.len() - 4];
    flags.iter_mut().zip(near.array_windows()).for_each(|(to, window)| *to = flag(window));
    memchr::memchr_iter(1, flags).map(move |at| start + at)
}

fn follow<'a>(byte: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> Side {
    let mut side = Side::default();
    for (&byte, &other) in byte.zip(other).take(MAX_MATCH_BYTES) {
        if byte == BLANK || other == BLANK {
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
fn initials(snippet: &Snippet, index: usize, offset: usize) -> Vec<u8> {
    let pattern = snippet.word(index);
    let has_lower = snippet.written(index).bytes().any(|byte| byte.is_ascii_lowercase());
    if has_lower || pattern.len() < 2 || pattern.iter().all(|&byte| byte == BLANK) {
        return Vec::new();
    }
    let end = snippet.tokens.len().min(index + 1 + INITIALS_AFTER);
    let near = index.saturating_sub(INITIALS_BEFORE)..end;
    let initials: Vec<u8> = near
        .filter(|&other| other != index && snippet.tokens[other].case != Case::Lower)
        .map(|other| snippet.word(other)[0])
        .collect();
    let agree =
        |run: &&[u8]| run.iter().zip(pattern).all(|(&a, &b)| a == b || a == BLANK || b == BLANK);
    let runs = initials.windows(pattern.len()).filter(agree);
    runs.map(|run| run[offset]).filter(u8::is_ascii_lowercase).collect()
}
