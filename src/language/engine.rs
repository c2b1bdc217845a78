//! The engines that a caller can pick: the model alone, or the model with neural rescoring.

use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binary::ModelError;
use super::decode::Model;
use super::decode::guess::{Guess, guesses};
use super::decode::hyphens::join_broken_words;
use super::neural::Rescorer;
use super::text::{Snippet, plain_characters};
use crate::cancel::{Cancel, Cancelled};

static EMBEDDED_FILE: &[u8] = include_bytes!("../../model/fill.model");

/// Read on first use, so that the other problems never page it in.
pub(super) static EMBEDDED: LazyLock<Model> =
    LazyLock::new(|| Model::open(EMBEDDED_FILE).expect("the tests read the embedded model"));

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Engine")]
pub enum EngineName {
    /// The n-gram model and its small networks.
    #[default]
    Embedded,
    /// The same, with unsure words rescored by a pretrained transformer.
    Neural,
}

/// Cheap to clone. The default is the embedded model.
#[derive(Clone, Default)]
pub struct Engine {
    model: Option<&'static Model<'static>>,
    rescorer: Option<Arc<Rescorer>>,
}

impl Engine {
    /// The embedded model, checked now instead of on first use.
    pub fn embedded() -> Self {
        Self { model: Some(&EMBEDDED), rescorer: None }
    }

    /// The model stays in memory until the process ends.
    pub fn from_file(file: Vec<u8>) -> Result<Self, ModelError> {
        let model = Model::open(file.leak())?;
        Ok(Self { model: Some(Box::leak(Box::new(model))), rescorer: None })
    }

    pub fn with_rescorer(&self, rescorer: Rescorer) -> Self {
        Self { model: self.model, rescorer: Some(Arc::new(rescorer)) }
    }

    pub fn name(&self) -> EngineName {
        if self.rescorer.is_some() { EngineName::Neural } else { EngineName::Embedded }
    }

    /// One guess for each `#` of the text, in order.
    pub fn restore(&self, text: &str, cancel: &Cancel) -> Result<Vec<Guess>, Cancelled> {
        let model = self.model.unwrap_or_else(|| &EMBEDDED);
        let text = plain_characters(text);
        let snippet = Snippet::new(&join_broken_words(&text, &model.tables, cancel)?);
        let mut readings = model.decode(&snippet, cancel)?;
        if let Some(rescorer) = &self.rescorer {
            rescorer.rescore(&snippet, &mut readings, cancel)?;
        }
        Ok(readings.iter().flat_map(|reading| guesses(&snippet, reading)).collect())
    }
}
