//! Writes a snippet out in pieces with the best guesses in it, and lists the words that are in doubt.

use std::ops::Range;

use super::pieces::Tokenizer;
use crate::cancel::{Cancel, Cancelled};
use crate::language::decode::capitals::is_capital;
use crate::language::decode::reading::{Choice, Reading};
use crate::language::text::{Case, Snippet, blanks};

/// The choices that are worth rows of their own: at most so many, and at least so likely. A word is
/// in doubt if it has two.
const LEADING: (usize, f32) = (4, 0.01);
/// The pieces that a word's window shows on each side. A wide one gains only if the second choice
/// has a fair chance.
pub const WIDE: usize = 32;
const NARROW: usize = 8;
const FAIR_CHANCE: f32 = 0.03;
/// A word takes either case if the log-probability of a capital is in here: 3% to 95%.
const EITHER_CASE: Range<f32> = -3.5..-0.05;

pub struct Doubt {
    pub reading: usize,
    /// The pieces of the text in which the leading choices differ.
    pub place: Range<usize>,
    pub reach: usize,
    /// The best choice's first.
    pub spellings: Vec<Spelling>,
}

/// What one choice, in one case, puts in a doubt's place.
pub struct Spelling {
    pub choice: usize,
    pub pieces: Vec<u32>,
    pub is_leading: bool,
}

pub fn find(
    tokenizer: &Tokenizer,
    snippet: &Snippet,
    readings: &[Reading],
    cancel: &Cancel,
) -> Result<(Vec<u32>, Vec<Doubt>), Cancelled> {
    let mut text = snippet.text.clone();
    for reading in readings {
        let span = snippet.tokens[reading.index].written.clone();
        text.replace_range(span, &spell(snippet, reading, &reading.choices[0]));
    }
    // The model has read far more lower case than capitals.
    let encode = |text: &str| match snippet.is_upper {
        true => tokenizer.encode(&text.to_lowercase()),
        false => tokenizer.encode(text),
    };

    let (mut pieces, mut doubts, mut done) = (Vec::new(), Vec::new(), 0);
    for (number, reading) in readings.iter().enumerate().filter(|(_, own)| is_leading(own, 1)) {
        cancel.check()?;
        let word = &snippet.tokens[reading.index].written;
        let before = without_opening(&text[done..word.start]);
        let opening = &text[done + before.len()..word.start];
        let mut spellings = Vec::new();
        for (choice, own) in reading.choices.iter().enumerate() {
            spellings.extend(cases(snippet, reading, own).iter().map(|word| Spelling {
                choice,
                pieces: encode(&[opening, word].concat()),
                is_leading: is_leading(reading, choice),
            }));
        }
        pieces.extend(encode(before));
        let start = pieces.len();
        pieces.extend(&spellings[0].pieces);
        let (same_start, same_end) = trim(&mut spellings);
        let place = start + same_start..pieces.len() - same_end;
        let reach = if reading.choices[1].probability < FAIR_CHANCE { NARROW } else { WIDE };
        doubts.push(Doubt { reading: number, place, reach, spellings });
        done = word.end;
    }
    if !doubts.is_empty() {
        pieces.extend(encode(&text[done..]));
    }
    Ok((pieces, doubts))
}

fn is_leading(reading: &Reading, choice: usize) -> bool {
    choice < LEADING.0
        && reading.choices.get(choice).is_some_and(|own| own.probability >= LEADING.1)
}

/// A word's first piece takes in the space before it, or the apostrophe of `it's`.
fn without_opening(before: &str) -> &str {
    let contracted = before.strip_suffix('\'').filter(|rest| !rest.ends_with(' '));
    contracted.or(before.strip_suffix(' ')).unwrap_or(before)
}

/// Cuts off and counts the pieces that all the leading spellings start and end with, which can stay in
/// view. Spellings that lack them go.
fn trim(spellings: &mut Vec<Spelling>) -> (usize, usize) {
    let best = spellings[0].pieces.clone();
    let leading = || spellings.iter().filter(|own| own.is_leading).map(|own| &own.pieces);
    let shortest = leading().map(Vec::len).min().unwrap_or(0);
    let starts_all = |&count: &usize| leading().all(|other| other.starts_with(&best[..count]));
    let start = (1..shortest).take_while(starts_all).count();
    let ends_all =
        |&count: &usize| leading().all(|other| other.ends_with(&best[best.len() - count..]));
    let end = (1..shortest - start).take_while(ends_all).count();
    spellings.retain_mut(|own| {
        let rest = own.pieces.strip_prefix(&best[..start]);
        let middle = rest.and_then(|rest| rest.strip_suffix(&best[best.len() - end..]));
        own.pieces = middle.unwrap_or_default().to_vec();
        !own.pieces.is_empty()
    });
    (start, end)
}

/// Both `Hill` and `hill`, where the blank hides the case of a word that takes either.
fn cases(snippet: &Snippet, reading: &Reading, choice: &Choice) -> Vec<String> {
    let token = &snippet.tokens[reading.index];
    let usual = spell(snippet, reading, choice);
    let is_open = snippet.is_cased && token.case == Case::Hidden && !token.starts_sentence;
    if !is_open || !choice.is_common || !EITHER_CASE.contains(&choice.habit.capital) {
        return vec![usual];
    }
    let other =
        [&char::from(usual.as_bytes()[0] ^ (b'a' - b'A')).to_string(), &usual[1..]].concat();
    vec![usual, other]
}

/// The word as it would be written with this choice.
fn spell(snippet: &Snippet, reading: &Reading, choice: &Choice) -> String {
    let mut word = snippet.written(reading.index).to_owned();
    for offset in blanks(snippet.word(reading.index)) {
        let letter = char::from(choice.word[offset]);
        let is_capital = is_capital(snippet, reading.index, choice, offset);
        let letter = if is_capital { letter.to_ascii_uppercase() } else { letter };
        word.replace_range(offset..=offset, letter.encode_utf8(&mut [0]));
    }
    word
}
