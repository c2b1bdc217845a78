//! Writes out the text around an unsure word, once for each way to spell it.

use std::ops::Range;

use super::bert::Bert;
use super::plan::Window;
use crate::language::decode::capitals::is_capital;
use crate::language::decode::reading::{Choice, Reading};
use crate::language::text::{Case, Snippet, blanks};

/// The choices that get queries of their own: at most so many, and at least so likely.
const LEADING: (usize, f32) = (4, 0.003);
/// Words and marks in a window. Fewer would be faster and less accurate.
const WINDOW_TOKENS: usize = 80;
/// A window of odd text may have far more pieces than words, and is then left alone.
const MAX_WINDOW_PIECES: usize = 256;
/// A word takes either case if the log-probability of a capital is in here: 3% to 95%.
const EITHER_CASE: Range<f32> = -3.5..-0.05;

pub struct Restored<'a> {
    snippet: &'a Snippet,
    /// The snippet's text with each word's best choice in it.
    text: String,
}

impl<'a> Restored<'a> {
    pub fn new(snippet: &'a Snippet, readings: &[Reading]) -> Self {
        let mut text = snippet.text.clone();
        for reading in readings {
            let span = snippet.tokens[reading.index].written.clone();
            text.replace_range(span, &spell(snippet, reading, &reading.choices[0]));
        }
        Self { snippet, text }
    }

    /// Nothing if the word is not in doubt.
    pub fn windows(&self, bert: &Bert, reading: &Reading) -> Option<Vec<Window>> {
        let is_leading =
            |index: usize| index < LEADING.0 && reading.choices[index].probability >= LEADING.1;
        if reading.choices.len() < 2 || !is_leading(1) {
            return None;
        }
        let (word, around) =
            (&self.snippet.tokens[reading.index].written, self.surroundings(reading.index));
        let mut windows = Vec::new();
        for (index, choice) in reading.choices.iter().enumerate() {
            for spelling in self.spellings(reading, choice) {
                let text = [
                    &self.text[around.start..word.start],
                    &spelling,
                    &self.text[word.end..around.end],
                ]
                .concat();
                // The model has read far more lower case than capitals.
                let text = if self.snippet.is_upper { text.to_lowercase() } else { text };
                let pieces =
                    bert.pieces(&text).filter(|pieces| pieces.len() <= MAX_WINDOW_PIECES)?;
                windows.push(Window { choice: index, pieces, is_leading: is_leading(index) });
            }
        }
        Some(windows)
    }

    /// Both `Hill` and `hill`, where the blank hides the case of a word that takes either.
    fn spellings(&self, reading: &Reading, choice: &Choice) -> Vec<String> {
        let token = &self.snippet.tokens[reading.index];
        let usual = spell(self.snippet, reading, choice);
        let is_open = self.snippet.is_cased && token.case == Case::Hidden && !token.starts_sentence;
        if !is_open || !choice.is_common || !EITHER_CASE.contains(&choice.habit.capital) {
            return vec![usual];
        }
        let (initial, rest) = usual.split_at(1);
        vec![initial.to_ascii_uppercase() + rest, initial.to_ascii_lowercase() + rest]
    }

    /// The bytes of the window, with somewhat more of it before the word than after.
    fn surroundings(&self, index: usize) -> Range<usize> {
        let tokens = &self.snippet.tokens;
        let end = (index.saturating_sub(WINDOW_TOKENS * 3 / 5) + WINDOW_TOKENS).min(tokens.len());
        tokens[end.saturating_sub(WINDOW_TOKENS)].written.start..tokens[end - 1].written.end
    }
}

/// The word as it would be written with this choice.
fn spell(snippet: &Snippet, reading: &Reading, choice: &Choice) -> String {
    let mut word = snippet.written(reading.index).to_owned();
    for offset in blanks(snippet.word(reading.index)) {
        let letter = char::from(choice.word[offset]);
        let is_capital = is_capital(snippet, reading.index, choice, offset);
        let letter = if is_capital { letter.to_ascii_uppercase() } else { letter };
        word.replace_range(offset..=offset, letter.encode_utf8(&mut [0]));
    }
    word
}
