//! Takes plain prose to a guess for each blank, with the model alone or with neural rescoring.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::binary::ModelError;
use super::decode::Model;
use super::decode::cache_model::CacheModel;
use super::decode::guess::{Guess, guesses};
use super::decode::hyphens::join_broken_words;
use super::decode::reading::Reading;
use super::neural::Rescorer;
use super::text::{BLANK, LONGEST_PASSAGE, Snippet, passages};
use crate::cancel::{Cancel, Cancelled};
use crate::cores;
use crate::text::count_byte;

static EMBEDDED_FILE: &[u8] = include_bytes!("../../model/fill.model");

/// Read on first use, so that the other problems never page it in.
pub(super) static EMBEDDED: LazyLock<Model> =
    LazyLock::new(|| Model::open(EMBEDDED_FILE).expect("the tests read the embedded model"));

type ReportProgress = dyn Fn(f32) + Send + Sync;

/// Cheap to clone. The default is the embedded model.
#[derive(Clone, Default)]
pub struct Engine {
    model: Option<&'static Model<'static>>,
    rescorer: Option<Arc<Rescorer>>,
    progress: Option<Arc<ReportProgress>>,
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

    pub(super) fn with_rescorer(&self, rescorer: Rescorer) -> Self {
        Self { rescorer: Some(Arc::new(rescorer)), ..self.clone() }
    }

    /// `report` is told the share of a text's blanks that are done, and last of all 1.
    pub fn with_progress(self, report: impl Fn(f32) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    pub(super) fn report_progress(&self, share: f32) {
        if let Some(report) = &self.progress {
            report(share);
        }
    }

    /// Takes out each line break that is inside a word, and its hyphen unless the word has one.
    pub fn join_broken_words<'a>(
        &self,
        text: &'a str,
        cancel: &Cancel,
    ) -> Result<Cow<'a, str>, Cancelled> {
        join_broken_words(text, &self.model().tables, cancel)
    }

    pub(super) fn model(&self) -> &'static Model<'static> {
        self.model.unwrap_or_else(|| &EMBEDDED)
    }

    /// One guess for each `#` of plain prose.
    pub(super) fn fill(&self, text: &str, cancel: &Cancel) -> Result<Vec<Guess>, Cancelled> {
        let blank_count = count_byte(BLANK, text.as_bytes());
        if blank_count == 0 {
            return Ok(Vec::new());
        }
        let model = self.model();
        let filling = Filling {
            text,
            model,
            cache: CacheModel::read(text, &model.tables.lexicon, cancel)?,
            progress: Progress::new(self.progress.as_deref(), blank_count),
            cancel,
        };
        match &self.rescorer {
            None => filling.on_idle_cores(),
            Some(rescorer) => filling.with_rescoring(rescorer),
        }
    }
}

/// The work on one text. Its passages share only the cache, so their order changes no guess.
struct Filling<'a> {
    text: &'a str,
    model: &'a Model<'a>,
    cache: Option<CacheModel<'a>>,
    progress: Progress<'a>,
    cancel: &'a Cancel,
}

impl Filling<'_> {
    fn on_idle_cores(&self) -> Result<Vec<Guess>, Cancelled> {
        let blanked = passages(self.text).filter(|passage| passage.as_bytes().contains(&BLANK));
        let by_passage = cores::map(blanked, self.cancel, |passage| {
            let snippet = Snippet::new(passage);
            let readings = self.decode(&snippet)?;
            Ok(self.finish(&snippet, &readings))
        })?;
        Ok(by_passage.into_iter().flatten().collect())
    }

    /// Short passages are batched, so that they share the neural model's passes.
    fn with_rescoring(&self, rescorer: &Rescorer) -> Result<Vec<Guess>, Cancelled> {
        let mut all = Vec::new();
        let mut passages = passages(self.text).peekable();
        while passages.peek().is_some() {
            let mut batch = Vec::new();
            let mut batch_bytes = 0;
            while batch_bytes < LONGEST_PASSAGE
                && let Some(passage) = passages.next()
            {
                let snippet = Snippet::new(passage);
                let readings = self.decode(&snippet)?;
                batch.push((snippet, readings));
                batch_bytes += passage.len();
            }
            rescorer.rescore(&mut batch, self.cancel)?;
            for (snippet, readings) in &batch {
                all.extend(self.finish(snippet, readings));
            }
        }
        Ok(all)
    }

    fn decode(&self, snippet: &Snippet) -> Result<Vec<Reading>, Cancelled> {
        let mut readings = self.model.decode(snippet, self.cancel)?;
        if let Some(cache) = &self.cache {
            cache.revise(snippet, &mut readings);
        }
        Ok(readings)
    }

    /// Picks a passage's letters, and counts them as done.
    fn finish(&self, snippet: &Snippet, readings: &[Reading]) -> Vec<Guess> {
        let mut found: Vec<Guess> =
            readings.iter().flat_map(|reading| guesses(snippet, reading)).collect();
        // A text's passages are all held until its last is done.
        found.shrink_to_fit();
        self.progress.advance(found.len());
        found
    }
}

/// Counts the blanks that are done, on any number of threads.
struct Progress<'a> {
    report: Option<&'a ReportProgress>,
    total: usize,
    done: Mutex<usize>,
}

impl<'a> Progress<'a> {
    fn new(report: Option<&'a ReportProgress>, total: usize) -> Self {
        Self { report, total, done: Mutex::new(0) }
    }

    fn advance(&self, blanks: usize) {
        let Some(report) = self.report else { return };
        // The lock is held through the report, so that the shares arrive in order.
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += blanks;
        report(*done as f32 / self.total as f32);
    }
}
