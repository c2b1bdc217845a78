//! The flags that choose fill's models.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::console::progress;
use crate::cli::declared_flags::DeclaredFlags;
use crate::cli::files;
use crate::language::opinion::{Llm, LlmSettings, Neural, SecondOpinion};
use crate::language::{Engine, Rescorer};
use crate::problems::fill::{ENGINE, Fill};
use crate::problems::{Problems, Puzzle};

/// The longest that the service puts off its start, and so all judging, for the LLM's trial.
const SERVICE_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, clap::Args)]
pub struct ModelArgs {
    /// A file from `model train`, in place of the embedded fill model
    #[arg(long, env = "PUZZLE_JUDGE_MODEL", value_name = "FILE")]
    model: Option<PathBuf>,
    /// The neural engine's ModernBERT: a folder, or a huggingface.co NAME or NAME@REVISION
    #[arg(long, env = "PUZZLE_JUDGE_NEURAL_MODEL", value_name = "NAME")]
    neural_model: Option<String>,
    /// Send fill's doubtful paragraphs to this OpenAI-compatible API, such as
    /// http://localhost:11434/v1. Its key, if any, goes in PUZZLE_JUDGE_LLM_KEY
    #[arg(long, env = "PUZZLE_JUDGE_LLM_URL", hide_env_values = true, value_name = "URL")]
    #[arg(requires = "llm_model")]
    llm_url: Option<String>,
    /// The large language model to ask there
    #[arg(long, env = "PUZZLE_JUDGE_LLM_MODEL", value_name = "NAME", requires = "llm_url")]
    llm_model: Option<String>,
    /// Ask it about the blanks whose confidence is under this
    #[arg(long, env = "PUZZLE_JUDGE_LLM_THRESHOLD", value_name = "CHANCE", default_value_t = 0.99)]
    #[arg(value_parser = chance)]
    llm_threshold: f32,
    /// The most calls to it at once. One text takes up to a quarter of them
    #[arg(long, env = "PUZZLE_JUDGE_LLM_CALLS", value_name = "N", default_value_t = 16)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    llm_calls: u16,
    /// Time for one of those calls, unless the request has less left
    #[arg(long, env = "PUZZLE_JUDGE_LLM_TIMEOUT_MS", value_name = "MS", default_value_t = 60_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    llm_timeout_ms: u32,
}

impl ModelArgs {
    /// For the service. `make_room` is told how many bytes the second opinions will hold, before
    /// they take them. A later figure replaces an earlier one.
    pub fn load(&self, make_room: impl FnMut(usize) -> Result<()>) -> Result<Problems> {
        self.with_opinions(self.embedded()?, SERVICE_PATIENCE, make_room)
    }

    pub fn load_engine<D>(&self, flags: &DeclaredFlags<D>) -> Result<Problems> {
        self.with_one_opinion(self.embedded()?, flags)
    }

    /// The variables may be set for a server, so another problem passes them over.
    pub fn load_to_solve<D>(&self, puzzle: Puzzle, flags: &DeclaredFlags<D>) -> Result<Problems> {
        if puzzle != Puzzle::Fill {
            return Ok(Problems::default());
        }
        self.with_one_opinion(self.embedded()?.with_progress(progress("restoring")), flags)
    }

    fn embedded(&self) -> Result<Engine> {
        match &self.model {
            Some(path) => Engine::from_file(files::read(path)?).with_context(|| files::name(path)),
            None => Ok(Engine::embedded()),
        }
    }

    /// Leaves out what the engine in `flags`, or the default one, does not need.
    fn with_one_opinion<D>(&self, embedded: Engine, flags: &DeclaredFlags<D>) -> Result<Problems> {
        let default = if self.llm_url.is_some() { "llm" } else { "neural" };
        let engine = flags.value(&ENGINE.declaration).unwrap_or(default);
        let mut needed = self.clone();
        if engine != "llm" {
            needed.llm_url = None;
        }
        if engine != "neural" {
            needed.neural_model = None;
        }
        needed.with_opinions(embedded, self.llm_timeout(), |_| Ok(()))
    }

    fn with_opinions(
        &self,
        embedded: Engine,
        patience: Duration,
        mut make_room: impl FnMut(usize) -> Result<()>,
    ) -> Result<Problems> {
        let mut opinions: Vec<Arc<dyn SecondOpinion>> = Vec::new();
        let mut llm_bytes = 0;
        if let Some(settings) = self.llm_settings() {
            llm_bytes = settings.bytes();
            make_room(llm_bytes)?;
            let llm = Llm::start(&settings, &embedded, patience)
                .with_context(|| format!("cannot use the language model {}", settings.model))?;
            opinions.push(Arc::new(llm));
        }
        if let Some(name) = &self.neural_model {
            let rescorer = Rescorer::load(name, |bytes| make_room(llm_bytes + bytes))
                .with_context(|| format!("cannot load the neural model {name}"))?;
            opinions.push(Arc::new(Neural::start(&embedded, rescorer)?));
        }
        Ok(Problems { fill: Fill { embedded, opinions }, ..Problems::default() })
    }

    /// The key has no flag, since other users can read a command line.
    fn llm_settings(&self) -> Option<LlmSettings<'_>> {
        Some(LlmSettings {
            base_url: self.llm_url.as_deref()?,
            model: self.llm_model.as_deref()?,
            key: std::env::var("PUZZLE_JUDGE_LLM_KEY").ok().filter(|key| !key.is_empty()),
            threshold: self.llm_threshold,
            calls: self.llm_calls.into(),
            timeout: self.llm_timeout(),
        })
    }

    fn llm_timeout(&self) -> Duration {
        Duration::from_millis(self.llm_timeout_ms.into())
    }
}

fn chance(text: &str) -> Result<f32> {
    let chance = text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.context("expected a number from 0 to 1")
}
