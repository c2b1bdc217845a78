//! The ways in which a call fails. None repeats a reply's body, which may quote the key or the text.

use std::time::Duration;

use ureq::http::StatusCode;

use crate::diagnostic::{Code, Diagnostic};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the LLM server cannot be reached ({0})")]
    Unreachable(ureq::Error),
    #[error("the LLM server did not answer in time")]
    Unanswered,
    #[error("the LLM server is busy or failing ({status})")]
    Busy { status: StatusCode, retry_after: Option<Duration> },
    #[error("the LLM server {reason} ({0})", reason = refusal(*.0))]
    Refused(StatusCode),
    #[error("the LLM server's reply is too long, or is not a chat completion")]
    Malformed,
}

impl Failure {
    /// Whether it may end without any change to the settings.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Unanswered | Self::Busy { .. })
    }

    /// Its label in the metrics.
    pub fn cause(&self) -> &'static str {
        match self {
            Self::Unreachable(_) => "unreachable",
            Self::Unanswered => "unanswered",
            Self::Busy { .. } => "busy",
            Self::Refused(_) => "refused",
            Self::Malformed => "malformed",
        }
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(ureq::Timeout::Global) => Self::Unanswered,
            ureq::Error::BodyExceedsLimit(_) => Self::Malformed,
            other => Self::Unreachable(other),
        }
    }
}

impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        let code = match failure {
            Failure::Unanswered => Code::DeadlineExceeded,
            _ => Code::EngineFailed,
        };
        Self::new(code, failure.to_string())
    }
}

fn refusal(status: StatusCode) -> &'static str {
    match status {
        _ if status.is_redirection() => "redirects, and --llm-url must be its final address",
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
            "refuses the key in PUZZLE_JUDGE_LLM_KEY, or wants one"
        }
        StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED => {
            "knows no such path as --llm-url, or no such model as --llm-model"
        }
        _ => "refuses the request, perhaps for the name in --llm-model",
    }
}
