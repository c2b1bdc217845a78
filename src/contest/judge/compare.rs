//! Compares an output with the answer key, case by case and line by line.

use std::io::{self, BufRead};

use super::difference::{Difference, excerpt};
use super::output::{Line, OutputLines, leading_whitespace};
use super::verdict::{Judgement, Verdict};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::ended_lines;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    /// All or nothing. A case is one line, or runs to the line `terminator`.
    Exact { terminator: Option<&'static str> },
    /// The share of the lines that are right, in either case. A test is one case.
    ByLine,
}

/// The right output, in ASCII, with a newline after each line and no trailing blanks.
pub struct AnswerKey {
    pub text: String,
    scoring: Scoring,
    longest_line: usize,
}

pub struct Comparison {
    pub judgement: Judgement,
    /// Nothing if every line is right.
    pub mismatch: Option<Mismatch>,
}

/// The first wrong line, for a problem to explain.
pub struct Mismatch {
    /// Which of its case's lines it is, counted from 0.
    pub line: usize,
    /// Of the first difference that counts, from 0.
    pub column: usize,
    /// The output's byte there, or a blank if its line has ended.
    pub printed: u8,
    pub expected: String,
    /// Nothing if the output has ended. A very long line is shortened.
    pub found: Option<String>,
    /// Whether it comes after the whole answer.
    pub(super) is_surplus: bool,
}

impl Scoring {
    pub(super) fn is_same(self, expected: &[u8], found: &[u8]) -> bool {
        match self {
            Self::Exact { .. } => expected == found,
            Self::ByLine => expected.eq_ignore_ascii_case(found),
        }
    }

    /// Whether this is the last line of a unit: the case, or the single line, that is right or wrong as a whole.
    pub(super) fn ends_unit(self, line: &[u8]) -> bool {
        match self {
            Self::Exact { terminator: Some(terminator) } => line == terminator.as_bytes(),
            _ => true,
        }
    }

    /// A line that has ended could go on with whitespace, so the other's whitespace there is no difference.
    fn first_difference(self, expected: &[u8], found: &[u8]) -> usize {
        let pairs = expected.chunks(1).zip(found.chunks(1));
        let shared = pairs.take_while(|(expected, found)| self.is_same(expected, found)).count();
        match (&expected[shared..], &found[shared..]) {
            ([], rest) | (rest, []) => shared + leading_whitespace(rest),
            _ => shared,
        }
    }
}

impl AnswerKey {
    pub fn new(mut text: String, scoring: Scoring) -> Self {
        text.shrink_to_fit();
        let longest_line = ended_lines(&text).map(str::len).max().unwrap_or(0);
        Self { text, scoring, longest_line }
    }

    pub fn compare(&self, output: impl BufRead) -> Result<Comparison, Diagnostic> {
        self.read_against(output).map_err(unreadable)
    }

    fn read_against(&self, output: impl BufRead) -> io::Result<Comparison> {
        let mut reading = Reading {
            scoring: self.scoring,
            output: OutputLines::new(output, self.text.len(), self.longest_line)?,
            correct: 0,
            total: 0,
            first_wrong: None,
        };
        let mut answer = ended_lines(&self.text).peekable();
        while answer.peek().is_some() {
            reading.compare_unit(&mut answer)?;
        }
        reading.finish()
    }
}

pub(super) fn unreadable(error: io::Error) -> Diagnostic {
    Diagnostic::new(Code::InternalError, format!("cannot read the output: {error}"))
}

/// A comparison under way.
struct Reading<R> {
    scoring: Scoring,
    output: OutputLines<R>,
    /// The units so far that are right.
    correct: usize,
    total: usize,
    first_wrong: Option<WrongLine>,
}

struct WrongLine {
    difference: Difference,
    mismatch: Mismatch,
}

/// A line of the output that outlives the reading of the next.
struct FoundLine {
    number: usize,
    text: Option<Vec<u8>>,
}

impl From<Line<'_>> for FoundLine {
    fn from(line: Line) -> Self {
        Self { number: line.number, text: line.text.map(<[u8]>::to_vec) }
    }
}

impl<R: BufRead> Reading<R> {
    /// Each side is read to the end of its own unit, so one lost line spoils one unit alone.
    fn compare_unit<'a>(&mut self, answer: &mut impl Iterator<Item = &'a str>) -> io::Result<()> {
        let scoring = self.scoring;
        self.total += 1;
        let mut is_right = true;
        let mut answer_goes_on = true;
        let mut output_goes_on = true;
        let mut row = 0;
        while output_goes_on {
            let expected = if answer_goes_on { answer.next() } else { None };
            let found = self.output.next()?;
            answer_goes_on = expected.is_some_and(|line| !scoring.ends_unit(line.as_bytes()));
            output_goes_on = found.text.is_some_and(|line| !scoring.ends_unit(line));
            let is_same = match (expected, found.text) {
                (Some(expected), Some(found)) => scoring.is_same(expected.as_bytes(), found),
                _ => false,
            };
            if !is_same && self.first_wrong.is_none() {
                let found = FoundLine::from(found);
                self.note_first_wrong(row, expected, &found);
            }
            is_right &= is_same;
            row += 1;
        }
        while answer_goes_on {
            answer_goes_on = answer.next().is_some_and(|line| !scoring.ends_unit(line.as_bytes()));
        }
        self.correct += usize::from(is_right);
        Ok(())
    }

    /// `row` counts within the unit that is being read.
    fn note_first_wrong(&mut self, row: usize, expected: Option<&str>, found: &FoundLine) {
        let found_bytes = found.text.as_deref().unwrap_or_default();
        let index =
            self.scoring.first_difference(expected.unwrap_or_default().as_bytes(), found_bytes);
        let column = self.output.column_of(index);
        let found_text = found.text.as_deref().map(String::from_utf8_lossy);
        let is_one_case = self.scoring == Scoring::ByLine;
        let difference = Difference {
            case: if is_one_case { 1 } else { self.total },
            line: found.number,
            column: column + 1,
            expected: expected.map(|line| excerpt(line, index)),
            found: found_text.as_deref().map(|line| excerpt(line, index)),
            ..Difference::default()
        };
        let mismatch = Mismatch {
            line: if is_one_case { self.total.saturating_sub(1) } else { row },
            column,
            printed: found_bytes.get(index).copied().unwrap_or(b' '),
            expected: expected.unwrap_or_default().to_owned(),
            found: found_text.map(String::from),
            is_surplus: expected.is_none(),
        };
        self.first_wrong = Some(WrongLine { difference, mismatch });
        self.output.mark_wrong();
    }

    fn finish(mut self) -> io::Result<Comparison> {
        let mut after_answer = FoundLine::from(self.output.next_filled()?);
        if self.output.is_endless() {
            // Even blank lines are surplus, if they never end.
            after_answer.text.get_or_insert_default();
        }
        let has_surplus = after_answer.text.is_some();
        if has_surplus && self.first_wrong.is_none() {
            self.note_first_wrong(0, None, &after_answer);
        }
        let Self { scoring, correct, total, first_wrong, .. } = self;
        let Some(WrongLine { difference, mismatch }) = first_wrong else {
            let verdict = Verdict::Accepted;
            let judgement =
                Judgement { verdict, score: 1.0, correct, total, first_difference: None };
            return Ok(Comparison { judgement, mismatch: None });
        };
        let earns_a_share = scoring == Scoring::ByLine && !has_surplus && correct > 0;
        let judgement = Judgement {
            verdict: if earns_a_share { Verdict::PartiallyAccepted } else { Verdict::WrongAnswer },
            score: if earns_a_share { correct as f64 / total as f64 } else { 0.0 },
            correct,
            total,
            first_difference: Some(difference),
        };
        Ok(Comparison { judgement, mismatch: Some(mismatch) })
    }
}
