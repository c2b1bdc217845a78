//! The evidence that tells names apart: pairs, spelling clusters, counts and spelling.

use super::candidates::{BlankedWord, Candidate};
use super::context::Context;
use super::features::Feature::*;
use super::features::{FeatureVector, flag};
use super::spelling;
use crate::language::maths::highest;
use crate::language::tables::Tables;
use crate::language::tables::clusters::SHORTEST_WORD;
use crate::language::tables::embeddings::is_unusual;
use crate::language::tables::pairs::MAX_COUNT;
use crate::language::text::{Snippet, Word};

/// How many tokens on each side are evidence of a word's spelling cluster.
const CLUSTER_WINDOW: usize = 60;
/// Each of them has this weight, and that much more over the root of its distance. The weights are
/// under 1 because a word's trigrams overlap, and so repeat their evidence.
const LEAST_WEIGHT: f32 = 0.15;
const NEAR_WEIGHT: f32 = 0.5;

/// Adds to the features of each candidate and of "none of these".
pub fn add_evidence(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
    vectors: &mut [FeatureVector],
) {
    let Some((pairs, clusters)) = &tables.names else { return };
    let BlankedWord { index, ref candidates, .. } = *word;
    let nearby = unusual_nearby(snippet, context);
    let unusual_count = (nearby.len() as f32).ln_1p() - 1.5;
    vectors.iter_mut().for_each(|features| features[UnusualNearby] = unusual_count);

    let before = index.checked_sub(1).map(|index| snippet.word(index));
    let after = (index + 1 < snippet.tokens.len()).then(|| snippet.word(index + 1));
    let seen = |count: u8| f32::from(count.min(1)) + f32::from(count) / f32::from(MAX_COUNT);
    for (features, Candidate { word, entry, .. }) in vectors.iter_mut().zip(candidates) {
        features[IsUnusual] = flag(is_unusual(entry.row));
        features[PairBefore] = before.map_or(0.0, |before| seen(pairs.count(before, word)));
        features[PairAfter] = after.map_or(0.0, |after| seen(pairs.count(word, after)));
    }

    if candidates.iter().any(|candidate| is_unusual(candidate.entry.row)) {
        let weight = |at: usize| LEAST_WEIGHT + NEAR_WEIGHT / (at.abs_diff(index) as f32).sqrt();
        let prior = clusters.prior(nearby.iter().map(|&at| (snippet.word(at), weight(at))));
        let leader = clusters.log_likelihood(&word.best().word, &prior);
        for (features, Candidate { word, .. }) in vectors.iter_mut().zip(candidates).skip(1) {
            features[ClusterFit] =
                (clusters.log_likelihood(word, &prior) - leader).clamp(-6.0, 6.0) / 1.5;
        }
    }

    if candidates.iter().any(|candidate| !candidate.entry.is_common()) {
        let scores = spelling_scores(tables, word);
        let best = highest(scores.iter().copied());
        for ((features, Candidate { word, .. }), score) in
            vectors.iter_mut().zip(candidates).zip(scores)
        {
            features[RareCount] = f32::from(tables.lexicon.rare_level(word).unwrap_or(0)) / 3.0;
            features[AnySpellingBehindBest] = (score - best).max(-16.0) / 4.0;
            features[AnySpellingPerByte] = score.max(-60.0) / (word.len() as f32 + 1.0) + 2.3;
        }
    }
}

/// The evidence of the cluster. Of words that end alike, as repeats do, only the nearest counts.
fn unusual_nearby(snippet: &Snippet, context: Context) -> Vec<usize> {
    let Context { words, index } = context;
    let near = index.saturating_sub(CLUSTER_WINDOW)..words.len().min(index + 1 + CLUSTER_WINDOW);
    let is_evidence = |&at: &usize| {
        let row = words[at].row;
        is_unusual(row) && row != words[index].row && snippet.word(at).len() >= SHORTEST_WORD
    };
    let mut found: Vec<usize> = near.filter(is_evidence).collect();
    found.sort_unstable_by_key(|&at| (words[at].row, at.abs_diff(index), at));
    found.dedup_by_key(|at| words[*at].row);
    found
}

/// The spelling model's log-probability of each candidate.
fn spelling_scores(tables: &Tables, word: &BlankedWord) -> Vec<f32> {
    let unspelled = word.candidates.iter().filter(|candidate| candidate.spelling.is_none());
    let unspelled: Vec<Word> = unspelled.map(|candidate| candidate.word).collect();
    let scored = spelling::score(&tables.spelling, &unspelled);
    let mut scores = scored.iter().map(|found| found.score);
    word.candidates
        .iter()
        .filter_map(|candidate| candidate.spelling.or_else(|| scores.next()))
        .collect()
}
