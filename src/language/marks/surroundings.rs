//! What stands on each side of a stretch of text: the nearest characters, and the nearest tokens.

use std::ops::Range;

use super::roles::Sides;
use crate::language::tables::Tables;
use crate::language::tables::lexicon::{EDGE, Entry};
use crate::language::text::{BLANK, Case, Snippet, blanks, fits, is_letter};
use crate::text::lines;

/// How many bytes on each side are read for tokens.
const WINDOW: usize = 24;
/// A longer line is no title, in bytes.
const LONGEST_TITLE: usize = 250;
/// How far back the start of a sentence is looked for, in bytes.
const LONGEST_QUESTION: usize = 250;
/// With `wo` for `won't`.
const QUESTION_WORDS: &str = "how what when where which who whose why am are can could did do does \
                              had has have is may shall should was were will wo would";
/// Takes the stretch's place among the tokens.
const PLACEHOLDER: &str = "\0";

pub struct Surroundings {
    pub sides: Sides,
    /// The symbols of up to two tokens, as far as the paragraph's edge or a word that is in doubt.
    pub before: Vec<u32>,
    pub after: Vec<(Entry, Case)>,
    /// Unknown after a quote, a bracket and the like.
    pub starts_sentence: Option<bool>,
}

impl Surroundings {
    pub fn of(tables: &Tables, text: &str, stretch: Range<usize>, sides: Sides) -> Self {
        let (left, right) = (&text[..stretch.start], &text[stretch.end..]);
        let near_left = &left[left.ceil_char_boundary(left.len().saturating_sub(WINDOW))..];
        let near_right = &right[..right.floor_char_boundary(WINDOW)];
        let snippet = Snippet::new(&[near_left, PLACEHOLDER, near_right].concat());
        let count = snippet.tokens.len();
        let index = (0..count).position(|at| snippet.written(at) == PLACEHOLDER).unwrap_or(0);
        let opens_paragraph = |at: usize| {
            at == 0 || snippet.paragraph_starts.contains(&snippet.tokens[at].written.start)
        };
        let start = (0..=index).rfind(|&at| opens_paragraph(at)).unwrap_or(0);
        let end = (index + 1..count).find(|&at| opens_paragraph(at)).unwrap_or(count);

        let unknown = |word: &[u8]| Entry::uncommon(word, 0.0, Case::Hidden);
        let frequency = tables.trigrams.unigram(EDGE.into());
        let edge = (Entry { symbol: EDGE, frequency, ..unknown(b"") }, Case::Hidden);
        let token = |at: usize| {
            let (word, written) = (snippet.word(at), snippet.written(at));
            let has_case = written.starts_with(char::is_alphabetic);
            let case = if has_case { snippet.tokens[at].case } else { Case::Hidden };
            let mut best = (!word.contains(&BLANK)).then(|| unknown(word));
            if blanks(word).count() <= 1 {
                tables.lexicon.matches(word, |_, entry| {
                    best = best
                        .filter(|best| best.is_common() && best.frequency > entry.frequency)
                        .or(Some(entry));
                });
            }
            Some((best?, case))
        };
        let nearest = |tokens: &mut dyn Iterator<Item = usize>| -> Vec<_> {
            tokens.map(token).chain([Some(edge)]).take(2).map_while(|token| token).collect()
        };
        let before = nearest(&mut (start..index).rev());
        let starts_sentence = match (index > start).then(|| snippet.written(index - 1)) {
            None | Some("." | "!" | "?") => Some(true),
            Some(word) => word.ends_with(|c: char| c.is_alphabetic() || c == ',').then_some(false),
        };

        Self {
            sides,
            before: before.iter().rev().map(|token| token.0.symbol).collect(),
            after: nearest(&mut (index + 1..end)),
            starts_sentence,
        }
    }
}

pub fn sides(text: &str, stretch: &Range<usize>, is_cased: bool) -> Sides {
    let (left, right) = (&text[..stretch.start], &text[stretch.end..]);
    let mut sides = [class(left.chars().next_back()), class(right.chars().next())];
    if sides[1] == b' ' && is_cased && right.chars().nth(1).is_some_and(char::is_lowercase) {
        sides[1] = b'_';
    }
    // Unlike other punctuation, an ellipsis may follow a question mark.
    if right.starts_with("..") {
        sides[1] = b'(';
    }
    let above = left.trim_end_matches([' ', '\t', '>']);
    if above.is_empty() || above.ends_with(['\n', '\r']) {
        let gap = &above[above.trim_end().len()..];
        let is_first = gap.len() == above.len() || above != left || lines(gap).count() > 1;
        let mut below = lines(&right[..right.floor_char_boundary(LONGEST_TITLE)]).map(|it| it.text);
        let (line, next) = (below.next().unwrap_or_default(), below.next().unwrap_or_default());
        let is_title = line.len() < LONGEST_TITLE
            && !line.trim_end().ends_with(['.', ',', ';', '"', '”'])
            && !next.trim_start().starts_with(char::is_lowercase);
        sides[0] = if is_first && is_title { b'^' } else { b'$' };
        // Two opening quotes may be set apart by a thin space.
        if sides[1] == b' ' && right.chars().nth(1) == Some(BLANK.into()) {
            sides[1] = BLANK;
        }
    }
    sides
}

/// Whether a clause of the sentence that `text` ends in starts as a question does.
pub fn is_question(text: &str) -> bool {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_QUESTION))..];
    let ends = [". ", ".\n", ".\r", "! ", "\n\n", "\n\r"].map(|end| near.rfind(end).unwrap_or(0));
    let sentence = near[ends.into_iter().fold(0, usize::max)..].to_ascii_lowercase();
    let asks = |word: &str| {
        let is_it =
            |known: &str| known.len() == word.len() && fits(word.as_bytes(), known.as_bytes());
        QUESTION_WORDS.split(' ').any(is_it)
    };
    sentence.split([',', ';', ':', '-', '—', '"', '“', '(']).any(|clause| {
        let mut words = clause.split(|c| !is_letter(c));
        let first = words.find(|word| !["", "and", "but", "so"].contains(word)).unwrap_or_default();
        // The apostrophe of `isn't` leaves `isn`.
        asks(first) || first.strip_suffix('n').is_some_and(asks)
    })
}

fn class(character: Option<char>) -> u8 {
    match character {
        None | Some('\n' | '\r') => b'$',
        Some('0'..='9') => b'0',
        Some('.' | ',' | ';' | ':' | '!' | '?') => b'.',
        Some(other) if other.is_whitespace() => b' ',
        Some(_) => b'(',
    }
}
