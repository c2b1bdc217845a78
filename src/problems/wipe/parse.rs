//! A count, then that many paragraphs, each closed by a line that holds `#`.

use super::bounds::MAX_PARAGRAPHS;
use super::{Paragraph, TERMINATOR};
use crate::contest::input::{CASES, Source, each_case, no_cases, number};
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic, counted, quote, shorten};
use crate::text::{self, Line, Lines};

/// Web pages keep their layout with these, and pasting brings them along.
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
const CHARACTER_RULE: &str = "a paragraph holds only letters, blanks and asterisks";
/// The most of a count that a message quotes.
const QUOTED_DIGITS: usize = 30;

pub fn parse<'a>(source: &Source<'a>, notes: &mut Notes) -> Result<Vec<Paragraph<'a>>, Diagnostic> {
    match source {
        Source::Text(text) => {
            let cases = split(text::lines(text), notes)?;
            check_count(cases.len(), notes);
            each_case(cases, notes, |lines, notes| {
                let bytes = lines.as_str().as_bytes();
                if is_tidy(bytes) {
                    Ok(Paragraph::new(bytes.into()))
                } else {
                    tidy(lines, bytes.len() + 1, notes)
                }
            })
        }
        Source::Cases(cases) => {
            check_count(cases.len(), notes);
            each_case(cases, notes, |lines, notes| {
                let bytes = lines.iter().map(|line| line.text.len() + 1).sum();
                tidy(lines.iter().copied(), bytes, notes)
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

/// The first line.
struct Header<'a> {
    line: Line<'a>,
    count: usize,
    /// The count as it should be written. `count` may have overflowed.
    digits: &'a str,
}

impl<'a> Header<'a> {
    fn read(line: Line<'a>) -> Result<Self, Diagnostic> {
        let written = line.text.trim();
        let Some(count) = number(written) else {
            let detail =
                format!("the first line must be the number of cases, not {}", quote(written));
            return Err(line.fault(0, Code::InvalidCount, detail));
        };
        let digits = if count == 0 { "0" } else { written.trim_start_matches('0') };
        Ok(Self { line, count, digits })
    }

    fn against(&self, closed_paragraphs: usize) -> String {
        let declared = counted(shorten(self.digits, QUOTED_DIGITS), "case");
        let closed = counted(closed_paragraphs, "paragraph");
        format!("the first line declares {declared}, and the text has {closed} closed by `#`")
    }
}

/// The lines of each paragraph. The `#` lines decide, and the count is checked against them.
fn split<'a>(mut lines: Lines<'a>, notes: &mut Notes) -> Result<Vec<Lines<'a>>, Diagnostic> {
    notes.skip_blank_lines(&mut lines);
    let header = Header::read(lines.next().ok_or_else(no_cases)?)?;
    check_framing(&header.line, header.digits, notes);

    let mut cases = Vec::new();
    while let Some(offset) = find_terminator(lines.as_str()) {
        cases.push(lines.split_to(offset));
        CASES.check(cases.len())?;
        if let Some(terminator) = lines.next() {
            check_framing(&terminator, TERMINATOR, notes);
        }
    }

    let closed = cases.len();
    let last_unclosed_line = lines.clone().filter(|line| !line.is_blank()).last();
    match last_unclosed_line {
        Some(last) if closed < header.count => {
            cases.push(lines);
            let counts = header.against(closed);
            let detail = format!("the last paragraph has no closing `#` line: {counts}");
            notes.error(Code::MissingTerminator, |code| {
                last.fault(last.text.len(), code, detail).in_case(cases.len())
            })?;
        }
        Some(last) => {
            notes.skip_blank_lines(&mut lines);
            let first = lines.next().unwrap_or(last);
            let counts = header.against(closed);
            let detail = format!("{} follows the last `#`: {counts}", quote(first.text));
            notes.error(Code::TrailingText, |code| first.fault(0, code, detail))?;
        }
        None if closed != header.count => {
            let detail = header.against(closed);
            notes.error(Code::CountMismatch, |code| header.line.fault(0, code, detail))?;
        }
        None if closed == 0 => return Err(no_cases().at(header.line.number, 1)),
        None => notes.skip_blank_lines(&mut lines),
    }
    Ok(cases)
}

/// Where the first line that closes a paragraph starts.
fn find_terminator(text: &str) -> Option<usize> {
    let starts_line = |offset: usize| offset == 0 || text[..offset].ends_with(['\n', '\r']);
    let stands_alone = |offset: usize| {
        text::lines(&text[offset..]).next().is_some_and(|line| trim_end(&line) == TERMINATOR)
    };
    let mut candidates = memchr::memchr_iter(TERMINATOR.as_bytes()[0], text.as_bytes());
    candidates.find(|&offset| starts_line(offset) && stands_alone(offset))
}

/// Checks the count or a `#` line against the one way that the statement writes it.
fn check_framing(line: &Line, canonical: &str, notes: &mut Notes) {
    match line.text.find(NO_BREAK_SPACES) {
        Some(offset) => notes.warn(Code::NoBreakSpace, |_| no_break_space(line, offset)),
        None => notes.expect_exactly(line, canonical),
    }
}

fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_alphabetic() | (byte == b' ') | (byte == b'*')
}

/// Whether the text can be a [`Paragraph`] as it is.
fn is_tidy(text: &[u8]) -> bool {
    let is_ended = text.last().is_none_or(|&last| last == b'\n');
    is_ended && text::all_bytes(text, |byte| is_allowed(byte) | (byte == b'\n'))
}

/// Copies lines of up to `bytes` in all, with a blank for each character that is not allowed.
fn tidy<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    bytes: usize,
    notes: &mut Notes,
) -> Result<Paragraph<'static>, Diagnostic> {
    let mut text = Vec::with_capacity(bytes);
    let mut has_warned = false;
    for line in lines {
        if text::all_bytes(line.text.as_bytes(), is_allowed) {
            text.extend_from_slice(line.text.as_bytes());
            text.push(b'\n');
            continue;
        }
        let trailing_blanks_start = trim_end(&line).len();
        for (offset, character) in line.text.char_indices() {
            if character.is_ascii() && is_allowed(character as u8) {
                text.push(character as u8);
                continue;
            }
            text.push(b' ');
            let invalid = |_| line.invalid_character(offset, CHARACTER_RULE);
            if NO_BREAK_SPACES.contains(&character) {
                if !has_warned {
                    notes.warn(Code::NoBreakSpace, |_| no_break_space(&line, offset));
                    has_warned = true;
                }
            } else if offset >= trailing_blanks_start {
                notes.violation(Code::InvalidCharacter, invalid);
            } else {
                notes.error(Code::InvalidCharacter, invalid)?;
            }
        }
        text.push(b'\n');
    }
    Ok(Paragraph::new(text.into()))
}

fn no_break_space(line: &Line, offset: usize) -> Diagnostic {
    line.fault(offset, Code::NoBreakSpace, "no-break spaces stand in for blanks, from here on")
}

fn trim_end<'a>(line: &Line<'a>) -> &'a str {
    let is_blank =
        |character| matches!(character, ' ' | '\t') || NO_BREAK_SPACES.contains(&character);
    line.text.trim_end_matches(is_blank)
}
