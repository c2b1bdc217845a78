//! Which words a blank can confuse: `head`, `lead` and `read` form a group at `#ead`.
//!
//! Only such words need context, so they get the n-gram budget and the word network's time.

use std::cmp::Reverse;

use super::vocabulary::Vocabulary;
use crate::language::maths::table::key_of;
use crate::language::text::{BLANK, Word};

/// A group keeps its commonest members.
const MAX_GROUP: usize = 12;
/// Every pattern could also be an unseen word, which counts as if seen this often.
const UNSEEN_COUNT: f32 = 2.0;
/// A power below 1 makes a small chance of a misreading count for more.
const AMBIGUITY_POWER: f32 = 0.75;

pub struct Confusable {
    groups: Vec<Vec<usize>>,
    /// By word number, the groups that it shares with another word.
    memberships: Vec<Vec<usize>>,
    /// By word number: summed over its letters, how likely a blank there is to be misread.
    pub ambiguity: Vec<f32>,
}

impl Confusable {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let words = &vocabulary.corpus.words;
        let mut patterns = Vec::new();
        for &word in &vocabulary.common {
            let spelling = Word::new(vocabulary.spelling(word));
            for offset in (0..spelling.len()).filter(|&at| spelling[at].is_ascii_lowercase()) {
                let pattern = key_of(&spelling.with(offset, BLANK));
                patterns.push((pattern, Reverse(words[word].in_text), word));
            }
        }
        patterns.sort_unstable();

        let (memberships, ambiguity) = (vec![Vec::new(); words.len()], vec![0.0; words.len()]);
        let mut confusable = Self { groups: Vec::new(), memberships, ambiguity };
        for group in patterns.chunk_by(|a, b| a.0 == b.0) {
            let total = UNSEEN_COUNT + group.iter().map(|member| member.1.0 as f32).sum::<f32>();
            for &(_, Reverse(count), word) in group {
                let misread = (1.0 - count as f32 / total).max(0.0);
                confusable.ambiguity[word] += misread.powf(AMBIGUITY_POWER);
            }
            if group.len() > 1 {
                let members = group.iter().map(|member| member.2);
                let number = confusable.groups.len();
                members.clone().for_each(|word| confusable.memberships[word].push(number));
                confusable.groups.push(members.take(MAX_GROUP).collect());
            }
        }
        confusable
    }

    pub fn groups_of(&self, word: usize) -> impl Iterator<Item = &[usize]> {
        self.memberships[word].iter().map(|&group| &self.groups[group][..])
    }
}
