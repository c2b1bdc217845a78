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
    /// Each is a list of word numbers, commonest first.
    groups: Vec<Vec<usize>>,
    /// By word number, the groups that it shares with another word.
    memberships: Vec<Vec<usize>>,
    /// By word number: summed over its letters, how likely a blank there is to be misread.
    pub ambiguity: Vec<f32>,
}

/// A common word, with one of its letters hidden.
struct Member {
    pattern_key: u64,
    word: usize,
    count: u64,
}

impl Confusable {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let word_count = vocabulary.corpus.words.len();
        let mut confusable = Self {
            groups: Vec::new(),
            memberships: vec![Vec::new(); word_count],
            ambiguity: vec![0.0; word_count],
        };
        let mut members = members(vocabulary);
        members.sort_unstable_by_key(|member| {
            (member.pattern_key, Reverse(member.count), member.word)
        });
        for group in members.chunk_by(|left, right| left.pattern_key == right.pattern_key) {
            confusable.add_ambiguity(group);
            if group.len() > 1 {
                confusable.add_group(group);
            }
        }
        confusable
    }

    fn add_ambiguity(&mut self, group: &[Member]) {
        let total = UNSEEN_COUNT + group.iter().map(|member| member.count as f32).sum::<f32>();
        for member in group {
            let misread = (1.0 - member.count as f32 / total).max(0.0);
            self.ambiguity[member.word] += misread.powf(AMBIGUITY_POWER);
        }
    }

    fn add_group(&mut self, group: &[Member]) {
        let number = self.groups.len();
        for member in group {
            self.memberships[member.word].push(number);
        }
        self.groups.push(group.iter().take(MAX_GROUP).map(|member| member.word).collect());
    }

    pub fn groups_of(&self, word: usize) -> impl Iterator<Item = &[usize]> {
        self.memberships[word].iter().map(|&group| &self.groups[group][..])
    }
}

fn members(vocabulary: &Vocabulary) -> Vec<Member> {
    let mut members = Vec::new();
    for &word in &vocabulary.common {
        let spelling = Word::new(vocabulary.spelling(word));
        let count = vocabulary.corpus.words[word].in_text;
        for (offset, byte) in spelling.iter().enumerate() {
            if byte.is_ascii_lowercase() {
                let pattern_key = key_of(&spelling.with(offset, BLANK));
                members.push(Member { pattern_key, word, count });
            }
        }
    }
    members
}
