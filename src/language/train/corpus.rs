//! Reads training text into word numbers, and holds some of it aside for the ranker.

use std::collections::HashMap;

use crate::language::text::{Case, Snippet, plain_characters};

/// One article in this many is held aside.
const HELD_ASIDE: usize = 50;
/// Text without empty lines is cut into articles of about this many bytes, so that some of it
/// is still held aside.
const ARTICLE_BYTES: usize = 16_000;

#[derive(Default)]
pub struct Corpus {
    numbers: HashMap<String, u32>,
    pub(super) words: Vec<WordCounts>,
    pub(super) paragraphs: Vec<Vec<Occurrence>>,
    pub(in crate::language) held_aside: Vec<String>,
    articles: usize,
    article_bytes: usize,
}

/// One occurrence of a word.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub word: u32,
    pub case: Case,
}

#[derive(Default)]
pub(super) struct WordCounts {
    pub folded: String,
    pub in_text: u64,
    pub in_lists: u64,
    /// Its count in lists of names, which does not make a word common.
    pub in_names: u64,
    /// Lower, capital and upper, where the word does not start a sentence.
    pub cases: [u64; 3],
    /// The majority's inner capitals, and its lead, by Boyer-Moore voting.
    pub inner_capitals: (u8, u64),
}

impl WordCounts {
    pub fn total(&self) -> u64 {
        self.in_text.saturating_add(self.in_lists)
    }

    fn count_case(&mut self, written: &str, count: u64) {
        let case = Case::of(written);
        let tally = &mut self.cases[case as usize];
        *tally = tally.saturating_add(count);
        if case == Case::Capital {
            let inner = written.bytes().skip(1).take(8).enumerate();
            let mask = inner.map(|(bit, byte)| u8::from(byte.is_ascii_uppercase()) << bit).sum();
            self.inner_capitals = match self.inner_capitals {
                (leader, lead) if leader == mask => (leader, lead.saturating_add(count)),
                (leader, lead) if lead >= count => (leader, lead - count),
                (_, lead) => (mask, count - lead),
            };
        }
    }
}

impl Corpus {
    /// Takes a paragraph. An empty line ends an article.
    pub fn add_line(&mut self, line: &str) {
        let line = plain_characters(line.trim()).replace('#', " ");
        if self.article_bytes > ARTICLE_BYTES || (line.is_empty() && self.article_bytes > 0) {
            self.articles += 1;
            self.article_bytes = 0;
        }
        self.article_bytes += line.len();
        if line.is_empty() {
            return;
        }
        if self.articles % HELD_ASIDE == HELD_ASIDE - 1 {
            self.held_aside.push(line);
            return;
        }
        let snippet = Snippet::new(&line);
        let mut uses = Vec::with_capacity(snippet.tokens.len());
        for (index, token) in snippet.tokens.iter().enumerate() {
            let word = self.number(&snippet.folded[token.folded.clone()]);
            let counts = &mut self.words[word as usize];
            counts.in_text += 1;
            if snippet.is_cased && !token.starts_sentence {
                counts.count_case(snippet.written(index), 1);
            }
            uses.push(Occurrence { word, case: token.case });
        }
        self.paragraphs.push(uses);
    }

    /// Takes a word that was counted in other text.
    pub fn add_word(&mut self, written: &str, count: u32) {
        self.add_listed(written, |counts, written| {
            counts.in_lists += u64::from(count);
            counts.count_case(written, count.into());
        });
    }

    /// Takes a word that is only known to exist. Lower case says nothing of its habit, as many lists
    /// have no other.
    pub fn add_name(&mut self, written: &str, count: u32) {
        self.add_listed(written, |counts, written| {
            counts.in_names += u64::from(count);
            if Case::of(written) != Case::Lower {
                counts.count_case(written, count.into());
            }
        });
    }

    fn add_listed(&mut self, written: &str, count: impl Fn(&mut WordCounts, &str)) {
        let snippet = Snippet::new(&plain_characters(written).replace('#', " "));
        for (index, token) in snippet.tokens.iter().enumerate() {
            let word = self.number(&snippet.folded[token.folded.clone()]);
            count(&mut self.words[word as usize], snippet.written(index));
        }
    }

    pub(super) fn find(&self, folded: &str) -> Option<usize> {
        self.numbers.get(folded).map(|&number| number as usize)
    }

    fn number(&mut self, folded: &str) -> u32 {
        if let Some(&number) = self.numbers.get(folded) {
            return number;
        }
        let number = self.words.len() as u32;
        self.numbers.insert(folded.to_owned(), number);
        self.words.push(WordCounts { folded: folded.to_owned(), ..WordCounts::default() });
        number
    }
}
