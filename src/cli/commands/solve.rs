//! `solve`: behaves like a contest solution.

use std::path::PathBuf;

use anyhow::Result;

use crate::cancel::Cancel;
use crate::cli::console::{print, tell};
use crate::cli::files;
use crate::cli::model_flags::EngineArgs;
use crate::contest::input::Input;
use crate::engines::{Offered, Selectable};
use crate::problems::Puzzle;
use crate::reply::{self, Stopwatch};

/// Solve a puzzle, and print what a contestant's program should
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle-judge solve wipe examples/wipe.txt")]
pub struct Args {
    pub problem: Puzzle,
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the whole reply, as the HTTP route gives it
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run<P: Offered>(args: Args) -> Result<()> {
    let engine = P::Engine::select(|| args.engine.load())?;
    let bytes = files::read(&args.file)?;
    let input = Input::Text(files::decode(&bytes, &args.file)?);
    let solved = reply::solved::<P>(&input, &engine, &Cancel::default(), &mut Stopwatch::start())?;
    if args.json {
        return Ok(print(&(serde_json::to_string(&solved)? + "\n"))?);
    }
    solved.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(print(&solved.output)?)
}
