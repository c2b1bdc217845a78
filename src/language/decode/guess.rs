//! From the likely words of a reading to the likely letters of each blank.

use super::capitals::is_capital;
use super::reading::{Choice, Reading};
use crate::language::maths::totals;
use crate::language::text::{Snippet, blanks};

/// The best letter, and the three alternatives that the API promises.
pub const LETTERS: usize = 4;

/// What one blank may hide.
pub struct Guess {
    /// Up to four lower-case letters or lost characters with their probabilities, best first.
    /// Never empty.
    pub letters: Vec<(char, f32)>,
    /// Whether the best letter should be written as a capital.
    pub is_capital: bool,
    /// If the mark is likeliest to be itself, the probability of that. `letters` are then what it
    /// would hide if it were a blank.
    pub literal: Option<f32>,
}

impl Guess {
    /// The best letter, in its case.
    pub fn written(&self) -> char {
        let letter = self.letters[0].0;
        if self.is_capital { letter.to_ascii_uppercase() } else { letter }
    }
}

/// The score counts letters, so each blank takes its likeliest letter over all the choices.
pub fn guesses(snippet: &Snippet, reading: &Reading) -> impl Iterator<Item = Guess> {
    blanks(snippet.word(reading.index)).map(move |offset| {
        let choices = reading.choices.iter();
        let mut letters = totals(choices.map(|c| (char::from(c.word[offset]), c.probability)));
        letters.truncate(LETTERS);
        letters.shrink_to_fit();
        let has_letter = |choice: &&Choice| char::from(choice.word[offset]) == letters[0].0;
        let choice = reading.choices.iter().find(has_letter).unwrap_or(&reading.choices[0]);
        let is_capital = is_capital(snippet, reading.index, choice, offset);
        Guess { letters, is_capital, literal: None }
    })
}
