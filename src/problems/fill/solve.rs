//! Puts the engine's guesses back into the snippet.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::Options;
use super::answer::{Answer, Blank, Letter, spelled};
use super::parse::without_final_lines;
use crate::cancel::Cancel;
use crate::contest::input::Input;
use crate::diagnostic::Diagnostic;
use crate::language::{Guess, Restoration};
use crate::text::{Position, position_after};

/// A blank's `word` has at most so many bytes on each side of it.
pub const WORD_REACH: usize = 32;

pub fn solve(text: &str, options: &Options, cancel: &Cancel) -> Result<Answer, Diagnostic> {
    let restoration = options.engine.draft(text, options.blank.get(), cancel)?;
    Ok(answer(text, restoration, options, cancel)?)
}

pub fn answer(
    text: &str,
    restoration: Restoration,
    options: &Options,
    cancel: &Cancel,
) -> Result<Answer, Cancelled> {
    let mark = options.blank.get();
    let guesses = restoration.finish(text, cancel)?;
    let mut restored = String::with_capacity(text.len());
    let (mut blanks, mut filled) = (Vec::with_capacity(guesses.len()), Vec::new());
    let (mut pieces, mut position, mut line, mut column) = (text.split(mark), 0, 1, 0);
    for (guess, before) in guesses.into_iter().zip(&mut pieces) {
        let Position { line: lines, column: columns } = position_after(before);
        position += before.chars().count() + 1;
        (line, column) = (line + lines - 1, columns + if lines == 1 { column } else { 0 });
        let (best, alternatives) = letters(&guess);
        let is_literal = guess.literal.is_some();
        let kept = is_literal || best.confidence < options.min_confidence;
        restored.push_str(before);
        let start = restored.len();
        if kept {
            restored.push(mark)
        } else {
            restored.push_str(&spelled(guess.written()))
        }
        filled.push(start..restored.len());
        let word = String::new();
        blanks.push(Blank { position, line, column, word, kept, is_literal, best, alternatives });
    }
    restored.extend(pieces);
    for (blank, place) in blanks.iter_mut().zip(filled) {
        blank.word = word_around(&restored, place, mark).into();
    }
    let guess = blanks.iter().map(|blank| spelled(blank.best.letter)).collect();
    Ok(Answer { guess, text: restored, blanks })
}

/// The text with all that an answer's own leaves out. Bare cases follow each other, each on new lines.
pub fn restored(input: &Input, answers: &[Answer]) -> String {
    let mut whole = String::with_capacity(input.bytes() + answers.len() + 3);
    if matches!(input, Input::Text(text) if text.had_bom) {
        whole.push('\u{feff}');
    }
    for (sent, answer) in input.pieces().zip(answers) {
        whole.extend([&answer.text, &sent[without_final_lines(sent).len()..]]);
        if matches!(input, Input::Cases(_)) && !sent.ends_with(['\n', '\r']) {
            whole.push('\n');
        }
    }
    whole
}

/// The best, and the alternatives.
fn letters(guess: &Guess) -> (Letter, Vec<Letter>) {
    // Rounded down to three decimals, so that a blank's confidences never sum to more than 1.
    let letter = |letter, probability: f32| Letter {
        letter,
        confidence: (probability * 1000.0).floor() / 1000.0,
    };
    let (best, of_blank) = (guess.letters[0], 1.0 - guess.literal.unwrap_or(0.0));
    let others = guess.letters[1..]
        .iter()
        .map(|other| letter(other.character, of_blank * other.probability));
    let alternatives = others.filter(|other| other.confidence > 0.0).collect();
    (letter(best.character, guess.literal.unwrap_or(best.probability)), alternatives)
}

fn word_around(text: &str, place: Range<usize>, mark: char) -> &str {
    let is_in_word = |c: char| c.is_alphanumeric() || c == mark || is_combining_mark(c);
    let is_inside = |c: char| is_in_word(c) || c == '\'' || c == '’';
    let before =
        &text[text.ceil_char_boundary(place.start.saturating_sub(WORD_REACH))..place.start];
    let after = &text[place.end..text.floor_char_boundary(place.end + WORD_REACH)];
    let start = &before[before.trim_end_matches(is_inside).len()..];
    let end = &after[..after.find(|c| !is_inside(c)).unwrap_or(after.len())];
    let start = place.start - start.trim_start_matches(|c| !is_in_word(c)).len();
    &text[start..place.end + end.trim_end_matches(|c| !is_in_word(c)).len()]
}
