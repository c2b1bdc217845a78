//! `solve`: behaves like a contest solution.

use std::path::PathBuf;

use anyhow::Result;

use crate::cancel::Cancel;
use crate::cli::console::{print, progress, tell};
use crate::cli::files;
use crate::cli::model_flags::EngineArgs;
use crate::contest::blank::BlankMark;
use crate::contest::input::Input;
use crate::engines::{Offered, Selectable};
use crate::problems::Puzzle;
use crate::reply::{self, Stopwatch};

/// Solve a puzzle, and print what a contestant's program should
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  puzzle-judge solve wipe examples/wipe.txt\n  puzzle-judge solve fill --blank _ --restored book.txt"
)]
pub struct Args {
    pub problem: Puzzle,
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the whole reply, as the HTTP route gives it
    #[arg(long)]
    json: bool,
    /// For fill, print the text itself, with its blanks filled
    #[arg(long, conflicts_with = "json")]
    restored: bool,
    /// For fill, the character that marks a blank. `#` is then ordinary text
    #[arg(long, value_name = "CHARACTER")]
    blank: Option<BlankMark>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    /// A flag that was given, but means nothing for this problem.
    pub fn misplaced_flag<P: Offered>(&self) -> Option<&'static str> {
        let given = self.restored.then_some("--restored").or(self.blank.map(|_| "--blank"));
        given.filter(|_| P::RESTORE.is_none())
    }
}

pub fn run<P: Offered>(args: Args) -> Result<()> {
    let engine = P::Engine::select(|| {
        args.engine.load().map(|own| own.with_progress(progress("restoring")))
    })?;
    let bytes = files::read(&args.file)?;
    let input = Input::text(files::decode(&bytes, &args.file)?).with_blank(args.blank);
    let solved = reply::solved::<P>(&input, &engine, &Cancel::default(), &mut Stopwatch::start())?;
    if args.json {
        return Ok(print(&(serde_json::to_string(&solved)? + "\n"))?);
    }
    solved.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(print(&match P::RESTORE.filter(|_| args.restored) {
        Some(restore) => restore(&input, &solved.answers),
        None => solved.output,
    })?)
}
