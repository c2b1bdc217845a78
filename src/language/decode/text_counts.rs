//! How often a long text has each of its whole words, alone and in bigrams and trigrams.

use hashbrown::{HashMap, HashSet};

use super::context::join;
use crate::cancel::{Cancel, Cancelled};
use crate::language::maths::table::key_of;
use crate::language::tables::lexicon::Lexicon;
use crate::language::text::{BLANK, Case, Snippet, is_letter, passages};

/// Bounds the memory, and is several times the vocabulary of a long novel.
const MAX_WORDS: usize = 1 << 17;
/// A passage of more bytes than this that comes again is a copy, and no further evidence.
const LONGEST_REPEAT: usize = 100;
/// Words from this share of the training text on show a text's style.
const STYLE_WORD: f32 = 1e-5;

/// A word's place in [`TextCounts::words`].
pub type Id = u64;
/// Any word that has blanks, or that the text lacks. It is never counted.
pub const UNKNOWN: Id = 0;
/// Before and after a passage.
pub const EDGE: Id = 1;
const FIRST_WORD: usize = 2;

pub struct TextCounts {
    /// By a word's key.
    ids: HashMap<u64, Id>,
    words: Vec<WordCounts>,
    /// The bigrams and the trigrams, by their keys.
    ngrams: HashMap<u64, u32>,
    /// How many tokens were counted, or 1 if none were.
    pub tokens: f32,
}

#[derive(Clone, Copy, Default)]
pub struct WordCounts {
    count: u32,
    /// Its uses in the middle of a sentence, in lower case.
    pub lower: u32,
    /// The same, with a capital.
    pub capital: u32,
    /// Its share of the training text, if it is common.
    training_share: f32,
}

impl TextCounts {
    pub fn of(text: &str, lexicon: &Lexicon, cancel: &Cancel) -> Result<Self, Cancelled> {
        let mut counts = Self {
            ids: HashMap::new(),
            words: vec![WordCounts::default(); FIRST_WORD],
            ngrams: HashMap::new(),
            tokens: 0.0,
        };
        let mut seen = HashSet::new();
        for passage in passages(text) {
            cancel.check()?;
            if passage.len() > LONGEST_REPEAT {
                let is_new = seen.insert(passage);
                if !is_new {
                    continue;
                }
            }
            counts.add(&Snippet::new(passage), lexicon);
        }
        let tokens: u32 = counts.words[FIRST_WORD..].iter().map(|word| word.count).sum();
        counts.tokens = tokens.max(1) as f32;
        Ok(counts)
    }

    pub fn id(&self, word: &[u8]) -> Id {
        self.ids.get(&key_of(word)).copied().unwrap_or(UNKNOWN)
    }

    pub fn has_key(&self, word_key: u64) -> bool {
        self.ids.contains_key(&word_key)
    }

    pub fn word(&self, id: Id) -> WordCounts {
        self.words[id as usize]
    }

    pub fn of_word(&self, id: Id) -> f32 {
        self.word(id).count as f32
    }

    /// For two words or three.
    pub fn of_ngram(&self, ngram: &[Id]) -> f32 {
        let count = ngram_key(ngram).and_then(|key| self.ngrams.get(&key));
        count.map_or(0.0, |&count| count as f32)
    }

    /// How unlike the training text this one is: the share of its tokens that are excess uses of
    /// words of style. A word may have twice the uses that training predicts, and a standard
    /// deviation more, before any is an excess.
    pub fn divergence(&self) -> f32 {
        let mut excess = 0.0;
        for word in &self.words {
            if word.training_share > STYLE_WORD {
                let count = word.count as f32;
                let allowed = 2.0 * self.tokens * word.training_share;
                excess += (count - allowed - count.sqrt()).max(0.0);
            }
        }
        excess / self.tokens
    }

    fn add(&mut self, snippet: &Snippet, lexicon: &Lexicon) {
        let mut ids = Vec::with_capacity(snippet.tokens.len() + 3);
        ids.push(EDGE);
        for index in 0..snippet.tokens.len() {
            let id = self.intern(snippet.word(index), lexicon);
            if id != UNKNOWN && is_in_mid_sentence(snippet, index) {
                let word = &mut self.words[id as usize];
                match snippet.tokens[index].case {
                    Case::Lower => word.lower += 1,
                    Case::Capital | Case::Upper => word.capital += 1,
                    Case::Hidden => {}
                }
            }
            ids.push(id);
        }
        // The padding gives the last word a window of its own.
        ids.extend([EDGE, UNKNOWN]);
        for &[first, second, third] in ids.array_windows() {
            if first != UNKNOWN {
                self.words[first as usize].count += 1;
                self.add_ngram(&[first, second]);
                self.add_ngram(&[first, second, third]);
            }
        }
    }

    fn add_ngram(&mut self, ngram: &[Id]) {
        if let Some(key) = ngram_key(ngram) {
            *self.ngrams.entry(key).or_default() += 1;
        }
    }

    /// The word's id. A whole word that has none yet gets one, while there is room.
    fn intern(&mut self, word: &[u8], lexicon: &Lexicon) -> Id {
        let id = self.id(word);
        if id != UNKNOWN || word.contains(&BLANK) || self.words.len() == MAX_WORDS {
            return id;
        }
        let new_id = self.words.len() as Id;
        let training_share = lexicon.common(word).map_or(0.0, |entry| entry.frequency.exp());
        self.words.push(WordCounts { training_share, ..WordCounts::default() });
        self.ids.insert(key_of(word), new_id);
        new_id
    }
}

/// After a word or a comma, a token's case is its own, and not that of its place.
fn is_in_mid_sentence(snippet: &Snippet, index: usize) -> bool {
    index > 0 && snippet.written(index - 1).starts_with(|first| is_letter(first) || first == ',')
}

/// An n-gram with an unknown word has none.
fn ngram_key(ngram: &[Id]) -> Option<u64> {
    if ngram.contains(&UNKNOWN) {
        return None;
    }
    Some(ngram.iter().copied().fold(0, join))
}
