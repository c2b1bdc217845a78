//! The evidence that tells names apart: pairs, spelling clusters, counts and spelling.
//!
//! The bare numbers here are the features' scales, which [`super::features`] explains.

use super::candidates::BlankedWord;
use super::context::Context;
use super::features::Feature::*;
use super::features::{FeatureVector, flag};
use super::spelling;
use crate::language::maths::highest;
use crate::language::tables::Tables;
use crate::language::tables::clusters::{SHORTEST_WORD, SpellingClusters};
use crate::language::tables::embeddings::is_unusual;
use crate::language::tables::pairs::{MAX_COUNT, Pairs};
use crate::language::text::{Snippet, Word};

/// How many tokens on each side are evidence of a word's spelling cluster.
const CLUSTER_WINDOW: usize = 60;
/// Such a token weighs `LEAST_WEIGHT + NEAR_WEIGHT / √distance`. That is under 1 because a word's
/// trigrams overlap, and so repeat their evidence.
const LEAST_WEIGHT: f32 = 0.15;
const NEAR_WEIGHT: f32 = 0.5;

/// `vectors` are the features of each candidate, and then of "none of these".
pub fn add_evidence(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
    vectors: &mut [FeatureVector],
) {
    let Some(names) = &tables.names else { return };
    let nearby = unusual_nearby(snippet, context);
    let unusual_count = (nearby.len() as f32).ln_1p() - 1.5;
    for features in vectors.iter_mut() {
        features[UnusualNearby] = unusual_count;
    }
    for (features, candidate) in vectors.iter_mut().zip(&word.candidates) {
        features[IsUnusual] = flag(is_unusual(candidate.entry.row));
    }
    add_pairs(&names.pairs, snippet, word, vectors);
    if word.candidates.iter().any(|candidate| is_unusual(candidate.entry.row)) {
        add_cluster_fit(&names.clusters, snippet, &nearby, word, vectors);
    }
    if word.candidates.iter().any(|candidate| !candidate.entry.is_common()) {
        add_counts_and_spelling(tables, word, vectors);
    }
}

fn add_pairs(pairs: &Pairs, snippet: &Snippet, word: &BlankedWord, vectors: &mut [FeatureVector]) {
    // Having been seen at all counts for as much as the highest count.
    let feature = |count: u8| flag(count > 0) + f32::from(count) / f32::from(MAX_COUNT);
    for (features, candidate) in vectors.iter_mut().zip(&word.candidates) {
        if word.index > 0 {
            let before = snippet.word(word.index - 1);
            features[PairBefore] = feature(pairs.count(before, &candidate.word));
        }
        if word.index + 1 < snippet.tokens.len() {
            let after = snippet.word(word.index + 1);
            features[PairAfter] = feature(pairs.count(&candidate.word, after));
        }
    }
}

fn add_cluster_fit(
    clusters: &SpellingClusters,
    snippet: &Snippet,
    nearby: &[usize],
    word: &BlankedWord,
    vectors: &mut [FeatureVector],
) {
    let weighted_words = nearby.iter().map(|&other| {
        let distance = other.abs_diff(word.index) as f32;
        (snippet.word(other), LEAST_WEIGHT + NEAR_WEIGHT / distance.sqrt())
    });
    let prior = clusters.prior(weighted_words);
    let leader = clusters.log_likelihood(&word.best().word, &prior);
    // The leader's own is zero.
    for (features, candidate) in vectors.iter_mut().zip(&word.candidates).skip(1) {
        let lead = clusters.log_likelihood(&candidate.word, &prior) - leader;
        features[ClusterFit] = lead.clamp(-6.0, 6.0) / 1.5;
    }
}

fn add_counts_and_spelling(tables: &Tables, word: &BlankedWord, vectors: &mut [FeatureVector]) {
    let scores = spelling_scores(tables, word);
    let best = highest(scores.iter().copied());
    for ((features, candidate), score) in vectors.iter_mut().zip(&word.candidates).zip(scores) {
        let level = tables.lexicon.rare_level(&candidate.word).unwrap_or(0);
        let bytes_with_end = candidate.word.len() as f32 + 1.0;
        features[RareCount] = f32::from(level) / 3.0;
        features[AnySpellingBehindBest] = (score - best).max(-16.0) / 4.0;
        features[AnySpellingPerByte] = score.max(-60.0) / bytes_with_end + 2.3;
    }
}

/// The indices of the tokens that are evidence of the cluster. Unusual words that end alike share a
/// row, and only the nearest of them counts, so that a repeated name counts once.
fn unusual_nearby(snippet: &Snippet, context: Context) -> Vec<usize> {
    let Context { words, index } = context;
    let start = index.saturating_sub(CLUSTER_WINDOW);
    let end = words.len().min(index + 1 + CLUSTER_WINDOW);
    let is_evidence = |&other: &usize| {
        let row = words[other].row;
        is_unusual(row) && row != words[index].row && snippet.word(other).len() >= SHORTEST_WORD
    };
    let mut found: Vec<usize> = (start..end).filter(is_evidence).collect();
    found.sort_unstable_by_key(|&other| (words[other].row, other.abs_diff(index), other));
    found.dedup_by_key(|other| words[*other].row);
    found
}

/// The spelling model's log-probability of each candidate.
fn spelling_scores(tables: &Tables, word: &BlankedWord) -> Vec<f32> {
    let unscored: Vec<Word> = word
        .candidates
        .iter()
        .filter(|candidate| candidate.spelling.is_none())
        .map(|candidate| candidate.word)
        .collect();
    let mut newly_scored = spelling::score(&tables.spelling, &unscored).into_iter();
    let mut scores = Vec::with_capacity(word.candidates.len());
    for candidate in &word.candidates {
        scores.push(match candidate.spelling {
            Some(score) => score,
            None => newly_scored.next().expect("each was scored").score,
        });
    }
    scores
}
