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

/// A snippet with the best guesses filled in.
pub struct Tokenized {
    /// Empty if no word is unsure.
    pub tokens: Vec<u32>,
    pub unsure: Vec<UnsureWord>,
}

pub struct UnsureWord {
    /// The index of its reading.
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
) -> Result<Tokenized, Cancelled> {
    let mut text = snippet.text.clone();
    for reading in readings {
        let span = snippet.tokens[reading.index].written.clone();
        text.replace_range(span, &spell(snippet, reading, &reading.choices[0]));
    }
    // The model has read far more lower case than capitals.
    let encode = |text: &str| {
        if snippet.is_upper {
            tokenizer.encode(&text.to_lowercase())
        } else {
            tokenizer.encode(text)
        }
    };

    let mut tokens = Vec::new();
    let mut unsure = Vec::new();
    let mut done = 0;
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
            let is_contender =
                index < MAX_CONTENDERS && choice.probability >= MIN_CONTENDER_PROBABILITY;
            for written in cases(snippet, reading, choice) {
                let tokens = encode(&[opening, &written].concat());
                spellings.push(Spelling { choice: index, tokens, is_contender });
            }
        }
        tokens.extend(encode(before));
        let start = tokens.len();
        tokens.extend(&spellings[0].tokens);
        let common = CommonEnds::of(&spellings);
        common.strip_from(&mut spellings);
        let span = start + common.prefix.len()..tokens.len() - common.suffix.len();
        let context = if second < WIDE_FROM_PROBABILITY { NARROW_CONTEXT } else { WIDE_CONTEXT };
        unsure.push(UnsureWord { reading: number, span, context, spellings });
        done = word.end;
    }
    if !unsure.is_empty() {
        tokens.extend(encode(&text[done..]));
    }
    Ok(Tokenized { tokens, unsure })
}

/// A word's first token includes the space before it, or the apostrophe of `it's`.
fn without_opening(before: &str) -> &str {
    let contracted = before.strip_suffix('\'').filter(|rest| !rest.ends_with(' '));
    contracted.or(before.strip_suffix(' ')).unwrap_or(before)
}

/// The tokens that all contenders start and end with, which need no mask.
struct CommonEnds {
    prefix: Vec<u32>,
    suffix: Vec<u32>,
}

impl CommonEnds {
    /// They leave each contender at least one token.
    fn of(spellings: &[Spelling]) -> Self {
        let best = &spellings[0].tokens;
        let contenders: Vec<&[u32]> = spellings
            .iter()
            .filter(|spelling| spelling.is_contender)
            .map(|spelling| &spelling.tokens[..])
            .collect();
        let shortest = contenders.iter().map(|tokens| tokens.len()).min().unwrap_or(0);

        let prefixes = (1..shortest).map(|length| &best[..length]);
        let starts_all = |prefix: &&[u32]| contenders.iter().all(|other| other.starts_with(prefix));
        let prefix = prefixes.take_while(starts_all).last().unwrap_or_default();

        let suffixes = (1..shortest - prefix.len()).map(|length| &best[best.len() - length..]);
        let ends_all = |suffix: &&[u32]| contenders.iter().all(|other| other.ends_with(suffix));
        let suffix = suffixes.take_while(ends_all).last().unwrap_or_default();
        Self { prefix: prefix.to_vec(), suffix: suffix.to_vec() }
    }

    /// A spelling that lacks them, or has nothing else, is dropped.
    fn strip_from(&self, spellings: &mut Vec<Spelling>) {
        for spelling in spellings.iter_mut() {
            let rest = spelling.tokens.strip_prefix(&self.prefix[..]);
            let middle = rest.and_then(|rest| rest.strip_suffix(&self.suffix[..]));
            spelling.tokens = middle.unwrap_or_default().to_vec();
        }
        spellings.retain(|spelling| !spelling.tokens.is_empty());
    }
}

/// Both `Hill` and `hill`, where the blank hides the case of a word that takes either.
fn cases(snippet: &Snippet, reading: &Reading, choice: &Choice) -> Vec<String> {
    let token = &snippet.tokens[reading.index];
    let usual = spell(snippet, reading, choice);
    let is_open = snippet.is_cased && token.case == Case::Hidden && !token.starts_sentence;
    if !is_open || !choice.is_common || !EITHER_CASE.contains(&choice.habit.capital) {
        return vec![usual];
    }
    let mut other = usual.clone();
    let initial = &mut other[..1];
    if initial.starts_with(char::is_uppercase) {
        initial.make_ascii_lowercase();
    } else {
        initial.make_ascii_uppercase();
    }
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
