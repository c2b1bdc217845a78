//! The flags that choose fill's models.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::console::progress;
use crate::cli::declared_flags::DeclaredFlags;
use crate::cli::files;
use crate::language::{Engine, Rescorer};
use crate::problems::fill::{ENGINE, Fill};
use crate::problems::{Problems, Puzzle};

#[derive(Clone, clap::Args)]
pub struct ModelArgs {
    /// A file from `model train`, in place of the embedded fill model
    #[arg(long, env = "PUZZLE_JUDGE_MODEL", value_name = "FILE")]
    model: Option<PathBuf>,
    /// The neural engine's ModernBERT: a folder, or a huggingface.co NAME or NAME@REVISION
    #[arg(long, env = "PUZZLE_JUDGE_NEURAL_MODEL", value_name = "NAME")]
    neural_model: Option<String>,
}

impl ModelArgs {
    /// `make_room` is told how many bytes a neural model will hold, before it takes them.
    pub fn load(&self, make_room: impl FnOnce(usize) -> Result<()>) -> Result<Problems> {
        let embedded = match &self.model {
            Some(path) => {
                Engine::from_file(files::read(path)?).with_context(|| files::name(path))?
            }
            None => Engine::embedded(),
        };
        let rescorer = self.neural_model.as_ref().map(|name| {
            Rescorer::load(name, make_room)
                .with_context(|| format!("cannot load the neural model {name}"))
        });
        let neural = rescorer.transpose()?.map(|rescorer| embedded.with_rescorer(rescorer));
        Ok(Problems { fill: Fill { embedded, neural }, ..Problems::default() })
    }

    /// Leaves out a model that the engine in `flags` does not need.
    pub fn load_engine<D>(&self, flags: &DeclaredFlags<D>) -> Result<Problems> {
        let mut needed = self.clone();
        if flags.value(&ENGINE.declaration) == Some("embedded") {
            needed.neural_model = None;
        }
        needed.load(|_| Ok(()))
    }

    /// The variables may be set for a server, so another problem passes them over.
    pub fn load_to_solve<D>(&self, puzzle: Puzzle, flags: &DeclaredFlags<D>) -> Result<Problems> {
        if puzzle != Puzzle::Fill {
            return Ok(Problems::default());
        }
        let mut problems = self.load_engine(flags)?;
        problems.fill.report_progress(progress("restoring"));
        Ok(problems)
    }
}
