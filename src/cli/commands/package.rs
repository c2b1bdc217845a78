//! `package`: an ICPC problem package.

use std::path::PathBuf;

use anyhow::Result;

use crate::cancel::Cancel;
use crate::cli::console::{print, tell};
use crate::cli::destination::Overwrite;
use crate::cli::suite_flags::{SuiteFlags, how_to_repeat};
use crate::cli::{files, request};
use crate::contest::judge::check_pass_mark;
use crate::diagnostic::counted;
use crate::operations::suite::SEED;
use crate::operations::{Requests, SuiteRequest};
use crate::package::{self, Built, Format, Options};
use crate::problems::Puzzle;

/// A short text may hide only a letter that no program can tell, and another seed hides others.
const MAX_REDRAWS: usize = 32;

/// Write an ICPC problem package, for DOMjudge, Kattis or BAPCtools
///
/// Its validators are C++ source. Its folders `testlib`, `hydro`, `cms` and `hustoj` have the same for
/// Polygon and DMOJ, Hydro, CMS and HUSTOJ.
#[derive(clap::Args)]
#[command(after_help = "Example:
  puzzle-judge package wipe --out wipe.zip
  puzzle-judge package fill --prose book.txt --out fill.zip")]
pub struct Args {
    pub problem: Puzzle,
    /// The zip to write. Judges take its name, less `.zip`, as the problem's id
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The version of the package format: legacy for DOMjudge and Kattis, 2025-09 for BAPCtools
    #[arg(long, value_parser = ["legacy", "2025-09"], default_value = "legacy")]
    format: String,
    #[command(flatten)]
    suite: SuiteFlags,
    /// Makes fill pass-fail: a test passes with this share of its letters, such as 0.65
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pass_at: Option<f64>,
    /// A submission's time on one test, such as 5 or 2.5: by default the problem's own
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = milliseconds)]
    time_limit_ms: Option<u32>,
}

pub fn run<P: Requests>(args: Args) -> Result<()> {
    let format = if args.format == "legacy" { Format::Legacy } else { Format::V2025_09 };
    let pass_at = check_pass_mark::<P>(args.pass_at)?;
    args.overwrite.check(&args.out, &args.suite.inputs())?;
    let mut redraws = if args.suite.value(&SEED.declaration).is_none() { MAX_REDRAWS } else { 0 };
    let (request, Built { zip, limits, secret_tests, jury }) = loop {
        let request: P::ListSuite = request::read(args.suite.sent()?, &P::default())?;
        let options = Options {
            format,
            seed: request.seed(),
            version: request.version(),
            pass_at,
            time_limit_ms: args.time_limit_ms,
        };
        let built = package::build::<P>(request.own_suite(&Cancel::default())?, &options)?;
        if !built.jury.is_unfair || redraws == 0 {
            break (request, built);
        }
        redraws -= 1;
    };
    files::write(&args.out, &zip)?;
    let (tests, seconds) = (counted(secret_tests, "secret test"), limits.seconds());
    print(&format!("The package has {tests}, with a time limit of {seconds} s.\n{}", jury.report))?;
    print(&(how_to_repeat(&request) + "\n"))?;
    jury.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(())
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|&share| share > 0.0 && share <= 1.0);
    share.ok_or("expected a number above 0 and at most 1")
}

pub fn milliseconds(seconds: &str) -> Result<u32, &'static str> {
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    let seconds = seconds.ok_or("expected a number of seconds from 0.001 to 3600")?;
    Ok((seconds * 1000.0).round() as u32)
}
