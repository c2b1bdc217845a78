//! Decides what each mark of a text is: itself, a blank, or a character that was lost.
//!
//! It first asks what happened to the text, and "nothing" is one of the answers. Each [`cause`] is a
//! noisy channel, which is weighed on the whole text. A mark is then read under the causes that are
//! left, and is changed only if that reading is sure. Damage of any other kind looks most like a
//! text with odd habits, and so it is left alone.
//!
//! | Step | Files |
//! |---|---|
//! | What is known before the text | [`mark`], [`cause`], [`repertoire`], [`conventions`] |
//! | Cutting it up | [`stretch`], [`layout`], [`pieces`], [`sides`] |
//! | Finding each stretch's [`reading`]s | [`search`], [`phrase`], [`words`], [`symbols`], [`context`], [`vocabulary`] |
//! | Weighing a cause | [`fit`], [`rates`], [`pairing`] |
//! | Deciding | [`finding`], [`crowding`] |
//!
//! The constants that follow from no rule were chosen with `benches/marks.py`, on other documents
//! than those that `docs/restoring.md` reports.

mod cause;
mod context;
mod conventions;
mod crowding;
mod finding;
mod fit;
mod layout;
mod mark;
mod pairing;
mod phrase;
mod pieces;
mod rates;
mod reading;
mod repertoire;
mod search;
mod sides;
mod stretch;
mod symbols;
mod vocabulary;
mod words;

use std::ops::Range;

use hashbrown::HashSet;

use super::maths::vectors::add_scaled;
use super::tables::Tables;
use super::text::blanks;
use crate::cancel::{Cancel, Cancelled};
use crate::cores;
use cause::{Cause, Role};
use fit::{Fit, Site};
use mark::Mark;
use pairing::Gap;
use search::Search;
use vocabulary::{Size, Vocabulary};
use words::{Effort, Words};

pub use finding::{Choice, Finding};
pub use mark::LOST;
pub use repertoire::Filling;

/// A smaller model finds most real words unlikely, so to it every mark in prose is a blank.
const FEWEST_TRAINING_TOKENS: f32 = 5e6;
/// So many stretches of a long text are read under every cause, to rule some out for the rest.
const SURVEYED: usize = 24;
/// A cause this many nats behind the best is ruled out by a sample, or by a quick search.
const HOPELESS: f64 = 30.0;
/// The same after the thorough search.
const NEGLIGIBLE: f64 = 10.0;
/// A quick search is enough for a stretch that it finds to be all blanks with this probability.
const SURELY_BLANKS: f32 = 0.999;
/// Rounds of expectation-maximisation.
const REFINEMENTS: usize = 2;
/// A stretch is a copy of an earlier one if this many bytes on each side of it are the same too.
const COPIED_BYTES: usize = 12;
/// How many stretches a core takes at a time.
const BATCH: usize = 64;

/// One finding for each `#` of the text, which was written as `mark`.
pub fn weigh(
    tables: &Tables,
    text: &str,
    mark: char,
    cancel: &Cancel,
) -> Result<Vec<Finding>, Cancelled> {
    let stretches: Vec<Range<usize>> = stretch::stretches(text).collect();
    if stretches.is_empty() || tables.lexicon.training_tokens() < FEWEST_TRAINING_TOKENS {
        return Ok(blanks(text.as_bytes()).map(|_| Finding::Blank(1.0)).collect());
    }
    let mark = Mark::of(mark);
    let vocabulary = Vocabulary::of(text);
    let mut inquiry = Inquiry {
        search: Search { text, mark: &mark, words: Words { tables, vocabulary: &vocabulary } },
        causes: mark.causes.iter().map(|(cause, _)| *cause).collect(),
        size: vocabulary.size,
        cancel,
    };
    if inquiry.suspects_loss() && stretches.len() > 2 * SURVEYED {
        inquiry.survey(&stretches)?;
    }
    let mut sites = sites(text, &stretches);
    // The survey may have ruled every loss out. Only then can a quick search settle a site.
    let is_settled = if inquiry.suspects_loss() {
        vec![false; sites.len()]
    } else {
        inquiry.screen(&mut sites, &stretches)?
    };
    let mut in_doubt = Vec::new();
    for (index, site) in sites.iter_mut().enumerate() {
        if !is_settled[index] {
            in_doubt.push((site, &stretches[index]));
        }
    }
    inquiry.read(in_doubt, Effort::Thorough)?;
    let probabilities = inquiry.probabilities(&sites)?;
    let mut findings = finding::findings(&sites, &probabilities, &mark);
    if inquiry.suspects_loss() {
        crowding::leave_crowded_signs(text, &mut findings);
    }
    Ok(findings)
}

/// What the decoder should see for a real mark. Training read markup as a space.
pub fn read_as(mark: char) -> Filling {
    Filling::Letters(Mark::of(mark).token.unwrap_or(" "))
}

fn sites(text: &str, stretches: &[Range<usize>]) -> Vec<Site> {
    let mut sites = Vec::with_capacity(stretches.len());
    let mut end = 0;
    let mut settings = HashSet::with_capacity(stretches.len());
    for stretch in stretches {
        let from = stretch.start.saturating_sub(COPIED_BYTES);
        let to = text.len().min(stretch.end + COPIED_BYTES);
        // The offset tells apart two stretches of a text so short that they have the same bytes around.
        let is_copy = !settings.insert((stretch.start - from, &text.as_bytes()[from..to]));
        sites.push(Site { gap: Gap::of(&text[end..stretch.start]), is_copy, readings: Vec::new() });
        end = stretch.end;
    }
    sites
}

/// Narrows down what happened to one text.
struct Inquiry<'a> {
    search: Search<'a>,
    /// Those that are not ruled out.
    causes: Vec<Cause>,
    size: Size,
    cancel: &'a Cancel,
}

impl<'a> Inquiry<'a> {
    fn suspects_loss(&self) -> bool {
        self.causes.iter().any(|cause| cause.is_loss())
    }

    /// Rules causes out by a sample, since a wrong one has by far the most readings to try.
    fn survey(&mut self, stretches: &[Range<usize>]) -> Result<(), Cancelled> {
        let step = stretches.len() / SURVEYED;
        let sample: Vec<Range<usize>> = stretches.iter().step_by(step).cloned().collect();
        let apart = || Site { gap: Gap::PARAGRAPH_BREAK, is_copy: false, readings: Vec::new() };
        let mut sites: Vec<Site> = sample.iter().map(|_| apart()).collect();
        self.read(sites.iter_mut().zip(&sample).collect(), Effort::Thorough)?;
        let share = sample.len() as f32 / stretches.len() as f32;
        let size = Size { words: share * self.size.words, letters: share * self.size.letters };
        self.rule_out(&sites, size, HOPELESS).map(drop)
    }

    /// Reads every site quickly, and says which need no more. In a book nearly all are plain blanks.
    fn screen(
        &mut self,
        sites: &mut [Site],
        stretches: &[Range<usize>],
    ) -> Result<Vec<bool>, Cancelled> {
        self.read(sites.iter_mut().zip(stretches).collect(), Effort::Quick)?;
        let mut fits = self.rule_out(sites, self.size, HOPELESS)?;
        let [fit] = &mut fits[..] else { return Ok(vec![false; sites.len()]) };
        fit.refine(sites, self.cancel)?;
        let mut remaining = &fit.probabilities[..];
        let mut is_settled = Vec::with_capacity(sites.len());
        for site in sites {
            let (own, later) = remaining.split_at(site.readings.len());
            remaining = later;
            let weighed = site.readings.iter().zip(own);
            let blank = weighed.filter(|(reading, _)| reading.is_all(Role::Blank));
            let is_sure = blank.map(|(_, probability)| probability).sum::<f32>() > SURELY_BLANKS;
            if is_sure {
                site.readings.retain(|reading| reading.is_all(Role::Blank));
            }
            is_settled.push(is_sure);
        }
        Ok(is_settled)
    }

    fn read(
        &self,
        mut sites: Vec<(&mut Site, &Range<usize>)>,
        effort: Effort,
    ) -> Result<(), Cancelled> {
        let read_batch = |batch: &mut [(&mut Site, &Range<usize>)]| {
            for (site, stretch) in batch {
                self.cancel.check()?;
                site.readings = self.search.readings((*stretch).clone(), &self.causes, effort);
            }
            Ok(())
        };
        cores::map(sites.chunks_mut(BATCH), self.cancel, read_batch).map(drop)
    }

    /// Keeps the causes that are within `margin` nats of the best, and gives their fits, best first.
    fn rule_out(
        &mut self,
        sites: &[Site],
        size: Size,
        margin: f64,
    ) -> Result<Vec<Fit<'a>>, Cancelled> {
        let fit = |&cause: &Cause| Fit::new(cause, sites, self.search.mark, size, self.cancel);
        let mut fits = cores::map(&self.causes, self.cancel, fit)?;
        fits.sort_by(|first, second| second.evidence.total_cmp(&first.evidence));
        let best = fits[0].evidence;
        fits.retain(|fit| fit.evidence >= best - margin);
        self.causes = fits.iter().map(|fit| fit.cause).collect();
        Ok(fits)
    }

    /// One for each reading of each site, over all the causes.
    fn probabilities(&mut self, sites: &[Site]) -> Result<Vec<f32>, Cancelled> {
        let mut fits = self.rule_out(sites, self.size, NEGLIGIBLE)?;
        let best = fits[0].evidence;
        let weight = |fit: &Fit| (fit.evidence - best).exp() as f32;
        let total: f32 = fits.iter().map(weight).sum();
        let mut probabilities = vec![0.0; fits[0].probabilities.len()];
        for fit in &mut fits {
            for _ in 0..REFINEMENTS {
                fit.refine(sites, self.cancel)?;
            }
            add_scaled(&mut probabilities, &fit.probabilities, weight(fit) / total);
        }
        Ok(probabilities)
    }
}
