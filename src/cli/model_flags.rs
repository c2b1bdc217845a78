//! The flags that choose fill's models.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::files;
use crate::language::{Engine, Rescorer};
use crate::problems::Problems;
use crate::problems::fill::Fill;

#[derive(Clone, clap::Args)]
pub struct ModelArgs {
    /// A file from `model train`, in place of the embedded fill model
    #[arg(long, env = "PUZZLE_JUDGE_MODEL", value_name = "FILE")]
    model: Option<PathBuf>,
    /// The neural engine's ModernBERT: a folder, or a huggingface.co NAME or NAME@REVISION
    #[arg(long, env = "PUZZLE_JUDGE_NEURAL_MODEL", value_name = "NAME")]
    neural_model: Option<String>,
}

/// For a command that uses one engine.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// The engine for fill [default: neural with --neural-model, else embedded]
    #[arg(long, value_parser = ["embedded", "neural"])]
    engine: Option<String>,
    #[command(flatten)]
    models: ModelArgs,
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
}

impl EngineArgs {
    pub fn load(&self) -> Result<Problems> {
        let mut models = self.models.clone();
        models.neural_model.take_if(|_| self.engine.as_deref() == Some("embedded"));
        models.load(|_| Ok(()))
    }

    pub fn option(&self) -> (&'static str, Option<String>) {
        ("engine", self.engine.clone())
    }
}
