//! The words that the model knows.
//!
//! Common words are spelled out, in a list for each length, so a pattern's matches can be found.
//! Rare words, mostly names, are only fingerprints: they can be recognised but not listed.

use super::embeddings::{STOP_WORD_ROWS, ending_row};
pub use super::word_list::FACT_BYTES;
use super::word_list::{PrefixMask, WordList};
use crate::language::binary::{ModelError, Reader, ensure};
use crate::language::maths::table::{Table, key_of, key_part};
use crate::language::text::{BLANK, Case, CaseHabit, MAX_WORD_BYTES, Word, blanks, fits};

/// How many letters a blank may hide: `a` to `z`.
pub const ALPHABET: usize = 26;

/// The size of a word's symbol in an n-gram's key. Three fit in 64 bits, with one to spare.
pub const SYMBOL_BITS: u32 = 21;
/// The n-gram symbol before and after a text.
pub const EDGE: u32 = 1;
/// The n-gram symbol of every word that is not common.
pub const UNCOMMON: u32 = 2;
/// Common words take the symbols from here on, by length and then by spelling.
pub const FIRST_WORD: u32 = 3;

/// [`spellings`] is for so many blanks at most. Three would take 17,576 lookups, and eight of the
/// rare table's answers would be false.
pub const MAX_PROBED_BLANKS: usize = 2;

/// A rare word's value in its table has its usual case in the low bits, and its level above them.
const CASE_BITS: u32 = 2;
const CASES: [Case; 1 << CASE_BITS] = [Case::Lower, Case::Capital, Case::Upper, Case::Hidden];
/// A level is the log of a count in these steps, so the levels reach from a count of 1 to 67.
const RARE_STEP: f32 = 0.6;
const TOP_RARE_LEVEL: u8 = 7;
/// No word's habit makes lower case less likely than this.
const LEAST_LOWER_CASE: f32 = 0.01;

/// What is known of one word.
#[derive(Clone, Copy)]
pub struct Entry {
    /// What stands for it in the n-grams.
    pub symbol: u32,
    /// Its row in the networks' embeddings.
    pub row: u16,
    /// The log of its share of all words.
    pub frequency: f32,
    pub habit: CaseHabit,
}

impl Entry {
    /// Gives the word the habit of its usual case. `Hidden` stands for none, or an unseen word.
    pub fn uncommon(word: &[u8], frequency: f32, usual_case: Case) -> Self {
        let habit = match usual_case {
            Case::Lower => CaseHabit { capital: -1.8, upper: -4.5, inner_capitals: 0 },
            Case::Capital => CaseHabit { capital: -0.06, upper: -4.5, inner_capitals: 0 },
            Case::Upper => CaseHabit { capital: -1.8, upper: -0.25, inner_capitals: 0 },
            Case::Hidden => CaseHabit { capital: -0.35, upper: -3.2, inner_capitals: 0 },
        };
        Self { symbol: UNCOMMON, row: ending_row(word), frequency, habit }
    }

    pub fn is_common(&self) -> bool {
        self.symbol != UNCOMMON
    }

    /// The log-probability that this word is written in `case`.
    pub fn case_score(&self, case: Case, starts_sentence: bool) -> f32 {
        let CaseHabit { capital, upper, .. } = self.habit;
        match case {
            Case::Hidden => 0.0,
            Case::Upper => upper,
            _ if starts_sentence => (1.0 - upper.exp()).max(LEAST_LOWER_CASE).ln(),
            Case::Capital => capital,
            Case::Lower => (1.0 - capital.exp() - upper.exp()).max(LEAST_LOWER_CASE).ln(),
        }
    }
}

pub struct Lexicon<'a> {
    /// Indexed by length.
    lists: Vec<WordList<'a>>,
    /// From a common word's key to its index in its list.
    indices: Table<'a>,
    /// From a rare word's key to its [`rare_value`].
    rare: Table<'a>,
    /// The frequency of a word that was seen once.
    frequency_of_one: f32,
}

impl<'a> Lexicon<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let mut lists = Vec::new();
        let mut next_symbol = FIRST_WORD as usize;
        for length in 0..=MAX_WORD_BYTES {
            let list = WordList::new(reader.block()?, length, next_symbol);
            next_symbol += list.count;
            lists.push(list);
        }
        ensure(next_symbol < 1 << SYMBOL_BITS, "it has too many words")?;
        let training_tokens = reader.number()?.max(1);
        let indices = Table::read(reader)?;
        let rare = Table::read(reader)?;
        Ok(Self { lists, indices, rare, frequency_of_one: -(training_tokens as f32).ln() })
    }

    pub fn common(&self, word: &[u8]) -> Option<Entry> {
        let list = &self.lists[word.len()];
        let index = self.indices.get_wide(key_of(word)).into();
        let is_listed = index < list.count && list.word(index) == word;
        is_listed.then(|| list.entry(index))
    }

    /// How many tokens the model was trained on.
    pub fn training_tokens(&self) -> f32 {
        (-self.frequency_of_one).exp()
    }

    pub fn is_stop_word(&self, word: &str) -> bool {
        if word.len() > MAX_WORD_BYTES || !word.starts_with(char::is_alphabetic) {
            return false;
        }
        let entry = self.common(word.to_ascii_lowercase().as_bytes());
        entry.is_some_and(|entry| STOP_WORD_ROWS.contains(&entry.row))
    }

    pub fn rare(&self, word: &[u8]) -> Option<Entry> {
        let value = self.rare.get(key_of(word))?;
        let level = value >> CASE_BITS;
        let usual_case = CASES[usize::from(value) % CASES.len()];
        let frequency = self.frequency_of_one + RARE_STEP * f32::from(level);
        Some(Entry::uncommon(word, frequency, usual_case))
    }

    /// The log of a rare word's count, in steps from 0 to 7.
    pub fn rare_level(&self, word: &[u8]) -> Option<u8> {
        self.rare.get(key_of(word)).map(|value| value >> CASE_BITS)
    }

    /// The rare words that fit the pattern.
    pub fn rare_matches(&self, pattern: &[u8]) -> Vec<Word> {
        spellings(pattern, |key| self.rare.get(key).is_some())
    }

    /// Visits every common word that fits the pattern, in alphabetical order.
    pub fn matches(&self, pattern: &[u8], mut visit: impl FnMut(&[u8], Entry)) {
        let list = &self.lists[pattern.len()];
        // Trying every spelling is quickest for one blank, and for two unless the start is known.
        let mut indices = match blanks(pattern).count() {
            0 | 1 => self.probe(pattern, list),
            2 if pattern[0] == BLANK && pattern.len() > 2 => self.probe(pattern, list),
            _ => list.scan(pattern),
        };
        indices.retain(|&index| fits(pattern, list.word(index)));
        // A spelling that is no word gets a random index, which may repeat that of a real match.
        indices.sort_unstable();
        indices.dedup();
        for index in indices {
            visit(list.word(index), list.entry(index));
        }
    }

    /// The indices of the pattern's spellings, among a few false ones.
    fn probe(&self, pattern: &[u8], list: &WordList) -> Vec<usize> {
        let prefix = PrefixMask::of(pattern);
        let index_of = |key| usize::from(self.indices.get_wide(key));
        // Each step is a pass of its own, so that the processor can overlap its reads of memory.
        let mut indices: Vec<usize> = spelling_keys(pattern).into_iter().map(index_of).collect();
        indices.retain(|&index| index < list.count);
        indices.retain(|&index| prefix.may_fit(list.record(index)));
        indices
    }
}

/// The words that fit the pattern and have a known key, found by looking up every way to fill it.
pub fn spellings(pattern: &[u8], is_known: impl Fn(u64) -> bool) -> Vec<Word> {
    let are_known: Vec<bool> = spelling_keys(pattern).into_iter().map(is_known).collect();
    let known_numbers = (0..are_known.len()).filter(|&number| are_known[number]);
    known_numbers.map(|number| nth_spelling(pattern, number)).collect()
}

/// The ways to fill a pattern are numbered alphabetically, so a number's digits in base 26 are its letters.
fn nth_spelling(pattern: &[u8], mut number: usize) -> Word {
    let mut word = Word::new(pattern);
    for offset in (0..pattern.len()).rev() {
        if pattern[offset] == BLANK {
            word = word.with(offset, nth_letter(number % ALPHABET));
            number /= ALPHABET;
        }
    }
    word
}

/// The keys of all the ways to fill a pattern, in alphabetical order.
fn spelling_keys(pattern: &[u8]) -> Vec<u64> {
    let mut keys = vec![key_of(pattern)];
    for offset in blanks(pattern) {
        // What each letter adds to a key, when it takes this blank's place.
        let blank = key_part(offset, BLANK);
        let changes: [u64; ALPHABET] =
            std::array::from_fn(|index| key_part(offset, nth_letter(index)).wrapping_sub(blank));
        let filled = |key: &u64| changes.map(|change| key.wrapping_add(change));
        keys = keys.iter().map(filled).collect::<Vec<_>>().into_flattened();
    }
    keys
}

/// `a` is letter 0.
pub fn nth_letter(index: usize) -> u8 {
    b'a' + index as u8
}

/// The inverse of [`nth_letter`].
pub fn letter_index(letter: u8) -> usize {
    usize::from(letter - b'a')
}

/// What [`Lexicon::rare`] reads.
pub fn rare_value(count: u64, usual_case: Case) -> u8 {
    let level = ((count as f32).ln() / RARE_STEP).round() as u8;
    level.min(TOP_RARE_LEVEL) << CASE_BITS | usual_case as u8
}
