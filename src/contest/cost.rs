//! What a piece of work may take, from what is cheap to know of it: its size, its blanks, its recipes.
//!
//! The figures were measured on the worst inputs found, and a test holds the work to those of memory.

use std::ops::Add;

use super::Problem;
use super::generate::{Recipe, Size};
use super::input::{CASES, Input};
use super::judge::{JuryData, Scoring};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Time on one core.
    pub nanos: u64,
    pub bytes: u64,
}

/// What any parser may take: its notes, a pass over the text, and its lists.
const NOTES: Cost = Cost::new(0, 64 << 10);
const BYTE: Cost = Cost::new(8, 0);
const LINE: Cost = Cost::new(30, 72);
const CASE: Cost = Cost::new(0, 256);
/// A byte of the jury's is digested and copied. As many of a wrong line are kept, as three bytes each
/// if they are not UTF-8.
const JURY_BYTE: Cost = Cost::new(15, 3);
const KEPT_OUTPUT_BYTE: Cost = Cost::new(0, 8);
const OUTPUT_BYTE: Cost = Cost::new(15, 0);
/// A judgement and its JSON, with both of its quotations at their longest.
const JUDGEMENT: Cost = Cost::new(2000, 8 << 10);

/// Of listing a suite.
pub const OF_LISTING: Cost = Cost::new(50_000, 64 << 10);

impl Cost {
    pub const fn new(nanos: u64, bytes: u64) -> Self {
        Self { nanos, bytes }
    }

    pub const fn times(self, count: usize) -> Self {
        Self::new(self.nanos * count as u64, self.bytes * count as u64)
    }

    /// Of two steps in turn, the first of which frees its memory.
    pub fn then(self, next: Self) -> Self {
        Self::new(self.nanos + next.nanos, self.bytes.max(next.bytes))
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.nanos + other.nanos, self.bytes + other.bytes)
    }
}

pub fn of_solving<P: Problem>(input: &Input) -> Cost {
    of_reading(input) + P::cost(input)
}

/// Of validating an input, or of finding its answer key. Only an exact problem is solved for that.
pub fn of_checking<P: Problem>(input: &Input) -> Cost {
    if P::SCORING == Scoring::ByLine { of_reading(input) } else { of_solving::<P>(input) }
}

/// It covers explaining a wrong output too.
pub fn of_generating(recipe: &Recipe) -> Cost {
    match recipe.size {
        Size::Small => Cost::new(300_000, 128 << 10),
        Size::Edge => Cost::new(4_000_000, 2 << 20),
        Size::Max => Cost::new(150_000_000, 36 << 20),
    }
}

/// As if no key were cached. The tests are judged in turn.
pub fn of_judging<'a, P: Problem>(
    tests: impl ExactSizeIterator<Item = (&'a JuryData<'a>, &'a [u8])>,
) -> Cost {
    let of_test = |(jury, output): (&JuryData, &[u8])| {
        let key = match jury {
            JuryData::Recipe(recipe) => of_generating(recipe),
            JuryData::Files { input, .. } => of_checking::<P>(&Input::text(input.borrowed())),
        };
        key + JURY_BYTE.times(jury.bytes())
            + KEPT_OUTPUT_BYTE.times(output.len().min(jury.bytes()))
            + OUTPUT_BYTE.times(output.len())
    };
    JUDGEMENT.times(tests.len()) + tests.map(of_test).fold(Cost::default(), Cost::then)
}

fn of_reading(input: &Input) -> Cost {
    let lines = input.most_lines();
    NOTES + BYTE.times(input.bytes()) + LINE.times(lines) + CASE.times(lines.min(CASES.most))
}
