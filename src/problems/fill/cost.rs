//! What restoring a text may take. The memory is an upper bound. The time is that of ordinary prose,
//! and only sorts the job into a class: no text is refused for it.

use super::Options;
use super::limits::{self, BLANKS};
use crate::contest::cost::Cost;
use crate::contest::input::Input;
use crate::cores;
use crate::language::{LONGEST_PASSAGE, memory_for_markup};

const ANY_TEXT: Cost = Cost::new(2_000, 128 << 10);
const BYTE_TIME: Cost = Cost::new(110, 0);
const BLANK_TIME: Cost = Cost::new(30_000, 0);

const SCANNED_BYTE: Cost = Cost::of_memory(3);

/// Telling a blank from a real mark, and the readings that are kept until the text's rates are known.
const WEIGHED_MARK: Cost = Cost::of_memory(1500);
/// The search for the readings or the words of one stretch, for each of its marks.
const SEARCHED_MARK: Cost = Cost::of_memory(48 << 10);
const MOST_SEARCHED_MARKS: usize = 32;
const WEIGHED_BYTE: Cost = Cost::of_memory(4);

const DECODED_BYTE: Cost = Cost::of_memory(5);
/// The match model indexes a window of the text.
const MATCHED_BYTE: Cost = Cost::of_memory(16);
const MATCH_WINDOW_BYTES: usize = 1 << 19;
/// The cache model counts two n-grams for each token, in a table that is at most 7/8 full.
const NGRAM_SLOT: Cost = Cost::of_memory(18);
const GUESS: Cost = Cost::of_memory(150);
const PASSAGE_BYTE: Cost = Cost::of_memory(150);
const PASSAGE_BLANK: Cost = Cost::of_memory(2400);

const ANSWERED_BYTE: Cost = Cost::of_memory(5);
/// JSON may write a byte as six, in a buffer that doubles.
const ESCAPED_BYTE: Cost = Cost::of_memory(18);
/// With its word and three alternatives, and as JSON in a buffer that doubles.
const ANSWERED_BLANK: Cost = Cost::of_memory(800);

/// What a pass over the text shows.
#[derive(Default)]
struct Counts {
    cases: usize,
    bytes: usize,
    blanks: usize,
    /// The most marks between two spaces.
    longest_stretch: usize,
    tokens: usize,
    escaped_bytes: usize,
}

pub fn of(input: &Input, options: &Options) -> Cost {
    let blank = options.blank.get();
    // Past its limits a text is refused, and not solved.
    let pieces = input.pieces().map(str::trim_end);
    if input.bytes() > BLANKS.most && limits::check(pieces, blank).is_err() {
        return Cost::default();
    }
    let counts = Counts::of(input, blank);
    let time = BYTE_TIME.times(counts.bytes) + BLANK_TIME.times(counts.blanks);
    let memory = counts
        .of_finding_prose()
        .then(counts.of_weighing())
        .then(counts.of_decoding())
        .then(counts.of_replying());
    ANY_TEXT + time + memory + counts.of_searching()
}

/// What is left of that while a second opinion is awaited: the drafts, and then the reply.
pub fn of_pausing(input: &Input, options: &Options) -> Cost {
    let counts = Counts::of(input, options.blank.get());
    let drafts = DECODED_BYTE.times(counts.bytes) + GUESS.times(counts.blanks);
    drafts + counts.of_replying()
}

impl Counts {
    fn of(input: &Input, blank: char) -> Self {
        let mut counts = Self::default();
        for piece in input.pieces() {
            counts.add(piece, blank);
        }
        counts
    }

    fn add(&mut self, text: &str, blank: char) {
        self.cases += 1;
        self.bytes += text.len();
        for stretch in text.split(' ') {
            let blanks = stretch.matches(blank).count();
            self.blanks += blanks;
            self.longest_stretch = self.longest_stretch.max(blanks);
        }
        let bytes = text.as_bytes();
        self.tokens += 1 + bytes.array_windows().filter(|pair| ends_token(**pair)).count();
        self.escaped_bytes += bytes.iter().filter(|&&byte| is_escaped_in_json(byte)).count();
    }

    fn cases_at_once(&self) -> usize {
        self.cases.min(cores::limit())
    }

    fn of_finding_prose(&self) -> Cost {
        let markup = Cost::of_memory(memory_for_markup(self.bytes) as u64);
        markup.times(self.cases_at_once()) + SCANNED_BYTE.times(self.bytes)
    }

    fn of_searching(&self) -> Cost {
        let search = SEARCHED_MARK.times(self.longest_stretch.min(MOST_SEARCHED_MARKS));
        search.times(cores::limit())
    }

    fn of_weighing(&self) -> Cost {
        WEIGHED_MARK.times(self.blanks) + WEIGHED_BYTE.times(self.bytes)
    }

    fn of_decoding(&self) -> Cost {
        let slots = (2 * self.tokens * 8 / 7).next_power_of_two();
        let throughout = DECODED_BYTE.times(self.bytes)
            + MATCHED_BYTE.times(self.bytes.min(MATCH_WINDOW_BYTES * self.cases_at_once()))
            + GUESS.times(self.blanks)
            + NGRAM_SLOT.times(slots);
        let outgrown_table = NGRAM_SLOT.times(slots / 2);
        let decoded_at_once = LONGEST_PASSAGE * cores::limit();
        let passages = PASSAGE_BYTE.times(self.bytes.min(decoded_at_once))
            + PASSAGE_BLANK.times(self.blanks.min(decoded_at_once));
        throughout + outgrown_table.then(passages)
    }

    fn of_replying(&self) -> Cost {
        ANSWERED_BYTE.times(self.bytes)
            + ESCAPED_BYTE.times(self.escaped_bytes)
            + ANSWERED_BLANK.times(self.blanks)
    }
}

/// A token ends where its letters do, and each sign is one.
fn ends_token([byte, next]: [u8; 2]) -> bool {
    let is_in_word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'#';
    let word_goes_on = is_in_word(byte) && is_in_word(next);
    let character_goes_on = next & 0xc0 == 0x80;
    byte > b' ' && !word_goes_on && !character_goes_on
}

fn is_escaped_in_json(byte: u8) -> bool {
    matches!(byte, ..b' ' | b'"' | b'\\')
}
