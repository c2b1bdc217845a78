//! What a judge says of one output.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{MAX_QUOTE, shorten};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PartiallyAccepted,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RunTimeError,
}

/// How a run ended badly, as the frontend that ran it says.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunFailure {
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RunTimeError,
}

#[derive(Serialize, JsonSchema)]
pub struct Judgement {
    pub verdict: Verdict,
    /// From 0 to 1.
    pub score: f64,
    /// The cases that are right, or for a scored problem the lines.
    pub correct: usize,
    pub total: usize,
    /// Null when accepted, and for a run that failed.
    pub first_difference: Option<Difference>,
}

/// Where an output first goes wrong. It gives away the answer, so it is for the jury.
#[derive(Serialize, JsonSchema)]
pub struct Difference {
    pub case: usize,
    /// Counted within the contestant's output.
    pub line: usize,
    pub column: usize,
    /// The right line, cut to 200 characters around the column. Null if the output has too many.
    pub expected: Option<String>,
    /// The contestant's line, cut likewise. Null if the output has too few.
    pub found: Option<String>,
    /// One sentence on why, in the problem's terms. In a grade, null after the first failed test.
    pub reason: Option<String>,
    /// The part of the case that `reason` speaks of, or null if it names none.
    pub place: Option<Area>,
    /// The failing case alone, as an input file. Null above 64 KiB, and wherever `reason` is.
    pub case_input: Option<String>,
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
    pub fn in_line((line, column): (usize, usize), columns: usize) -> Self {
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

impl From<RunFailure> for Verdict {
    fn from(failure: RunFailure) -> Self {
        match failure {
            RunFailure::TimeLimitExceeded => Self::TimeLimitExceeded,
            RunFailure::MemoryLimitExceeded => Self::MemoryLimitExceeded,
            RunFailure::OutputLimitExceeded => Self::OutputLimitExceeded,
            RunFailure::RunTimeError => Self::RunTimeError,
        }
    }
}

impl Judgement {
    /// With a pass mark, a score is all or nothing.
    pub fn marked(self, pass_at: Option<f64>) -> Self {
        match pass_at {
            None => self,
            Some(least) if self.score < least => {
                Self { verdict: Verdict::WrongAnswer, score: 0.0, ..self }
            }
            Some(_) => {
                Self { verdict: Verdict::Accepted, score: 1.0, first_difference: None, ..self }
            }
        }
    }
}

impl Verdict {
    pub fn of(is_all_right: bool, score: f64) -> Self {
        match is_all_right {
            true => Self::Accepted,
            false if score > 0.0 => Self::PartiallyAccepted,
            false => Self::WrongAnswer,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::PartiallyAccepted => "partially_accepted",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::MemoryLimitExceeded => "memory_limit_exceeded",
            Self::OutputLimitExceeded => "output_limit_exceeded",
            Self::RunTimeError => "run_time_error",
        }
    }

    /// A sentence for a contestant. `progress` must give nothing of a test away.
    pub fn feedback(self, score: f64, progress: &str) -> String {
        let words = self.name()[..1].to_uppercase() + &self.name()[1..].replace('_', " ");
        // Rounded down, so that only full marks are 100%.
        let percent = (score * 1000.0 + 1e-9).floor().min(999.0) / 10.0;
        match self {
            Self::PartiallyAccepted => format!("{words}, with a score of {percent}%{progress}."),
            _ => format!("{words}{progress}."),
        }
    }
}

impl Difference {
    pub fn new(
        case: usize,
        line: usize,
        expected: Option<&str>,
        found: Option<&str>,
        any_case: bool,
    ) -> Self {
        let pairs = expected.unwrap_or("").chars().zip(found.unwrap_or("").chars());
        let same =
            pairs.take_while(|(a, b)| a == b || (any_case && a.eq_ignore_ascii_case(b))).count();
        let excerpt = |line: &str| {
            if same < MAX_QUOTE - 1 || line.chars().nth(MAX_QUOTE).is_none() {
                return shorten(line, MAX_QUOTE);
            }
            let rest: String = line.chars().skip(same - MAX_QUOTE / 2).take(MAX_QUOTE).collect();
            shorten(&format!("…{rest}"), MAX_QUOTE)
        };
        let (expected, found) = (expected.map(excerpt), found.map(excerpt));
        let column = same + 1;
        Self { case, line, column, expected, found, reason: None, place: None, case_input: None }
    }
}

/// One line, as a checker's message.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} right", self.correct, self.total)?;
        let Some(Difference { case, line, column, expected, found, reason, .. }) =
            &self.first_difference
        else {
            return Ok(());
        };
        let (expected, found) = (show(expected.as_deref()), show(found.as_deref()));
        write!(
            f,
            "; case {case}, line {line}, column {column}: expected {expected}, found {found}"
        )?;
        reason.as_ref().map_or(Ok(()), |reason| write!(f, ". {reason}"))
    }
}

pub(super) fn show(line: Option<&str>) -> String {
    line.map_or("the end of the output".to_owned(), |line| format!("{line:?}"))
}
