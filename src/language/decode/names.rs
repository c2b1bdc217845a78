//! The evidence that tells names apart: their pairs, their flavour, their counts and their spelling.

use super::candidates::{BlankedWord, Candidate};
use super::context::Context;
use super::features::Feature::*;
use super::features::{Description, flag};
use super::spelling;
use crate::language::maths::highest;
use crate::language::tables::Tables;
use crate::language::tables::embeddings::is_unusual;
use crate::language::tables::flavours::SHORTEST_WORD;
use crate::language::tables::pairs::MAX_COUNT;
use crate::language::text::{Snippet, Word};

/// How many tokens on each side lend a word their flavour.
const FLAVOUR_REACH: usize = 60;
/// Each of them has this weight, and that much more over the root of its distance. The weights are
/// under 1 because a word's runs overlap, and so repeat their evidence.
const LEAST_WEIGHT: f32 = 0.15;
const NEAR_WEIGHT: f32 = 0.5;

/// Adds to the descriptions of each candidate and of "none of these".
pub fn add_evidence(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
    descriptions: &mut [Description],
) {
    let Some((pairs, flavours)) = &tables.names else { return };
    let BlankedWord { index, ref candidates, .. } = *word;
    let nearby = unusual_nearby(snippet, context);
    let unusual_count = (nearby.len() as f32).ln_1p() - 1.5;
    descriptions.iter_mut().for_each(|own| own[UnusualNearby] = unusual_count);

    let before = index.checked_sub(1).map(|index| snippet.word(index));
    let after = (index + 1 < snippet.tokens.len()).then(|| snippet.word(index + 1));
    let seen = |count: u8| f32::from(count.min(1)) + f32::from(count) / f32::from(MAX_COUNT);
    for (own, Candidate { word, entry, .. }) in descriptions.iter_mut().zip(candidates) {
        own[IsUnusual] = flag(is_unusual(entry.row));
        own[PairBefore] = before.map_or(0.0, |before| seen(pairs.count(before, word)));
        own[PairAfter] = after.map_or(0.0, |after| seen(pairs.count(word, after)));
    }

    if candidates.iter().any(|candidate| is_unusual(candidate.entry.row)) {
        let weight = |at: usize| LEAST_WEIGHT + NEAR_WEIGHT / (at.abs_diff(index) as f32).sqrt();
        let blend = flavours.blend(nearby.iter().map(|&at| (snippet.word(at), weight(at))));
        let leader = flavours.suits(&word.best().word, &blend);
        for (own, Candidate { word, .. }) in descriptions.iter_mut().zip(candidates).skip(1) {
            own[Flavour] = (flavours.suits(word, &blend) - leader).clamp(-6.0, 6.0) / 1.5;
        }
    }

    if candidates.iter().any(|candidate| !candidate.entry.is_common()) {
        let scores = spelling_scores(tables, word);
        let best = highest(scores.iter().copied());
        for ((own, Candidate { word, .. }), score) in
            descriptions.iter_mut().zip(candidates).zip(scores)
        {
            own[RareCount] = f32::from(tables.lexicon.rare_level(word).unwrap_or(0)) / 3.0;
            own[AnySpellingBehindBest] = (score - best).max(-16.0) / 4.0;
            own[AnySpellingPerByte] = score.max(-60.0) / (word.len() as f32 + 1.0) + 2.3;
        }
    }
}

/// The tokens that lend their flavour. Of words that end alike, as repeats do, only the nearest does.
fn unusual_nearby(snippet: &Snippet, context: Context) -> Vec<usize> {
    let Context { words, index } = context;
    let near = index.saturating_sub(FLAVOUR_REACH)..words.len().min(index + 1 + FLAVOUR_REACH);
    let lends = |&at: &usize| {
        let row = words[at].row;
        is_unusual(row) && row != words[index].row && snippet.word(at).len() >= SHORTEST_WORD
    };
    let mut found: Vec<usize> = near.filter(lends).collect();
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
    word.candidates.iter().filter_map(|own| own.spelling.or_else(|| scores.next())).collect()
}
