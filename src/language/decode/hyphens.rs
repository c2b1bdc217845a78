//! Joins the words that a hyphen breaks at a line's end, as in text that was copied from a PDF.
//!
//! Only the language tells `uni-|versity` from `well-|known`, so the model is asked which is
//! likelier: the word with its hyphen, or without.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

use super::candidates::BlankedWord;
use super::context;
use crate::cancel::{Cancel, Cancelled};
use crate::language::formats::FORMAT_1;
use crate::language::maths::argmax;
use crate::language::tables::Tables;
use crate::language::text::{MAX_WORD_BYTES, Snippet, blanks, is_letter};

/// It is shown only where a word is broken, so it is never part of the word.
const SOFT_HYPHEN: char = '\u{ad}';
const HYPHENS: [char; 3] = ['-', '\u{2010}', SOFT_HYPHEN];
/// With more blanks, a word fits too much for the answer to be worth its time. It is joined, since
/// most hyphens at a line's end are breaks.
const MAX_BLANKS: usize = 3;

/// Takes out each line break that is inside a word, and its hyphen unless that is part of the word.
pub fn join_broken_words<'a>(
    text: &'a str,
    tables: &Tables,
    cancel: &Cancel,
) -> Result<Cow<'a, str>, Cancelled> {
    let mut joined = String::new();
    let mut rest = text;
    while let Some(Break { before, hyphen, after }) = next_break(rest) {
        cancel.check()?;
        joined.push_str(before);
        if hyphen != SOFT_HYPHEN && is_hyphenated(tables, last_word(before), first_word(after)) {
            joined.push('-');
        }
        rest = after;
    }
    if joined.is_empty() {
        return Ok(Cow::Borrowed(text));
    }
    joined.push_str(rest);
    Ok(Cow::Owned(joined))
}

/// A letter, a hyphen, white space with a line's end in it, and a letter.
struct Break<'a> {
    before: &'a str,
    hyphen: char,
    after: &'a str,
}

fn next_break(text: &str) -> Option<Break<'_>> {
    let mut end = 0;
    loop {
        end += memchr::memchr2(b'\n', b'\r', &text.as_bytes()[end..])?;
        let line = text[..end].trim_end();
        let after = text[end..].trim_start();
        if let Some(before) = line.strip_suffix(HYPHENS)
            && before.ends_with(is_in_word)
            && after.starts_with(is_in_word)
        {
            return Some(Break { before, hyphen: line.chars().next_back()?, after });
        }
        end = text.len() - after.len();
    }
}

fn is_hyphenated(tables: &Tables, start: &str, end: &str) -> bool {
    if start.contains(char::is_lowercase) && end.starts_with(char::is_uppercase) {
        // As in `anti-|American`, but for the few such as `Mc|Donald`.
        return !matches!(start, "Mc" | "Mac");
    }
    let whole = [start, end].concat();
    if whole.len() > MAX_WORD_BYTES {
        return true;
    }
    if blanks(whole.as_bytes()).count() > MAX_BLANKS {
        return false;
    }
    let hyphenated = [start, "-", end].concat();
    let score = |text: &str| log_probability(tables, &Snippet::new(text));
    score(&hyphenated) > score(&whole)
}

/// Roughly how likely a few words are in mid-text. It goes from the left, and takes for each token
/// the candidate that best follows those before it.
fn log_probability(tables: &Tables, phrase: &Snippet) -> f32 {
    let mut total = 0.0;
    let mut history = Vec::new();
    for index in 0..phrase.tokens.len() {
        // Every released format joins words by format 1's narrower search.
        let candidates = BlankedWord::new(tables, FORMAT_1, phrase, index).candidates;
        let mut scores = Vec::with_capacity(candidates.len());
        for candidate in &candidates {
            let entry = &candidate.entry;
            let mut score =
                candidate.prior + context::follows(&tables.trigrams, &history, entry.symbol);
            if index > 0 {
                score += tables.diversity(entry);
            }
            scores.push(score);
        }
        let best = argmax(&scores);
        total += scores[best];
        history.push(candidates[best].entry.symbol);
    }
    total
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_word).len()..]
}

fn first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_in_word).len()]
}

fn is_in_word(character: char) -> bool {
    is_letter(character) || is_combining_mark(character)
}
