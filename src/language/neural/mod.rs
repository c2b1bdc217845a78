//! Rescores the words that the embedded engine is unsure of with a pretrained masked language model:
//! a transformer that predicts masked tokens. In this folder a *token* is its subword token.
//!
//! | File | Job |
//! |---|---|
//! | [`unsure`] | finds the unsure words, and spells their choices with the [`tokenizer`] |
//! | [`plan`] | masks them in short sequences |
//! | [`bert`], [`attention`] | run the model on a batch of those |
//! | [`linear`], [`quantize`], `avx2` | are its int8 matrix products |
//! | [`blend`] | weighs its scores against the embedded engine's |
//! | [`config`], [`safetensors`] | read the model's files, from a folder or by [`hub`] and [`download`] |

mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod bert;
mod blend;
mod config;
mod download;
#[cfg(test)]
mod fit;
mod hub;
mod linear;
mod plan;
mod quantize;
mod safetensors;
#[cfg(test)]
mod tests;
mod tokenizer;
mod unsure;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::decode::reading::Reading;
use super::text::{LONGEST_PASSAGE, Snippet};
use crate::cancel::{Cancel, Cancelled};
use attention::Sequence;
use bert::Bert;
use blend::{ChoiceScore, Weights};
use config::Config;
use hub::Repository;
use plan::{MAX_ROWS, Plan};
use safetensors::Safetensors;
use tokenizer::Tokenizer;

/// The tokenizer, and what reading it and packing the weights take for a moment.
const LOADING_BYTES: usize = 64 << 20;
/// A thread's stack and its kernels' buffers.
const THREAD_BYTES: usize = 4 << 20;
/// Between the rows for each blank of Wikipedia (1.6) and of a novel (3.0), with 5% of letters hidden.
const ROWS_PER_BLANK: f32 = 2.2;
const BYTES_PER_TOKEN: usize = 4;
/// What the readings, spellings and plans of a batch take.
const BYTES_PER_BLANK: usize = 2000;
/// Sequences share a pass up to this size, which is enough to hide the reading of the weights.
const BATCH_ROWS: usize = 256;
/// The size of the pass that measures the processor.
const TIMED_ROWS_PER_THREAD: usize = 24;

/// A snippet, and the readings of its words that have blanks.
pub type Passage = (Snippet, Vec<Reading>);

pub struct Rescorer {
    tokenizer: Tokenizer,
    bert: Bert,
    time_per_row: Duration,
}

enum Source {
    Folder(PathBuf),
    Hub(Repository),
}

impl Rescorer {
    /// `name` is a folder, `OWNER/NAME` or `OWNER/NAME@REVISION`. `make_room` is told how many bytes
    /// the model will hold, before it takes them.
    pub fn load(name: &str, make_room: impl FnOnce(usize) -> Result<()>) -> Result<Self> {
        let mut source = match Path::new(name).is_dir() {
            true => Source::Folder(name.into()),
            false => Source::Hub(Repository::new(name)?),
        };
        // The small files come first, so that a wrong model fails before its weights are fetched.
        let config = source.read("config.json", |path| {
            let config: Value = serde_json::from_slice(&fs::read(path)?)?;
            // A proxy's error can be JSON too.
            ensure!(config["model_type"].is_string(), "it has no model_type");
            Ok(config)
        })?;
        let config = Config::new(&config).context("its config.json is not usable")?;
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        make_room(config.weights() + LOADING_BYTES + threads * THREAD_BYTES)?;
        let tokenizer = source
            .read("tokenizer.json", |path| Tokenizer::new(&fs::read(path)?, config.vocabulary))?;
        let load = |path: &Path| Bert::load(config.clone(), &Safetensors::open(path)?);
        let bert = source.read("model.safetensors", load)?;
        tracing::info!(model = name, revision = source.revision(), "loaded the neural model");
        Ok(Self { time_per_row: time_per_row(&bert)?, tokenizer, bert })
    }

    /// The nanoseconds of wall time that a text is likely to take, and the most bytes that it may.
    pub fn cost(&self, bytes: usize, blanks: usize) -> (u64, u64) {
        // However few the blanks are, one of them may need a window.
        let window = (2 * unsure::WIDE_CONTEXT).min(bytes / BYTES_PER_TOKEN) * blanks.min(1);
        let time = self.time_per_row.mul_f32((ROWS_PER_BLANK * blanks as f32).max(window as f32));
        let batch = BYTES_PER_BLANK * blanks.min(2 * LONGEST_PASSAGE);
        (time.as_nanos() as u64, (self.bert.working_bytes(MAX_ROWS) + batch) as u64)
    }

    /// Several passages go faster together, and get the same probabilities as alone.
    pub(super) fn rescore(
        &self,
        passages: &mut [Passage],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        for (passage, reading, scores) in self.scores(passages, cancel)? {
            let reading = &mut passages[passage].1[reading];
            Weights::fitted(reading.choices[0].is_common).blend(reading, &scores);
        }
        Ok(())
    }

    /// The scores of each unsure word, with the indices of its passage and its reading.
    fn scores(
        &self,
        passages: &[Passage],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, usize, Vec<ChoiceScore>)>, Cancelled> {
        let mut plans = Vec::new();
        for (passage, (snippet, readings)) in passages.iter().enumerate() {
            let (tokens, words) = unsure::find(&self.tokenizer, snippet, readings, cancel)?;
            let planned = Plan::all(&self.tokenizer, &tokens, &words);
            plans.extend(planned.into_iter().map(|plan| (passage, plan)));
        }
        let mut sequences = plans.iter().map(|(_, plan)| &plan.sequence).peekable();
        let mut log_probs = Vec::new();
        while let Some(first) = sequences.next() {
            let (mut batch, mut rows) = (vec![first], first.rows());
            while let Some(next) = sequences.next_if(|next| rows + next.rows() <= BATCH_ROWS) {
                rows += batch.push_mut(next).rows();
            }
            // The first pass starts rayon's threads, which inherit this one's low priority.
            log_probs.extend(rayon::scope(|_| self.bert.predict(&batch, cancel))?);
        }
        let (mut scores, mut log_probs) = (Vec::new(), &log_probs[..]);
        for (passage, Plan { sequence, words }) in plans {
            for (reading, chains) in words {
                let scored = chains.into_iter().map(|it| (it.choice, &log_probs[it.steps]));
                scores.push((passage, reading, ChoiceScore::gather(scored)));
            }
            log_probs = &log_probs[sequence.asked.len()..];
        }
        Ok(scores)
    }
}

/// The quicker of two passes. They have threads of their own, as rayon's must start at low priority.
fn time_per_row(bert: &Bert) -> Result<Duration> {
    let pool = rayon::ThreadPoolBuilder::new().build()?;
    let rows = (TIMED_ROWS_PER_THREAD * pool.current_num_threads()).min(MAX_ROWS);
    let sequence = Sequence { text: vec![0; rows], branches: Vec::new(), asked: vec![(0, 0)] };
    let time = || {
        let start = Instant::now();
        pool.install(|| bert.predict(&[&sequence], &Cancel::default())).map(|_| start.elapsed())
    };
    Ok(time()?.min(time()?) / rows as u32)
}

impl Source {
    fn read<T>(&mut self, file: &str, parse: impl Fn(&Path) -> Result<T>) -> Result<T> {
        let parse = |path: &Path| parse(path).with_context(|| format!("its {file} is not usable"));
        match self {
            Self::Folder(folder) => {
                ensure!(folder.join(file).exists(), "the folder has no {file}");
                parse(&folder.join(file))
            }
            Self::Hub(repository) => repository.read(file, parse),
        }
    }

    fn revision(&self) -> Option<&str> {
        match self {
            Self::Folder(_) => None,
            Self::Hub(repository) => Some(&repository.revision),
        }
    }
}
