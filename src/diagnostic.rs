//! What is wrong with an input, and where. Errors, warnings and violations share this shape.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema};
use serde::Serialize;

/// The most characters of a user's text that any message repeats.
pub const MAX_QUOTE: usize = 200;

/// A fault in a puzzle or in a jury's data. Later releases may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PuzzleCode", transform = open_enum)]
pub enum Code {
    // Any problem.
    InvalidEncoding,
    EmptyInput,
    InvalidCharacter,
    LineBreakInCase,
    MissingTerminator,
    TrailingText,
    OutOfBounds,
    NotUtf8,
    ByteOrderMark,
    CarriageReturn,
    BlankLine,
    StrayWhitespace,
    LeadingZero,
    // wipe.
    InvalidCount,
    CountMismatch,
    NoBreakSpace,
    // hangul.
    InvalidSize,
    WrongRowCount,
    WrongRowLength,
    EmptyImage,
    UnknownShape,
    TooManyStacked,
    MisalignedBlock,
    CrowdedBlock,
    InkOnBorder,
    EvenStroke,
    StemOffMidpoint,
    // fill.
    WrappedLines,
    NoBlanks,
    SuspectBlank,
    SeveralSnippets,
    LooksEncoded,
    // A request.
    UnknownQuery,
    Unused,
    // Judging and generating.
    JuryMismatch,
    MissingExpected,
    InvalidExpected,
    InvalidSeed,
    UnknownVersion,
    InvalidText,
    InvalidTest,
    OldGenerator,
    PublicTests,
    // The service's limits.
    TooManyCases,
    TooManyLines,
    TooManyPixels,
    TooManyLetters,
    TooManyCharacters,
    TooManyBlanks,
    TooManyTests,
}

/// Lists an enum's values as examples, because a generated client throws on a value that a closed
/// list lacks.
pub fn open_enum(schema: &mut Schema) {
    if let Some(values) = schema.remove("enum") {
        schema.insert("examples".into(), values);
    }
}

impl Code {
    pub fn is_limit(self) -> bool {
        use Code::*;
        matches!(
            self,
            TooManyCases
                | TooManyLines
                | TooManyPixels
                | TooManyLetters
                | TooManyCharacters
                | TooManyBlanks
                | TooManyTests
        )
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Diagnostic {
    pub code: Code,
    pub detail: String,
    #[serde(flatten)]
    pub place: Place,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Cow<'static, str>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub struct Place {
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<usize>,
    /// Counted from 1 in the submitted text, or in the case if the request used `cases`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Counted from 1, in Unicode scalar values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
}

impl Diagnostic {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), place: Place::default(), hint: None }
    }

    pub fn at(mut self, line: usize, column: usize) -> Self {
        (self.place.line, self.place.column) = (Some(line), Some(column));
        self
    }

    pub fn in_case(mut self, case: usize) -> Self {
        self.place.case = Some(case);
        self
    }

    pub fn hint(mut self, hint: &'static str) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Says which of several inputs is at fault.
    pub fn about(mut self, source: &str) -> Self {
        self.detail = format!("{source}: {}", self.detail);
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Place { case, line, column } = self.place;
        let parts = [("case", case), ("line", line), ("column", column)];
        let place: Vec<_> = parts
            .iter()
            .filter_map(|(name, number)| Some(format!("{name} {}", (*number)?)))
            .collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        f.write_str(&self.detail)?;
        self.hint.as_ref().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Diagnostic {}

/// Cuts a text to `most` characters, the last of them an ellipsis if any were lost.
pub fn shorten(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// A user's text for a message: short, in quotes, and with control characters escaped.
pub fn quote(text: &str) -> String {
    format!("{:?}", shorten(text, 40))
}

/// A value's name on the wire, for an enum with no fields.
pub fn wire_name(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

/// "1 row", "2 rows".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
