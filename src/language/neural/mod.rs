//! Rescores the words that the embedded engine is unsure of with a pretrained masked language model:
//! a transformer that reads text as *pieces* of words, and predicts the pieces that are masked.
//!
//! [`windows`] writes each candidate into its context, [`plan`] turns those into queries, [`bert`]
//! answers them in batches, and [`blend`] weighs the answers. The model's files come from a [`source`].

mod bert;
mod blend;
mod download;
mod error;
#[cfg(test)]
mod fit;
mod hub;
mod plan;
mod source;
mod windows;

use super::decode::reading::Reading;
use super::text::Snippet;
use crate::cancel::{Cancel, Cancelled};
use bert::{Bert, Query};
use blend::{Opinion, Weights};
use error::LoadError;
use plan::Chain;
use source::Source;
use windows::Restored;

/// Words whose queries are gathered and answered together, which bounds the memory for a long text.
const WORDS_AT_ONCE: usize = 64;
/// Pieces in one forward pass. A pass cannot be cancelled, so this bounds the wait.
const BATCH_PIECES: usize = 400;

pub struct Rescorer(Bert);

impl Rescorer {
    pub fn load(name: &str) -> Result<Self, LoadError> {
        let mut source = Source::new(name)?;
        let bert = Bert::load(&mut source)?;
        tracing::info!(model = name, revision = source.revision(), "loaded the neural model");
        Ok(Self(bert))
    }

    pub(super) fn rescore(
        &self,
        snippet: &Snippet,
        readings: &mut [Reading],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let opinions = self.opinions(snippet, readings, cancel)?;
        for (reading, opinions) in readings.iter_mut().zip(opinions) {
            Weights::FITTED.blend(reading, &opinions);
        }
        Ok(())
    }

    /// A list for each reading, which is empty if the word is not in doubt.
    fn opinions(
        &self,
        snippet: &Snippet,
        readings: &[Reading],
        cancel: &Cancel,
    ) -> Result<Vec<Vec<Opinion>>, Cancelled> {
        let restored = Restored::new(snippet, readings);
        let mut opinions = Vec::with_capacity(readings.len());
        for readings in readings.chunks(WORDS_AT_ONCE) {
            let mut queries = Vec::new();
            let plan = |reading: &Reading| {
                cancel.check()?;
                let windows = restored.windows(&self.0, reading);
                Ok(windows.map_or_else(Vec::new, |windows| {
                    plan::chains(&windows, self.0.mask, &mut queries)
                }))
            };
            let chains: Vec<Vec<Chain>> =
                readings.iter().map(plan).collect::<Result<_, Cancelled>>()?;
            let mut scores = self.score(&queries, chains.iter().flatten(), cancel)?.into_iter();
            opinions.extend(chains.iter().map(|chains| likeliest_spellings(chains, &mut scores)));
        }
        Ok(opinions)
    }

    /// Each chain's log-probability.
    fn score<'a>(
        &self,
        queries: &[Query],
        chains: impl Iterator<Item = &'a Chain> + Clone,
        cancel: &Cancel,
    ) -> Result<Vec<f32>, Cancelled> {
        let mut scores = vec![0.0; chains.clone().count()];
        let pieces: usize = queries.iter().map(|query| query.pieces.len()).sum();
        let size = queries.len().div_ceil(pieces.div_ceil(BATCH_PIECES).max(1)).max(1);
        for (number, batch) in queries.chunks(size).enumerate() {
            cancel.check()?;
            let predictions = self.0.predict(batch).expect("a trial at load has passed");
            for (score, chain) in scores.iter_mut().zip(chains.clone()) {
                for &(query, piece) in chain.steps.iter().filter(|step| step.0 / size == number) {
                    *score += predictions[query % size][piece as usize];
                }
            }
        }
        Ok(scores)
    }
}

/// Where a choice was tried in both cases, the likelier one speaks for it.
fn likeliest_spellings(chains: &[Chain], scores: impl Iterator<Item = f32>) -> Vec<Opinion> {
    let opinion = |(chain, score): (&Chain, f32)| Opinion {
        choice: chain.choice,
        score,
        pieces: chain.steps.len(),
    };
    let mut opinions: Vec<_> = chains.iter().zip(scores).map(opinion).collect();
    opinions.sort_by(|a, b| a.choice.cmp(&b.choice).then(b.score.total_cmp(&a.score)));
    opinions.dedup_by_key(|opinion| opinion.choice);
    opinions
}
