//! Compares an output with the answer key, case by case and line by line.

use std::io::{self, BufRead};

use super::form::{self, encoding_fault};
use super::output::OutputLines;
use super::verdict::{Difference, Judgement, Verdict};
use crate::diagnostic::{Code, Diagnostic, MAX_QUOTE};
use crate::text::ended_lines;

const SURPLUS: &str = "The output goes on after the whole answer, which scores 0.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    /// All or nothing. A case is one line, or runs to the line `terminator`.
    Exact { terminator: Option<&'static str> },
    /// The share of the lines that are right, in either case. A test is one case.
    ByLine,
}

/// The first wrong line, for a problem to explain.
pub struct Mismatch {
    /// Which of its case's lines it is, counted from 0.
    pub line: usize,
    pub expected: String,
    /// Nothing if the output has ended.
    pub found: Option<String>,
    /// What is wrong with it whatever the problem, if anything is.
    pub(super) fault_of_form: Option<&'static str>,
}

/// The right output, with a newline after each line and no trailing blanks.
pub struct AnswerKey {
    pub text: String,
    scoring: Scoring,
    longest_line: usize,
}

impl AnswerKey {
    pub fn new(mut text: String, scoring: Scoring) -> Self {
        text.shrink_to_fit();
        let longest_line = ended_lines(&text).map(str::len).max().unwrap_or(0);
        Self { text, scoring, longest_line }
    }

    pub fn compare(
        &self,
        output: impl BufRead,
    ) -> Result<(Judgement, Option<Mismatch>), Diagnostic> {
        self.read_against(output).map_err(|error| {
            Diagnostic::new(Code::InternalError, format!("cannot read the output: {error}"))
        })
    }

    fn read_against(&self, output: impl BufRead) -> io::Result<(Judgement, Option<Mismatch>)> {
        let (terminator, by_line) = match self.scoring {
            Scoring::Exact { terminator } => (terminator, false),
            Scoring::ByLine => (None, true),
        };
        let ends_case = |line: &[u8]| terminator.is_none_or(|end| line == end.as_bytes());
        let mut output = OutputLines::new(output, self.kept_of_a_line())?;
        let (mut correct, mut total, mut first) = (0, 0, None);
        let note = |total: usize, index, line, expected: Option<&str>, found: Option<&[u8]>| {
            let (case, index) = if by_line { (1, total.saturating_sub(1)) } else { (total, index) };
            let fault_of_form =
                found.and_then(encoding_fault).or(expected.is_none().then_some(SURPLUS));
            let found = found.map(|found| String::from_utf8_lossy(found).into_owned());
            let difference = Difference::new(case, line, expected, found.as_deref(), by_line);
            let expected = expected.unwrap_or_default().to_owned();
            (difference, Mismatch { line: index, expected, found, fault_of_form })
        };

        let mut key = ended_lines(&self.text).peekable();
        while key.peek().is_some() {
            total += 1;
            // Each side is read to the end of its own case, so one lost line spoils one case alone.
            let (mut is_right, mut key_goes_on, mut output_goes_on) = (true, true, true);
            let mut index = 0;
            while key_goes_on || output_goes_on {
                let expected = if key_goes_on { key.next() } else { None };
                let (line, found) = if output_goes_on { output.next()? } else { (0, None) };
                let is_same = expected.zip(found).is_some_and(|(expected, found)| match by_line {
                    true => expected.as_bytes().eq_ignore_ascii_case(found),
                    false => expected.as_bytes() == found,
                });
                is_right &= is_same;
                key_goes_on = expected.is_some_and(|line| !ends_case(line.as_bytes()));
                output_goes_on = found.is_some_and(|line| !ends_case(line));
                if !is_same && first.is_none() {
                    let (_, mismatch) = first.insert(note(total, index, line, expected, found));
                    let next = output.next_filled()?.map(|(_, next)| next);
                    let rest = ended_lines(&self.text).skip(line);
                    mismatch.fault_of_form = mismatch
                        .fault_of_form
                        .or_else(|| form::fault(mismatch, rest, next, by_line));
                }
                index += 1;
            }
            correct += usize::from(is_right);
        }

        let surplus = output.next_filled()?;
        let score = match surplus {
            Some(_) => 0.0,
            None if correct == total => 1.0,
            None if by_line => correct as f64 / total as f64,
            None => 0.0,
        };
        if let Some((line, found)) = surplus {
            first.get_or_insert_with(|| note(total, 0, line, None, Some(found)));
        }
        let (first_difference, mismatch) = first.unzip();
        let verdict = Verdict::of(mismatch.is_none(), score);
        Ok((Judgement { verdict, score, correct, total, first_difference }, mismatch))
    }

    /// Enough of a contestant's line to tell that it is wrong, and to quote it.
    fn kept_of_a_line(&self) -> usize {
        self.longest_line + 4 * MAX_QUOTE
    }
}
