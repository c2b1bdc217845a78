//! Plans one sequence: the windows around some unsure words, end to end, with those masked.
//!
//! A spelling of several tokens is scored from the left, by the chain rule, with a branch for each step:
//!
//! ```text
//! born in [MASK] [MASK] , Ohio      P(Ak)
//!         Ak     [MASK]             P(ron | Ak)
//! ```
//!
//! Spellings share the steps that are the same.

use std::collections::BTreeSet;
use std::ops::Range;

use super::attention::{Branch, Sequence};
use super::tokenizer::Tokenizer;
use super::unsure::{Spelling, UnsureWord};

/// A sequence takes no further word once it has this many rows. Attention's cost grows as their square.
const FULL_ROWS: usize = 192;
/// A longer spelling is not worth its branches, whose rows also grow as a square.
const MAX_STEPS: usize = 4;
/// With a last word's window, its longest span and its branches.
pub const MAX_ROWS: usize = FULL_ROWS + 256;

pub struct Plan {
    /// It asks about each step of each chain, in order.
    pub sequence: Sequence,
    /// For each of its words: the index of the reading, and the spellings that are scored.
    pub words: Vec<(usize, Vec<Chain>)>,
}

pub struct Chain {
    pub choice: usize,
    pub steps: Range<usize>,
}

impl Plan {
    /// Enough sequences for all of a snippet's unsure words.
    pub fn all(tokenizer: &Tokenizer, tokens: &[u32], mut words: &[UnsureWord]) -> Vec<Self> {
        let mut plans = Vec::new();
        while !words.is_empty() {
            words = &words[plans.push_mut(Self::new(tokenizer, tokens, words)).words.len()..];
        }
        plans
    }

    /// Takes as many of the words as it has room for, which is at least one.
    fn new(tokenizer: &Tokenizer, tokens: &[u32], words: &[UnsureWord]) -> Self {
        let (mut shown, mut branch_rows) = (BTreeSet::new(), 0);
        let has_room = |UnsureWord { span, context, spellings, .. }: &&UnsureWord| {
            if shown.len() + branch_rows >= FULL_ROWS {
                return false;
            }
            shown.extend(span.start.saturating_sub(*context)..tokens.len().min(span.end + context));
            let branched = spellings.iter().filter(|spelling| deserves_branches(spelling));
            branch_rows += branched.map(|spelling| spelling.tokens.len().pow(2)).sum::<usize>();
            true
        };
        let words: Vec<_> = words.iter().take_while(has_room).collect();

        let windows = shown.iter().map(|&at| tokens[at]).collect();
        let text = [vec![tokenizer.cls], windows, vec![tokenizer.sep]].concat();
        let mut sequence = Sequence { text, ..Sequence::default() };
        let mut planned = Vec::with_capacity(words.len());
        for word in words {
            let start = 1 + shown.range(..word.span.start).count();
            let span = start..start + word.span.len();
            sequence.text[span.clone()].fill(tokenizer.mask);
            let chain = |spelling| sequence.chain(spelling, &span, tokenizer.mask);
            let chains = word.spellings.iter().filter_map(chain).collect();
            planned.push((word.reading, chains));
        }
        Self { sequence, words: planned }
    }
}

impl Sequence {
    /// Nothing if a step would need a branch that the spelling does not deserve.
    fn chain(&mut self, spelling: &Spelling, span: &Range<usize>, mask: u32) -> Option<Chain> {
        let step = |(known, &token): (usize, &u32)| {
            let mut tokens = spelling.tokens.clone();
            tokens[known..].fill(mask);
            let branch = Branch { replaces: span.clone(), tokens };
            Some((self.first_row(branch, deserves_branches(spelling))? + known, token))
        };
        let steps: Vec<_> = spelling.tokens.iter().enumerate().map(step).collect::<Option<_>>()?;
        let start = self.asked.len();
        self.asked.extend(steps);
        Some(Chain { choice: spelling.choice, steps: start..self.asked.len() })
    }

    /// Where it has these tokens: in its text, in a branch, or in a new one if it `may_add`.
    fn first_row(&mut self, branch: Branch, may_add: bool) -> Option<usize> {
        if self.text[branch.replaces.clone()] == branch.tokens {
            return Some(branch.replaces.start);
        }
        let earlier = self.branches.iter().take_while(|&other| *other != branch);
        let row = self.text.len() + earlier.map(|other| other.tokens.len()).sum::<usize>();
        if !self.branches.contains(&branch) {
            self.branches.push(may_add.then_some(branch)?);
        }
        Some(row)
    }
}

fn deserves_branches(spelling: &Spelling) -> bool {
    spelling.is_contender && spelling.tokens.len() <= MAX_STEPS
}
