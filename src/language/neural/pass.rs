//! Plans one run of the model: the windows around some doubts, end to end, with each doubt masked.
//!
//! A spelling of several pieces is scored from the left, with an aside for each step:
//!
//! ```text
//! born in [MASK] [MASK] , Ohio      P(Ak)
//!         Ak     [MASK]             P(ron | Ak)
//! ```
//!
//! Spellings share the steps that are the same.

use std::collections::BTreeSet;
use std::ops::Range;

use super::bert::Aside;
use super::doubts::{Doubt, Spelling};
use super::pieces::Tokenizer;

/// A pass takes no further doubt once it has this many rows. Attention's cost grows as their square.
const FULL_ROWS: usize = 192;
/// A longer spelling is not worth its asides, whose rows also grow as a square.
const MOST_STEPS: usize = 4;
/// With a last doubt's window, its longest word and its asides.
pub const MOST_ROWS: usize = FULL_ROWS + 256;

pub struct Pass {
    pub text: Vec<u32>,
    pub asides: Vec<Aside>,
    /// A row and a piece for each step of each chain, in order.
    pub steps: Vec<(usize, u32)>,
    /// For each of its doubts, the spellings that are scored.
    pub chains: Vec<Vec<Chain>>,
}

pub struct Chain {
    pub choice: usize,
    pub steps: Range<usize>,
}

impl Pass {
    /// Takes as many of the doubts as it has room for, which is at least one.
    pub fn new(tokenizer: &Tokenizer, pieces: &[u32], doubts: &[Doubt]) -> Self {
        let (mut shown, mut aside_rows) = (BTreeSet::new(), 0);
        let has_room = |Doubt { place, reach, spellings, .. }: &&Doubt| {
            if shown.len() + aside_rows >= FULL_ROWS {
                return false;
            }
            shown.extend(place.start.saturating_sub(*reach)..pieces.len().min(place.end + reach));
            let leading = spellings.iter().filter(|own| deserves_asides(own));
            aside_rows += leading.map(|own| own.pieces.len().pow(2)).sum::<usize>();
            true
        };
        let doubts: Vec<_> = doubts.iter().take_while(has_room).collect();

        let windows = shown.iter().map(|&at| pieces[at]).collect();
        let text = [vec![tokenizer.start], windows, vec![tokenizer.end]].concat();
        let mut pass = Self { text, asides: Vec::new(), steps: Vec::new(), chains: Vec::new() };
        for doubt in doubts {
            let start = 1 + shown.range(..doubt.place.start).count();
            let place = start..start + doubt.place.len();
            pass.text[place.clone()].fill(tokenizer.mask);
            let chain = |own: &Spelling| pass.chain(own, &place, tokenizer.mask);
            let chains = doubt.spellings.iter().filter_map(chain).collect();
            pass.chains.push(chains);
        }
        pass
    }

    /// Nothing if a step would need an aside that the spelling does not deserve.
    fn chain(&mut self, spelling: &Spelling, place: &Range<usize>, mask: u32) -> Option<Chain> {
        let step = |(known, &piece): (usize, &u32)| {
            let mut pieces = spelling.pieces.clone();
            pieces[known..].fill(mask);
            let aside = Aside { replaces: place.clone(), pieces };
            Some((self.first_row(aside, deserves_asides(spelling))? + known, piece))
        };
        let steps: Vec<_> = spelling.pieces.iter().enumerate().map(step).collect::<Option<_>>()?;
        let start = self.steps.len();
        self.steps.extend(steps);
        Some(Chain { choice: spelling.choice, steps: start..self.steps.len() })
    }

    /// Where the pass has these pieces: in its text, in an aside, or in a new one if it `may_add`.
    fn first_row(&mut self, aside: Aside, may_add: bool) -> Option<usize> {
        if self.text[aside.replaces.clone()] == aside.pieces {
            return Some(aside.replaces.start);
        }
        let earlier = self.asides.iter().take_while(|&other| *other != aside);
        let row = self.text.len() + earlier.map(|other| other.pieces.len()).sum::<usize>();
        if !self.asides.contains(&aside) {
            self.asides.push(may_add.then_some(aside)?);
        }
        Some(row)
    }
}

fn deserves_asides(spelling: &Spelling) -> bool {
    spelling.is_leading && spelling.pieces.len() <= MOST_STEPS
}
