//! `generate`: one test or a whole suite, as files or on standard output.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::console::{print, tell};
use crate::cli::suite_flags::SuiteArgs;
use crate::cli::{files, request};
use crate::contest::Problem;
use crate::contest::generate::{Size, Test};
use crate::contest::suite::Suite;
use crate::diagnostic::wire_name;
use crate::operations::{Generate, Operation};
use crate::problems::Puzzle;

/// Generate a test and its answer, or the whole suite for a contest
#[derive(clap::Args)]
#[command(after_help = "Example:
  puzzle-judge generate wipe --suite --out tests
  puzzle-judge generate hangul --size edge --out 07")]
pub struct Args {
    pub problem: Puzzle,
    #[command(flatten)]
    source: SuiteArgs,
    /// What kind of test to make [default: small]
    #[arg(long, value_enum)]
    size: Option<Size>,
    /// Make this test of the suite, such as 01-tiny
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "text"])]
    test: Option<String>,
    /// Write each test of the suite, as NAME.in, NAME.ans and NAME.desc in the folder --out
    #[arg(long, requires = "out", conflicts_with_all = ["size", "text", "test"])]
    suite: bool,
    /// For fill, the line to hide letters in, in place of a built-in practice paragraph
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// Write PREFIX.in and PREFIX.ans. Without it, the input alone is printed
    #[arg(long, value_name = "PREFIX")]
    out: Option<PathBuf>,
}

pub fn run<P: Problem>(args: Args) -> Result<()> {
    let Args { source, size, test, suite, text, out, .. } = args;
    if let Some(folder) = out.as_ref().filter(|_| suite) {
        return write_suite::<P>(request::run(source.request::<P>()?)?.result, folder);
    }
    ensure!(
        !out.as_ref().is_some_and(|out| out.to_string_lossy().ends_with(std::path::is_separator)),
        "--out needs a file name after its folder"
    );
    let flags = source.flags()?.into_iter().chain([
        ("size", size.map(wire_name)),
        ("test", test),
        ("text", text),
    ]);
    let generate = request::fields(flags).read(|fields| Generate::take(fields, &P::default()))?;
    let made = request::run(generate)?.result;
    if source.seed.zip(source.version).is_none() {
        tell(format_args!(
            "to make this test again, add --seed {} --version {}",
            made.seed, made.version
        ));
    }
    match out {
        Some(out) => write_test(&out, &made.files),
        None => Ok(print(&made.files.input)?),
    }
}

fn write_suite<P: Problem>(suite: Suite, folder: &Path) -> Result<()> {
    let Suite { seed, version, tests, training_text } = suite;
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let count = tests.len();
    for test in tests {
        let (prefix, description) = (folder.join(&test.name), format!("{}\n", test.description));
        write_test(&prefix, &test.generate::<P>()?)?;
        files::write(&prefix.with_added_extension("desc"), description.as_bytes())?;
    }
    training_text
        .map(|text| files::write(&folder.join("training.txt"), text.as_bytes()))
        .transpose()?;
    tell(format_args!("to make these {count} tests again, use --seed {seed} --version {version}"));
    Ok(())
}

fn write_test(prefix: &Path, test: &Test) -> Result<()> {
    files::write(&prefix.with_added_extension("in"), test.input.as_bytes())?;
    files::write(&prefix.with_added_extension("ans"), test.expected.as_bytes())
}
