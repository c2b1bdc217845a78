//! Sorts the corpus's words into common and rare, and writes the lexicon.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::corpus::{Corpus, WordCounts};
use crate::language::binary::Writer;
use crate::language::maths::ngrams::nearest_byte;
use crate::language::maths::table::{self, key_of};
use crate::language::tables::embeddings::{WORD_ROWS, ending_row};
use crate::language::tables::lexicon::{FACT_BYTES, FIRST_WORD, UNCOMMON, rare_value};
use crate::language::text::{Case, MAX_WORD_BYTES, Snippet};

/// With the other parts' limits, these keep a model under 32 MiB. A common word takes about 18
/// bytes, and a rare one 2.25.
const MAX_COMMON: usize = 180_000;
const MAX_RARE: usize = 1_600_000;

pub struct Vocabulary<'a> {
    pub corpus: &'a Corpus,
    /// Word numbers in symbol order: by length, then by spelling.
    pub common: Vec<usize>,
    pub rare: Vec<usize>,
    /// By word number.
    pub symbols: Vec<u32>,
    pub rows: Vec<u16>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let words = &corpus.words;
        let mut common: Vec<usize> = (0..words.len()).collect();
        common.sort_by_key(|&word| Reverse((words[word].in_text * 2 + words[word].in_lists, word)));
        // Some words always stay uncommon, so that the n-grams learn where such words stand.
        let repeated = common.iter().filter(|&&word| words[word].in_text > 1).count();
        let mut rare = common.split_off(repeated.min(MAX_COMMON));
        // A word's index in the list for its length must fit in 16 bits.
        let mut of_length = [0; MAX_WORD_BYTES + 1];
        rare.extend(common.extract_if(.., |&mut word| {
            of_length[words[word].folded.len()] += 1;
            of_length[words[word].folded.len()] > usize::from(u16::MAX)
        }));

        let leaked = leaked_words(corpus);
        rare.retain(|word| {
            let letters = words[*word].folded.bytes().filter(u8::is_ascii_lowercase).count();
            letters > 0 && !leaked.contains(word)
        });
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
        let words = &self.corpus.words;
        let total: u64 = words.iter().map(WordCounts::total).sum();
        let mut lists = vec![Vec::new(); MAX_WORD_BYTES + 1];
        let mut indices = Vec::new();
        for &word in &self.common {
            let counts = &words[word];
            let [lower, capital, upper] = counts.cases.map(|count| count as f64);
            let share = |count: f64| nearest_byte(count / (lower + capital + upper + 1.0));
            let list = &mut lists[counts.folded.len()];
            let index = list.len() / (counts.folded.len() + FACT_BYTES);
            indices.push((key_of(self.spelling(word)), index as u16));
            list.extend(counts.folded.as_bytes());
            list.extend(self.rows[word].to_le_bytes());
            list.push(nearest_byte(counts.total() as f64 / total as f64));
            list.extend([share(capital + 0.5), share(upper + 0.05), counts.inner_capitals.0]);
        }
        lists.iter().for_each(|list| writer.block(list));
        writer.number(total.min(u32::MAX.into()) as usize);
        table::write(indices, writer);
        let entry = |&word: &usize| {
            let count = words[word].total().saturating_add(words[word].in_names);
            (key_of(self.spelling(word)), rare_value(count, usual_case(&words[word])))
        };
        table::write(self.rare.iter().map(entry).collect(), writer);
    }
}

/// The case of more than two thirds of its uses, if there is one.
fn usual_case(counts: &WordCounts) -> Case {
    let all: u64 = counts.cases.iter().sum();
    let mut cases = [Case::Lower, Case::Capital, Case::Upper].into_iter();
    cases.find(|&case| counts.cases[case as usize] * 3 > all * 2).unwrap_or(Case::Hidden)
}

/// Word counts may come from the held-aside articles too, and the ranker would then trust the lexicon
/// too much. So a quarter of the words that only those counts could have supplied are left out. The
/// held-aside text then has the same share of them as the dev sets do.
fn leaked_words(corpus: &Corpus) -> HashSet<usize> {
    let mut leaked = HashSet::new();
    for paragraph in &corpus.held_aside {
        let snippet = Snippet::new(paragraph);
        let words = snippet.folded.split_whitespace().filter_map(|word| corpus.find(word));
        let is_only_counted = |word: &WordCounts| word.in_text == 0 && word.in_names == 0;
        leaked.extend(words.filter(|&word| is_only_counted(&corpus.words[word]) && word % 4 == 0));
    }
    leaked
}
