//! Runs the program on one input, and judges the run as `grade` would.

use std::ffi::OsString;
use std::marker::PhantomData;
use std::time::Duration;

use anyhow::Result;

use super::crash::reported_error;
use super::status_line::StatusLine;
use crate::cli::declared_flags::flag_field;
use crate::cli::runner::{self, Ending, Execution, Resource, Runner};
use crate::contest::judge::{Difference, Judge, Judgement, JuryData, Run, RunFailure, Verdict};
use crate::contest::shrink::Candidate;
use crate::diagnostic::Diagnostic;
use crate::fields::Field;
use crate::operations::solve::INPUT;
use crate::operations::validate::VERSION;
use crate::operations::{self, Requests, run_alone, with_own_context};
use crate::package::Limits;
use crate::text::Text;

pub struct Tester<P> {
    runner: Runner,
    limits: Limits,
    pub pass_at: Option<f64>,
    /// The generator whose bounds an input must keep to.
    version: u32,
    pub status: StatusLine,
    problem: PhantomData<P>,
}

/// What the program did on one input.
pub struct Observation {
    pub candidate: Candidate,
    pub execution: Execution,
    pub verdict: Verdict,
}

impl<P: Requests> Tester<P> {
    pub fn start(
        command: &[OsString],
        limits: Limits,
        pass_at: Option<f64>,
        version: u32,
    ) -> Result<Self> {
        let runner = Runner::start(command)?;
        let status = StatusLine::new();
        Ok(Self { runner, limits, pass_at, version, status, problem: PhantomData })
    }

    pub fn limits(&self, output_bytes: usize) -> runner::Limits {
        runner::Limits {
            cpu_time: Duration::from_millis(self.limits.milliseconds.into()),
            memory_bytes: u64::from(self.limits.mebibytes) << 20,
            output_bytes: output_bytes as u64,
        }
    }

    /// Gives nothing once the user has interrupted.
    pub fn observe(
        &mut self,
        candidate: Candidate,
        limits: runner::Limits,
    ) -> Result<Option<Observation>> {
        let Some(execution) = self.runner.run(&candidate.input, limits)? else {
            return Ok(None);
        };
        let verdict = self.judge(&candidate, &execution, false)?.verdict;
        Ok(Some(Observation { candidate, execution, verdict }))
    }

    /// Where and why the output is wrong, if there is one.
    pub fn explain(&self, observation: &Observation) -> Result<Option<Difference>> {
        let Observation { candidate, execution, .. } = observation;
        Ok(self.judge(candidate, execution, true)?.first_difference)
    }

    fn judge(
        &self,
        candidate: &Candidate,
        execution: &Execution,
        explains: bool,
    ) -> Result<Judgement, Diagnostic> {
        with_own_context(|context| {
            let judge =
                Judge { cache: context.cache, cancel: context.cancel, pass_at: self.pass_at };
            judge.judge::<P>(&jury_data(candidate), run_of(execution), explains)
        })
    }

    /// By the operation behind `validate`.
    pub fn is_legal(&self, input: &str) -> Result<bool> {
        let sent = vec![
            Field::of_text(INPUT.name, Ok(owned_text(input))),
            flag_field(VERSION.declaration.name, &self.version.to_string()),
        ];
        let request: P::Validate = operations::read(sent, &P::default())?;
        Ok(run_alone(request)?.result.valid)
    }
}

impl Observation {
    pub fn input_bytes(&self) -> usize {
        self.candidate.input.len()
    }

    /// The same verdict, and for a crash the same signal, exit code and exception.
    pub fn fails_like(&self, other: &Self) -> bool {
        match (self.verdict, other.verdict) {
            (Verdict::RunTimeError, Verdict::RunTimeError) => {
                self.execution.ending == other.execution.ending
                    && self.error_name() == other.error_name()
            }
            (verdict, other_verdict) => verdict == other_verdict,
        }
    }

    fn error_name(&self) -> Option<&str> {
        reported_error(&self.execution.stderr).map(|error| error.name)
    }
}

pub fn jury_data(candidate: &Candidate) -> JuryData {
    let expected = candidate.expected.as_deref().map(owned_text);
    JuryData::Files { input: owned_text(&candidate.input), expected }
}

pub fn run_of(execution: &Execution) -> Run {
    let failure = match execution.ending {
        Ending::ExitCode(0) => return Run::Printed(execution.stdout.clone()),
        Ending::ExitCode(_) | Ending::Signal(_) => RunFailure::RunTimeError,
        Ending::Exceeded(Resource::CpuTime | Resource::WallTime) => RunFailure::TimeLimitExceeded,
        Ending::Exceeded(Resource::Memory) => RunFailure::MemoryLimitExceeded,
        Ending::Exceeded(Resource::Output) => RunFailure::OutputLimitExceeded,
    };
    Run::Failed(failure)
}

fn owned_text(text: &str) -> Text<'static> {
    Text::from(text).into_owned()
}
