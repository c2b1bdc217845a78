//! `grade`: one submission's outputs against a folder of tests.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cancel::Cancel;
use crate::cli::console::print;
use crate::cli::files;
use crate::cli::testlib::Outcome;
use crate::contest::Problem;
use crate::contest::grade::{Grade, Grader, TESTS};
use crate::contest::judge::{JuryData, KeyCache, Verdict};
use crate::problems::Puzzle;
use crate::reply::{Reply, Stopwatch};

/// Judge a submission's outputs on a whole folder of tests
#[derive(clap::Args)]
#[command(after_help = "Exit codes:
  0 accepted, 1 wrong, 7 partial points, 3 jury fault

Example:
  puzzle-judge grade wipe tests/ outputs/")]
pub struct Args {
    pub problem: Puzzle,
    /// A folder with NAME.in for each test, and NAME.ans, which fill needs
    tests_dir: PathBuf,
    /// A folder with NAME.out for each test. A missing one is a wrong answer
    outputs_dir: PathBuf,
    /// Print the whole reply, as the HTTP route gives it
    #[arg(long)]
    json: bool,
}

pub fn run<P: Problem>(args: Args) -> Result<u8> {
    let mut watch = Stopwatch::start();
    let names = test_names(&args.tests_dir)?;
    // A mistyped folder is the jury's fault, and must not fail every test.
    ensure!(args.outputs_dir.is_dir(), "there is no folder {}", args.outputs_dir.display());
    let (keys, cancel) = (KeyCache::default(), Cancel::default());
    let mut grader = Grader::new(&keys, &cancel);
    for name in &names {
        add_test::<P>(&mut grader, name, &args)
            .with_context(|| format!("test {}", name.display()))?;
    }
    let grade = grader.finish::<P>();
    let outcome = match grade.verdict {
        Verdict::Accepted => Outcome::Accepted,
        Verdict::WrongAnswer => Outcome::WrongAnswer,
        Verdict::PartiallyAccepted => Outcome::Points(grade.score),
    };
    print(&match args.json {
        true => serde_json::to_string(&Reply::new::<P>(grade, Vec::new(), watch.solved()))? + "\n",
        false => report(&grade),
    })?;
    Ok(outcome.exit_code())
}

/// In order of name, or of value where the names are numbers, so that 2 is before 10.
fn test_names(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries =
        entries.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let files = entries.iter().map(|entry| PathBuf::from(entry.file_name()));
    // An answer with no input is listed too, so that it fails instead of being passed over.
    let names: BTreeSet<PathBuf> = files
        .filter(|file| file.extension().is_some_and(|end| end == "in" || end == "ans"))
        .filter(|file| !file.to_string_lossy().starts_with('.'))
        .map(|file| file.with_extension(""))
        .collect();
    ensure!(!names.is_empty(), "{} has no NAME.in files", folder.display());
    TESTS.check(names.len())?;
    let mut names = Vec::from_iter(names);
    names.sort_by_key(|name| name.to_str().and_then(|name| name.parse::<u64>().ok()));
    Ok(names)
}

fn add_test<P: Problem>(grader: &mut Grader, name: &Path, args: &Args) -> Result<()> {
    let [input, answer] =
        ["in", "ans"].map(|end| args.tests_dir.join(name).with_added_extension(end));
    let expected = answer.exists().then(|| files::read_text(&answer)).transpose()?;
    let jury = JuryData::Files { input: files::read_text(&input)?, expected };
    let (output, name) =
        (args.outputs_dir.join(name).with_added_extension("out"), name.to_string_lossy());
    match File::open(&output) {
        Ok(file) => grader.add::<P>(&name, &jury, BufReader::new(file))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            grader.add_unanswered::<P>(
                &name,
                &jury,
                format!("There is no file {}.", output.display()),
            )?;
        }
        Err(error) => {
            return Err(error).with_context(|| format!("cannot read {}", output.display()));
        }
    }
    Ok(())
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
