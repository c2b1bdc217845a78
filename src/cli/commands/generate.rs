//! `generate`: one test, as two files or on standard output.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cli::console::{print, tell};
use crate::cli::files;
use crate::contest::Problem;
use crate::contest::generate::{self, PartialRecipe, Size};
use crate::problems::Puzzle;

/// Generate a test and its answer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge generate hangul --seed 7 --size edge --out 07")]
pub struct Args {
    pub problem: Puzzle,
    /// From 0 to 2^53-1. The same seed, size and version always give the same bytes. Without it,
    /// one is drawn and shown on standard error
    #[arg(long)]
    seed: Option<u64>,
    /// What kind of test to make
    #[arg(long, value_enum, default_value_t)]
    size: Size,
    /// Which generator to use: by default 1 with a seed, and the newest without one
    #[arg(long)]
    version: Option<u32>,
    /// For fill, the line to hide letters in, in place of a built-in practice paragraph
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// Write PREFIX.in and PREFIX.ans. Without it, the input alone is printed
    #[arg(long, value_name = "PREFIX")]
    out: Option<PathBuf>,
}

pub fn run<P: Problem>(Args { seed, size, version, text, out, .. }: Args) -> Result<()> {
    ensure!(
        !out.as_ref().is_some_and(|out| out.to_string_lossy().ends_with(std::path::is_separator)),
        "--out needs a file name after its folder"
    );
    let recipe = PartialRecipe { seed, size: Some(size), version, text }.or_fresh::<P>();
    let test = generate::generate::<P>(&recipe)?;
    if seed.is_none() {
        tell(format_args!(
            "to make this test again, add --seed {} --version {}",
            recipe.seed, recipe.version
        ));
    }
    let Some(out) = out else { return Ok(print(&test.input)?) };
    files::write(&out.with_added_extension("in"), test.input.as_bytes())?;
    files::write(&out.with_added_extension("ans"), test.expected.as_bytes())
}
