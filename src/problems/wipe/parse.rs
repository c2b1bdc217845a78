//! A count, then that many paragraphs, each closed by a line that holds `#`.

use super::{MAX_PARAGRAPHS, Paragraph, TERMINATOR};
use crate::contest::input::{CASES, Source, each_case, no_cases, number};
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic, counted, quote, shorten};
use crate::text::{self, Line, Lines};

/// Web pages keep their layout with these, and pasting brings them along.
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

pub fn parse<'a>(source: &Source<'a>, notes: &mut Notes) -> Result<Vec<Paragraph<'a>>, Diagnostic> {
    match source {
        Source::Text(text) => {
            let cases = split(text::lines(text), notes)?;
            check_count(cases.len(), notes);
            each_case(cases, notes, |lines, notes| {
                let bytes = lines.as_str().as_bytes();
                // A fold has no early exit, so it vectorises.
                let is_tidy = bytes
                    .iter()
                    .fold(true, |all, &byte| all & (is_allowed(byte) | (byte == b'\n')));
                if is_tidy {
                    Ok(Paragraph::new(bytes.into()))
                } else {
                    tidy(lines, bytes.len() + 1, notes)
                }
            })
        }
        Source::Cases(cases) => {
            check_count(cases.len(), notes);
            each_case(cases, notes, |lines, notes| {
                tidy(
                    lines.iter().copied(),
                    lines.iter().map(|line| line.text.len() + 1).sum(),
                    notes,
                )
            })
        }
    }
}

fn check_count(cases: usize, notes: &mut Notes) {
    if cases > MAX_PARAGRAPHS {
        let detail = format!("{cases} cases, where the statement allows {MAX_PARAGRAPHS}");
        notes.warn(Code::OutOfBounds, |code| {
            Diagnostic::new(code, detail).in_case(MAX_PARAGRAPHS + 1)
        });
    }
}

fn split<'a>(mut lines: Lines<'a>, notes: &mut Notes) -> Result<Vec<Lines<'a>>, Diagnostic> {
    notes.skip_blank_lines(&mut lines);
    let header = &lines.next().ok_or_else(no_cases)?;
    let written = header.text.trim();
    let Some(count) = number(written) else {
        let detail = format!("the first line must be the number of cases, not {}", quote(written));
        return Err(header.fault(0, Code::InvalidCount, detail));
    };
    // Not the parsed count, which may have overflowed.
    let digits = if count == 0 { "0" } else { written.trim_start_matches('0') };
    check_framing(header, digits, notes);

    let mut cases = Vec::new();
    while let Some(offset) = find_terminator(lines.as_str()) {
        cases.push(lines.split_to(offset));
        CASES.check(cases.len())?;
        if let Some(terminator) = lines.next() {
            check_framing(&terminator, TERMINATOR, notes);
        }
    }

    let closed = cases.len();
    let numbers = || {
        let (declared, closed) =
            (counted(shorten(digits, 30), "case"), counted(closed, "paragraph"));
        format!("the first line declares {declared}, and the text has {closed} closed by `#`")
    };
    match lines.clone().filter(|line| !line.is_blank()).last() {
        Some(last) if cases.len() < count => {
            cases.push(lines);
            let detail = format!("the last paragraph has no closing `#` line: {}", numbers());
            let fault = last.fault(last.text.len(), Code::MissingTerminator, detail);
            notes.error(fault.code, |_| fault.in_case(cases.len()))?;
        }
        Some(last) => {
            notes.skip_blank_lines(&mut lines);
            let first = lines.next().unwrap_or(last);
            let detail = format!("{} follows the last `#`: {}", quote(first.text), numbers());
            notes.error(Code::TrailingText, |code| first.fault(0, code, detail))?;
        }
        None if cases.len() != count => {
            notes.error(Code::CountMismatch, |code| header.fault(0, code, numbers()))?;
        }
        None if count == 0 => return Err(no_cases().at(header.number, 1)),
        None => notes.skip_blank_lines(&mut lines),
    }
    Ok(cases)
}

/// Where the first line that closes a paragraph starts.
fn find_terminator(text: &str) -> Option<usize> {
    memchr::memchr_iter(TERMINATOR.as_bytes()[0], text.as_bytes()).find(|&offset| {
        (offset == 0 || text[..offset].ends_with(['\n', '\r']))
            && text::lines(&text[offset..]).next().is_some_and(|line| trim_end(&line) == TERMINATOR)
    })
}

fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_alphabetic() | (byte == b' ') | (byte == b'*')
}

/// Copies lines of up to `bytes` in all, with a blank for each character that stands for one.
fn tidy<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    bytes: usize,
    notes: &mut Notes,
) -> Result<Paragraph<'static>, Diagnostic> {
    let mut text = Vec::with_capacity(bytes);
    let mut has_warned = false;
    for line in lines {
        if line.text.bytes().all(is_allowed) {
            text.extend(line.text.as_bytes());
        } else {
            let end = trim_end(&line).len();
            for (offset, character) in line.text.char_indices() {
                let byte = u8::try_from(character).ok().filter(|&byte| is_allowed(byte));
                text.push(byte.unwrap_or(b' '));
                let rule = "a paragraph holds only letters, blanks and asterisks";
                if NO_BREAK_SPACES.contains(&character) {
                    if !std::mem::replace(&mut has_warned, true) {
                        notes.warn(Code::NoBreakSpace, |_| no_break_space(&line, offset));
                    }
                } else if byte.is_none() && offset >= end {
                    notes.violation(Code::InvalidCharacter, |_| {
                        line.invalid_character(offset, rule)
                    });
                } else if byte.is_none() {
                    notes
                        .error(Code::InvalidCharacter, |_| line.invalid_character(offset, rule))?;
                }
            }
        }
        text.push(b'\n');
    }
    Ok(Paragraph::new(text.into()))
}

fn check_framing(line: &Line, canonical: &str, notes: &mut Notes) {
    match line.text.find(NO_BREAK_SPACES) {
        Some(offset) => notes.warn(Code::NoBreakSpace, |_| no_break_space(line, offset)),
        None => notes.expect_exactly(line, canonical),
    }
}

fn no_break_space(line: &Line, offset: usize) -> Diagnostic {
    line.fault(offset, Code::NoBreakSpace, "no-break spaces stand in for blanks, from here on")
}

fn trim_end<'a>(line: &Line<'a>) -> &'a str {
    line.text.trim_end_matches(|c| c == ' ' || c == '\t' || NO_BREAK_SPACES.contains(&c))
}
