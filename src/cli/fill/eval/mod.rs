//! `model eval`: scores an engine on labelled snippets.

mod report;
mod set;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::ModelArgs;
use crate::cli::console::print;
use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::{files, request};
use crate::diagnostic::Code;
use crate::fields::{Declaration, Field};
use crate::operations::solve::INPUT;
use crate::operations::{self, Requests, run_alone};
use crate::problems::fill::{self, Answer, ENGINE, Fill, Restore};
use crate::random::Random;
use crate::text;
use report::Report;
use set::Set;

/// Score a fill model on labelled snippets
///
/// Prints each set's score and speed, their mean, the score by kind of word, and how well the
/// confidence is calibrated.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge model eval tests/data/fill.jsonl --misses 10")]
pub struct Args {
    /// JSON lines, each with `input` (a snippet) and `expected` (its hidden letters as one string)
    #[arg(required = true)]
    sets: Vec<PathBuf>,
    /// Fail if the mean score is under this
    #[arg(long, value_name = "PERCENT")]
    min_score: Option<f64>,
    /// List this many of the most confident misses
    #[arg(long, value_name = "N", default_value_t = 0)]
    misses: usize,
    /// Restore each snippet, then hide this share of its letters afresh
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(1..=100))]
    blank_rate: Option<u8>,
    /// Put each snippet in one case first
    #[arg(long, value_enum)]
    case: Option<OneCase>,
    #[command(flatten)]
    flags: DeclaredFlags<Self>,
    #[command(flatten)]
    models: ModelArgs,
}

impl Declared for Args {
    fn fields<P: Requests>() -> Vec<Declaration> {
        vec![ENGINE.declaration]
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OneCase {
    Lower,
    Upper,
}

#[derive(Deserialize)]
struct Labelled {
    input: String,
    /// A letter for each `#` of the input.
    expected: String,
}

pub fn run(args: Args) -> Result<()> {
    let fill = args.models.load_engine(&args.flags)?.fill;
    let mut report = Report::default();
    for path in &args.sets {
        let snippets = read(path).with_context(|| files::name(path))?;
        let mut set = Set::new(path.file_stem().unwrap_or_default().display().to_string());
        let mut random = Random::new(0);
        for mut snippet in snippets {
            if let Some(percent) = args.blank_rate {
                snippet.hide_afresh(percent, &mut random);
            }
            if let Some(case) = args.case {
                snippet.put_in(case);
            }
            let start = Instant::now();
            let answer = solve(&snippet.input, &fill, &args)?;
            set.add(start.elapsed(), &answer, &snippet.expected);
            report.add_blanks(&snippet.input, &answer, &snippet.expected);
        }
        report.add_set(set);
    }
    print(&report.render(args.misses))?;
    if let Some(floor) = args.min_score {
        let mean = report.mean_score();
        ensure!(mean >= floor, "the mean score of {mean:.2}% is under {floor}%");
    }
    Ok(())
}

fn solve(snippet: &str, fill: &Fill, args: &Args) -> Result<Answer> {
    let mut sent = args.flags.sent()?;
    sent.push(Field::of_text(INPUT.name, Ok(snippet.to_owned().into())));
    let mut reply = run_alone(operations::read::<Restore>(sent, fill)?)?;
    // Or the score would pass for the second opinion's own.
    reply.warnings.retain(|warning| warning.code == Code::NoSecondOpinion);
    request::list("warning: ", &reply.warnings, None);
    Ok(reply.result.solution.answers.remove(0))
}

fn read(path: &Path) -> Result<Vec<Labelled>> {
    let text = files::read_text(path)?;
    let mut snippets = Vec::new();
    for line in text::lines(text.as_str()).filter(|line| !line.is_blank()) {
        let snippet =
            Labelled::parse(line.text).with_context(|| format!("line {}", line.number))?;
        snippets.push(snippet);
    }
    ensure!(!snippets.is_empty(), "it has no snippets");
    Ok(snippets)
}

impl Labelled {
    fn parse(json: &str) -> Result<Self> {
        let Self { input, expected } = serde_json::from_str(json)?;
        let is_labelled = expected.len() == input.matches('#').count()
            && expected.bytes().all(|byte| byte.is_ascii_alphabetic());
        ensure!(is_labelled, "`expected` must be one letter for each `#`");
        Ok(Self { input, expected: expected.to_ascii_lowercase() })
    }

    /// A snippet with no letter to hide stays as it is.
    fn hide_afresh(&mut self, percent: u8, random: &mut Random) {
        let whole = fill::unhide(&self.input, &self.expected);
        if let Some((input, expected)) = fill::hide(&whole, percent.into(), random) {
            *self = Self { input, expected };
        }
    }

    fn put_in(&mut self, case: OneCase) {
        self.input = match case {
            OneCase::Lower => self.input.to_lowercase(),
            OneCase::Upper => self.input.to_uppercase(),
        };
    }
}
