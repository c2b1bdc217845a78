//! The engines that a caller can pick: the model alone, or the model with neural rescoring.

use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binary::ModelError;
use super::decode::Model;
use super::decode::cache_model::CacheModel;
use super::decode::guess::{Guess, guesses};
use super::neural::Rescorer;
use super::text::{LONGEST_PASSAGE, Snippet, passages};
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
    progress: Option<Arc<dyn Fn(f32) + Send + Sync>>,
}

impl Engine {
    /// The embedded model, checked now instead of on first use.
    pub fn embedded() -> Self {
        Self { model: Some(&EMBEDDED), ..Self::default() }
    }

    /// The model stays in memory until the process ends.
    pub fn from_file(file: Vec<u8>) -> Result<Self, ModelError> {
        let model = Model::open(file.leak())?;
        Ok(Self { model: Some(Box::leak(Box::new(model))), ..Self::default() })
    }

    pub fn with_rescorer(&self, rescorer: Rescorer) -> Self {
        Self { rescorer: Some(Arc::new(rescorer)), ..self.clone() }
    }

    /// `report` is told the share of a text that is done, and last of all 1.
    pub fn with_progress(self, report: impl Fn(f32) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    pub fn name(&self) -> EngineName {
        if self.rescorer.is_some() { EngineName::Neural } else { EngineName::Embedded }
    }

    /// For a word in lower case. If none fits, the slower search of spellings will run.
    pub fn fits_common_word(&self, pattern: &str) -> bool {
        let (lexicon, mut fits) = (&self.model.unwrap_or_else(|| &EMBEDDED).tables.lexicon, false);
        if pattern.len() <= super::text::MAX_WORD_BYTES {
            lexicon.matches(pattern.as_bytes(), |_, _| fits = true);
        }
        fits
    }

    /// What rescoring adds to the work on a text: nanoseconds of wall time, and bytes.
    pub fn rescoring_cost(&self, bytes: usize, blanks: usize) -> (u64, u64) {
        self.rescorer.as_ref().map_or((0, 0), |rescorer| rescorer.cost(bytes, blanks))
    }

    pub(super) fn model(&self) -> &'static Model<'static> {
        self.model.unwrap_or_else(|| &EMBEDDED)
    }

    /// One guess for each `#` of plain prose.
    pub(super) fn fill(&self, text: &str, cancel: &Cancel) -> Result<Vec<Guess>, Cancelled> {
        let model = self.model();
        let cache = CacheModel::read(text, &model.tables.lexicon, cancel)?;
        let (mut all, mut batch, mut done, mut read) = (Vec::new(), Vec::new(), 0, 0);
        for passage in passages(text) {
            let snippet = Snippet::new(passage);
            let mut readings = model.decode(&snippet, cancel)?;
            if let Some(cache) = &cache {
                cache.revise(&snippet, &mut readings);
            }
            batch.push((snippet, readings));
            read += passage.len();
            if let Some(rescorer) = &self.rescorer {
                // Passages share the neural model's passes.
                if read < text.len().min(done + LONGEST_PASSAGE) {
                    continue;
                }
                rescorer.rescore(&mut batch, cancel)?;
            }
            for (snippet, readings) in batch.drain(..) {
                all.extend(readings.iter().flat_map(|reading| guesses(&snippet, reading)));
            }
            done = read;
            self.progress.iter().for_each(|report| report(done as f32 / text.len() as f32));
        }
        Ok(all)
    }
}
