//! From a whole document to what becomes of each of its marks.

use super::decode::Model;
use super::decode::guess::{Guess, LETTERS, guesses};
use super::engine::Engine;
use super::marks::{self, Choice, Filling, Finding};
use super::opinion::Draft;
use super::text::{Prose, Snippet, passages, plain_characters};
use crate::cancel::{Cancel, Cancelled};
use crate::cores;
use crate::diagnostic::Diagnostic;

/// The decoder's confidence is already calibrated for ordinary blanks: those with this probability.
const SURELY_BLANK: f32 = 0.98;
/// A kept mark that is less likely than this to be real is decoded with the blanks, so that it does
/// not cut their words short.
const SURELY_REAL: f32 = 0.99;
/// A longer run of real marks is not worth decoding, and each of them gets the commonest letter.
const LONGEST_DECODED_RUN: usize = 3;
const COMMONEST_LETTER: Choice = Choice { filling: Filling::Character('e'), probability: 0.0 };

/// What becomes of one mark.
pub struct Mending {
    pub fate: Fate,
    /// Up to four, best first, and never empty. A plain letter is in lower case.
    pub choices: Vec<Choice>,
    /// Whether the best is a plain letter that should be written as a capital.
    pub is_capital: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// The best choice takes its place.
    Filled,
    /// It is itself, with this probability. The choices are what it would hide if it were a blank.
    Real(f32),
    /// It is a lost character with no sure reading. With no guess either, the choice is the mark.
    Left,
}

/// A document whose marks are told apart and whose blanks are guessed. A second opinion may still
/// revise the guesses.
pub struct Restoration {
    pub draft: Draft,
    model: &'static Model<'static>,
    mark: char,
    /// For each mark of the document, whether it is in prose.
    is_prose: Vec<bool>,
    /// For each of those that are.
    findings: Vec<Finding>,
}

impl Engine {
    pub fn draft(
        &self,
        document: &str,
        mark: char,
        cancel: &Cancel,
    ) -> Result<Restoration, Diagnostic> {
        let model = self.model();
        let is_stop_word = |word: &str| model.tables.lexicon.is_stop_word(word);
        let prose = Prose::of(document, mark, is_stop_word, cancel)?;
        let text = plain_characters(&prose.text);
        let text = self.join_broken_words(&text, cancel)?;
        let findings = marks::weigh(&model.tables, &text, mark, cancel)?;
        let text = with_only_blanks(&text, &findings, mark);
        let guesses = self.fill(&text, cancel)?;
        let draft = Draft { text, guesses };
        Ok(Restoration { draft, model, mark, is_prose: prose.has_mark, findings })
    }
}

impl Restoration {
    /// One mending for each mark of the document, in order.
    pub fn finish(self, document: &str, cancel: &Cancel) -> Result<Vec<Mending>, Cancelled> {
        let mut blanks = self.draft.guesses.into_iter();
        let mut findings = self.findings.into_iter();
        let mut all = Vec::with_capacity(self.is_prose.len());
        for is_prose in self.is_prose {
            let finding = if is_prose { findings.next() } else { None };
            let finding = finding.unwrap_or_else(|| Finding::in_markup(self.mark));
            all.push(Mending::new(finding, self.mark, &mut blanks));
        }
        guess_at_real_marks(self.model, document, self.mark, &mut all, cancel)?;
        Ok(all)
    }
}

impl Mending {
    /// `blanks` are the decoder's guesses, of which a blank takes the next.
    fn new(finding: Finding, mark: char, blanks: &mut impl Iterator<Item = Guess>) -> Self {
        let (fate, mut choices) = match finding {
            Finding::Blank(probability) => {
                let guess = blanks.next().expect("the decoder guesses at every blank");
                let share = if probability < SURELY_BLANK { probability } else { 1.0 };
                let choices = letters_of(&guess, share);
                return Self { fate: Fate::Filled, choices, is_capital: guess.is_capital };
            }
            Finding::Real(probability) if probability < SURELY_REAL => {
                let guess = blanks.next().expect("the decoder guesses at every blank");
                (Fate::Real(probability), letters_of(&guess, 1.0 - probability))
            }
            Finding::Real(probability) => (Fate::Real(probability), vec![COMMONEST_LETTER]),
            Finding::Lost(choices) => (Fate::Filled, choices),
            Finding::Left(choices) => (Fate::Left, choices),
        };
        if choices.is_empty() {
            choices.push(Choice { filling: Filling::Character(mark), probability: 0.0 });
        }
        choices.truncate(LETTERS);
        Self { fate, choices, is_capital: false }
    }

    /// The best choice, in its case.
    pub fn written(&self) -> Filling {
        match self.choices[0].filling {
            Filling::Character(letter) if self.is_capital => {
                Filling::Character(letter.to_ascii_uppercase())
            }
            filling => filling,
        }
    }
}

/// `share` is the probability that the mark is a blank at all.
fn letters_of(guess: &Guess, share: f32) -> Vec<Choice> {
    let letters = guess.letters.iter().map(|letter| Choice {
        filling: Filling::Character(letter.character),
        probability: share * letter.probability,
    });
    letters.collect()
}

/// The prose as the decoder should see it, with `#` for each blank and for nothing else.
fn with_only_blanks(prose: &str, findings: &[Finding], mark: char) -> String {
    let read_as = findings.iter().map(|finding| match finding {
        Finding::Blank(_) => Filling::Character('#'),
        Finding::Real(probability) if *probability < SURELY_REAL => Filling::Character('#'),
        Finding::Real(_) => marks::read_as(mark),
        Finding::Lost(choices) | Finding::Left(choices) => {
            choices.first().map_or(Filling::Character(' '), |best| best.filling)
        }
    });
    substitute(prose, '#', read_as)
}

/// A contest wants a letter for every mark, so the real ones are decoded as if they were blanks, with
/// the others filled.
fn guess_at_real_marks(
    model: &Model,
    document: &str,
    mark: char,
    all: &mut [Mending],
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let is_decoded = real_marks_to_decode(document, mark, all);
    if !is_decoded.contains(&true) {
        return Ok(());
    }
    let read_as = all.iter().zip(&is_decoded).map(|(mending, &is_decoded)| match mending.fate {
        _ if is_decoded => Filling::Character('#'),
        Fate::Filled => mending.written(),
        Fate::Real(probability) if probability < SURELY_REAL => mending.written(),
        Fate::Real(_) | Fate::Left => Filling::Character(' '),
    });
    let text = substitute(document, mark, read_as);
    let blanked = passages(&text).filter(|passage| passage.contains('#'));
    let by_passage = cores::map(blanked, cancel, |passage| {
        let snippet = Snippet::new(passage);
        let readings = model.decode(&snippet, cancel)?;
        Ok(readings.iter().flat_map(|reading| guesses(&snippet, reading)).collect::<Vec<_>>())
    })?;

    let decoded = all.iter_mut().zip(is_decoded).filter(|(_, is_decoded)| *is_decoded);
    for ((mending, _), guess) in decoded.zip(by_passage.into_iter().flatten()) {
        if let Fate::Real(probability) = mending.fate {
            mending.choices = letters_of(&guess, 1.0 - probability);
        }
    }
    Ok(())
}

/// One answer for each mark.
fn real_marks_to_decode(document: &str, mark: char, all: &[Mending]) -> Vec<bool> {
    let mut mendings = all.iter();
    let mut is_decoded = Vec::with_capacity(all.len());
    for run in document.split(|character| character != mark) {
        let marks = run.len() / mark.len_utf8();
        for mending in mendings.by_ref().take(marks) {
            let has_no_letter = matches!(mending.fate, Fate::Real(real) if real >= SURELY_REAL);
            is_decoded.push(has_no_letter && marks <= LONGEST_DECODED_RUN);
        }
    }
    is_decoded
}

/// Puts a filling in each mark's place. Any other `#` becomes a space, as it did in training.
fn substitute(text: &str, mark: char, mut fillings: impl Iterator<Item = Filling>) -> String {
    let mut substituted = String::with_capacity(text.len());
    for character in text.chars() {
        if character != mark {
            substituted.push(if character == '#' { ' ' } else { character });
        } else if let Some(filling) = fillings.next() {
            filling.push_to(&mut substituted);
        }
    }
    plain_characters(&substituted).into_owned()
}
