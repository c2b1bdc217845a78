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
    /// From a word in lower case to its number, which is its index in `words`.
    numbers: HashMap<String, u32>,
    pub(super) words: Vec<WordCounts>,
    pub(super) paragraphs: Vec<Vec<Occurrence>>,
    pub(in crate::language) held_aside: Vec<String>,
    /// How many articles have ended, and the size of the one that is being read.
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
    /// The word in lower case.
    pub folded: String,
    pub in_text: u64,
    /// Its count in lists of words, which were counted in other text.
    pub in_lists: u64,
    /// Its count in lists of names, which does not make a word common.
    pub in_names: u64,
    /// Its uses that do not start a sentence, indexed by their [`Case`].
    pub cases: [u64; 3],
    pub inner_capitals: MajorityVote,
}

/// Finds the value that most votes are for, if there is one, in constant space (Boyer and Moore).
#[derive(Default)]
pub(super) struct MajorityVote {
    pub leader: u8,
    lead: u64,
}

impl MajorityVote {
    fn add(&mut self, value: u8, votes: u64) {
        if value == self.leader {
            self.lead = self.lead.saturating_add(votes);
        } else if votes <= self.lead {
            self.lead -= votes;
        } else {
            self.leader = value;
            self.lead = votes - self.lead;
        }
    }
}

impl WordCounts {
    pub fn total(&self) -> u64 {
        self.in_text.saturating_add(self.in_lists)
    }

    /// Whether a blank could be in it.
    pub fn has_plain_letter(&self) -> bool {
        self.folded.bytes().any(|byte| byte.is_ascii_lowercase())
    }

    fn count_case(&mut self, written: &str, count: u64) {
        let case = Case::of(written);
        let tally = &mut self.cases[case as usize];
        *tally = tally.saturating_add(count);
        if case == Case::Capital {
            self.inner_capitals.add(inner_capitals(written), count);
        }
    }
}

/// A bit for each of the eight bytes after the first, which is set for a capital.
fn inner_capitals(written: &str) -> u8 {
    let mut bits = 0;
    for (bit, byte) in written.bytes().skip(1).take(8).enumerate() {
        if byte.is_ascii_uppercase() {
            bits |= 1 << bit;
        }
    }
    bits
}

/// Training text has no blanks, so its number signs become spaces.
fn without_blanks(text: &str) -> String {
    plain_characters(text).replace('#', " ")
}

impl Corpus {
    /// Takes a paragraph. An empty line ends an article.
    pub fn add_line(&mut self, line: &str) {
        let line = without_blanks(line.trim());
        let ends_article = line.is_empty() && self.article_bytes > 0;
        if ends_article || self.article_bytes > ARTICLE_BYTES {
            self.articles += 1;
            self.article_bytes = 0;
        }
        self.article_bytes += line.len();
        if line.is_empty() {
            return;
        }
        if self.articles % HELD_ASIDE == HELD_ASIDE - 1 {
            self.held_aside.push(line);
        } else {
            self.count_paragraph(&Snippet::new(&line));
        }
    }

    fn count_paragraph(&mut self, snippet: &Snippet) {
        let mut occurrences = Vec::with_capacity(snippet.tokens.len());
        for (index, token) in snippet.tokens.iter().enumerate() {
            let word = self.number(&snippet.folded[token.folded.clone()]);
            let counts = &mut self.words[word as usize];
            counts.in_text += 1;
            if snippet.is_cased && !token.starts_sentence {
                counts.count_case(snippet.written(index), 1);
            }
            occurrences.push(Occurrence { word, case: token.case });
        }
        self.paragraphs.push(occurrences);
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

    /// Calls `count` for each token, since an entry such as `O'Neill` has several.
    fn add_listed(&mut self, written: &str, count: impl Fn(&mut WordCounts, &str)) {
        let snippet = Snippet::new(&without_blanks(written));
        for (index, token) in snippet.tokens.iter().enumerate() {
            let word = self.number(&snippet.folded[token.folded.clone()]);
            count(&mut self.words[word as usize], snippet.written(index));
        }
    }

    pub(super) fn find(&self, folded: &str) -> Option<usize> {
        self.numbers.get(folded).map(|&number| number as usize)
    }

    /// A new word gets the next number.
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
