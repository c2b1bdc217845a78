//! `package`: an ICPC problem package.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::cli::console::{print, tell};
use crate::cli::files;
use crate::contest::Problem;
use crate::contest::generate::{MAX_SEED, newest, takes_text};
use crate::contest::judge::Scoring;
use crate::diagnostic::counted;
use crate::package::{self, Built, Format, Learned, Options, Prose, Trial};
use crate::problems::Puzzle;
use crate::strict_fields::whole;

/// In bytes: a few thousand words.
const LITTLE_TRAINING: usize = 20_000;

/// Write an ICPC problem package, for DOMjudge, Kattis or BAPCtools
///
/// Its validators are C++ source. Its folders `testlib`, `hydro`, `cms` and `hustoj` have the same for
/// Polygon and DMOJ, Hydro, CMS and HUSTOJ.
#[derive(clap::Args)]
#[command(after_help = "Example:
  puzzle-judge package wipe --seed 31415 --time-limit 5 --out wipe.zip
  puzzle-judge package fill --seed 31415 --prose book.txt --out fill.zip")]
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
    /// For fill, running text to make the secret tests and a training text from
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "texts")]
    prose: Vec<PathBuf>,
    /// How many secret tests to make from --prose
    #[arg(
        long,
        value_name = "N",
        default_value_t = 50,
        requires = "prose",
        conflicts_with = "texts"
    )]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1000))]
    tests: u16,
    /// Makes fill pass-fail: a test passes with this share of its letters, such as 0.65
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pass_at: Option<f64>,
    /// A submission's time on one test, such as 5 or 2.5: by default the problem's own
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = milliseconds)]
    time_limit_ms: Option<u32>,
    /// Seeds the secret tests. Anyone can generate the default's, so pick your own for a contest
    #[arg(long, default_value_t = 0, value_parser = seed)]
    seed: u64,
    /// Which generator makes the secret tests: by default the newest
    #[arg(long, value_parser = whole::<u32>)]
    version: Option<u32>,
}

pub fn run<P: Problem>(args: Args) -> Result<()> {
    let Args { format, pass_at, time_limit_ms, seed, .. } = args;
    let has_scores = P::SCORING == Scoring::ByLine;
    ensure!(args.texts.is_none() || takes_text::<P>(), "{} takes no --texts", P::NAME);
    ensure!(args.prose.is_empty() || takes_text::<P>(), "{} takes no --prose", P::NAME);
    ensure!(pass_at.is_none() || has_scores, "{} is pass-fail, so it takes no --pass-at", P::NAME);
    let version = args.version.unwrap_or(newest::<P>());
    let texts = args.texts.as_deref().map(files::read_text).transpose()?;
    let prose = args.prose.iter().map(|path| files::read_text(path)).collect::<Result<Vec<_>>>()?;
    let prose = (!prose.is_empty()).then(|| Prose { files: prose, tests: args.tests.into() });
    let options = Options { format, seed, version, texts, prose, pass_at, time_limit_ms };
    let built = package::build::<P>(&options)?;
    files::write(&args.out, &built.zip)?;
    print(&report(&built))?;
    warnings(&built, &options).iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(())
}

fn report(built: &Built) -> String {
    let (tests, seconds) = (counted(built.secret_tests, "secret test"), built.limits.seconds());
    let mut report = format!("The package has {tests}, with a time limit of {seconds} s.\n");
    if let Some(python) = built.limits.python_seconds.filter(|&python| seconds < python.into()) {
        report += &format!("If contestants may use Python, give --time-limit {python}.\n");
    }
    let scores = |trial: &Trial| {
        let (mean, margin) = (100.0 * trial.mean(), 100.0 * trial.margin());
        format!(
            "scores {mean:.1}% ± {margin:.1}, and {} on its worst test",
            percent(trial.lowest())
        )
    };
    if let Some(Learned { secret, bytes, .. }) = &built.baseline {
        report += &format!("The training text has {}.\n", counted(*bytes, "byte"));
        report += &format!("The baseline {}.\n", scores(secret));
    }
    if let Some(solver) = &built.solver {
        report += &format!("The built-in solver {}.\n", scores(solver));
        report += &format!(
            "A margin is the noise of {tests}, as two standard errors. Four times as many would halve it.\n"
        );
    }
    report
}

fn warnings(built: &Built, options: &Options) -> Vec<String> {
    let (mut warnings, tests) = (Vec::new(), counted(built.secret_tests, "secret test"));
    if built.public_tests > 0 {
        warnings.push(format!(
            "THE TESTS ARE NOT SECRET. The public practice paragraphs make up {} of the {tests}, so a \
             program can look the letters up. For a contest, give text of your own with --prose",
            built.public_tests
        ));
    }
    if let Some(Learned { secret, samples, bytes }) = &built.baseline {
        if *bytes < LITTLE_TRAINING {
            warnings.push(
                "the training text is too short to learn much from: give more --prose, and cut any \
                 phrase that its paragraphs repeat, as one that shares eight words with a test is left out"
                    .into(),
            );
        }
        if options.pass_at.is_some_and(|mark| samples.lowest() < mark && mark <= secret.lowest()) {
            warnings.push(format!(
                "the baseline passes the secret tests, but fails the public sample with {}",
                percent(samples.lowest())
            ));
        }
    }
    match (&built.solver, options.pass_at) {
        (Some(solver), Some(mark)) if solver.lowest() < mark => warnings.push(format!(
            "THE PASS MARK MAY BE OUT OF REACH. The built-in solver would miss --pass-at {mark} on {} of \
             the {tests}, and its worst score is {}",
            solver.tests_below(mark),
            percent(solver.lowest())
        )),
        (Some(_), None) => {
            warnings.push(
                "a judge that ignores scores, such as DOMjudge 9.0, would accept one right letter in \
                 each test; --pass-at makes the problem pass-fail"
                    .into(),
            );
            if options.format == Format::V2025_09 {
                warnings.push("BAPCtools refuses a scored problem, so it needs --pass-at too".into());
            }
        }
        _ => {}
    }
    warnings
}

/// Rounded down, so that it is a pass mark which the score reaches.
fn percent(score: f64) -> String {
    format!("{:.1}%", (score * 1000.0 + 1e-9).floor() / 10.0)
}

fn seed(text: &str) -> Result<u64, String> {
    let seed = whole(text).ok().filter(|&seed| seed <= MAX_SEED);
    seed.ok_or_else(|| format!("expected a whole number from 0 to {MAX_SEED}"))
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
