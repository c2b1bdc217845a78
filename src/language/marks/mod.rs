//! Decides what each mark of a text is: a blank, the mark itself, or a character that was lost.
//!
//! It is a noisy-channel model. A reading's score is the log-probability of its words in their
//! context ([`phrase`]), plus the log of the rate of each mark's role ([`roles`]). The rates start
//! from the conventions of writing, and are fitted to the text by expectation-maximisation, so a
//! manual full of `snake_case` keeps an underscore that a novel would fill.

mod phrase;
mod roles;
mod search;
mod surroundings;
mod words;

use std::ops::Range;

use super::decode::guess::{Guess, LETTERS};
use super::maths::{argmax, softmax, totals};
use super::tables::Tables;
use super::text::{BLANK, blanks, is_letter};
use crate::cancel::{Cancel, Cancelled};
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
/// In nats: the bonus of a quote that closes the open one or nests in it, and the penalty of one
/// that repeats it or closes nothing.
const PAIRED_QUOTE: f32 = 2.0;
const UNPAIRED_QUOTE: f32 = -2.5;
const CLOSED_EMPHASIS: f32 = 4.5;

/// What one mark may be. With nothing in `others`, it can only be a blank.
#[derive(Clone)]
pub struct Odds {
    pub blank: f32,
    /// The mark itself and lost characters, best first.
    pub others: Vec<(char, f32)>,
}

impl Odds {
    pub fn certain(character: char) -> Self {
        Self { blank: 0.0, others: vec![(character, 1.0)] }
    }

    /// What the decoder should see in the mark's place.
    pub fn read_as(&self) -> char {
        match self.other() {
            None => BLANK.into(),
            Some((other, _)) if MARKUP.contains(other) => ' ',
            Some((other, _)) => other,
        }
    }

    /// `blanks` are the decoder's guesses, of which this takes the next if it is a blank.
    pub fn into_guess(self, mark: char, blanks: &mut impl Iterator<Item = Guess>) -> Guess {
        let other = self.other();
        let literal = other.filter(|other| other.0 == mark).map(|other| calibrated(other.1));
        let mut lost = self.others;
        lost.retain(|other| other.0 != mark);
        let Some(mut guess) = other.is_none().then(|| blanks.next()).flatten() else {
            lost.truncate(LETTERS);
            return Guess { letters: lost, is_capital: false, literal };
        };
        if self.blank < SURELY_BLANK {
            guess.letters.iter_mut().for_each(|letter| letter.1 *= self.blank);
            lost.retain(|other| other.1 < guess.letters[0].1);
            guess.letters = totals(guess.letters.into_iter().chain(lost));
            guess.letters.truncate(LETTERS);
        }
        guess
    }

    /// What the mark is likelier to be than a blank.
    fn other(&self) -> Option<(char, f32)> {
        self.others.first().copied().filter(|other| other.1 > self.blank)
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
    /// Whether a paragraph has ended since the one before.
    opens_paragraph: bool,
    hypotheses: Vec<Hypothesis>,
    probabilities: Vec<f32>,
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
    let (mut rates, mut quotes) = (Rates::new(mark), Vec::new());
    let (mut doubts, mut first, mut last_end) = (Vec::new(), 0, 0);
    // The first round is part of the search, which so learns what is worth trying.
    for stretch in stretches(text) {
        cancel.check()?;
        let share = stretch.start as f32 / text.len() as f32;
        rates.set_length(share * letters, share * words);
        let count = blanks(text[stretch.clone()].as_bytes()).count();
        let hypotheses = search::hypotheses(&vocabulary, &rates, text, stretch.clone());
        if hypotheses.is_empty() {
            rates.add(Role::Blank, count as f32);
        } else {
            let between = &text[std::mem::replace(&mut last_end, stretch.end)..stretch.start];
            let opens_paragraph = between.contains("\n\n") || between.contains("\n\r\n");
            let doubt = Doubt { first, opens_paragraph, hypotheses, probabilities: Vec::new() };
            doubts.push_mut(doubt).update(&mut rates, &mut quotes);
        }
        first += count;
    }

    rates.set_length(letters, words);
    for _ in 1..ROUNDS {
        quotes.clear();
        for doubt in &mut doubts {
            cancel.check()?;
            doubt.update(&mut rates, &mut quotes);
        }
    }
    doubts.iter().for_each(|doubt| doubt.share_out(&mut odds[doubt.first..]));
    Ok(odds)
}

impl Doubt {
    /// Scores the hypotheses by the rates in the rest of the text, and counts them in those rates.
    fn update(&mut self, rates: &mut Rates, quotes: &mut Vec<char>) {
        self.count(rates, -1.0);
        if self.opens_paragraph {
            quotes.clear();
        }
        let score = |found: &Hypothesis| {
            (found.total(rates) + pair_quotes(&found.roles, &mut quotes.clone())) / TEMPERATURE
        };
        self.probabilities = self.hypotheses.iter().map(score).collect();
        softmax(&mut self.probabilities);
        pair_quotes(&self.hypotheses[argmax(&self.probabilities)].roles, quotes);
        self.count(rates, 1.0);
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
                Role::Letter(other) | Role::Symbol(other, _) => Some((other, probability)),
            }));
            odds.blank = (1.0 - odds.others.iter().map(|other| other.1).sum::<f32>()).max(0.0);
        }
    }
}

/// Scores the quotes and emphasis among the roles, and keeps the stack of those that are open.
fn pair_quotes(roles: &[Role], open: &mut Vec<char>) -> f32 {
    let mut score = 0.0;
    for role in roles {
        let Role::Symbol(symbol, [left, right]) = *role else { continue };
        let (may_open, may_close) = (b"^$ (".contains(&left), !right.is_ascii_alphanumeric());
        match (open.last(), symbol) {
            (Some('“'), '”') | (Some('‘'), '’') | (Some('_'), '_') if may_close => {
                open.pop();
                score += match (symbol, left) {
                    // The rates of these have the pair in them.
                    ('_', b'+' | BLANK) => 0.0,
                    ('_', _) => CLOSED_EMPHASIS,
                    _ => PAIRED_QUOTE,
                };
            }
            (Some('“'), '‘') => {
                open.push(symbol);
                score += PAIRED_QUOTE;
            }
            (Some(_), '“' | '‘') | (_, '”') => {
                open.clear();
                open.extend((symbol != '”').then_some(symbol));
                score += UNPAIRED_QUOTE;
            }
            (None, '“' | '‘') => open.push(symbol),
            (None, '_') if may_open && !may_close => open.push(symbol),
            _ => {}
        }
    }
    score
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
