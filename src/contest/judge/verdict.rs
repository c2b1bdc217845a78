//! What a judge says of one output.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::difference::Difference;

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
    CompileError,
    Skipped,
}

/// Why a run has no output to judge, as the frontend says. `skipped` is for a test that was not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunFailure {
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RunTimeError,
    CompileError,
    Skipped,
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

impl From<RunFailure> for Verdict {
    fn from(failure: RunFailure) -> Self {
        match failure {
            RunFailure::TimeLimitExceeded => Self::TimeLimitExceeded,
            RunFailure::MemoryLimitExceeded => Self::MemoryLimitExceeded,
            RunFailure::OutputLimitExceeded => Self::OutputLimitExceeded,
            RunFailure::RunTimeError => Self::RunTimeError,
            RunFailure::CompileError => Self::CompileError,
            RunFailure::Skipped => Self::Skipped,
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::PartiallyAccepted => "partially_accepted",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::MemoryLimitExceeded => "memory_limit_exceeded",
            Self::OutputLimitExceeded => "output_limit_exceeded",
            Self::RunTimeError => "run_time_error",
            Self::CompileError => "compile_error",
            Self::Skipped => "skipped",
        }
    }

    /// A sentence for a contestant. `progress` must give nothing of a test away.
    pub fn feedback(self, score: f64, progress: &str) -> String {
        let mut words = self.name().replace('_', " ");
        words[..1].make_ascii_uppercase();
        if self != Self::Accepted && score > 0.0 {
            format!("{words}, with a score of {}%{progress}.", percent(score))
        } else {
            format!("{words}{progress}.")
        }
    }
}

/// To one decimal, rounded down, so that only a full score is 100.
fn percent(score: f64) -> f64 {
    /// Keeps 0.29, which a float holds as a little less, from becoming 28.9.
    const ROUNDING_ERROR: f64 = 1e-9;
    if score >= 1.0 {
        return 100.0;
    }
    let thousandths = (score * 1000.0 + ROUNDING_ERROR).floor();
    thousandths.min(999.0) / 10.0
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

    /// A sentence for a contestant.
    pub fn feedback(&self) -> String {
        let Self { verdict, score, correct, total, .. } = *self;
        let progress = match verdict {
            Verdict::WrongAnswer if correct == total => {
                format!(": {correct} of {total} right, but the output goes on")
            }
            Verdict::Accepted | Verdict::PartiallyAccepted | Verdict::WrongAnswer => {
                format!(": {correct} of {total} right")
            }
            _ => String::new(),
        };
        verdict.feedback(score, &progress)
    }
}

/// One line, as a checker's message.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} right", self.correct, self.total)?;
        if let Some(difference) = &self.first_difference {
            write!(f, "; {difference}")?;
        }
        Ok(())
    }
}
