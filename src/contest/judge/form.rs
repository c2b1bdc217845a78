//! Faults in how an output is laid out or saved, which spoil even a right answer to any problem.
//!
//! A slip of layout is never guessed from one line. Each kind is undone in turn, and is named only if
//! that makes the failing case right and leaves the output with as many lines as the answer.

use super::output::whole_lines;
use super::{Mismatch, Scoring};
use crate::text::ended_lines;

/// A longer output is not searched for slips.
pub const MAX_SEARCHED_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
enum Slip {
    ExtraEmptyLine,
    Heading,
    OmittedEmptyLine,
    Indent,
    Label,
    JoinedLines,
    WholeWord,
    Capitals,
}

/// What a wrong line of the output comes to, once a slip in it is undone.
enum Undone {
    /// It stands for so many lines of the answer.
    StandsFor(usize),
    /// An empty line is put before it.
    EmptyLineAdded,
}

/// What is wrong with the line whatever the rest of the output holds, if anything is.
pub fn evident_fault(mismatch: &Mismatch) -> Option<&'static str> {
    let found = mismatch.found.as_deref().unwrap_or_default();
    if found.contains('\0') {
        Some("The line has a NUL byte, as text in UTF-16 does, and no answer has one.")
    } else if found.contains('\r') {
        Some("The output has a CR with no LF after it, and its line ends must be LF or CR LF.")
    } else if mismatch.is_surplus {
        Some("The output goes on after the whole answer, which scores 0.")
    } else {
        None
    }
}

pub fn encoding_fault(output: &[u8]) -> Option<&'static str> {
    match output {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Some("The output is in UTF-16, as PowerShell's `>` saves it, and must be in UTF-8.")
        }
        _ => None,
    }
}

/// The slip that spoils the output after its first `right_lines`, if one does.
pub fn slip(
    answer: &str,
    output: &[u8],
    right_lines: usize,
    scoring: Scoring,
) -> Option<&'static str> {
    if output.len() > MAX_SEARCHED_BYTES {
        return None;
    }
    let answer: Vec<&[u8]> = ended_lines(answer).skip(right_lines).map(str::as_bytes).collect();
    let slip = Slip::ALL
        .into_iter()
        .find(|slip| slip.accounts_for(&answer, whole_lines(output).skip(right_lines), scoring))?;
    Some(slip.reason())
}

impl Slip {
    const ALL: [Self; 8] = [
        Self::ExtraEmptyLine,
        Self::Heading,
        Self::OmittedEmptyLine,
        Self::Indent,
        Self::Label,
        Self::JoinedLines,
        Self::WholeWord,
        Self::Capitals,
    ];

    fn reason(self) -> &'static str {
        match self {
            Self::ExtraEmptyLine => {
                "The output has an empty line here that the answer does not have."
            }
            Self::Heading => "The output has an extra line here, such as a count or a heading.",
            Self::OmittedEmptyLine => {
                "The answer has an empty line here, which the output leaves out."
            }
            Self::Indent => "The line starts with the wrong number of blanks, and those count.",
            Self::Label => {
                "The line has a label before its answer, and must hold the answer alone."
            }
            Self::JoinedLines => {
                "The output puts several lines of the answer on one line, and each needs a line of its own."
            }
            Self::WholeWord => {
                "The line has more than one character, and must hold its letter alone."
            }
            Self::Capitals => "The line is in capitals, and case counts.",
        }
    }

    /// Both sides start at the first wrong line. Cases after the failing one may have ordinary mistakes.
    fn accounts_for<'a>(
        self,
        answer: &[&[u8]],
        output: impl Iterator<Item = &'a [u8]>,
        scoring: Scoring,
    ) -> bool {
        let Some(last_of_failing_case) = answer.iter().position(|line| scoring.ends_unit(line))
        else {
            return false;
        };
        let mut output = output.peekable();
        let mut answer_at = 0;
        while let Some(&found) = output.peek() {
            let awaited = &answer[answer_at..];
            let is_right = awaited.first().is_some_and(|line| scoring.is_same(line, found));
            let is_mistake_allowed = answer_at > last_of_failing_case && !awaited.is_empty();
            let undone = if is_right { None } else { self.undo(found, awaited, scoring) };
            match undone {
                Some(Undone::EmptyLineAdded) => {
                    answer_at += 1;
                    // The same line of the output is tried against the next of the answer.
                    continue;
                }
                Some(Undone::StandsFor(lines)) => answer_at += lines,
                None if is_right || is_mistake_allowed => answer_at += 1,
                None => return false,
            }
            output.next();
        }
        answer_at == answer.len()
    }

    /// Nothing if the wrong line `found` does not have this slip.
    fn undo(self, found: &[u8], awaited: &[&[u8]], scoring: Scoring) -> Option<Undone> {
        let is_right_when_undone = match (self, awaited.first()) {
            (Self::ExtraEmptyLine, _) if found.is_empty() => return Some(Undone::StandsFor(0)),
            (Self::Heading, _) if has_number_or_colon(found) => return Some(Undone::StandsFor(0)),
            (Self::OmittedEmptyLine, Some(&b"")) => return Some(Undone::EmptyLineAdded),
            (Self::JoinedLines, _) => {
                return joined_lines(found, awaited, scoring).map(Undone::StandsFor);
            }
            (Self::Indent, Some(expected)) => {
                scoring.is_same(expected.trim_ascii_start(), found.trim_ascii_start())
            }
            (Self::Label, Some(expected)) => has_label_before(expected, found, scoring),
            (Self::WholeWord, Some(letter)) if scoring == Scoring::ByLine => {
                found.chunks(1).any(|character| scoring.is_same(letter, character))
            }
            (Self::Capitals, Some(expected)) => found == expected.to_ascii_uppercase(),
            _ => false,
        };
        is_right_when_undone.then_some(Undone::StandsFor(1))
    }
}

/// No answer has either.
fn has_number_or_colon(text: &[u8]) -> bool {
    text.iter().any(|&byte| byte.is_ascii_digit() || byte == b':')
}

/// Such as `Case #1: `. One that ends in a letter or an asterisk would hide a part of a wrong answer.
fn has_label_before(expected: &[u8], found: &[u8], scoring: Scoring) -> bool {
    let Some(label_length) = found.len().checked_sub(expected.len()) else { return false };
    let (label, rest) = found.split_at(label_length);
    let ends_as_label = matches!(
        label.trim_ascii_end().last(),
        Some(b'0'..=b'9' | b':' | b'.' | b')' | b']' | b'=' | b'-')
    );
    scoring.is_same(expected, rest) && has_number_or_colon(label) && ends_as_label
}

/// How many of the awaited lines `found` is made of, if it is made of several.
fn joined_lines(found: &[u8], awaited: &[&[u8]], scoring: Scoring) -> Option<usize> {
    let count = match scoring {
        Scoring::ByLine => joined_letters(found, awaited)?,
        Scoring::Exact { .. } => joined_exactly(found, awaited)?,
    };
    (2..=awaited.len()).contains(&count).then_some(count)
}

/// Each letter is scored by itself, so only the first has to be right.
fn joined_letters(found: &[u8], awaited: &[&[u8]]) -> Option<usize> {
    let mut letters = found.iter().filter(|byte| byte.is_ascii_alphabetic());
    let first = *letters.next()?;
    awaited.first()?.eq_ignore_ascii_case(&[first]).then(|| 1 + letters.count())
}

/// Spaces or a comma may part them.
fn joined_exactly(found: &[u8], awaited: &[&[u8]]) -> Option<usize> {
    let mut rest = found;
    let mut room = found.len();
    for (count, line) in (1..).zip(awaited.iter().take(found.len())) {
        // This bounds the work by the length of `found`, however long the answer's lines are.
        room = room.checked_sub(line.len())?;
        let after_comma = rest.strip_prefix(b",").unwrap_or(rest);
        rest = after_comma.trim_ascii_start().strip_prefix(line.trim_ascii_start())?;
        if rest.is_empty() {
            return Some(count);
        }
    }
    None
}
