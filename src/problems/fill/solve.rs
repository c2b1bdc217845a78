//! Puts the engine's guesses back into the snippet.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::Options;
use super::answer::{Answer, Blank, Letter};
use super::parse::without_final_lines;
use crate::cancel::{Cancel, Cancelled};
use crate::contest::input::Input;
use crate::diagnostic::Diagnostic;
use crate::language::{Choice, Fate, Mending, Restoration};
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
    let mendings = restoration.finish(text, cancel)?;
    let mut restored = String::with_capacity(text.len());
    let mut blanks = Vec::with_capacity(mendings.len());
    let mut filled = Vec::with_capacity(mendings.len());
    let mut pieces = text.split(mark);
    let mut place = Place::START;
    for (mending, before) in mendings.into_iter().zip(&mut pieces) {
        place = place.of_mark_after(before);
        let blank = blank_of(&mending, place, options.min_confidence);
        restored.push_str(before);
        let start = restored.len();
        if blank.kept {
            restored.push(mark);
        } else {
            mending.written().push_to(&mut restored);
        }
        filled.push(start..restored.len());
        blanks.push(blank);
    }
    restored.extend(pieces);

    let mut guess = String::with_capacity(blanks.len());
    for (blank, range) in blanks.iter_mut().zip(filled) {
        blank.word = word_around(&restored, range, mark).into();
        blank.best.letter.push_to(&mut guess);
    }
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

/// Where a mark is, counted from 1.
#[derive(Clone, Copy)]
struct Place {
    position: usize,
    line: usize,
    column: usize,
}

impl Place {
    /// As if a mark came just before the text.
    const START: Self = Self { position: 0, line: 1, column: 0 };

    /// Of the next mark, which has `between` before it.
    fn of_mark_after(self, between: &str) -> Self {
        let Position { line, column } = position_after(between);
        Self {
            position: self.position + between.chars().count() + 1,
            line: self.line + line - 1,
            column: if line == 1 { self.column + column } else { column },
        }
    }
}

/// It has no `word` yet.
fn blank_of(mending: &Mending, place: Place, min_confidence: f32) -> Blank {
    let mut best = mending.choices[0];
    if let Fate::Real(probability) = mending.fate {
        best.probability = probability;
    }
    let best = letter_of(&best);
    let alternatives = mending.choices[1..].iter().map(letter_of);
    Blank {
        position: place.position,
        line: place.line,
        column: place.column,
        word: String::new(),
        kept: mending.fate != Fate::Filled || best.confidence < min_confidence,
        is_real: matches!(mending.fate, Fate::Real(_)),
        best,
        alternatives: alternatives.filter(|other| other.confidence > 0.0).collect(),
    }
}

fn letter_of(choice: &Choice) -> Letter {
    // Rounded down to three decimals, so that a blank's confidences never sum to more than 1.
    let confidence = (choice.probability * 1000.0).floor() / 1000.0;
    Letter { letter: choice.filling, confidence }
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
