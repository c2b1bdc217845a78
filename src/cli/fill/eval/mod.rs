//! `model eval`: scores an engine on labelled snippets.

mod tables;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::ModelArgs;
use crate::cli::console::print;
use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::{files, request};
use crate::fields::{Declaration, Field};
use crate::operations::solve::INPUT;
use crate::operations::{Requests, run_alone};
use crate::problems::fill::{self, Answer, ENGINE, Fill, Restore};
use crate::random::Random;
use crate::text;
use tables::{Report, Set};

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
    expected: String,
}

pub fn run(args: Args) -> Result<()> {
    let fill = args.models.load_engine(&args.flags)?.fill;
    let mut report = Report::default();
    for path in &args.sets {
        let mut set = Set::new(path.file_stem().unwrap_or_default().display().to_string());
        let mut random = Random::new(0);
        for labelled in read(path).with_context(|| files::name(path))? {
            let Labelled { input, expected } = labelled.altered(&args, &mut random);
            let start = Instant::now();
            let answer = solve(&input, &fill, &args)?;
            set.add(start.elapsed(), &answer, &expected);
            report.add_blanks(&input, &answer, &expected);
        }
        report.sets.push(set);
    }
    print(&report.render(args.misses))?;
    let floor = args.min_score.unwrap_or(0.0);
    ensure!(report.mean() >= floor, "the mean score of {:.2}% is under {floor}%", report.mean());
    Ok(())
}

fn solve(snippet: &str, fill: &Fill, args: &Args) -> Result<Answer> {
    let mut sent = args.flags.sent()?;
    sent.push(Field::of_text(INPUT.name, Ok(snippet.to_owned().into())));
    let mut restored = run_alone(request::read::<Restore>(sent, fill)?)?.result;
    Ok(restored.solution.answers.remove(0))
}

fn read(path: &Path) -> Result<Vec<Labelled>> {
    let parse = |text: &str| {
        let Labelled { input, expected } = serde_json::from_str(text)?;
        let is_labelled = expected.len() == input.matches('#').count()
            && expected.bytes().all(|byte| byte.is_ascii_alphabetic());
        ensure!(is_labelled, "`expected` must be one letter for each `#`");
        Ok(Labelled { input, expected: expected.to_ascii_lowercase() })
    };
    let text = files::read_text(path)?;
    let lines = text::lines(text.as_str()).filter(|line| !line.is_blank());
    let set: Vec<_> = lines
        .map(|line| parse(line.text).with_context(|| format!("line {}", line.number)))
        .collect::<Result<_>>()?;
    ensure!(!set.is_empty(), "it has no snippets");
    Ok(set)
}

impl Labelled {
    fn altered(mut self, args: &Args, random: &mut Random) -> Self {
        if let Some(percent) = args.blank_rate
            && let Some((input, expected)) =
                fill::hide(&fill::unhide(&self.input, &self.expected), percent.into(), random)
        {
            self = Self { input, expected };
        }
        match args.case {
            Some(OneCase::Lower) => self.input = self.input.to_lowercase(),
            Some(OneCase::Upper) => self.input = self.input.to_uppercase(),
            None => {}
        }
        self
    }
}
