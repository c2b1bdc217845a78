//! `generate`: one test or a whole suite, as files or on standard output.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cli::console::{print, tell};
use crate::cli::destination::Overwrite;
use crate::cli::suite_flags::SuiteArgs;
use crate::cli::{files, request, suite_folder};
use crate::contest::Problem;
use crate::operations::{Generate, Generation, Operation};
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
    /// A few readable cases, the largest input, or the corners that wrong programs miss [default: small]
    #[arg(long, value_parser = ["small", "max", "edge"])]
    size: Option<String>,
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
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run<P: Problem>(args: Args) -> Result<()> {
    let Args { source, size, test, suite, text, out, overwrite, .. } = args;
    if let Some(folder) = out.as_ref().filter(|_| suite) {
        let suite = request::run(source.request::<P>()?)?.result;
        suite_folder::write::<P>(&suite, folder, &overwrite, &source)?;
        tell(source.how_to_repeat(suite.seed, suite.version));
        return Ok(());
    }
    ensure!(
        !out.as_ref().is_some_and(|out| out.to_string_lossy().ends_with(std::path::is_separator)),
        "--out needs a file name after its folder"
    );
    let paths =
        out.map(|prefix| ["in", "ans"].map(|extension| prefix.with_added_extension(extension)));
    paths.iter().flatten().try_for_each(|path| overwrite.check(path, []))?;
    let flags = source.flags()?.into_iter().chain([("size", size), ("test", test), ("text", text)]);
    let generate = request::fields(flags).read(|fields| Generate::take(fields, &P::default()))?;
    let Generation { seed, version, files: test, .. } = request::run(generate)?.result;
    if source.seed.zip(source.version).is_none() {
        tell(format_args!("to make this test again, add --seed {seed} --version {version}"));
    }
    let Some([input, answer]) = paths else { return Ok(print(&test.input)?) };
    files::write(&input, test.input.as_bytes())?;
    files::write(&answer, test.expected.as_bytes())
}
