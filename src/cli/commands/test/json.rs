//! The findings, for a script.

use std::borrow::Cow;
use std::time::Duration;

use serde::Serialize;

use super::counterexample::Counterexample;
use super::flakiness::Flakiness;
use super::round::TestRun;
use super::shrinking::End;
use super::{Findings, Miss};
use crate::cli::runner::Ending;
use crate::contest::grade::Grade;
use crate::contest::judge::{Difference, Verdict};
use crate::contest::shrink::Measure;
use crate::operations::Reply;

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    grade: &'a Reply<Grade>,
    seed: u64,
    version: u32,
    suites: usize,
    time_limit_ms: u32,
    memory_limit_mib: u32,
    runs: Vec<Run<'a>>,
    missed: &'a [Miss],
    counterexample: Option<Example<'a>>,
    repeat: &'a str,
}

#[derive(Serialize)]
struct Run<'a> {
    name: &'a str,
    cpu_ms: f64,
    wall_ms: f64,
    memory_bytes: u64,
}

#[derive(Serialize)]
struct Example<'a> {
    test: &'a str,
    description: &'a str,
    verdict: Verdict,
    input: &'a str,
    expected: &'a str,
    cases: usize,
    output: Cow<'a, str>,
    stderr: &'a str,
    ending: &'a Ending,
    first_difference: &'a Option<Difference>,
    large: &'a [Measure],
    flaky: &'a Option<Flakiness>,
    shrinking: Shrinking,
    saved: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct Shrinking {
    end: End,
    original_bytes: usize,
    runs: usize,
    wall_ms: f64,
}

pub fn render(findings: &Findings) -> serde_json::Result<String> {
    let round = &findings.round;
    let whole = Whole {
        grade: &round.reply,
        seed: round.seed,
        version: round.version,
        suites: findings.suites,
        time_limit_ms: findings.limits.milliseconds,
        memory_limit_mib: findings.limits.mebibytes,
        runs: round.runs.iter().map(run).collect(),
        missed: &round.misses,
        counterexample: findings.counterexample.as_ref().map(|found| example(found, findings)),
        repeat: &findings.repeat,
    };
    Ok(serde_json::to_string(&whole)? + "\n")
}

fn run(TestRun { name, usage }: &TestRun) -> Run<'_> {
    Run {
        name,
        cpu_ms: milliseconds(usage.cpu_time),
        wall_ms: milliseconds(usage.wall_time),
        memory_bytes: usage.memory_bytes,
    }
}

fn example<'a>(found: &'a Counterexample, findings: &'a Findings) -> Example<'a> {
    Example {
        test: &found.name,
        description: found.description,
        verdict: found.verdict,
        input: &found.input,
        expected: &found.expected,
        cases: found.cases,
        output: String::from_utf8_lossy(&found.execution.stdout),
        stderr: &found.execution.stderr,
        ending: &found.execution.ending,
        first_difference: &found.difference,
        large: &found.large,
        flaky: &found.flakiness,
        shrinking: Shrinking {
            end: found.effort.end,
            original_bytes: found.effort.original_bytes,
            runs: found.effort.runs,
            wall_ms: milliseconds(found.effort.time),
        },
        saved: findings.saved.as_ref().map(|path| path.to_string_lossy()),
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
