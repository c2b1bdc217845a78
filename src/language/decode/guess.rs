//! From the likely words of a reading to the likely letters of each blank.

use super::capitals::is_capital;
use super::reading::{Choice, Reading};
use crate::language::maths::{Chance, totals};
use crate::language::text::{Snippet, blanks};

/// The best letter, and the three alternatives that the API promises.
pub const LETTERS: usize = 4;

/// What one blank may hide.
#[derive(Clone)]
pub struct Guess {
    /// Up to four lower-case letters, best first. Never empty.
    pub letters: Vec<Chance>,
    /// Whether the best letter should be written as a capital.
    pub is_capital: bool,
}

impl Guess {
    /// The best letter, in its case.
    pub fn written(&self) -> char {
        let letter = self.letters[0].character;
        if self.is_capital { letter.to_ascii_uppercase() } else { letter }
    }
}

/// A guess for each blank of the reading's word.
pub fn guesses(snippet: &Snippet, reading: &Reading) -> impl Iterator<Item = Guess> {
    blanks(snippet.word(reading.index)).map(move |offset| guess(snippet, reading, offset))
}

/// The score counts letters, so a blank takes its likeliest letter over all the choices.
fn guess(snippet: &Snippet, reading: &Reading, offset: usize) -> Guess {
    let letter_of = |choice: &Choice| char::from(choice.word[offset]);
    let chances = reading
        .choices
        .iter()
        .map(|choice| Chance { character: letter_of(choice), probability: choice.probability });
    let mut letters = totals(chances);
    letters.truncate(LETTERS);
    letters.shrink_to_fit();

    // The case is that of the likeliest word with the best letter.
    let best = letters[0].character;
    let choice = reading.choices.iter().find(|choice| letter_of(choice) == best);
    let choice = choice.expect("each letter comes from a choice");
    let is_capital = is_capital(snippet, reading.index, choice, offset);
    Guess { letters, is_capital }
}
