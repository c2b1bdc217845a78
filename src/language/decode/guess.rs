//! From the likely words of a reading to the likely letters of each blank.

use super::capitals::is_capital;
use super::reading::{Choice, Reading};
use crate::language::text::{Snippet, blanks};

/// The best letter, and the three alternatives that the API promises.
const LETTERS: usize = 4;

/// What one blank may hide.
pub struct Guess {
    /// Up to four lower-case letters with their probabilities, best first. Never empty.
    pub letters: Vec<(char, f32)>,
    /// Whether the best letter should be written as a capital.
    pub is_capital: bool,
}

/// The score counts letters, so each blank takes its likeliest letter over all the choices.
pub fn guesses(snippet: &Snippet, reading: &Reading) -> impl Iterator<Item = Guess> {
    blanks(snippet.word(reading.index)).map(move |offset| {
        let mut letters: Vec<(char, f32)> = Vec::new();
        for choice in &reading.choices {
            let letter = char::from(choice.word[offset]);
            match letters.iter_mut().find(|listed| listed.0 == letter) {
                Some(listed) => listed.1 += choice.probability,
                None => letters.push((letter, choice.probability)),
            }
        }
        letters.sort_by(|a, b| b.1.total_cmp(&a.1));
        letters.truncate(LETTERS);
        letters.shrink_to_fit();
        let has_letter = |choice: &&Choice| char::from(choice.word[offset]) == letters[0].0;
        let choice = reading.choices.iter().find(has_letter).unwrap_or(&reading.choices[0]);
        Guess { is_capital: is_capital(snippet, reading.index, choice, offset), letters }
    })
}
