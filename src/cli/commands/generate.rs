//! `generate`: one test or a whole suite, as files or on standard output.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::console::{print, tell};
use crate::cli::files;
use crate::contest::Problem;
use crate::contest::generate::{self, PartialRecipe, Size, Test};
use crate::contest::suite::{ListedTest, Suite, SuiteRequest};
use crate::problems::Puzzle;
use crate::strict_fields::whole;

/// Generate a test and its answer, or the whole suite for a contest
#[derive(clap::Args)]
#[command(after_help = "Example:
  puzzle-judge generate wipe --suite --out tests
  puzzle-judge generate hangul --seed 7 --version 3 --size edge --out 07")]
pub struct Args {
    pub problem: Puzzle,
    /// From 0 to 2^53-1. The same seed, size and version always give the same bytes. Without it,
    /// one is drawn and shown on standard error
    #[arg(long, value_parser = whole::<u64>)]
    seed: Option<u64>,
    /// What kind of test to make [default: small]
    #[arg(long, value_enum)]
    size: Option<Size>,
    /// Make this test of the suite, such as 01-tiny
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "text"])]
    test: Option<String>,
    /// Write each test of the suite, as NAME.in, NAME.ans and NAME.desc in the folder --out
    #[arg(long, requires = "out", conflicts_with_all = ["size", "text", "test"])]
    suite: bool,
    /// Which generator to use: by default the newest, but 1 for a single test with a seed
    #[arg(long, value_parser = whole::<u32>)]
    version: Option<u32>,
    /// For fill, the line to hide letters in, in place of a built-in practice paragraph
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// Write PREFIX.in and PREFIX.ans. Without it, the input alone is printed
    #[arg(long, value_name = "PREFIX")]
    out: Option<PathBuf>,
}

pub fn run<P: Problem>(args: Args) -> Result<()> {
    let Args { seed, size, test, suite, version, text, out, .. } = args;
    if let Some(folder) = out.as_ref().filter(|_| suite) {
        return write_suite::<P>(SuiteRequest { seed, version }, folder);
    }
    ensure!(
        !out.as_ref().is_some_and(|out| out.to_string_lossy().ends_with(std::path::is_separator)),
        "--out needs a file name after its folder"
    );
    let recipe = PartialRecipe { seed, size, test, version, text };
    let (warning, recipe) = (recipe.warning::<P>(), recipe.or_fresh::<P>()?);
    let test = generate::generate::<P>(&recipe)?;
    warning.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    if seed.is_none() {
        let (seed, version) = (recipe.seed, recipe.version);
        tell(format_args!("to make this test again, add --seed {seed} --version {version}"));
    }
    match out {
        Some(out) => write_test(&out, &test),
        None => Ok(print(&test.input)?),
    }
}

fn write_suite<P: Problem>(request: SuiteRequest, folder: &Path) -> Result<()> {
    let Suite { seed, version, tests } = Suite::list::<P>(request)?;
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let count = tests.len();
    for ListedTest { name, description, recipe } in tests {
        let prefix = folder.join(name);
        write_test(&prefix, &generate::generate::<P>(&recipe.stored::<P>()?)?)?;
        files::write(&prefix.with_added_extension("desc"), format!("{description}\n").as_bytes())?;
    }
    Suite::warning::<P>().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    tell(format_args!("to make these {count} tests again, use --seed {seed} --version {version}"));
    Ok(())
}

fn write_test(prefix: &Path, test: &Test) -> Result<()> {
    files::write(&prefix.with_added_extension("in"), test.input.as_bytes())?;
    files::write(&prefix.with_added_extension("ans"), test.expected.as_bytes())
}
