//! Fits one cause to a whole text: how likely it makes the text, and each reading of each stretch.

use super::cause::Cause;
use super::mark::Mark;
use super::pairing::{Belief, CLOSED, Gap, UNKNOWN};
use super::rates::Rates;
use super::reading::Reading;
use super::vocabulary::Size;
use crate::cancel::{Cancel, Cancelled};
use crate::language::maths::vectors::{add_scaled, dot};
use crate::language::maths::{highest, normalise};

/// The more marks a clean text has, the likelier it is that one of them looks like damage by a fluke.
/// So its prior grows as this power of their number.
const BENEFIT_OF_DOUBT: f32 = 1.5;

/// A stretch, and the ways to read it.
pub struct Site {
    pub gap: Gap,
    /// Whether it repeats an earlier site and its surroundings. A copy of a sentence has its damage
    /// too, so it is no further evidence.
    pub is_copy: bool,
    pub readings: Vec<Reading>,
}

pub struct Fit<'a> {
    pub cause: Cause,
    /// The log-probability of the text under the cause, with the cause's own.
    pub evidence: f64,
    /// One for each reading of each site, in order.
    pub probabilities: Vec<f32>,
    /// The same by the rates alone, with no regard for pairs.
    likelihoods: Vec<f32>,
    /// For each site: how well the text after it suits each state that it may leave.
    ahead: Vec<Belief>,
    rates: Rates<'a>,
    mark: &'a Mark,
}

impl<'a> Fit<'a> {
    /// Scores each site by the counts of those before it. So a cause pays for each rate and each habit
    /// that it has to learn, and the simplest one that explains the text has the most evidence.
    pub fn new(
        cause: Cause,
        sites: &[Site],
        mark: &'a Mark,
        size: Size,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let count = sites.iter().map(|site| site.readings.len()).sum();
        let mut fit = Self {
            cause,
            evidence: 0.0,
            probabilities: vec![0.0; count],
            likelihoods: vec![0.0; count],
            ahead: vec![UNKNOWN; sites.len()],
            rates: Rates::new(cause, mark, size),
            mark,
        };
        let mut prior = mark.share_of(cause).ln() + fit.rates.score_of_no_other_marks();
        if cause == Cause::Nothing && mark.is_written {
            let originals = sites.iter().filter(|site| !site.is_copy).count();
            prior += BENEFIT_OF_DOUBT * (originals as f32).ln();
        }
        fit.evidence = f64::from(prior) + fit.sweep(sites, cancel)?;
        Ok(fit)
    }

    /// Scores each site again, by the counts of all the others: a round of expectation-maximisation.
    pub fn refine(&mut self, sites: &[Site], cancel: &Cancel) -> Result<(), Cancelled> {
        self.look_ahead(sites);
        self.sweep(sites, cancel).map(drop)
    }

    /// Gives the log-probability of the sites.
    fn sweep(&mut self, sites: &[Site], cancel: &Cancel) -> Result<f64, Cancelled> {
        let mut total = 0.0;
        let mut open = CLOSED;
        let mut first = 0;
        for (index, site) in sites.iter().enumerate() {
            cancel.check()?;
            self.count(site, first, -1.0);
            let scale = self.score(site, first);
            open = self.pair(site, first, site.gap.forward(open), self.ahead[index]);
            if !site.is_copy {
                total += f64::from(scale + open.iter().sum::<f32>().ln());
            }
            normalise(&mut open);
            self.count(site, first, 1.0);
            first += site.readings.len();
        }
        Ok(total + f64::from(Gap::PARAGRAPH_BREAK.forward(open).iter().sum::<f32>().ln()))
    }

    /// Sets the site's likelihoods, so that the best is 1. Gives the log of what they were divided by.
    fn score(&mut self, site: &Site, first: usize) -> f32 {
        let scores = &mut self.likelihoods[first..][..site.readings.len()];
        for (score, reading) in scores.iter_mut().zip(&site.readings) {
            *score = if reading.is_allowed_by(self.cause) {
                reading.score + self.rates.score(&reading.parts)
            } else {
                f32::NEG_INFINITY
            };
        }
        let best = highest(scores.iter().copied());
        for score in scores {
            *score = (*score - best).exp();
        }
        best
    }

    /// Sets the site's probabilities, and gives what is open after it.
    fn pair(&mut self, site: &Site, first: usize, before: Belief, ahead: Belief) -> Belief {
        let mut after = Belief::default();
        let probabilities = &mut self.probabilities[first..][..site.readings.len()];
        for (index, reading) in site.readings.iter().enumerate() {
            let likelihood = self.likelihoods[first + index];
            let own = site.gap.forward_through(&reading.parts, self.mark, before);
            add_scaled(&mut after, &own, likelihood);
            probabilities[index] = likelihood * dot(&own, &ahead);
        }
        normalise(probabilities);
        after
    }

    fn count(&mut self, site: &Site, first: usize, sign: f32) {
        if site.is_copy {
            return;
        }
        for (reading, &probability) in site.readings.iter().zip(&self.probabilities[first..]) {
            if probability > 0.0 {
                self.rates.add(&reading.parts, sign * probability);
            }
        }
    }

    fn look_ahead(&mut self, sites: &[Site]) {
        let mut ahead = Gap::PARAGRAPH_BREAK.backward(UNKNOWN);
        let mut first = self.likelihoods.len();
        for (index, site) in sites.iter().enumerate().rev() {
            self.ahead[index] = ahead;
            first -= site.readings.len();
            let mut before = Belief::default();
            for (reading, &likelihood) in site.readings.iter().zip(&self.likelihoods[first..]) {
                let own = site.gap.backward_through(&reading.parts, self.mark, ahead);
                add_scaled(&mut before, &own, likelihood);
            }
            normalise(&mut before);
            ahead = site.gap.backward(before);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::marks::cause::Role;
    use crate::language::marks::reading::Part;

    const PAGE: Size = Size { words: 400.0, letters: 2000.0 };

    /// Each has a blank that is so many nats better than a real mark.
    fn sites(leads: &[f32]) -> Vec<Site> {
        let reading = |role, score| Reading { parts: vec![Part::plain(role, None)], score };
        let site = |&lead: &f32| Site {
            gap: Gap::of(" "),
            is_copy: false,
            readings: vec![reading(Role::Blank, lead), reading(Role::Real, 0.0)],
        };
        leads.iter().map(site).collect()
    }

    fn lead_of_damage(leads: &[f32]) -> f64 {
        let mark = Mark::of('#');
        let fit = |cause| Fit::new(cause, &sites(leads), &mark, PAGE, &Cancel::default());
        fit(Cause::HiddenLetters).unwrap().evidence - fit(Cause::Nothing).unwrap().evidence
    }

    #[test]
    fn one_weak_sign_of_damage_is_not_enough_and_a_strong_one_is() {
        assert!(lead_of_damage(&[3.0]) < 0.0);
        assert!(lead_of_damage(&[15.0]) > 0.0);
    }

    #[test]
    fn a_doubtful_mark_follows_those_that_come_after_it() {
        let mark = Mark::of('#');
        let cancel = Cancel::default();
        let first_is_blank = |others: f32| {
            let sites = sites(&[0.0, others, others, others, others]);
            let mut fit = Fit::new(Cause::HiddenLetters, &sites, &mark, PAGE, &cancel).unwrap();
            fit.refine(&sites, &cancel).unwrap();
            fit.probabilities[0]
        };
        assert!(first_is_blank(20.0) > 0.9 && first_is_blank(-20.0) < 0.1);
    }
}
