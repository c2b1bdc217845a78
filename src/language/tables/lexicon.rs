//! The words that the model knows.
//!
//! Common words are spelled out, in a list for each length, so a pattern's matches can be found.
//! Rare words, mostly names, are only fingerprints: they can be recognised but not listed.

use std::ops::Range;

use super::embeddings::{STOP_WORD_ROWS, ending_row};
use crate::language::binary::{ModelError, Reader, ensure};
use crate::language::maths::ngrams::byte_nats;
use crate::language::maths::table::{Table, key_of, key_part};
use crate::language::text::{BLANK, Case, CaseHabit, MAX_WORD_BYTES, Word, blanks, fits};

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

/// The bytes that follow a common word's spelling: two for its row, one for its frequency, and
/// three for its case habit.
pub const FACT_BYTES: usize = 6;
/// A rare word's count is stored as a log in these steps, so three bits reach from 1 to 67.
const RARE_STEP: f32 = 0.6;
/// No word's habit makes lower case less likely than this.
const LEAST_LOWER_CASE: f32 = 0.01;

/// What is known of one word.
#[derive(Clone, Copy)]
pub struct Entry {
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
        let (capital, upper) = match usual_case {
            Case::Lower => (-1.8, -4.5),
            Case::Capital => (-0.06, -4.5),
            Case::Upper => (-1.8, -0.25),
            Case::Hidden => (-0.35, -3.2),
        };
        let habit = CaseHabit { capital, upper, inner_capitals: 0 };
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
    /// The log of the share of a word that was seen once.
    once: f32,
}

impl<'a> Lexicon<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let mut lists = Vec::new();
        let mut first_symbol = FIRST_WORD as usize;
        for length in 0..=MAX_WORD_BYTES {
            let records = reader.block()?;
            let count = records.len() / (length + FACT_BYTES);
            lists.push(WordList { records, length, count, first_symbol });
            first_symbol += count;
        }
        ensure(first_symbol < 1 << SYMBOL_BITS, "it has too many words")?;
        let once = -(reader.number()?.max(1) as f32).ln();
        Ok(Self { lists, indices: Table::read(reader)?, rare: Table::read(reader)?, once })
    }

    pub fn common(&self, word: &[u8]) -> Option<Entry> {
        let list = &self.lists[word.len()];
        let index = self.indices.get_wide(key_of(word)).into();
        (index < list.count && list.word(index) == word).then(|| list.entry(index))
    }

    /// How many tokens the model was trained on.
    pub fn training_tokens(&self) -> f32 {
        (-self.once).exp()
    }

    pub fn is_stop_word(&self, word: &str) -> bool {
        let is_word = word.len() <= MAX_WORD_BYTES && word.starts_with(char::is_alphabetic);
        let entry = is_word.then(|| self.common(word.to_ascii_lowercase().as_bytes()));
        entry.flatten().is_some_and(|entry| STOP_WORD_ROWS.contains(&entry.row))
    }

    pub fn rare(&self, word: &[u8]) -> Option<Entry> {
        let value = self.rare.get(key_of(word))?;
        let case = [Case::Lower, Case::Capital, Case::Upper, Case::Hidden][usize::from(value & 3)];
        Some(Entry::uncommon(word, self.once + RARE_STEP * f32::from(value >> 2), case))
    }

    /// The log of a rare word's count, in steps from 0 to 7.
    pub fn rare_level(&self, word: &[u8]) -> Option<u8> {
        self.rare.get(key_of(word)).map(|value| value >> 2)
    }

    /// The rare words that fit the pattern.
    pub fn rare_matches(&self, pattern: &[u8]) -> Vec<Word> {
        spellings(pattern, |key| self.rare.get(key).is_some())
    }

    /// Visits every common word that fits the pattern.
    pub fn matches(&self, pattern: &[u8], mut visit: impl FnMut(&[u8], Entry)) {
        let list = &self.lists[pattern.len()];
        // Trying every spelling is quickest for one blank, and for two unless the start is known.
        let mut indices = match blanks(pattern).count() {
            0 | 1 => self.probe(pattern, list),
            2 if pattern[0] == BLANK && pattern.len() > 2 => self.probe(pattern, list),
            _ => list.scan(pattern),
        };
        indices.retain(|&index| fits(pattern, list.word(index)));
        // An absent spelling may name the index of one that fits.
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().for_each(|index| visit(list.word(index), list.entry(index)));
    }

    /// The indices that the pattern's spellings would have. In separate passes, the reads overlap.
    fn probe(&self, pattern: &[u8], list: &WordList) -> Vec<usize> {
        let start = PrefixMask::of(pattern);
        let index_of = |key| usize::from(self.indices.get_wide(key));
        let mut indices: Vec<usize> = spelling_keys(pattern).into_iter().map(index_of).collect();
        indices.retain(|&index| index < list.count);
        indices.retain(|&index| start.fits(list.record(index)));
        indices
    }
}

/// The words that fit the pattern and have a known key, found by looking up every way to fill it.
pub fn spellings(pattern: &[u8], is_known: impl Fn(u64) -> bool) -> Vec<Word> {
    let answers: Vec<bool> = spelling_keys(pattern).into_iter().map(is_known).collect();
    // In base 26, a spelling's number is its letters.
    let spell = |number: usize| {
        let mut unit = answers.len();
        blanks(pattern).fold(Word::new(pattern), |word, offset| {
            unit /= 26;
            word.with(offset, b'a' + (number / unit % 26) as u8)
        })
    };
    (0..answers.len()).filter(|&number| answers[number]).map(spell).collect()
}

/// The keys of all the ways to fill a pattern, in alphabetical order.
fn spelling_keys(pattern: &[u8]) -> Vec<u64> {
    let mut keys = vec![key_of(pattern)];
    for offset in blanks(pattern) {
        let blank = key_part(offset, BLANK);
        let change = |at: usize| key_part(offset, b'a' + at as u8).wrapping_sub(blank);
        let changes: [u64; 26] = std::array::from_fn(change);
        let fillings = keys.iter().map(|key| changes.map(|change| key.wrapping_add(change)));
        keys = fillings.collect::<Vec<_>>().into_flattened();
    }
    keys
}

/// What [`Lexicon::rare`] reads: three bits of count and two of case.
pub fn rare_value(count: u64, usual_case: Case) -> u8 {
    (((count as f32).ln() / RARE_STEP).round() as u8).min(7) << 2 | usual_case as u8
}

/// The sorted words of one length, each followed by its facts.
struct WordList<'a> {
    records: &'a [u8],
    length: usize,
    count: usize,
    first_symbol: usize,
}

impl WordList<'_> {
    fn record(&self, index: usize) -> &[u8] {
        &self.records[index * (self.length + FACT_BYTES)..][..self.length + FACT_BYTES]
    }

    fn word(&self, index: usize) -> &[u8] {
        &self.record(index)[..self.length]
    }

    fn entry(&self, index: usize) -> Entry {
        let facts = &self.record(index)[self.length..];
        Entry {
            symbol: (self.first_symbol + index) as u32,
            row: u16::from_le_bytes([facts[0], facts[1]]),
            frequency: byte_nats(facts[2]),
            habit: CaseHabit {
                capital: byte_nats(facts[3]),
                upper: byte_nats(facts[4]),
                inner_capitals: facts[5],
            },
        }
    }

    /// The indices of the words that start as the pattern does.
    fn scan(&self, pattern: &[u8]) -> Vec<usize> {
        let prefix = &pattern[..blanks(pattern).next().unwrap_or(0)];
        let order = |index| self.word(index)[..prefix.len()].iter().cmp(prefix);
        let first = partition(0..self.count, |index| order(index).is_lt());
        let end = partition(first..self.count, |index| order(index).is_le());
        let (start, size) = (PrefixMask::of(pattern), self.length + FACT_BYTES);
        let records = (first..).zip(self.records[first * size..end * size].chunks_exact(size));
        records.filter(|(_, record)| start.fits(record)).map(|(index, _)| index).collect()
    }
}

/// The first index that is not `before`, by binary search.
fn partition(mut range: Range<usize>, before: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if before(middle) { middle + 1..range.end } else { range.start..middle };
    }
    range.start
}

/// A pattern's first eight bytes, which rule out most words in one comparison.
struct PrefixMask {
    known: u64,
    mask: u64,
}

impl PrefixMask {
    fn of(pattern: &[u8]) -> Self {
        let known = |at: usize| pattern.get(at).copied().filter(|&byte| byte != BLANK);
        Self {
            known: u64::from_le_bytes(std::array::from_fn(|at| known(at).unwrap_or(0))),
            mask: u64::from_le_bytes(std::array::from_fn(|at| known(at).map_or(0, |_| 0xff))),
        }
    }

    fn fits(&self, record: &[u8]) -> bool {
        record
            .first_chunk()
            .is_none_or(|&bytes| u64::from_le_bytes(bytes) & self.mask == self.known)
    }
}
