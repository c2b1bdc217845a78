//! `package`: an ICPC problem package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValue;
use clap::{ValueEnum, value_parser};

use crate::cancel::Cancel;
use crate::cli::console::{print, tell};
use crate::cli::declared_flags::flag_field;
use crate::cli::destination::Overwrite;
use crate::cli::suite_flags::{SuiteFlags, how_to_repeat};
use crate::cli::{files, request};
use crate::contest::generate::Test;
use crate::contest::judge::{Scoring, check_pass_mark};
use crate::contest::solve;
use crate::fields::Field;
use crate::operations::solve::INPUT;
use crate::operations::validate::VERSION;
use crate::operations::{self, Requests, SuiteRequest, run_alone};
use crate::package::{self, Extra, Format, Options};
use crate::problems::Puzzle;
use crate::text;

/// A tebibyte.
const MOST_MEBIBYTES: i64 = 1 << 20;

/// Write an ICPC problem package, for DOMjudge, Kattis or BAPCtools
///
/// Its validators are C++ source. Its folders `testlib`, `dmoj`, `hydro`, `cms` and `hustoj` have what
/// Polygon, DMOJ, Hydro, CMS and HUSTOJ need.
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
    #[arg(long, default_value = "legacy")]
    format: Format,
    #[command(flatten)]
    suite: SuiteFlags,
    /// Inputs of your own to add to the secret tests. Each is validated and answered
    #[arg(long, value_name = "FILE", num_args = 1..)]
    extra: Vec<PathBuf>,
    /// Makes a scored problem pass-fail: a test passes with this share of its score, such as 0.65
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pass_at: Option<f64>,
    /// A submission's time on one test, such as 5 or 2.5: by default the problem's own
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = milliseconds)]
    time_limit_ms: Option<u32>,
    /// A submission's memory: by default the problem's own, but at least 256 for Java's sake
    #[arg(long = "memory-limit", value_name = "MIB")]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_MEBIBYTES))]
    memory_limit_mib: Option<u32>,
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Legacy, Self::V2025_09]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Legacy => "legacy",
            Self::V2025_09 => "2025-09",
        }))
    }
}

pub fn run<P: Requests>(args: Args) -> Result<()> {
    let pass_at = check_pass_mark::<P>(args.pass_at)?;
    let mut inputs = args.suite.inputs();
    inputs.extend(args.extra.iter().map(PathBuf::as_path));
    args.overwrite.check(&args.out, &inputs)?;

    let request: P::ListSuite = operations::read(args.suite.sent()?, &P::default())?;
    let own_suite = request.own_suite(&Cancel::default())?;
    let mut extras = Vec::new();
    for path in &args.extra {
        extras.push(read_extra::<P>(path, request.version())?);
    }
    let options = Options {
        format: args.format,
        seed: request.seed(),
        version: request.version(),
        pass_at,
        time_limit_ms: args.time_limit_ms,
        memory_limit_mib: args.memory_limit_mib,
        extras,
    };
    let built = package::build::<P>(own_suite, &options)?;

    files::write(&args.out, &built.zip)?;
    print(&format!("{}{}\n", built.report, how_to_repeat(&request)))?;
    for warning in &built.warnings {
        tell(format_args!("warning: {warning}"));
    }
    Ok(())
}

fn read_extra<P: Requests>(path: &Path, version: u32) -> Result<Extra> {
    ensure!(
        matches!(P::SCORING, Scoring::Exact { .. }),
        "{} takes no --extra, since its answers do not follow from its inputs",
        P::NAME
    );
    // However it was saved, a test is UTF-8 with LF after each line.
    let saved = files::read_text(path)?;
    let input: String = text::lines(saved.as_str()).flat_map(|line| [line.text, "\n"]).collect();

    let name = files::name(path);
    check_legal::<P>(&input, version, &name).with_context(|| format!("cannot add {name}"))?;
    let expected = solve::output::<P>(&input)?;
    let file_name = files::name(path.file_name().map_or(path, Path::new));
    Ok(Extra { file_name, test: Test { input, expected } })
}

fn check_legal<P: Requests>(input: &str, version: u32, name: &str) -> Result<()> {
    let sent = vec![
        flag_field(VERSION.declaration.name, &version.to_string()),
        Field::of_text(INPUT.name, Ok(input.to_owned().into())),
    ];
    let validate: P::Validate = operations::read(sent, &P::default())?;
    let validation = run_alone(validate)?.result;
    if !validation.valid {
        request::list(&format!("{name}: "), &validation.violations, validation.violations_omitted);
        bail!("it is not a legal input");
    }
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
