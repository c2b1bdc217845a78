//! The engines that this process has for fill, and the choice among them.

use prometheus_client::registry::Registry;
use schemars::JsonSchema;
use serde::Serialize;

use super::Fill;
use crate::diagnostic::{Code, Diagnostic};
use crate::language::opinion::{Consultation, EngineName};

const NO_NEURAL: &str =
    "the neural engine is not loaded: start with `--neural-model answerdotai/ModernBERT-base`";
const NO_LLM: &str = "no large language model is set up: start with `--llm-url` and `--llm-model`";

/// What this server can do for a problem, besides what every server can.
#[derive(Default, Serialize, JsonSchema)]
pub struct Offer {
    /// What a solve may ask of this server as `engine`, the default first. Only fill has any.
    engines: Vec<EngineName>,
}

impl Fill {
    pub fn offer(&self) -> Offer {
        let opinions = self.opinions.iter().map(|opinion| opinion.name());
        Offer { engines: opinions.chain([EngineName::Embedded]).collect() }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        for opinion in &self.opinions {
            opinion.register_metrics(registry);
        }
    }

    /// The second opinion, if any, for a request that names this engine or none.
    pub(super) fn consultation(
        &self,
        named: Option<EngineName>,
    ) -> Result<Option<Consultation>, Diagnostic> {
        let if_absent = match named {
            None => return Ok(self.opinions.first().map(Consultation::optional)),
            Some(EngineName::Embedded) => return Ok(None),
            Some(EngineName::Neural) => NO_NEURAL,
            Some(EngineName::Llm) => NO_LLM,
        };
        match self.opinions.iter().find(|opinion| Some(opinion.name()) == named) {
            Some(opinion) => Ok(Some(Consultation::required(opinion))),
            None => Err(Diagnostic::new(Code::EngineUnavailable, if_absent)),
        }
    }
}
