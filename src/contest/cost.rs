//! Estimates of time and memory, from what is cheap to know of a piece of work.
//!
//! Memory is an upper bound, which a test checks. Time is for one core of the benchmark's machine, and
//! `benches/estimates.py` sets it beside the real time.

use std::collections::HashSet;
use std::ops::Add;
use std::time::Duration;

use super::Problem;
use super::input::{CASES, Input};
use super::judge::{JuryData, Scoring, TestCache};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub nanos: u64,
    pub bytes: u64,
}

/// Work of one kind never waits for work of another.
#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    /// What a contestant waits for: a suite, and verdicts.
    Judging,
    /// A test of a suite, which a frontend fetches so that it can judge.
    SuiteTest,
    Solve,
}

/// What any parser may take: its notes, a pass over the text, and its lists.
const NOTES: Cost = Cost::new(0, 64 << 10);
const BYTE: Cost = Cost::new(2, 0);
const LINE: Cost = Cost::new(30, 72);
const CASE: Cost = Cost::new(0, 256);
/// A byte of the jury's is digested and copied. As many of a wrong line are kept, as three bytes each
/// if they are not UTF-8.
const JURY_BYTE: Cost = Cost::new(4, 3);
const KEPT_OUTPUT_BYTE: Cost = Cost::new(0, 8);
const OUTPUT_BYTE: Cost = Cost::new(6, 0);
/// A judgement and its JSON, with both of its quotations at their longest.
const JUDGEMENT: Cost = Cost::new(4000, 8 << 10);
/// A cached test is only copied or explained, which takes this share of the time to make it.
const CACHED_SHARE: u64 = 3;

pub const OF_LISTING: Cost = Cost::new(30_000, 64 << 10);

impl Cost {
    pub const fn new(nanos: u64, bytes: u64) -> Self {
        Self { nanos, bytes }
    }

    pub const fn of_memory(bytes: u64) -> Self {
        Self::new(0, bytes)
    }

    pub fn time(self) -> Duration {
        Duration::from_nanos(self.nanos)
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
    of_reading(input) + P::solving_cost(input)
}

/// A parser may take as much memory as the solver, but only passes over the text.
pub fn of_validating<P: Problem>(input: &Input) -> Cost {
    Cost { nanos: 2 * of_reading(input).nanos, ..of_answer_key::<P>(input) }
}

/// Only an exact problem is solved for that.
fn of_answer_key<P: Problem>(input: &Input) -> Cost {
    match P::SCORING {
        Scoring::ByLine => of_reading(input) + JURY_BYTE.times(4 * input.bytes()),
        Scoring::Exact { .. } => of_solving::<P>(input),
    }
}

/// The tests are judged in turn, each with an output of so many bytes, and one of them is explained.
/// A test may leave the cache meanwhile, so memory is counted as if none were there.
pub fn of_judging<'a, P: Problem>(
    tests: impl Iterator<Item = (&'a JuryData, usize)>,
    cache: &TestCache,
) -> Cost {
    let mut results = Cost::default();
    let mut work = Cost::default();
    let mut explaining = 0;
    for (jury, output_bytes) in tests {
        let mut key = match jury {
            JuryData::Recipe(recipe) => P::generating_cost(recipe),
            JuryData::Files { input, .. } => of_answer_key::<P>(&Input::Text(input.borrowed())),
        };
        explaining = explaining.max(key.nanos / CACHED_SHARE);
        if cache.has_recipe::<P>(jury) {
            key.nanos = 0;
        }
        let comparing = JURY_BYTE.times(jury.bytes())
            + KEPT_OUTPUT_BYTE.times(output_bytes.min(jury.bytes()))
            + OUTPUT_BYTE.times(output_bytes);
        results = results + JUDGEMENT;
        work = work.then(key + comparing);
    }
    results + work + Cost::new(explaining, 0)
}

/// The time to make the tests that recipes name. Each is made once, and none that is cached.
pub fn of_making<'a, P: Problem>(
    tests: impl Iterator<Item = &'a JuryData>,
    cache: &TestCache,
) -> Duration {
    let mut seen = HashSet::new();
    let mut time = Duration::ZERO;
    for jury in tests {
        if let JuryData::Recipe(recipe) = jury
            && !cache.has_recipe::<P>(jury)
            && seen.insert(recipe.to_query())
        {
            time += P::generating_cost(recipe).time();
        }
    }
    time
}

pub fn of_reading(input: &Input) -> Cost {
    let lines = input.most_lines();
    NOTES + BYTE.times(input.bytes()) + LINE.times(lines) + CASE.times(lines.min(CASES.most))
}
