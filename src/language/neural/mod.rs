//! Rescores the words that the embedded engine is unsure of with a pretrained masked language model:
//! a transformer that predicts masked tokens. In this folder a *token* is its subword token.
//!
//! | File | Job |
//! |---|---|
//! | [`unsure`] | finds the unsure words, and spells their choices with the [`tokenizer`] |
//! | [`pass`] | masks them all in one short sequence |
//! | [`bert`] | runs the model on it, with the int8 matrix products of [`linear`] |
//! | [`blend`] | weighs its scores against the embedded engine's |
//! | [`config`], [`safetensors`] | read the model's files, from a folder or by [`hub`] and [`download`] |

mod bert;
mod blend;
mod config;
mod download;
#[cfg(test)]
mod fit;
mod hub;
mod linear;
mod pass;
mod safetensors;
#[cfg(test)]
mod tests;
mod tokenizer;
mod unsure;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::decode::reading::Reading;
use super::text::{LONGEST_PASSAGE, Snippet};
use crate::cancel::{Cancel, Cancelled};
use bert::Bert;
use blend::{ChoiceScore, Weights};
use config::Config;
use hub::Repository;
use pass::{MAX_ROWS, Pass};
use safetensors::Safetensors;
use tokenizer::Tokenizer;

/// The tokenizer, and what reading it and packing the weights take for a moment.
const LOADING_BYTES: usize = 64 << 20;
/// A thread's stack and its kernels' buffers.
const THREAD_BYTES: usize = 4 << 20;
/// Multiply-adds in a nanosecond, on one core of the slowest processors that have AVX2.
const WEIGHTS_PER_NANO: usize = 12;

pub struct Rescorer {
    tokenizer: Tokenizer,
    bert: Bert,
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
        let tokenizer = source.read("tokenizer.json", |path| {
            Tokenizer::new(serde_json::from_slice(&fs::read(path)?)?, config.vocabulary)
        })?;
        let bert = source
            .read("model.safetensors", |path| Bert::load(config, &mut Safetensors::open(path)?))?;
        tracing::info!(model = name, revision = source.revision(), "loaded the neural model");
        Ok(Self { tokenizer, bert })
    }

    /// The nanoseconds of one core and the bytes that a text may take, if all its words are unsure.
    pub fn cost(&self, bytes: usize, blanks: usize) -> (u64, u64) {
        let config = self.bert.config;
        let rows = (blanks * 2 * unsure::WIDE_CONTEXT).min(bytes / 4 + 4 * blanks);
        let one_pass = self.bert.working_bytes(MAX_ROWS);
        let nanos = rows as u64 * (config.layer_weights() / WEIGHTS_PER_NANO) as u64;
        (nanos, (one_pass + 2000 * blanks.min(LONGEST_PASSAGE)) as u64)
    }

    pub(super) fn rescore(
        &self,
        snippet: &Snippet,
        readings: &mut [Reading],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        for (reading, scores) in self.scores(snippet, readings, cancel)? {
            Weights::FITTED.blend(&mut readings[reading], &scores);
        }
        Ok(())
    }

    /// The scores of each unsure word, with the index of its reading.
    fn scores(
        &self,
        snippet: &Snippet,
        readings: &[Reading],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, Vec<ChoiceScore>)>, Cancelled> {
        let (tokens, words) = unsure::find(&self.tokenizer, snippet, readings, cancel)?;
        let mut scores = Vec::with_capacity(words.len());
        while let left @ [_, ..] = &words[scores.len()..] {
            let Pass { text, branches, steps, chains } = Pass::new(&self.tokenizer, &tokens, left);
            // The first pass starts rayon's threads, which inherit this one's low priority.
            let log_probs = rayon::scope(|_| self.bert.predict(&text, &branches, &steps, cancel))?;
            for (word, chains) in left.iter().zip(chains) {
                let scored =
                    chains.into_iter().map(|chain| (chain.choice, &log_probs[chain.steps]));
                scores.push((word.reading, ChoiceScore::gather(scored)));
            }
        }
        Ok(scores)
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
