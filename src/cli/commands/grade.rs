//! `grade`: one submission's outputs against a folder of tests.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::console::print;
use crate::cli::test_folder::TestFolder;
use crate::cli::testlib::Outcome;
use crate::cli::{files, request};
use crate::contest::Problem;
use crate::contest::grade::{Attempt, Grade};
use crate::contest::judge::{JuryData, Run, Scoring, Verdict, check_pass_mark};
use crate::operations::{GradeSubmission, run_alone};
use crate::problems::Puzzle;

/// Judge a submission's outputs on a whole folder of tests
#[derive(clap::Args)]
#[command(after_help = "Exit codes:
  0 accepted, 1 wrong, 7 partial points, 3 jury fault

Example:
  puzzle-judge grade wipe tests/ outputs/")]
pub struct Args {
    pub problem: Puzzle,
    /// A folder with NAME.in for each test, and NAME.ans, which fill needs. Subfolders count
    tests_dir: PathBuf,
    /// A folder with NAME.out for each test, in the same subfolders. A missing one is a wrong answer
    outputs_dir: PathBuf,
    /// Makes fill pass-fail: a test passes with this share of its letters
    #[arg(long, value_name = "SHARE")]
    pass_at: Option<f64>,
    /// Print the whole reply, as the HTTP route gives it
    #[arg(long)]
    json: bool,
}

pub fn run<P: Problem>(args: Args) -> Result<u8> {
    let pass_at = check_pass_mark::<P>(args.pass_at)?;
    let TestFolder { names, warnings } = TestFolder::read(&args.tests_dir, &args.outputs_dir)?;
    // A mistyped folder is the jury's fault, and must not fail every test.
    ensure!(args.outputs_dir.is_dir(), "there is no folder {}", args.outputs_dir.display());
    let attempts = names.iter().map(|name| {
        read_attempt::<P>(name, &args).with_context(|| format!("test {}", name.display()))
    });
    let reply = run_alone(request::no_remedy, |context| {
        GradeSubmission::<P>::run_each(attempts, pass_at, warnings, context)
    })?;
    request::list("warning: ", &reply.warnings, reply.warnings_omitted);
    let grade = &reply.result;
    let outcome = match grade.verdict {
        Verdict::Accepted => Outcome::Accepted,
        Verdict::PartiallyAccepted => Outcome::Points(grade.score),
        _ => Outcome::WrongAnswer,
    };
    print(&match args.json {
        true => serde_json::to_string(&reply)? + "\n",
        false => report(grade),
    })?;
    Ok(outcome.exit_code())
}

fn read_attempt<P: Problem>(name: &Path, args: &Args) -> Result<Attempt> {
    let [input, answer] =
        ["in", "ans"].map(|end| args.tests_dir.join(name).with_added_extension(end));
    let needs_answer = P::SCORING == Scoring::ByLine;
    ensure!(
        answer.exists() || !needs_answer,
        "there is no {}, with the hidden letters",
        answer.display()
    );
    let expected = answer.exists().then(|| files::read_text(&answer)).transpose()?;
    let jury = JuryData::Files { input: files::read_text(&input)?, expected };
    let output = args.outputs_dir.join(name).with_added_extension("out");
    let run = match File::open(&output) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Run::Unanswered(format!("There is no file {}.", output.display()))
        }
        file => {
            let file = file.with_context(|| format!("cannot read {}", output.display()))?;
            Run::Streamed(Box::new(BufReader::new(file)))
        }
    };
    Ok(Attempt { name: name.display().to_string(), weight: None, jury, run })
}

fn report(Grade { verdict, score, passed, total, tests, .. }: &Grade) -> String {
    let lines = tests.iter().map(|test| {
        format!(
            "{}: {} {}\n",
            test.name.escape_debug(),
            test.judgement.verdict.name(),
            test.judgement
        )
    });
    let summary = format!("{}: {passed} of {total} tests passed, score {score}\n", verdict.name());
    lines.chain([summary]).collect()
}
