//! What restoring a text will take. A word that the model does not know takes ten times as long as one
//! that it does, so a sample of the blanked words is looked up.

use super::Options;
use super::limits::{self, BLANKS};
use super::solve::WORD_REACH;
use crate::contest::cost::Cost;
use crate::contest::input::Input;
use crate::language::{Engine, LONGEST_PASSAGE, LOST};
use crate::random::{Random, mix};

const SAMPLED_WORDS: usize = 256;
/// Nanoseconds for a word with one blank: a long common one, a short one that has rivals, and any other.
const COMMON_WORD: u64 = 6_000;
const SHORT_WORD: u64 = 36_000;
const UNKNOWN_WORD: u64 = 80_000;
const LONGEST_SHORT_WORD: usize = 4;
/// The blanks of a word multiply each other's work, until the search's beam is full.
const MOST_MULTIPLYING_BLANKS: usize = 4;
const EACH_OF_SEVERAL_BLANKS: u64 = 38_000;
/// A short run of nothing but marks is tried as every mixture of letters and symbols.
const LONGEST_SPLIT_RUN: usize = 8;
const EACH_OF_A_RUN: u64 = 350_000;
/// A word that a line's end breaks is read both ways: if it is whole, and if it has a blank.
const BROKEN_WORD: [u64; 2] = [10_000, 120_000];
/// The cache model counts two n-grams for each token.
const NGRAM_SLOT: Cost = Cost::new(0, 18);
const GUESS: Cost = Cost::new(0, 150);
/// With three alternatives, and as JSON in a buffer that doubles.
const ANSWERED_BLANK: Cost = Cost::new(800, 600);
/// Telling a blank from a real mark, and the readings that are kept until the text's rates are known.
const WEIGHED_MARK: Cost = Cost::new(2_000, 700);
/// The Markdown parser makes two nodes for each such byte, in a list that doubles.
const MARKDOWN_BYTES: &[u8] = b"\n\r*_[]<>&!`\\#-+";
const MARKDOWN_BYTE: Cost = Cost::new(50, 300);
/// JSON may write a byte as six, in a buffer that doubles.
const ESCAPED_BYTE: Cost = Cost::new(0, 18);

pub fn of(input: &Input, Options { blank, engine, .. }: &Options) -> Cost {
    let (blank, bytes) = (blank.get(), input.bytes());
    // Past its limits a text is refused, and not solved.
    if bytes > BLANKS.most && limits::check(input.pieces().map(str::trim_end), blank).is_err() {
        return Cost::default();
    }
    let blanks = input.pieces().flat_map(|text| text.matches(blank)).count();
    let (mut tokens, mut escaped) = (0, 0);
    for text in input.pieces().map(str::as_bytes) {
        // A token ends where its letters do, and each mark is one. A byte that continues a character is neither.
        let ends_token = |[a, b]: &&[u8; 2]| {
            *a > b' ' && !(is_in_word(*a) && is_in_word(*b)) && b & 0xc0 != 0x80
        };
        tokens += 1 + text.array_windows().filter(ends_token).count();
        escaped += text.iter().filter(|byte| matches!(byte, ..b' ' | b'"' | b'\\')).count();
    }
    let is_broken = |line: &&str| line.trim_end().ends_with(['-', '\u{2010}', '¬', '⸗']);
    let broken = input.pieces().flat_map(str::lines).filter(is_broken);
    let of_broken = |line: &str| {
        BROKEN_WORD[usize::from(line.rsplit(' ').next().is_some_and(|it| it.contains(blank)))]
    };

    let markup =
        input.pieces().flat_map(str::bytes).filter(|byte| MARKDOWN_BYTES.contains(byte)).count();
    let finding_prose = MARKDOWN_BYTE.times(markup) + Cost::new(0, 3).times(bytes);
    let weighing = WEIGHED_MARK.times(blanks)
        + Cost::new(0, 4).times(bytes)
        + Cost::new(broken.map(of_broken).sum(), 0);
    let table = NGRAM_SLOT.times((2 * tokens * 8 / 7).next_power_of_two());
    let growing = Cost::new(0, table.bytes / 2);
    let passage = Cost::new(0, 150).times(bytes.min(LONGEST_PASSAGE))
        + Cost::new(0, 2400).times(blanks.min(LONGEST_PASSAGE));
    let decoding = Cost::new(110, 5).times(bytes)
        + Cost::new(0, 16).times(bytes.min(1 << 19))
        + GUESS.times(blanks)
        + table
        + growing.then(passage);
    let replying = Cost::new(0, 5).times(bytes)
        + ESCAPED_BYTE.times(escaped)
        + ANSWERED_BLANK.times(blanks)
        + of_words(input, blank, blanks, engine);
    Cost::new(2000, 128 << 10) + finding_prose.then(weighing).then(decoding).then(replying)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'#'
}

/// The time to decode the blanked words, and the memory for each blank's copies of its word.
fn of_words(input: &Input, blank: char, blanks: usize, engine: &Engine) -> Cost {
    let (odds, mut random) =
        (blanks.div_ceil(SAMPLED_WORDS).max(1), Random::new(mix(input.bytes() as u64)));
    let words =
        input.pieces().flat_map(|text| text.split(|c: char| c != blank && !c.is_alphabetic()));
    // These marks often stand inside a word, so its parts are spelled too.
    let times = match blank {
        '_' => 2,
        LOST => 4,
        _ => 1,
    };
    let mut nanos = |word: &str, count: usize| match count {
        0 => 0,
        1 if blank == LOST => UNKNOWN_WORD,
        1 if !random.one_in(odds) => 0,
        1 if !engine.fits_common_word(&word.to_lowercase().replace(blank, "#")) => {
            UNKNOWN_WORD * odds as u64
        }
        1 if word.len() <= LONGEST_SHORT_WORD => SHORT_WORD * odds as u64,
        1 => COMMON_WORD * odds as u64,
        2..=LONGEST_SPLIT_RUN if word.chars().all(|c| c == blank) => EACH_OF_A_RUN * count as u64,
        count => {
            EACH_OF_SEVERAL_BLANKS * (times * count * count.min(MOST_MULTIPLYING_BLANKS)) as u64
        }
    };
    let of_word = |word: &str| {
        let count = word.matches(blank).count();
        Cost::new(nanos(word, count), (3 * count * word.len().min(2 * WORD_REACH)) as u64)
    };
    words.map(of_word).fold(Cost::default(), |total, cost| total + cost)
}
