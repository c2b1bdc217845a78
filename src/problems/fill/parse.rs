//! One snippet of prose. It is kept as sent, because a blank's position counts within it.

use super::{MAX_CHARACTERS, advice, limits};
use crate::contest::input::{Source, each_case};
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic};
use crate::text;

pub fn parse<'a>(
    source: &Source<'a>,
    blank: char,
    notes: &mut Notes,
) -> Result<Vec<&'a str>, Diagnostic> {
    let texts: Vec<&str> = match source {
        Source::Text(text) => vec![text],
        Source::Cases(cases) => cases.iter().flatten().map(|line| line.text).collect(),
    };
    limits::check(texts.iter().map(|text| without_final_lines(text)), blank)?;
    each_case(texts, notes, |text, notes| {
        check(text, blank, notes)?;
        Ok(without_final_lines(text))
    })
}

fn check(text: &str, blank: char, notes: &mut Notes) -> Result<(), Diagnostic> {
    advice::on_snippet(text, blank, notes);
    let (mut characters, mut has_text, mut gap, mut has_paragraphs) = (0, false, None, false);
    for line in text::lines(text) {
        if let Some(offset) = line.text.find('\0') {
            notes.error(Code::InvalidCharacter, |_| {
                line.invalid_character(offset, "a snippet is text")
            })?;
        }
        if line.is_blank() {
            notes.blank_line(&line);
            gap = gap.or(has_text.then_some(line));
            continue;
        }
        if let Some(gap) = gap.filter(|_| !std::mem::replace(&mut has_paragraphs, true)) {
            advice::on_gap(&gap, notes);
        }
        if std::mem::replace(&mut has_text, true) {
            notes.violation(Code::WrappedLines, |code| {
                line.fault(0, code, "a snippet must be one line")
            });
        }
        let room = MAX_CHARACTERS.checked_sub(characters);
        characters += line.text.chars().count();
        if let Some(room) = room.filter(|_| characters > MAX_CHARACTERS) {
            let detail = format!("the snippet is over the statement's {MAX_CHARACTERS} characters");
            notes.warn(Code::OutOfBounds, |code| {
                Diagnostic::new(code, detail).at(line.number, room + 1)
            });
        }
    }
    if text.is_empty() {
        notes.violation(Code::EmptyInput, |code| Diagnostic::new(code, "the snippet is empty"));
    }
    Ok(())
}

/// Drops the last line's end, and any blank lines after it.
pub fn without_final_lines(text: &str) -> &str {
    let end = text.trim_end().len();
    &text[..text[end..].find(['\n', '\r']).map_or(text.len(), |offset| end + offset)]
}
