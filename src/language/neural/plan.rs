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

use super::attention::{Asked, Branch, Sequence};
use super::tokenizer::Tokenizer;
use super::unsure::{Spelling, Tokenized, UnsureWord};

/// A sequence takes no further word once it has this many rows. Attention's cost grows as their square.
const FULL_ROWS: usize = 192;
/// A longer spelling is not worth its branches, whose rows also grow as a square.
const MAX_STEPS: usize = 4;
/// With a last word's window, its longest span and its branches.
pub const MAX_ROWS: usize = FULL_ROWS + 256;

pub struct Plan {
    /// It asks about each step of each chain, in order.
    pub sequence: Sequence,
    pub words: Vec<PlannedWord>,
}

pub struct PlannedWord {
    /// The index of its reading.
    pub reading: usize,
    /// One for each spelling that is scored.
    pub chains: Vec<Chain>,
}

pub struct Chain {
    pub choice: usize,
    /// Among those that the sequence asks about.
    pub steps: Range<usize>,
}

impl Plan {
    /// Enough sequences for all of a snippet's unsure words.
    pub fn all(tokenizer: &Tokenizer, snippet: &Tokenized) -> Vec<Self> {
        let mut plans = Vec::new();
        let mut words = &snippet.unsure[..];
        while !words.is_empty() {
            let plan = Self::new(tokenizer, &snippet.tokens, words);
            words = &words[plan.words.len()..];
            plans.push(plan);
        }
        plans
    }

    /// Takes as many of the words as it has room for, which is at least one.
    fn new(tokenizer: &Tokenizer, tokens: &[u32], words: &[UnsureWord]) -> Self {
        let mut shown = BTreeSet::new();
        let mut branch_rows = 0;
        let mut taken = 0;
        while taken < words.len() && shown.len() + branch_rows < FULL_ROWS {
            let UnsureWord { span, context, spellings, .. } = &words[taken];
            shown.extend(span.start.saturating_sub(*context)..tokens.len().min(span.end + context));
            let branched = spellings.iter().filter(|spelling| deserves_branches(spelling));
            branch_rows += branched.map(|spelling| spelling.tokens.len().pow(2)).sum::<usize>();
            taken += 1;
        }

        let mut sequence = Sequence::default();
        sequence.text.push(tokenizer.cls);
        sequence.text.extend(shown.iter().map(|&position| tokens[position]));
        sequence.text.push(tokenizer.sep);
        let mut planned = Vec::with_capacity(taken);
        for word in &words[..taken] {
            let start = 1 + shown.range(..word.span.start).count();
            let span = start..start + word.span.len();
            sequence.text[span.clone()].fill(tokenizer.mask);
            let mut chains = Vec::new();
            for spelling in &word.spellings {
                if let Some(chain) = sequence.add_chain(spelling, &span, tokenizer.mask) {
                    chains.push(chain);
                }
            }
            planned.push(PlannedWord { reading: word.reading, chains });
        }
        Self { sequence, words: planned }
    }
}

impl Sequence {
    /// Nothing if a step would need a branch that the spelling does not deserve.
    fn add_chain(&mut self, spelling: &Spelling, span: &Range<usize>, mask: u32) -> Option<Chain> {
        let mut steps = Vec::with_capacity(spelling.tokens.len());
        for (known, &token) in spelling.tokens.iter().enumerate() {
            let mut tokens = spelling.tokens.clone();
            tokens[known..].fill(mask);
            let branch = Branch { replaces: span.clone(), tokens };
            let first_row = match self.first_row_of(&branch) {
                Some(row) => row,
                None if deserves_branches(spelling) => self.add_branch(branch),
                None => return None,
            };
            steps.push(Asked { row: first_row + known, token });
        }
        let start = self.asked.len();
        self.asked.extend(steps);
        Some(Chain { choice: spelling.choice, steps: start..self.asked.len() })
    }

    /// Where it has these tokens already, in its text or in a branch.
    fn first_row_of(&self, wanted: &Branch) -> Option<usize> {
        if self.text[wanted.replaces.clone()] == wanted.tokens {
            return Some(wanted.replaces.start);
        }
        let mut row = self.text.len();
        for branch in &self.branches {
            if branch == wanted {
                return Some(row);
            }
            row += branch.tokens.len();
        }
        None
    }

    /// Gives its first row.
    fn add_branch(&mut self, branch: Branch) -> usize {
        let row = self.rows();
        self.branches.push(branch);
        row
    }
}

fn deserves_branches(spelling: &Spelling) -> bool {
    spelling.is_contender && spelling.tokens.len() <= MAX_STEPS
}
