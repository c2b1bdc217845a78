//! What went wrong, and where. Errors, warnings and violations share this shape.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema};
use serde::Serialize;

use crate::cancel::Cancelled;
use crate::likely_cause::LikelyCause;

/// The most characters of a user's text that any message repeats.
pub const MAX_QUOTE: usize = 200;

/// Later releases may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = open_enum)]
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
    NoSecondOpinion,
    // Judging and generating.
    JuryMismatch,
    MissingExpected,
    InvalidExpected,
    InvalidSeed,
    UnknownVersion,
    InvalidText,
    InvalidTest,
    Unused,
    // The service's limits.
    TooManyCases,
    TooManyLines,
    TooManyPixels,
    TooManyLetters,
    TooManyCharacters,
    TooManyBlanks,
    NestedTooDeeply,
    TooManyTests,
    TooManyParts,
    TooMuchWork,
    BodyTooLarge,
    OverBudget,
    // A request.
    MalformedRequest,
    MalformedJson,
    MalformedMultipart,
    MalformedGzip,
    IncompleteBody,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    UploadTimeout,
    UnsupportedEncoding,
    UnsupportedCharset,
    InvalidRequest,
    InvalidQuery,
    FormBody,
    EngineUnavailable,
    // The service.
    InternalError,
    EngineFailed,
    QueueFull,
    BuffersFull,
    DeadlineExceeded,
    ShuttingDown,
}

/// Lists an enum's values as examples, because a generated client throws on a value that a closed
/// list lacks.
fn open_enum(schema: &mut Schema) {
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
                | NestedTooDeeply
                | TooManyTests
                | TooManyParts
                | TooMuchWork
                | BodyTooLarge
                | OverBudget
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
    /// In a grade, the name of the test that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<Box<str>>,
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
        let detail = detail.into();
        Self { code, detail, place: Place::default(), hint: None, test: None }
    }

    pub fn invalid_request(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub fn internal() -> Self {
        Self::new(Code::InternalError, "the service failed on this request")
    }

    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.place.line = Some(line);
        self.place.column = Some(column);
        self
    }

    pub fn in_case(mut self, case: usize) -> Self {
        self.place.case = Some(case);
        self
    }

    pub fn with_code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    pub fn in_test(self, name: &str) -> Self {
        Self { test: Some(shorten(name, MAX_QUOTE).into()), ..self }
    }

    pub fn hint(self, hint: impl Into<Cow<'static, str>>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Makes the cause the hint, if there is one.
    pub fn likely(self, cause: impl Into<Option<LikelyCause>>) -> Self {
        match cause.into() {
            Some(cause) => self.hint(cause.hint()),
            None => self,
        }
    }

    /// Says which of several inputs is at fault.
    pub fn about(mut self, source: &str) -> Self {
        self.detail = format!("{source}: {}", self.detail);
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(test) = &self.test {
            write!(f, "test {test}: ")?;
        }
        let Place { case, line, column } = self.place;
        let mut place = Vec::new();
        for (name, number) in [("case", case), ("line", line), ("column", column)] {
            if let Some(number) = number {
                place.push(format!("{name} {number}"));
            }
        }
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        f.write_str(&self.detail)?;
        if let Some(hint) = &self.hint {
            write!(f, " ({hint})")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

impl From<Cancelled> for Diagnostic {
    fn from(cancelled: Cancelled) -> Self {
        Self::new(Code::DeadlineExceeded, cancelled.to_string())
    }
}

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
