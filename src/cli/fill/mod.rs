//! What the command line has for fill alone: the flags that load its models, and the `model` subcommand.

mod eval;
mod models;
mod testing;
mod train;

use anyhow::Result;
use clap::Subcommand;

pub use models::ModelArgs;

/// Train or score a model for fill
#[derive(Subcommand)]
#[command(after_help = "Example:\n  puzzle-judge model train --out my.model prose.txt")]
pub enum ModelCommand {
    Train(train::Args),
    Eval(eval::Args),
}

impl ModelCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Train(args) => train::run(args),
            Self::Eval(args) => eval::run(args),
        }
    }
}
