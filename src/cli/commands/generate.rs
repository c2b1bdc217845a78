//! `generate`: one test or a whole suite, as files or on standard output.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cancel::Cancel;
use crate::cli::console::{print, tell};
use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::destination::Overwrite;
use crate::cli::files::Draft;
use crate::cli::suite_flags::how_to_repeat;
use crate::cli::suite_folder;
use crate::contest::generate::Test;
use crate::contest::recipe::{SEED, VERSION};
use crate::fields::Declaration;
use crate::operations::{self, Generate, Generation, Operation, Requests, SuiteRequest, run_alone};
use crate::problems::Puzzle;

/// Generate a test and its answer, or the whole suite for a contest
#[derive(clap::Args)]
#[command(after_help = "Example:
  puzzle-judge generate wipe --suite --out tests
  puzzle-judge generate hangul --size edge --out 07")]
pub struct Args {
    pub problem: Puzzle,
    /// Write each test of the suite, as NAME.in, NAME.ans and NAME.desc in the folder --out
    #[arg(long, requires = "out")]
    suite: bool,
    /// Write PREFIX.in and PREFIX.ans. Without it, the input alone is printed
    #[arg(long, value_name = "PREFIX")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    flags: DeclaredFlags<Self>,
}

impl Declared for Args {
    fn fields<P: Requests>() -> Vec<Declaration> {
        [P::ListSuite::FIELDS, Generate::<P>::FIELDS].concat()
    }
}

pub fn run<P: Requests>(args: Args) -> Result<()> {
    match &args.out {
        Some(folder) if args.suite => write_suite::<P>(folder, &args),
        Some(prefix) => write_test::<P>(prefix, &args),
        None => Ok(print(&make_test::<P>(&args)?.input)?),
    }
}

fn write_suite<P: Requests>(folder: &Path, args: &Args) -> Result<()> {
    let request: P::ListSuite = operations::read(args.flags.sent()?, &P::default())?;
    let suite = request.suite(&Cancel::default())?;
    suite_folder::write::<P>(&suite, folder, &args.overwrite, &args.flags.inputs())?;
    tell(how_to_repeat(&request));
    Ok(())
}

fn write_test<P: Requests>(prefix: &Path, args: &Args) -> Result<()> {
    let is_folder = prefix.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!is_folder, "--out needs a file name after its folder");
    let input = prefix.with_added_extension("in");
    let answer = prefix.with_added_extension("ans");
    args.overwrite.check(&input, &[])?;
    args.overwrite.check(&answer, &[])?;
    let test = make_test::<P>(args)?;
    // Both are written first, so that a full disk leaves no input beside another's answer.
    let input = Draft::of(&input, test.input.as_bytes())?;
    let answer = Draft::of(&answer, test.expected.as_bytes())?;
    input.put_in_place()?;
    answer.put_in_place()
}

fn make_test<P: Requests>(args: &Args) -> Result<Test> {
    let request: Generate<P> = operations::read(args.flags.sent()?, &P::default())?;
    let Generation { seed, version, files, .. } = run_alone(request)?.result;
    let is_given = |declaration| args.flags.value(declaration).is_some();
    if !is_given(&SEED.declaration) || !is_given(&VERSION.declaration) {
        tell(format_args!("to make this test again, add --seed {seed} --version {version}"));
    }
    Ok(files)
}
