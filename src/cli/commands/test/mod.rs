//! `test`: runs the user's program on a fresh suite, and shrinks the first input that it fails on.

mod counterexample;
mod crash;
mod excerpt;
mod flakiness;
mod json;
mod repeat;
mod report;
mod round;
mod shrinking;
mod status_line;
mod tester;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;

use super::package;
use crate::cancel::Cancel;
use crate::cli::console::print;
use crate::cli::declared_flags::flag_field;
use crate::cli::destination::Overwrite;
use crate::cli::files;
use crate::cli::runner::Usage;
use crate::cli::suite_flags::SuiteFlags;
use crate::cli::testlib::Outcome;
use crate::contest::Problem;
use crate::contest::generate::{self, Test};
use crate::contest::judge::check_pass_mark;
use crate::contest::marking::Exact;
use crate::contest::shrink::Cuts;
use crate::contest::suite::Suite;
use crate::fields::Field;
use crate::operations::suite::SEED;
use crate::operations::{self, Requests, SuiteRequest};
use crate::package::Limits;
use crate::problems::Puzzle;
use counterexample::Counterexample;
use round::Round;
use tester::Tester;

/// As a shell reports Ctrl-C.
const INTERRUPTED: u8 = 130;

/// Run your program on a fresh suite, and show the smallest input that breaks it
#[derive(clap::Args)]
#[command(after_help = "Exit codes:
  0 accepted, 1 failed, 7 a partial score, 3 the command cannot be started, 130 interrupted

Example:
  puzzle-judge test wipe -- ./a.out
  puzzle-judge test hangul --fuzz 60 --out small.in -- python3 hangul.py")]
pub struct Args {
    pub problem: Puzzle,
    #[command(flatten)]
    suite: SuiteFlags,
    /// The CPU time for one test: by default the statement's
    #[arg(long, value_name = "SECONDS", value_parser = package::milliseconds)]
    time_limit: Option<u32>,
    /// The memory for one test: by default the statement's
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Makes a scored problem pass-fail: a test passes with this share of its score
    #[arg(long, value_name = "SHARE")]
    pass_at: Option<f64>,
    /// If the suite passes, go on with fresh seeds for this long
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    fuzz: Option<Duration>,
    /// The most time to spend on shrinking a failing input
    #[arg(long, value_name = "SECONDS", value_parser = duration, default_value = "25")]
    shrink_time: Duration,
    /// Write the smallest failing input to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print the grade, each run's time and memory, and the counterexample, as JSON
    #[arg(long)]
    json: bool,
    /// The program and its arguments. It reads standard input, and runs with your rights
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// What `test` needs of a problem besides its cuts. An exact problem has nothing to add.
pub trait Testable: Requests + Cuts {
    /// The fields that its suite gets if no flag names a file to make it from.
    fn default_material() -> Vec<Field<'static>> {
        Vec::new()
    }

    /// Where an output lost its points.
    fn misses(_: &Test, _output: &str) -> Vec<Miss> {
        Vec::new()
    }
}

impl<P: Problem<Marking = Exact> + Cuts> Testable for P {}

/// A part of an input, as it is shown, as it should be answered, and as it was.
#[derive(Serialize)]
pub struct Miss {
    pub shown: String,
    pub expected: String,
    pub found: String,
}

/// All that is reported.
struct Findings {
    /// The one that failed, or else the last that was completed.
    round: Round,
    /// The suites that were run, that one included.
    suites: usize,
    /// The largest figures of any run on a test.
    peak: Usage,
    limits: Limits,
    counterexample: Option<Counterexample>,
    /// The file that holds the counterexample's input.
    saved: Option<PathBuf>,
    /// The command line that runs the round again.
    repeat: String,
}

pub fn run<P: Testable>(args: Args) -> Result<u8> {
    if let Some(out) = &args.out {
        let mut inputs = args.suite.inputs();
        inputs.extend(args.command.iter().map(Path::new));
        args.overwrite.check(out, &inputs)?;
    }
    let findings = examine::<P>(&args)?;
    let text = if args.json { json::render(&findings)? } else { report::render(&findings) };
    print(&text)?;

    if findings.round.is_cut_short && findings.counterexample.is_none() {
        return Ok(INTERRUPTED);
    }
    Ok(Outcome::of(&findings.round.reply.result).exit_code())
}

fn examine<P: Testable>(args: &Args) -> Result<Findings> {
    let pass_at = check_pass_mark::<P>(args.pass_at)?;
    let statement = Limits::of::<P>();
    let limits = Limits {
        milliseconds: args.time_limit.unwrap_or(statement.milliseconds),
        mebibytes: args.memory_limit.unwrap_or(statement.mebibytes),
    };
    let suite = draw_suite::<P>(args, None)?;
    let mut tester = Tester::<P>::start(&args.command, limits, pass_at, suite.version)?;
    let mut round = Round::play(&mut tester, &suite, None)?;
    let mut suites = 1;
    let mut peak = round.peak();

    let fuzz_end = Instant::now() + args.fuzz.unwrap_or_default();
    while round.is_accepted() && Instant::now() < fuzz_end {
        let suite = draw_suite::<P>(args, Some(generate::fresh_seed()))?;
        let next = Round::play(&mut tester, &suite, Some(fuzz_end))?;
        peak = peak.max(next.peak());
        if next.is_cut_short && next.failure.is_none() {
            break;
        }
        round = next;
        suites += 1;
    }

    let mut counterexample = None;
    let mut saved = None;
    if let Some(failure) = round.failure.take() {
        let found = Counterexample::find(&mut tester, failure, args.shrink_time)?;
        saved = save::<P>(&found.input, args)?;
        counterexample = Some(found);
    }
    let repeat = repeat::command_line(round.seed, round.version);
    Ok(Findings { round, suites, peak, limits, counterexample, saved, repeat })
}

/// `seed` takes the place of any that was given.
fn draw_suite<P: Testable>(args: &Args, seed: Option<u64>) -> Result<Suite> {
    let mut sent = args.suite.sent()?;
    if args.suite.inputs().is_empty() {
        sent.extend(P::default_material());
    }
    if let Some(seed) = seed {
        sent.retain(|field| field.name() != SEED.declaration.name);
        sent.push(flag_field(SEED.declaration.name, &seed.to_string()));
    }
    let request: P::ListSuite = operations::read(sent, &P::default())?;
    Ok(request.suite(&Cancel::default())?)
}

/// Without `--out`, an input that is too large to print goes to a temporary file that stays.
fn save<P: Problem>(input: &str, args: &Args) -> Result<Option<PathBuf>> {
    if let Some(out) = &args.out {
        files::write(out, input.as_bytes())?;
        return Ok(Some(out.clone()));
    }
    if excerpt::fits(input) {
        return Ok(None);
    }
    let prefix = format!("{}-", P::NAME);
    let made = tempfile::Builder::new().prefix(&prefix).suffix(".in").tempfile();
    let mut file = made.context("cannot make a file for the failing input")?;
    file.write_all(input.as_bytes()).context("cannot save the failing input")?;
    Ok(Some(file.into_temp_path().keep()?))
}

fn duration(seconds: &str) -> Result<Duration, &'static str> {
    const MOST_SECONDS: f64 = 1e7;
    match seconds.parse() {
        Ok(seconds @ 0.0..=MOST_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0 to 10000000"),
    }
}
