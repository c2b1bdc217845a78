//! Where an output first goes wrong, and why.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::{MAX_QUOTE, shorten};
use crate::text::Position;

/// Where an output first goes wrong. It gives away the answer, so it is for the jury.
#[derive(Default, Serialize, JsonSchema)]
pub struct Difference {
    pub case: usize,
    /// Counted within the contestant's output.
    pub line: usize,
    /// Of the first difference that counts: never a blank that a right line could have there too.
    pub column: usize,
    /// The right line, cut to 200 characters around the column. Null if the output has too many.
    pub expected: Option<String>,
    /// The contestant's line, cut likewise. Null if the output has too few.
    pub found: Option<String>,
    /// One sentence on why, in the problem's terms. In a grade, only the first failed test has it.
    pub reason: Option<String>,
    /// The part of the case that `reason` speaks of, or null if it names none.
    pub place: Option<Area>,
    /// The failing case alone, as an input file. Null above 64 KiB, and wherever `reason` is.
    pub case_input: Option<String>,
    /// To show with `case_input` if other cases came before it, since a program may pass it alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case_note: Option<String>,
}

/// A box in a paragraph, image or snippet: its first line and column, counted from 1, and its size.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Area {
    pub line: usize,
    pub column: usize,
    pub lines: usize,
    pub columns: usize,
}

/// Why the answer key is right where an output departs from it.
pub struct Explanation {
    pub reason: String,
    pub place: Option<Area>,
}

impl Area {
    pub fn in_line(Position { line, column }: Position, columns: usize) -> Self {
        Self { line, column, lines: 1, columns }
    }

    pub fn because(self, reason: String) -> Explanation {
        Explanation { reason, place: Some(self) }
    }
}

impl From<String> for Explanation {
    fn from(reason: String) -> Self {
        Self { reason, place: None }
    }
}

impl Difference {
    pub(super) fn set_case_input(&mut self, input: String) {
        self.case_input = Some(input);
        if self.case > 1 {
            self.case_note = Some(format!(
                "This is case {} of its test. A program that passes it alone may keep state from an earlier case.",
                self.case
            ));
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { case, line, column, .. } = self;
        let expected = show(self.expected.as_deref());
        let found = show(self.found.as_deref());
        write!(f, "case {case}, line {line}, column {column}: expected {expected}, found {found}")?;
        if let Some(reason) = &self.reason {
            write!(f, ". {reason}")?;
        }
        Ok(())
    }
}

pub fn show(line: Option<&str>) -> String {
    line.map_or("the end of the output".to_owned(), |line| format!("{line:?}"))
}

/// As much of a line as may be quoted, with the character at `index` in it.
pub(super) fn excerpt(line: &str, index: usize) -> String {
    let length = line.chars().count();
    // The last character of a shortened text is its ellipsis.
    let fits_from_the_start = length <= MAX_QUOTE || index < MAX_QUOTE - 1;
    if fits_from_the_start {
        return shorten(line, MAX_QUOTE);
    }
    let start = index.min(length) - MAX_QUOTE / 2;
    let rest: String = line.chars().skip(start).take(MAX_QUOTE).collect();
    shorten(&format!("…{rest}"), MAX_QUOTE)
}
