//! One snippet of prose. It is kept as sent, because a blank's position counts within it.

use super::{MAX_CHARACTERS, advice, limits};
use crate::contest::input::{Source, each_case};
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{self, Line};

/// How far into a text a line is.
enum Progress<'a> {
    BeforeText,
    InFirstParagraph,
    /// With the first empty line after that paragraph.
    InGap(Line<'a>),
    PastGap,
}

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
    let mut characters = 0;
    let mut progress = Progress::BeforeText;
    for line in text::lines(text) {
        if blank != '\0'
            && let Some(offset) = line.text.find('\0')
        {
            notes.error(Code::InvalidCharacter, |_| {
                line.invalid_character(offset, "a snippet is text")
            })?;
        }
        if line.is_blank() {
            notes.blank_line(&line);
            if let Progress::InFirstParagraph = progress {
                progress = Progress::InGap(line);
            }
            continue;
        }
        if !matches!(progress, Progress::BeforeText) {
            notes.violation(Code::WrappedLines, |code| {
                line.fault(0, code, "a snippet must be one line")
            });
        }
        match progress {
            Progress::BeforeText => progress = Progress::InFirstParagraph,
            Progress::InGap(gap) => {
                advice::on_gap(&gap, notes);
                progress = Progress::PastGap;
            }
            Progress::InFirstParagraph | Progress::PastGap => {}
        }

        let before = characters;
        characters += line.text.chars().count();
        // The bound is the contest's alone, and any longer document is as good a text.
        if before <= MAX_CHARACTERS && characters > MAX_CHARACTERS {
            let detail = format!("the snippet is over the statement's {MAX_CHARACTERS} characters");
            let column = MAX_CHARACTERS - before + 1;
            notes.violation(Code::OutOfBounds, |code| {
                Diagnostic::new(code, detail).at(line.number, column)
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
