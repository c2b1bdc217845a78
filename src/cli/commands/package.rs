//! `package`: an ICPC problem package.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::cli::console::tell;
use crate::cli::files;
use crate::contest::Problem;
use crate::contest::generate::takes_text;
use crate::contest::judge::Scoring;
use crate::package::{self, Format, Options};
use crate::problems::Puzzle;

/// Write an ICPC problem package, for DOMjudge, Kattis or BAPCtools
///
/// Its validators are C++ source. Its folder `testlib` has the same for Polygon and DMOJ.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge package wipe --out wipe.zip")]
pub struct Args {
    pub problem: Puzzle,
    /// The zip to write. Judges take its name, less `.zip`, as the problem's id
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The version of the package format
    #[arg(long, value_enum, default_value = "legacy")]
    format: Format,
    /// For fill, the secret tests: a snippet on each line
    #[arg(long, value_name = "FILE")]
    texts: Option<PathBuf>,
    /// Makes fill pass-fail: a test passes with this share of its letters, such as 0.9
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pass_at: Option<f64>,
    /// A submission's time on one test, such as 5 or 2.5: by default the problem's own
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = milliseconds)]
    time_limit_ms: Option<u32>,
    /// Seeds the secret tests. Anyone can generate the default's, so pick your own for a contest
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Which generator makes the secret tests: by default the newest
    #[arg(long)]
    version: Option<u32>,
}

pub fn run<P: Problem>(args: Args) -> Result<()> {
    let Args { format, pass_at, time_limit_ms, seed, .. } = args;
    let has_scores = P::SCORING == Scoring::ByLine;
    ensure!(args.texts.is_none() || takes_text::<P>(), "{} takes no --texts", P::NAME);
    ensure!(pass_at.is_none() || has_scores, "{} is pass-fail, so it takes no --pass-at", P::NAME);
    let version = args.version.unwrap_or(P::GENERATORS.len() as u32);
    let texts = args.texts.as_deref().map(files::read_text).transpose()?;
    files::write(
        &args.out,
        &package::build::<P>(&Options { format, seed, version, texts, pass_at, time_limit_ms })?,
    )?;

    if args.texts.is_none() && takes_text::<P>() {
        tell(
            "warning: the tests are the built-in practice paragraphs, which are public; \
             for a contest give your own with --texts",
        );
    }
    if has_scores && pass_at.is_none() {
        tell(
            "warning: a judge that ignores scores, such as DOMjudge 9.0, would accept one right \
             letter in each test; --pass-at 0.9 makes the problem pass-fail",
        );
        if format == Format::V2025_09 {
            tell("warning: BAPCtools refuses a scored problem, so it needs --pass-at too");
        }
    }
    Ok(())
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|&share| share > 0.0 && share <= 1.0);
    share.ok_or("expected a number above 0 and at most 1")
}

fn milliseconds(seconds: &str) -> Result<u32, &'static str> {
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    let seconds = seconds.ok_or("expected a number of seconds from 0.001 to 3600")?;
    Ok((seconds * 1000.0).round() as u32)
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Legacy, Self::V2025_09]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Legacy => PossibleValue::new("legacy").help("DOMjudge, Kattis, problemtools"),
            Self::V2025_09 => PossibleValue::new("2025-09").help("BAPCtools"),
        })
    }
}
