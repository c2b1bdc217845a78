//! The two forms of input, and the checks and limits that every problem shares.

use encoding_rs::UTF_8;

use super::Problem;
use super::cases::Cases;
use super::notes::Notes;
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};
use crate::likely_cause;
use crate::text::{self, Line, Position, Text, position_after};

pub const CASES: Limit = Limit { code: Code::TooManyCases, most: 10_000, of: "cases" };
pub const LINES: Limit = Limit { code: Code::TooManyLines, most: 1_000_000, of: "lines" };

/// The most that one request may hold of something.
pub struct Limit {
    pub code: Code,
    pub most: usize,
    pub of: &'static str,
}

impl Limit {
    pub fn check(&self, count: usize) -> Result<(), Diagnostic> {
        if count <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    #[cold]
    fn exceeded(&self) -> Diagnostic {
        Diagnostic::new(
            self.code,
            format!("the input is over the limit of {} {}", self.most, self.of),
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaseShape {
    Lines,
    String,
}

pub enum Input<'a> {
    /// The problem text, framed as its statement says.
    Text(Text<'a>),
    /// Bare cases. One of [`CaseShape::String`] is held as a single line.
    Cases(Cases),
}

/// An [`Input`] as a parser sees it: within the shared limits, and not empty.
pub enum Source<'a> {
    Text(&'a str),
    Cases(Vec<Vec<Line<'a>>>),
}

impl Input<'_> {
    pub fn parse<P: Problem>(
        &self,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<P::Case<'_>>, Diagnostic> {
        self.parse_with(P::CASE_SHAPE, P::parse, notes, cancel)
    }

    /// Makes the checks that every problem shares, and then runs `parser`.
    pub fn parse_with<'a, Case>(
        &'a self,
        shape: CaseShape,
        parser: impl FnOnce(&Source<'a>, &mut Notes, &Cancel) -> Result<Vec<Case>, Diagnostic>,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<Case>, Diagnostic> {
        let source = match self {
            Self::Text(text) => read_text(text, notes)?,
            Self::Cases(cases) => read_cases(cases, shape, notes)?,
        };
        parser(&source, notes, cancel).map_err(|fault| match source {
            Source::Text(whole) => {
                fault.likely(likely_cause::of_unparsed(whole, shape == CaseShape::Lines))
            }
            Source::Cases(_) => fault,
        })
    }

    /// All of its text: the whole, or each line of the cases.
    pub fn pieces(&self) -> impl Iterator<Item = &str> + Clone {
        let count = match self {
            Self::Text(_) => 1,
            Self::Cases(cases) => cases.line_count(),
        };
        (0..count).map(move |index| match self {
            Self::Text(whole) => whole.as_str(),
            Self::Cases(cases) => cases.line(index),
        })
    }

    pub fn bytes(&self) -> usize {
        self.joined().len()
    }

    pub fn count_byte(&self, byte: u8) -> usize {
        text::count_byte(byte, self.joined().as_bytes())
    }

    /// A bound on the lines that a parser will be given.
    pub fn most_lines(&self) -> usize {
        let lines = match self {
            Self::Text(_) => 1 + self.count_byte(b'\n') + self.count_byte(b'\r'),
            Self::Cases(cases) => cases.count() + cases.line_count(),
        };
        lines.min(LINES.most)
    }

    fn joined(&self) -> &str {
        match self {
            Self::Text(whole) => whole.as_str(),
            Self::Cases(cases) => cases.joined(),
        }
    }
}

/// Parses each case with its number on every diagnostic.
pub fn each_case<C, T, E>(
    cases: impl IntoIterator<Item = C>,
    notes: &mut Notes,
    mut parse: impl FnMut(C, &mut Notes) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    let cases = cases.into_iter();
    let mut parsed = Vec::with_capacity(cases.size_hint().0);
    for (index, case) in cases.enumerate() {
        notes.case = Some(index + 1);
        let result = parse(case, notes);
        notes.case = None;
        parsed.push(result?);
    }
    Ok(parsed)
}

/// Reads digits. A number that overflows becomes the largest one, which no limit admits.
pub fn number(digits: &str) -> Option<usize> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

pub fn no_cases() -> Diagnostic {
    Diagnostic::new(Code::EmptyInput, "the input has no cases")
}

fn read_text<'a>(text: &'a Text, notes: &mut Notes) -> Result<Source<'a>, Diagnostic> {
    let whole = text.as_str();
    if whole.len() > LINES.most {
        LINES.check(text::lines(whole).count())?;
    }
    if whole.trim_start().is_empty() {
        return Err(Diagnostic::new(Code::EmptyInput, "the input is empty"));
    }
    if text.encoding != UTF_8
        && (text.had_bom || !text.encoding.is_ascii_compatible() || !whole.is_ascii())
    {
        let detail = format!("the text is {}, not UTF-8", text.encoding.name());
        notes.violation(Code::NotUtf8, |code| Diagnostic::new(code, detail).at(1, 1));
    }
    if text.had_bom {
        let detail = "the text starts with a byte order mark";
        notes.violation(Code::ByteOrderMark, |code| Diagnostic::new(code, detail).at(1, 1));
    }
    if notes.is_strict()
        && let Some(offset) = memchr::memchr(b'\r', whole.as_bytes())
    {
        notes.violation(Code::CarriageReturn, |code| {
            let Position { line, column } = position_after(&whole[..offset]);
            Diagnostic::new(code, "lines must end with LF alone").at(line, column)
        });
    }
    Ok(Source::Text(whole))
}

fn read_cases<'a>(
    cases: &'a Cases,
    shape: CaseShape,
    notes: &mut Notes,
) -> Result<Source<'a>, Diagnostic> {
    CASES.check(cases.count()).map_err(|fault| fault.hint("send the cases in several parts"))?;
    LINES.check(cases.line_count())?;
    if cases.count() == 0 {
        return Err(no_cases());
    }
    let read_case = |case: usize, notes: &mut Notes| {
        let texts = cases.lines_of(case);
        let mut lines = Vec::with_capacity(texts.len());
        for (index, text) in texts.enumerate() {
            let line = Line { number: index + 1, text };
            match shape {
                CaseShape::Lines => lines.push(up_to_any_break(line, notes)?),
                CaseShape::String => lines.push(line),
            }
        }
        Ok(lines)
    };
    each_case(0..cases.count(), notes, read_case).map(Source::Cases)
}

fn up_to_any_break<'a>(line: Line<'a>, notes: &mut Notes) -> Result<Line<'a>, Diagnostic> {
    let Some(offset) = memchr::memchr2(b'\n', b'\r', line.text.as_bytes()) else { return Ok(line) };
    let detail = "a line in `cases` may hold no line break";
    notes.error(Code::LineBreakInCase, |code| line.fault(offset, code, detail))?;
    Ok(Line { text: &line.text[..offset], ..line })
}
