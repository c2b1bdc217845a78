//! How often one text has each role under one cause, and where it likes to set its symbols.
//!
//! Each figure is a prior plus the text's own counts, so a manual full of `snake_case` keeps an
//! underscore that a novel would fill.

use super::cause::{Cause, Prior, ROLE_COUNT, Role};
use super::conventions::{CONVENTIONS, Shares};
use super::mark::Mark;
use super::reading::Part;
use super::vocabulary::Size;

/// Of real marks, in a text that has no other reason for the mark.
const REAL: Prior = Prior { count: 0.5, exposure: 8.0 };
/// The model's word frequencies include these rates, so `weight` divides them out.
const ACCENTS_PER_WORD: f32 = 0.006;
const LIGATURES_PER_WORD: f32 = 0.025;
/// The conventions weigh as much as this number of the text's own real marks, or of its signs.
const REAL_CONVENTIONS: f32 = 6.0;
const SIGN_CONVENTIONS: f32 = 20.0;
/// This share of the blanks may pass for real marks in any one setting, and makes no habit.
const MISTAKEN_BLANKS: f32 = 0.0003;

pub struct Rates<'a> {
    mark: &'a Mark,
    size: Size,
    priors: [Option<Prior>; ROLE_COUNT],
    counts: [f32; ROLE_COUNT],
    single_marks: Shares,
    runs: Shares,
    signs: Shares,
    /// How many of the signs cannot be put back.
    unlisted: f32,
}

impl<'a> Rates<'a> {
    pub fn new(cause: Cause, mark: &'a Mark, size: Size) -> Self {
        let mut priors = [None; ROLE_COUNT];
        for effect in cause.effects() {
            priors[effect.role as usize] = Some(effect.prior);
        }
        let real_factor = if cause == Cause::Nothing { 1.0 } else { mark.real_beside_damage };
        priors[Role::Real as usize] = Some(Prior { count: real_factor * REAL.count, ..REAL });
        Self {
            mark,
            size,
            priors,
            counts: [0.0; ROLE_COUNT],
            single_marks: Shares::default(),
            runs: Shares::default(),
            signs: Shares::default(),
            unlisted: 0.0,
        }
    }

    /// The log-probability that a text of this size has no marks but those that are scored.
    pub fn score_of_no_other_marks(&self) -> f32 {
        let roles = [Role::Real, Role::Blank, Role::Accent, Role::Ligature, Role::Sign];
        // The chance of a Poisson count of 0, with a gamma prior on its rate.
        let absent = |role: Role| {
            let prior = self.priors[role as usize]?;
            Some(-prior.count * (self.exposure(role) / prior.exposure).ln_1p())
        };
        roles.into_iter().filter_map(absent).sum()
    }

    /// A negative weight takes parts out again.
    pub fn add(&mut self, parts: &[Part], weight: f32) {
        for part in parts {
            self.counts[part.slot.role as usize] += weight;
            match part.slot.role {
                Role::Real if part.slot.marks > 1 => self.runs.add(part.sides, weight),
                Role::Real => self.single_marks.add(part.sides, weight),
                Role::Sign => {
                    self.signs.add(part.sides, weight);
                    if part.filling.is_none() {
                        self.unlisted += weight;
                    }
                }
                Role::Blank | Role::Accent | Role::Ligature => {}
            }
        }
    }

    /// What the text adds to the score of a reading with these parts.
    pub fn score(&self, parts: &[Part]) -> f32 {
        parts.iter().map(|part| self.weight(part).ln()).sum()
    }

    fn weight(&self, part: &Part) -> f32 {
        let rate = self.rate(part.slot.role);
        match part.slot.role {
            Role::Real => rate * self.habit_of_real(part),
            Role::Blank => rate,
            Role::Accent => rate / ACCENTS_PER_WORD,
            Role::Ligature => rate / LIGATURES_PER_WORD,
            Role::Sign => rate * self.habit_of_signs(part) * self.habit_of_repertoire(part),
        }
    }

    fn rate(&self, role: Role) -> f32 {
        let Some(prior) = self.priors[role as usize] else { return 0.0 };
        (prior.count + self.count(role)) / (prior.exposure + self.exposure(role))
    }

    fn habit_of_real(&self, part: &Part) -> f32 {
        let is_run = part.slot.marks > 1;
        let own = if is_run { &self.runs } else { &self.single_marks };
        let count = own.at(part.sides) - MISTAKEN_BLANKS * self.count(Role::Blank);
        let usual = CONVENTIONS.of_mark(self.mark, is_run).at(part.sides);
        habit(count, self.count(Role::Real), usual, REAL_CONVENTIONS)
    }

    /// All signs share it, so many marks that are set alike are no evidence of which sign they are.
    fn habit_of_signs(&self, part: &Part) -> f32 {
        let usual = CONVENTIONS.any_sign.at(part.sides);
        habit(self.signs.at(part.sides), self.count(Role::Sign), usual, SIGN_CONVENTIONS)
    }

    /// Signs that cannot be put back may gain from their own count, at the cost of the listed ones.
    /// A listed sign never does, since early wrong guesses at it would reinforce themselves.
    fn habit_of_repertoire(&self, part: &Part) -> f32 {
        let signs = self.count(Role::Sign);
        let usual = CONVENTIONS.unlisted_share;
        match part.filling {
            None => habit(self.unlisted, signs, usual, SIGN_CONVENTIONS).max(1.0),
            Some(_) => habit(signs - self.unlisted, signs, 1.0 - usual, SIGN_CONVENTIONS).min(1.0),
        }
    }

    fn count(&self, role: Role) -> f32 {
        // Adding and taking out leaves rounding errors.
        self.counts[role as usize].max(0.0)
    }

    fn exposure(&self, role: Role) -> f32 {
        if role == Role::Blank { self.size.letters } else { self.size.words }
    }
}

/// How many times its `usual` share a thing has in a text, which has it `count` times in `total`.
fn habit(count: f32, total: f32, usual: f32, smoothing: f32) -> f32 {
    let share = (count.max(0.0) + smoothing * usual) / (total + smoothing);
    share / usual
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::marks::sides::{Neighbour, Side};

    const PAGE: Size = Size { words: 400.0, letters: 2000.0 };

    #[test]
    fn the_rate_of_blanks_is_the_texts_own() {
        let mark = Mark::of('#');
        let mut rates = Rates::new(Cause::HiddenLetters, &mark, PAGE);
        let blank = [Part::plain(Role::Blank, None)];
        assert!(rates.score(&blank).exp() < 0.001);
        rates.add(&blank, 200.0);
        assert!((rates.score(&blank).exp() - 0.1).abs() < 0.001);
    }

    #[test]
    fn a_real_mark_makes_others_likelier_where_it_is_set() {
        let mark = Mark::of('_');
        let mut rates = Rates::new(Cause::Nothing, &mark, PAGE);
        let here = Part::plain(Role::Real, None);
        let mut elsewhere = here;
        elsewhere.sides.left = Side::touching(Neighbour::Word);
        rates.add(&[here], 5.0);
        assert!(rates.score(&[here]) > rates.score(&[elsewhere]) + 2.0);
    }

    #[test]
    fn many_guesses_at_one_sign_do_not_make_it_sure() {
        let mark = Mark::of('?');
        let mut rates = Rates::new(Cause::LostCharacters, &mark, PAGE);
        let [dash, section] = ['–', '§'].map(|sign| [Part::plain(Role::Sign, Some(sign))]);
        rates.add(&dash, 385.0);
        assert!(rates.score(&dash) - rates.score(&section) < 1.5);
    }
}
