//! From the likely words of a gap to the likely letters of each blank, in their proper case.

use super::lexicon::Entry;
use super::tokens::{Case, Snippet, Word, blanks};

/// The ways to read one word with blanks.
pub struct Reading {
    /// Which token it is.
    pub index: usize,
    /// Best first. What their probabilities leave of 1 belongs to words not listed.
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub word: Word,
    pub entry: Entry,
    pub probability: f32,
}

/// What one blank may hide.
pub struct Guess {
    /// Up to four lower-case letters with their probabilities, best first. Never empty.
    pub letters: Vec<(char, f32)>,
    /// Whether the best letter should be written as a capital.
    pub is_capital: bool,
}

impl Reading {
    pub fn new(index: usize, mut choices: Vec<Choice>) -> Self {
        choices.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Self { index, choices }
    }

    /// The score counts letters, so each blank takes its likeliest letter over all the choices.
    pub fn guesses(&self, snippet: &Snippet) -> impl Iterator<Item = Guess> {
        blanks(snippet.word(self.index)).map(move |offset| {
            let mut letters: Vec<(char, f32)> = Vec::new();
            for choice in &self.choices {
                let letter = char::from(choice.word[offset]);
                match letters.iter_mut().find(|listed| listed.0 == letter) {
                    Some(listed) => listed.1 += choice.probability,
                    None => letters.push((letter, choice.probability)),
                }
            }
            letters.sort_by(|a, b| b.1.total_cmp(&a.1));
            letters.truncate(4);
            let has_letter = |choice: &&Choice| char::from(choice.word[offset]) == letters[0].0;
            let choice = self.choices.iter().find(has_letter).unwrap_or(&self.choices[0]);
            Guess { is_capital: self.is_capital(snippet, choice, offset), letters }
        })
    }

    pub fn is_capital(&self, snippet: &Snippet, choice: &Choice, offset: usize) -> bool {
        let (token, entry) = (&snippet.tokens[self.index], &choice.entry);
        let has_lower = snippet.written(self.index).chars().any(char::is_lowercase);
        let usually_upper = entry.upper > entry.capital.max(-1.5);
        if snippet.is_upper || snippet.is_lower {
            snippet.is_upper
        } else if token.case == Case::Upper || (usually_upper && !has_lower) {
            true
        } else if offset > 0 {
            token.case != Case::Lower
                && offset <= 8
                && entry.inner_capitals >> (offset - 1) & 1 == 1
        } else {
            token.starts_sentence || entry.capital > self.capital_threshold(snippet)
        }
    }

    /// Capitals come in runs, as in `Florida #tate University`.
    fn capital_threshold(&self, snippet: &Snippet) -> f32 {
        let neighbours = [self.index.wrapping_sub(1), self.index + 1].into_iter();
        let capitals = neighbours
            .filter_map(|index| snippet.tokens.get(index))
            .filter(|token| token.case.starts_upper() && !token.starts_sentence);
        [-0.45, -1.2, -3.0][capitals.count()]
    }
}
