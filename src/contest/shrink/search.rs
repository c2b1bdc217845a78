//! Runs a problem's passes in rounds, until none helps.
//!
//! A pass first cuts all of its sites at once, then half of them at a time, and so on down to one.
//! A small input has every cut tried. A large one has a sample tried, which is enough to find a
//! threshold, such as the size of an array.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use super::{Cuts, Sites};
use crate::contest::generate::Test;

/// About how many bytes of input the failed cuts of one sweep may add up to.
const SWEEP_BYTES: usize = 16 << 10;
/// However large the input, a sweep tries cuts at so many places.
const LEAST_PROBES: usize = 4;
/// A sweep that keeps winning crumbs leaves the rest to the next round, after so many for each probe.
const WINS_PER_PROBE: usize = 4;
/// A longer input is finished when a round wins less than one part in [`WORTHWHILE_PARTS`] of it.
const SMALL_BYTES: usize = 1000;
const WORTHWHILE_PARTS: usize = 20;

/// An input to run the program on.
#[derive(Clone)]
pub struct Candidate {
    pub input: String,
    /// The right output, if the solver cannot know it.
    pub expected: Option<String>,
}

impl From<&Test> for Candidate {
    fn from(test: &Test) -> Self {
        Self { input: test.input.clone(), expected: Some(test.expected.clone()) }
    }
}

pub enum Trial {
    /// The candidate is legal, and the program fails on it as on the test.
    Kept,
    Rejected,
}

/// Each candidate is new, and no longer than the best so far, but it may be illegal. The result is the
/// last that `try_candidate` kept. Its error ends the search.
pub fn shrink<P: Cuts, Stop>(
    cases: Vec<P::Draft>,
    try_candidate: impl FnMut(Candidate) -> Result<Trial, Stop>,
) -> Result<(), Stop> {
    let input = P::input(&cases);
    let hasher = RandomState::new();
    let tried = HashSet::from([hasher.hash_one(&input)]);
    let mut search =
        Search::<P, _> { best: cases, bytes: input.len(), wins: 0, hasher, tried, try_candidate };
    loop {
        let bytes_before = search.bytes;
        let wins_before = search.wins;
        search.run_pass(&drop_cases)?;
        for pass in P::PASSES {
            search.run_pass(&|cases, sites| pass(cases, sites))?;
        }
        let is_worthwhile = search.bytes <= SMALL_BYTES
            || bytes_before - search.bytes >= bytes_before / WORTHWHILE_PARTS;
        if search.wins == wins_before || !is_worthwhile {
            return Ok(());
        }
    }
}

/// A problem's own pass, or the one that changes the number of cases.
type AnyPass<'a, Draft> = &'a dyn Fn(&mut Vec<Draft>, &mut Sites);

fn drop_cases<Draft>(cases: &mut Vec<Draft>, sites: &mut Sites) {
    sites.drop_from(cases);
}

struct Search<P: Cuts, Try> {
    best: Vec<P::Draft>,
    /// Of the best input.
    bytes: usize,
    wins: usize,
    hasher: RandomState,
    /// The hashes of the inputs so far. None is tried twice, so the search cannot go in circles.
    tried: HashSet<u64>,
    try_candidate: Try,
}

impl<P: Cuts, Stop, Try: FnMut(Candidate) -> Result<Trial, Stop>> Search<P, Try> {
    fn run_pass(&mut self, pass: AnyPass<P::Draft>) -> Result<(), Stop> {
        let mut width = self.count_sites(pass).next_power_of_two();
        while width > 0 {
            self.sweep(pass, width)?;
            width /= 2;
        }
        Ok(())
    }

    /// Tries to cut `width` sites at a time. It goes backwards, so that a cut renumbers none to come.
    fn sweep(&mut self, pass: AnyPass<P::Draft>, width: usize) -> Result<(), Stop> {
        let mut end = self.count_sites(pass);
        let probes = LEAST_PROBES.max(SWEEP_BYTES / self.bytes);
        let stride = width.max(end.div_ceil(probes));
        let most_wins = self.wins + WINS_PER_PROBE * probes;
        while end > 0 && self.wins < most_wins {
            let start = end.saturating_sub(width);
            end = match self.try_cut(pass, start..end)? {
                Trial::Kept => start,
                Trial::Rejected => end.saturating_sub(stride),
            };
        }
        Ok(())
    }

    fn try_cut(&mut self, pass: AnyPass<P::Draft>, chosen: Range<usize>) -> Result<Trial, Stop> {
        let mut cases = self.best.clone();
        pass(&mut cases, &mut Sites::choosing(chosen));
        if cases.is_empty() {
            return Ok(Trial::Rejected);
        }
        let input = P::input(&cases);
        let bytes = input.len();
        if bytes > self.bytes || !self.tried.insert(self.hasher.hash_one(&input)) {
            return Ok(Trial::Rejected);
        }
        let trial = (self.try_candidate)(Candidate { input, expected: P::expected(&cases) })?;
        if let Trial::Kept = trial {
            self.best = cases;
            self.bytes = bytes;
            self.wins += 1;
        }
        Ok(trial)
    }

    fn count_sites(&self, pass: AnyPass<P::Draft>) -> usize {
        let mut sites = Sites::choosing(0..0);
        pass(&mut self.best.clone(), &mut sites);
        sites.passed()
    }
}
