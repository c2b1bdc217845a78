//! The flags that choose fill's models.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::files;
use crate::language::{Engine, EngineName, Rescorer};

#[derive(clap::Args)]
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
    /// The engine for fill
    #[arg(long, value_enum, default_value_t)]
    engine: EngineName,
    #[command(flatten)]
    models: ModelArgs,
}

impl ModelArgs {
    pub fn base(&self) -> Result<Engine> {
        let Some(path) = &self.model else { return Ok(Engine::embedded()) };
        Engine::from_file(files::read(path)?).with_context(|| files::name(path))
    }

    /// `make_room` is told how many bytes the model will hold, before it takes them.
    pub fn neural(
        &self,
        base: &Engine,
        make_room: impl FnOnce(usize) -> Result<()>,
    ) -> Result<Option<Engine>> {
        let Some(name) = &self.neural_model else { return Ok(None) };
        let rescorer = Rescorer::load(name, make_room)
            .with_context(|| format!("cannot load the neural model {name}"))?;
        Ok(Some(base.with_rescorer(rescorer)))
    }
}

impl EngineArgs {
    pub fn load(&self) -> Result<Engine> {
        let base = self.models.base()?;
        match self.engine {
            EngineName::Embedded => Ok(base),
            EngineName::Neural => self
                .models
                .neural(&base, |_| Ok(()))?
                .context("the neural engine needs `--neural-model answerdotai/ModernBERT-base`"),
        }
    }
}
