//! Sorts the corpus's words into common and rare, and writes the lexicon.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::corpus::{Corpus, WordCounts};
use crate::language::binary::Writer;
use crate::language::maths::ngrams::nearest_byte;
use crate::language::maths::table::{self, Item, key_of};
use crate::language::tables::embeddings::{WORD_ROWS, ending_row};
use crate::language::tables::lexicon::{FACT_BYTES, FIRST_WORD, UNCOMMON, rare_value};
use crate::language::text::{Case, MAX_WORD_BYTES, Snippet};

/// With the other parts' limits, these keep a model under 32 MiB. A common word takes about 18
/// bytes, and a rare one 2.25.
const MAX_COMMON: usize = 180_000;
const MAX_RARE: usize = 1_600_000;
/// A word's index in the list for its length must fit in 16 bits.
const MAX_OF_LENGTH: usize = u16::MAX as usize;
/// In ranking words by frequency, a use in the text counts as this many in a list.
const TEXT_WEIGHT: u64 = 2;
/// A word's habit starts from one use, with these chances of a first capital and of all capitals.
const PRIOR_CAPITAL: f64 = 0.5;
const PRIOR_UPPER: f64 = 0.05;
/// One in this many of the words that may have leaked is left out: see [`leaked_words`].
const LEAKED_ODDS: usize = 4;

pub struct Vocabulary<'a> {
    pub corpus: &'a Corpus,
    /// Word numbers in symbol order: by length, then by spelling.
    pub common: Vec<usize>,
    pub rare: Vec<usize>,
    /// By word number, its symbol in the n-grams.
    pub symbols: Vec<u32>,
    /// By word number, its row in the networks' embeddings.
    pub rows: Vec<u16>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let words = &corpus.words;
        let mut by_frequency: Vec<usize> = (0..words.len()).collect();
        by_frequency.sort_by_key(|&word| {
            Reverse((words[word].in_text * TEXT_WEIGHT + words[word].in_lists, word))
        });
        // Some words always stay uncommon, so that the n-grams learn where such words stand.
        let repeated = words.iter().filter(|word| word.in_text > 1).count();
        let (frequent, others) = by_frequency.split_at(repeated.min(MAX_COMMON));

        let mut common = Vec::new();
        let mut rare = others.to_vec();
        let mut counts_by_length = [0; MAX_WORD_BYTES + 1];
        for &word in frequent {
            let of_length = &mut counts_by_length[words[word].folded.len()];
            if *of_length < MAX_OF_LENGTH {
                *of_length += 1;
                common.push(word);
            } else {
                rare.push(word);
            }
        }
        let leaked = leaked_words(corpus);
        rare.retain(|word| words[*word].has_plain_letter() && !leaked.contains(word));
        rare.truncate(MAX_RARE);

        let mut rows: Vec<u16> =
            words.iter().map(|word| ending_row(word.folded.as_bytes())).collect();
        for (&word, row) in common.iter().zip(WORD_ROWS) {
            rows[word] = row;
        }
        common.sort_by_key(|&word| (words[word].folded.len(), &words[word].folded));
        let mut symbols = vec![UNCOMMON; words.len()];
        for (&word, symbol) in common.iter().zip(FIRST_WORD..) {
            symbols[word] = symbol;
        }
        Self { corpus, common, rare, symbols, rows }
    }

    pub fn spelling(&self, word: usize) -> &[u8] {
        self.corpus.words[word].folded.as_bytes()
    }

    pub fn symbol_count(&self) -> usize {
        FIRST_WORD as usize + self.common.len()
    }

    pub fn write(&self, writer: &mut Writer) {
        let tokens: u64 = self.corpus.words.iter().map(WordCounts::total).sum();
        let mut lists = vec![Vec::new(); MAX_WORD_BYTES + 1];
        let mut indices = Vec::new();
        for &word in &self.common {
            let spelling = self.spelling(word);
            let list = &mut lists[spelling.len()];
            let index = list.len() / (spelling.len() + FACT_BYTES);
            indices.push(Item { key: key_of(spelling), value: index as u16 });
            list.extend(spelling);
            list.extend(self.facts(word, tokens));
        }
        for list in &lists {
            writer.block(list);
        }
        writer.number(tokens.min(u32::MAX.into()) as usize);
        table::write(indices, writer);
        table::write(self.rare.iter().map(|&word| self.rare_item(word)).collect(), writer);
    }

    /// What follows a common word's spelling in its record.
    fn facts(&self, word: usize, tokens: u64) -> [u8; FACT_BYTES] {
        let counts = &self.corpus.words[word];
        let [row_low, row_high] = self.rows[word].to_le_bytes();
        let frequency = nearest_byte(counts.total() as f64 / tokens as f64);
        let [in_lower, in_capital, in_upper] = counts.cases.map(|count| count as f64);
        let uses = in_lower + in_capital + in_upper + 1.0;
        let capital = nearest_byte((in_capital + PRIOR_CAPITAL) / uses);
        let upper = nearest_byte((in_upper + PRIOR_UPPER) / uses);
        [row_low, row_high, frequency, capital, upper, counts.inner_capitals.leader]
    }

    fn rare_item(&self, word: usize) -> Item {
        let counts = &self.corpus.words[word];
        let count = counts.total().saturating_add(counts.in_names);
        Item {
            key: key_of(self.spelling(word)),
            value: rare_value(count, usual_case(counts)).into(),
        }
    }
}

/// The case of more than two thirds of its uses, if there is one.
fn usual_case(counts: &WordCounts) -> Case {
    let all: u64 = counts.cases.iter().sum();
    let mut cases = [Case::Lower, Case::Capital, Case::Upper].into_iter();
    cases.find(|&case| counts.cases[case as usize] * 3 > all * 2).unwrap_or(Case::Hidden)
}

/// Rare words to leave out, so that the ranker does not learn to trust the lexicon too much.
///
/// The list of words may have been counted in the held-aside articles too. The lexicon would then know
/// more of their words than it knows of new text's. Leaving out some of those that only the list
/// supplied gives the held-aside text the same share of them as the dev sets have.
fn leaked_words(corpus: &Corpus) -> HashSet<usize> {
    let mut leaked = HashSet::new();
    for paragraph in &corpus.held_aside {
        let snippet = Snippet::new(paragraph);
        for word in snippet.folded.split_whitespace().filter_map(|word| corpus.find(word)) {
            let counts = &corpus.words[word];
            let is_only_listed = counts.in_text == 0 && counts.in_names == 0;
            if is_only_listed && word % LEAKED_ODDS == 0 {
                leaked.insert(word);
            }
        }
    }
    leaked
}
