//! Tokenizes a snippet with the best guesses filled in, and lists its unsure words.

use std::ops::Range;

use super::tokenizer::Tokenizer;
use crate::cancel::{Cancel, Cancelled};
use crate::language::decode::capitals::is_capital;
use crate::language::decode::reading::{Choice, Reading};
use crate::language::text::{Case, Snippet, blanks};

/// A word is unsure if its second choice is at least this likely. Below it, answers hardly ever change.
const UNSURE_FROM_PROBABILITY: f32 = 0.03;
/// A *contender* is a choice that is worth rows of its own.
const MAX_CONTENDERS: usize = 4;
const MIN_CONTENDER_PROBABILITY: f32 = 0.01;
/// The tokens of context on each side of a word. Nearly all of a pass's rows are context.
pub const WIDE_CONTEXT: usize = 20;
const NARROW_CONTEXT: usize = 10;
/// Wide context gains only if the second choice is at least this likely.
const WIDE_FROM_PROBABILITY: f32 = 0.1;
/// A word takes either case if the log-probability of a capital is in here: 3% to 95%.
const EITHER_CASE: Range<f32> = -3.5..-0.05;

pub struct UnsureWord {
    pub reading: usize,
    /// The tokens of the text in which the contenders differ.
    pub span: Range<usize>,
    /// How many tokens to show on each side.
    pub context: usize,
    /// The best choice's first.
    pub spellings: Vec<Spelling>,
}

/// What one choice, in one case, puts in an unsure word's span.
pub struct Spelling {
    pub choice: usize,
    pub tokens: Vec<u32>,
    pub is_contender: bool,
}

pub fn find(
    tokenizer: &Tokenizer,
    snippet: &Snippet,
    readings: &[Reading],
    cancel: &Cancel,
) -> Result<(Vec<u32>, Vec<UnsureWord>), Cancelled> {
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

    let (mut tokens, mut unsure, mut done) = (Vec::new(), Vec::new(), 0);
    for (number, reading) in readings.iter().enumerate() {
        let second = reading.choices.get(1).map_or(0.0, |choice| choice.probability);
        if second < UNSURE_FROM_PROBABILITY {
            continue;
        }
        cancel.check()?;
        let word = &snippet.tokens[reading.index].written;
        let before = without_opening(&text[done..word.start]);
        let opening = &text[done + before.len()..word.start];
        let mut spellings = Vec::new();
        for (index, choice) in reading.choices.iter().enumerate() {
            spellings.extend(cases(snippet, reading, choice).iter().map(|word| Spelling {
                choice: index,
                tokens: encode(&[opening, word].concat()),
                is_contender: index < MAX_CONTENDERS
                    && choice.probability >= MIN_CONTENDER_PROBABILITY,
            }));
        }
        tokens.extend(encode(before));
        let start = tokens.len();
        tokens.extend(&spellings[0].tokens);
        let (same_start, same_end) = strip_common_ends(&mut spellings);
        let span = start + same_start..tokens.len() - same_end;
        let context = if second < WIDE_FROM_PROBABILITY { NARROW_CONTEXT } else { WIDE_CONTEXT };
        unsure.push(UnsureWord { reading: number, span, context, spellings });
        done = word.end;
    }
    if !unsure.is_empty() {
        tokens.extend(encode(&text[done..]));
    }
    Ok((tokens, unsure))
}

/// A word's first token includes the space before it, or the apostrophe of `it's`.
fn without_opening(before: &str) -> &str {
    let contracted = before.strip_suffix('\'').filter(|rest| !rest.ends_with(' '));
    contracted.or(before.strip_suffix(' ')).unwrap_or(before)
}

/// Strips the contenders' common prefix and suffix, which need no mask, and gives their lengths.
/// Other spellings are dropped if they lack them.
fn strip_common_ends(spellings: &mut Vec<Spelling>) -> (usize, usize) {
    let best = spellings[0].tokens.clone();
    let contenders = || spellings.iter().filter(|it| it.is_contender).map(|it| &it.tokens);
    let shortest = contenders().map(Vec::len).min().unwrap_or(0);
    let starts_all = |&count: &usize| contenders().all(|other| other.starts_with(&best[..count]));
    let start = (1..shortest).take_while(starts_all).count();
    let ends_all =
        |&count: &usize| contenders().all(|other| other.ends_with(&best[best.len() - count..]));
    let end = (1..shortest - start).take_while(ends_all).count();
    spellings.retain_mut(|spelling| {
        let rest = spelling.tokens.strip_prefix(&best[..start]);
        let middle = rest.and_then(|rest| rest.strip_suffix(&best[best.len() - end..]));
        spelling.tokens = middle.unwrap_or_default().to_vec();
        !spelling.tokens.is_empty()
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
