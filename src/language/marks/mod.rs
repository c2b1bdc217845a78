//! Decides what each mark of a text is: a blank, the mark itself, or a character that was lost.
//!
//! It is a noisy-channel model. A reading's score is the log-probability of its words in their
//! context ([`phrase`]), plus the log of the rate of each mark's role ([`roles`]). The rates start
//! from the conventions of writing, and are fitted to the text by expectation-maximisation, so a
//! manual full of `snake_case` keeps an underscore that a novel would fill. Last, a quote or an
//! emphasis is likelier if it has its partner ([`pairing`]).

mod pairing;
mod phrase;
mod roles;
mod search;
mod surroundings;
mod words;

use std::ops::Range;

use super::decode::guess::{Guess, LETTERS};
use super::maths::vectors::{add_scaled, dot};
use super::maths::{Chance, normalise, softmax, totals};
use super::tables::Tables;
use super::text::{BLANK, blanks, is_letter};
use crate::cancel::{Cancel, Cancelled};
use pairing::{Belief, CLOSED, Gap, UNKNOWN};
use phrase::Hypothesis;
use roles::{Rates, Role};
use words::Vocabulary;

pub use roles::LOST;

/// The training text has none of these, so the n-grams look through them.
const MARKUP: &str = "#_*\u{a0}";
/// The decoder's confidence is already calibrated for ordinary blanks: those with this probability.
const SURELY_BLANK: f32 = 0.98;
/// A smaller model finds most real words unlikely, so to it every mark in prose is a blank.
const MIN_TRAINING_TOKENS: f32 = 5e6;
/// The rounds of expectation-maximisation.
const ROUNDS: usize = 3;
/// Softens the scores, which count some evidence twice.
const TEMPERATURE: f32 = 1.2;
/// Platt scaling for the mark itself, fitted on manuals and subtitles: a power and a divisor of its odds.
const LITERAL_CALIBRATION: (f32, f32) = (0.8, 3.0);
/// A longer run of letters and marks is cut, in bytes.
const LONGEST_STRETCH: usize = 64;

/// What one mark may be. With nothing in `others`, it can only be a blank.
#[derive(Clone)]
pub struct Odds {
    pub blank: f32,
    /// The mark itself and lost characters, best first.
    pub others: Vec<Chance>,
}

impl Odds {
    pub fn certain(character: char) -> Self {
        Self { blank: 0.0, others: vec![Chance { character, probability: 1.0 }] }
    }

    /// What the decoder should see in the mark's place.
    pub fn read_as(&self) -> char {
        match self.other() {
            None => BLANK.into(),
            Some(other) if MARKUP.contains(other.character) => ' ',
            Some(other) => other.character,
        }
    }

    /// `blanks` are the decoder's guesses, of which this takes the next if it is a blank.
    pub fn into_guess(self, mark: char, blanks: &mut impl Iterator<Item = Guess>) -> Guess {
        let other = self.other();
        let literal = other
            .filter(|other| other.character == mark)
            .map(|other| calibrated(other.probability));
        let mut lost = self.others;
        lost.retain(|other| other.character != mark);
        let Some(mut guess) = other.is_none().then(|| blanks.next()).flatten() else {
            lost.truncate(LETTERS);
            return Guess { letters: lost, is_capital: false, literal };
        };
        if self.blank < SURELY_BLANK {
            guess.letters.iter_mut().for_each(|letter| letter.probability *= self.blank);
            lost.retain(|other| other.probability < guess.letters[0].probability);
            guess.letters = totals(guess.letters.into_iter().chain(lost));
            guess.letters.truncate(LETTERS);
        }
        guess
    }

    /// What the mark is likelier to be than a blank.
    fn other(&self) -> Option<Chance> {
        self.others.first().copied().filter(|other| other.probability > self.blank)
    }
}

fn calibrated(probability: f32) -> f32 {
    let (power, divisor) = LITERAL_CALIBRATION;
    1.0 / (1.0 + divisor * (probability.recip() - 1.0).max(0.0).powf(power))
}

/// A stretch whose marks are in doubt.
struct Doubt {
    /// The number of its first mark.
    first: usize,
    /// Since the doubt before.
    gap: Gap,
    hypotheses: Vec<Hypothesis>,
    /// For each hypothesis: its likelihood by the rates, and its probability given its pairs too.
    likelihoods: Vec<f32>,
    probabilities: Vec<f32>,
    /// How well the rest of the paragraph suits each state that this may leave.
    ahead: Belief,
}

/// The odds for each [`BLANK`] of the text, which was written as `mark`.
pub fn weigh(
    tables: &Tables,
    text: &str,
    mark: char,
    cancel: &Cancel,
) -> Result<Vec<Odds>, Cancelled> {
    let mut odds = vec![Odds { blank: 1.0, others: Vec::new() }; blanks(text.as_bytes()).count()];
    if tables.lexicon.training_tokens() < MIN_TRAINING_TOKENS {
        return Ok(odds);
    }
    let vocabulary = Vocabulary::new(tables, text, mark);
    let (letters, words) = (vocabulary.letters as f32, vocabulary.words as f32);
    let (mut rates, mut open, mut gap) = (Rates::new(mark), CLOSED, Gap::default());
    let (mut doubts, mut first, mut last_end) = (Vec::new(), 0, 0);
    // The first round is part of the search, which so learns what is worth trying.
    for stretch in stretches(text) {
        cancel.check()?;
        let share = stretch.start as f32 / text.len() as f32;
        rates.set_length(share * letters, share * words);
        gap.extend(&text[std::mem::replace(&mut last_end, stretch.end)..stretch.start]);
        let count = blanks(text[stretch.clone()].as_bytes()).count();
        let bonus = gap.closing_bonus(open);
        let hypotheses = search::hypotheses(&vocabulary, &rates, text, stretch, bonus);
        if hypotheses.is_empty() {
            rates.add(Role::Blank, count as f32);
        } else {
            let (gap, likelihoods, probabilities) = (std::mem::take(&mut gap), vec![], vec![]);
            let doubt =
                Doubt { first, gap, hypotheses, likelihoods, probabilities, ahead: UNKNOWN };
            open = doubts.push_mut(doubt).update(&mut rates, open);
        }
        first += count;
    }

    rates.set_length(letters, words);
    let end = Gap::END.backward(UNKNOWN);
    for _ in 1..ROUNDS {
        cancel.check()?;
        doubts.iter_mut().rfold(end, |ahead, doubt| doubt.look_ahead(ahead));
        doubts.iter_mut().fold(CLOSED, |open, doubt| doubt.update(&mut rates, open));
    }
    doubts.iter().for_each(|doubt| doubt.share_out(&mut odds[doubt.first..]));
    Ok(odds)
}

impl Doubt {
    /// Scores the hypotheses by the rates in the rest of the text, and counts them in those rates.
    /// It takes what was open after the last doubt, and gives what is after this one.
    fn update(&mut self, rates: &mut Rates, open: Belief) -> Belief {
        self.count(rates, -1.0);
        self.likelihoods = self.hypotheses.iter().map(|it| it.total(rates) / TEMPERATURE).collect();
        softmax(&mut self.likelihoods);
        let (before, mut after) = (self.gap.forward(open), Belief::default());
        let weigh = |(found, &likelihood): (&Hypothesis, &f32)| {
            let own = pairing::forward(&found.roles, before);
            add_scaled(&mut after, &own, likelihood);
            likelihood * dot(&own, &self.ahead)
        };
        self.probabilities = self.hypotheses.iter().zip(&self.likelihoods).map(weigh).collect();
        normalise(&mut self.probabilities);
        normalise(&mut after);
        self.count(rates, 1.0);
        after
    }

    /// Takes this doubt's `ahead`, and gives that of the one before.
    fn look_ahead(&mut self, ahead: Belief) -> Belief {
        self.ahead = ahead;
        let mut before = Belief::default();
        for (found, &likelihood) in self.hypotheses.iter().zip(&self.likelihoods) {
            add_scaled(&mut before, &pairing::backward(&found.roles, ahead), likelihood);
        }
        normalise(&mut before);
        self.gap.backward(before)
    }

    fn count(&self, rates: &mut Rates, sign: f32) {
        for (found, probability) in self.hypotheses.iter().zip(&self.probabilities) {
            found.roles.iter().for_each(|&role| rates.add(role, sign * probability));
        }
    }

    fn share_out(&self, odds: &mut [Odds]) {
        for (at, odds) in odds[..self.hypotheses[0].roles.len()].iter_mut().enumerate() {
            let roles =
                self.hypotheses.iter().map(|found| found.roles[at]).zip(&self.probabilities);
            odds.others = totals(roles.filter_map(|(role, &probability)| match role {
                Role::Blank => None,
                Role::Letter(character) | Role::Symbol(character, _) => {
                    Some(Chance { character, probability })
                }
            }));
            odds.blank =
                (1.0 - odds.others.iter().map(|other| other.probability).sum::<f32>()).max(0.0);
        }
    }
}

/// The runs of letters and marks that have a mark.
fn stretches(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let mark = end + memchr::memchr(BLANK, &text.as_bytes()[end..])?;
        let from = text.ceil_char_boundary(mark.saturating_sub(LONGEST_STRETCH / 2).max(end));
        let start = from + text[from..mark].trim_end_matches(is_letter).len();
        let room = &text[start..text.floor_char_boundary(start + LONGEST_STRETCH)];
        end = start + room.find(|c| !is_letter(c)).unwrap_or(room.len());
        Some(start..end)
    })
}
