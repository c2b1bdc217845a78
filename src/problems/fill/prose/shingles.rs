//! Finds the passages that two texts have in common, whatever their case and punctuation.

use std::collections::HashSet;

use crate::cancel::{Cancel, Cancelled};
use crate::problems::fill::PRACTICE;
use crate::random::mix;

/// A shingle is so many words in a row. Two texts that share one are taken to share a passage.
const SHINGLE_WORDS: usize = 8;

/// The shingles of a few texts.
pub struct Shingles(HashSet<u64>);

/// The shingles of all the secret paragraphs, and which of them a training paragraph has too.
/// There may be millions, and a sorted list takes a third of a hash table's memory.
pub struct SecretShingles {
    sorted: Vec<u64>,
    is_exposed: Vec<bool>,
}

impl Shingles {
    /// Of the practice paragraphs, which are no secret by whatever way they come.
    pub fn public() -> Self {
        Self(shingles(PRACTICE).into_iter().collect())
    }

    pub fn add(&mut self, text: &str) {
        self.0.extend(shingles(text));
    }

    pub fn covers_most_of(&self, text: &str) -> bool {
        share_of(text, |shingle| self.0.contains(&shingle)) > 0.5
    }

    pub fn covers_any_of(&self, text: &str) -> bool {
        shingles(text).iter().any(|shingle| self.0.contains(shingle))
    }
}

impl SecretShingles {
    pub fn of<'a>(
        paragraphs: impl Iterator<Item = &'a str> + Clone,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let mut sorted = Vec::with_capacity(paragraphs.clone().map(shingle_count).sum());
        for paragraph in paragraphs {
            cancel.check()?;
            sorted.extend(shingles(paragraph));
        }
        sorted.sort_unstable();
        sorted.dedup();
        Ok(Self { is_exposed: vec![false; sorted.len()], sorted })
    }

    /// Notes the shingles that a training paragraph has too, and says whether there are any.
    pub fn expose(&mut self, training_paragraph: &str) -> bool {
        let mut has_any = false;
        for shingle in shingles(training_paragraph) {
            if let Ok(index) = self.sorted.binary_search(&shingle) {
                self.is_exposed[index] = true;
                has_any = true;
            }
        }
        has_any
    }

    pub fn exposed_share_of(&self, text: &str) -> f64 {
        share_of(text, |shingle| {
            self.sorted.binary_search(&shingle).is_ok_and(|index| self.is_exposed[index])
        })
    }
}

pub fn shingle_count(text: &str) -> usize {
    words(text).count().saturating_sub(SHINGLE_WORDS - 1)
}

fn share_of(text: &str, is_counted: impl Fn(u64) -> bool) -> f64 {
    let all = shingles(text);
    let counted = all.iter().filter(|&&shingle| is_counted(shingle)).count();
    counted as f64 / all.len().max(1) as f64
}

/// As hashes. Two that collide can only keep a paragraph out needlessly.
fn shingles(text: &str) -> Vec<u64> {
    let hash_word = |word: &str| hash(word.bytes().map(|byte| byte.to_ascii_lowercase().into()));
    let words: Vec<u64> = words(text).map(hash_word).collect();
    words.windows(SHINGLE_WORDS).map(|run| hash(run.iter().copied())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

fn hash(parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(0, |hash, part| mix(hash ^ part))
}
