//! Plans one run of the model: the windows around some unsure words, end to end, with those masked.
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

use super::bert::Branch;
use super::tokenizer::Tokenizer;
use super::unsure::{Spelling, UnsureWord};

/// A pass takes no further word once it has this many rows. Attention's cost grows as their square.
const FULL_ROWS: usize = 192;
/// A longer spelling is not worth its branches, whose rows also grow as a square.
const MAX_STEPS: usize = 4;
/// With a last word's window, its longest span and its branches.
pub const MAX_ROWS: usize = FULL_ROWS + 256;

pub struct Pass {
    pub text: Vec<u32>,
    pub branches: Vec<Branch>,
    /// A row and a token for each step of each chain, in order.
    pub steps: Vec<(usize, u32)>,
    /// For each of its words, the spellings that are scored.
    pub chains: Vec<Vec<Chain>>,
}

pub struct Chain {
    pub choice: usize,
    pub steps: Range<usize>,
}

impl Pass {
    /// Takes as many of the words as it has room for, which is at least one.
    pub fn new(tokenizer: &Tokenizer, tokens: &[u32], words: &[UnsureWord]) -> Self {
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
        let mut pass = Self { text, branches: Vec::new(), steps: Vec::new(), chains: Vec::new() };
        for word in words {
            let start = 1 + shown.range(..word.span.start).count();
            let span = start..start + word.span.len();
            pass.text[span.clone()].fill(tokenizer.mask);
            let chain = |spelling| pass.chain(spelling, &span, tokenizer.mask);
            let chains = word.spellings.iter().filter_map(chain).collect();
            pass.chains.push(chains);
        }
        pass
    }

    /// Nothing if a step would need a branch that the spelling does not deserve.
    fn chain(&mut self, spelling: &Spelling, span: &Range<usize>, mask: u32) -> Option<Chain> {
        let step = |(known, &token): (usize, &u32)| {
            let mut tokens = spelling.tokens.clone();
            tokens[known..].fill(mask);
            let branch = Branch { replaces: span.clone(), tokens };
            Some((self.first_row(branch, deserves_branches(spelling))? + known, token))
        };
        let steps: Vec<_> = spelling.tokens.iter().enumerate().map(step).collect::<Option<_>>()?;
        let start = self.steps.len();
        self.steps.extend(steps);
        Some(Chain { choice: spelling.choice, steps: start..self.steps.len() })
    }

    /// Where the pass has these tokens: in its text, in a branch, or in a new one if it `may_add`.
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
