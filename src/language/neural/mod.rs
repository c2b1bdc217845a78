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
//! | [`config`], [`safetensors`] | read the model's files, from a folder or by [`hub`], [`blob`] and [`download`] |
//!
//! These gain under 0.05 points each on the dev sets, and are left out: a second pass, 32 tokens of
//! context on each side, 18 candidates, the model's own suggestions, and a name's other mentions.
//!
//! On an AMD EPYC (Zen 3, without VNNI) a pass does 117 to 138 GOP/s on a core, which is 63 to 74% of
//! its kernel's peak (`cargo bench kernel`). ONNX Runtime's int8 takes 0.85 to 1.03 times as long
//! (`benches/neural.py onnx`). With VNNI or on Arm the kernel is rten-gemm's, which is not measured.

mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod bert;
mod blend;
mod blob;
mod config;
mod download;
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
use attention::{Asked, Sequence};
use bert::Bert;
use blend::ChoiceScore;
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
/// The readings, spellings and plans of a batch, which has under two whole passages of blanks.
const BATCH_BYTES: usize = 2000 * 2 * LONGEST_PASSAGE;
/// Sequences share a pass up to this size, which is enough to hide the reading of the weights.
const BATCH_ROWS: usize = 256;
/// The size of the pass that measures the processor.
const TIMED_ROWS_PER_THREAD: usize = 24;

/// A snippet, and the readings of its words that have blanks.
pub type Passage = (Snippet, Vec<Reading>);

pub struct Rescorer {
    tokenizer: Tokenizer,
    bert: Bert,
    pub pace: Pace,
}

/// How fast the model runs on this processor.
#[derive(Clone, Copy)]
pub struct Pace {
    time_per_row: Duration,
}

enum Source {
    Folder(PathBuf),
    Hub(Repository),
}

impl Rescorer {
    /// `name` is a folder, `OWNER/NAME` or `OWNER/NAME@REVISION`. `make_room` is told how many bytes
    /// the model and its work will hold, before it takes them.
    pub fn load(name: &str, make_room: impl FnOnce(usize) -> Result<()>) -> Result<Self> {
        let mut source = if Path::new(name).is_dir() {
            Source::Folder(name.into())
        } else {
            Source::Hub(Repository::new(name)?)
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
        let working_bytes = bert::working_bytes(&config, MAX_ROWS) + BATCH_BYTES;
        make_room(config.weights() + LOADING_BYTES + working_bytes + threads * THREAD_BYTES)?;
        let tokenizer = source
            .read("tokenizer.json", |path| Tokenizer::new(&fs::read(path)?, config.vocabulary))?;
        let load = |path: &Path| Bert::load(config.clone(), &Safetensors::open(path)?);
        let bert = source.read("model.safetensors", load)?;
        tracing::info!(model = name, revision = source.revision(), "loaded the neural model");
        Ok(Self { pace: Pace::measure(&bert)?, tokenizer, bert })
    }

    /// Several passages go faster together, and get the same probabilities as alone.
    pub(super) fn rescore(
        &self,
        passages: &mut [Passage],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let mut plans_by_passage = Vec::with_capacity(passages.len());
        for (snippet, readings) in passages.iter() {
            let tokenized = unsure::find(&self.tokenizer, snippet, readings, cancel)?;
            plans_by_passage.push(Plan::all(&self.tokenizer, &tokenized));
        }
        let sequences = plans_by_passage.iter().flatten().map(|plan| &plan.sequence);
        let log_probs = self.predict(sequences, cancel)?;

        let mut rest = &log_probs[..];
        for ((_, readings), plans) in passages.iter_mut().zip(plans_by_passage) {
            for plan in plans {
                let (log_probs, later) = rest.split_at(plan.sequence.asked.len());
                rest = later;
                for word in plan.words {
                    let scores = ChoiceScore::gather(&word.chains, log_probs);
                    blend::blend(&mut readings[word.reading], &scores);
                }
            }
        }
        Ok(())
    }

    /// The log-probability of each token that the sequences ask about, in order.
    fn predict<'a>(
        &self,
        sequences: impl Iterator<Item = &'a Sequence>,
        cancel: &Cancel,
    ) -> Result<Vec<f32>, Cancelled> {
        let mut sequences = sequences.peekable();
        let mut log_probs = Vec::new();
        while let Some(first) = sequences.next() {
            let mut batch = vec![first];
            let mut rows = first.rows();
            while let Some(next) = sequences.next_if(|next| rows + next.rows() <= BATCH_ROWS) {
                rows += next.rows();
                batch.push(next);
            }
            // The first pass starts rayon's threads, which inherit this one's low priority.
            log_probs.extend(rayon::scope(|_| self.bert.predict(&batch, cancel))?);
        }
        Ok(log_probs)
    }
}

impl Pace {
    /// The quicker of two passes. They have threads of their own, as rayon's must start at low priority.
    fn measure(bert: &Bert) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().build()?;
        let rows = (TIMED_ROWS_PER_THREAD * pool.current_num_threads()).min(MAX_ROWS);
        let asked = vec![Asked { row: 0, token: 0 }];
        let sequence = Sequence { text: vec![0; rows], branches: Vec::new(), asked };
        let mut quickest = Duration::MAX;
        for _ in 0..2 {
            let start = Instant::now();
            pool.install(|| bert.predict(&[&sequence], &Cancel::default()))?;
            quickest = quickest.min(start.elapsed());
        }
        Ok(Self { time_per_row: quickest / rows as u32 })
    }

    /// The wall time that a text is likely to take.
    pub fn time_for(self, bytes: usize, blanks: usize) -> Duration {
        // However few the blanks are, one of them may need a window.
        let window = (2 * unsure::WIDE_CONTEXT).min(bytes / BYTES_PER_TOKEN) * blanks.min(1);
        let rows = (ROWS_PER_BLANK * blanks as f32).max(window as f32);
        self.time_per_row.mul_f32(rows)
    }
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
