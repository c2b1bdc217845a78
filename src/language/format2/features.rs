//! What the ranker is told about each finalist: format 1's 48 numbers, and then 8 more.
//!
//! The shifts, divisors and limits below only bring each feature to about -1 to 1.

use super::flavours::SHORTEST_WORD;
use super::{Evidence, pairs};
use crate::language::format1::candidates::BlankedWord;
use crate::language::format1::context::Context;
use crate::language::format1::rows::is_unusual;
use crate::language::format1::{features as inherited, spelling};
use crate::language::maths::ranker::Row;
use crate::language::text::{Snippet, Word};
use Feature::*;

/// The further inputs, in the order of the ranker's weights.
enum Feature {
    /// How many unusual words are nearby: many in a text on an obscure subject.
    UnusualNearby = inherited::COUNT as isize,

    // The candidate. From here on, all are zero for "none of these".
    IsUnusual,
    /// How often a rare word was seen. Its frequency mixes this with its spelling.
    RareCount,
    PairBefore,
    PairAfter,
    /// How well it suits the flavour of the unusual words nearby, next to the leader.
    Flavour,
    // Unlike format 1's, these two cover the finalists that the spelling model did not propose.
    SpellingBehindBest,
    SpellingPerByte,
}

/// Made up with zeros to a length that the layers take at full speed.
pub const COUNT: usize = (SpellingPerByte as usize + 1).next_multiple_of(16);

/// How many tokens on each side lend a word their flavour.
const FLAVOUR_REACH: usize = 60;
/// Each of them has this weight, and that much more over the root of its distance. The weights are
/// under 1 because a word's runs overlap, and so repeat their evidence.
const LEAST_WEIGHT: f32 = 0.15;
const NEAR_WEIGHT: f32 = 0.5;

/// A row for each candidate, and then one for "none of these".
pub fn rows(
    evidence: &Evidence,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
) -> Vec<Row<COUNT>> {
    let Evidence { tables, pairs, flavours } = evidence;
    let nearby = unusual_nearby(snippet, context);
    let widen = |Row { base, features: first }: &Row<{ inherited::COUNT }>| {
        let mut features = [0.0; COUNT];
        features[..inherited::COUNT].copy_from_slice(first);
        features[UnusualNearby as usize] = (nearby.len() as f32).ln_1p() - 1.5;
        Row { base: *base, features }
    };
    let mut rows: Vec<_> =
        inherited::rows(tables, snippet, context, word).iter().map(widen).collect();
    let mut set = |feature: Feature, values: &mut dyn Iterator<Item = f32>| {
        let at = feature as usize;
        rows.iter_mut().zip(values).for_each(|(row, value)| row.features[at] = value);
    };
    let entries = || word.candidates.iter().map(|candidate| &candidate.entry);
    let words = || word.candidates.iter().map(|candidate| &*candidate.word);

    let seen = |count: u8| f32::from(count.min(1)) + f32::from(count) / f32::from(pairs::MAX_COUNT);
    if let Some(before) = word.index.checked_sub(1).map(|index| snippet.word(index)) {
        set(PairBefore, &mut words().map(|own| seen(pairs.count(before, own))));
    }
    if word.index + 1 < snippet.tokens.len() {
        let after = snippet.word(word.index + 1);
        set(PairAfter, &mut words().map(|own| seen(pairs.count(own, after))));
    }
    if entries().any(|entry| is_unusual(entry.row)) {
        set(IsUnusual, &mut entries().map(|entry| u8::from(is_unusual(entry.row)).into()));
        let weight =
            |index: usize| LEAST_WEIGHT + NEAR_WEIGHT / (index.abs_diff(word.index) as f32).sqrt();
        let blend = flavours.blend(nearby.iter().map(|&at| (snippet.word(at), weight(at))));
        let leader = flavours.suits(&word.best().word, &blend);
        let ahead = |own| (flavours.suits(own, &blend) - leader).clamp(-6.0, 6.0) / 1.5;
        set(Flavour, &mut [0.0].into_iter().chain(words().skip(1).map(ahead)));
    }
    if entries().any(|entry| !entry.is_common()) {
        let level =
            |own| tables.lexicon.rare_level(own).map_or(0.0, |level| f32::from(level) / 3.0);
        set(RareCount, &mut words().map(level));
        let scores = spelling_scores(evidence, word);
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let bytes = word.best().word.len() as f32 + 1.0;
        set(SpellingBehindBest, &mut scores.iter().map(|own| (own - best).max(-16.0) / 4.0));
        set(SpellingPerByte, &mut scores.iter().map(|own| own.max(-60.0) / bytes + 2.3));
    }
    rows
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
fn spelling_scores(evidence: &Evidence, word: &BlankedWord) -> Vec<f32> {
    let unspelled = word.candidates.iter().filter(|candidate| candidate.spelling.is_none());
    let unspelled: Vec<Word> = unspelled.map(|candidate| candidate.word).collect();
    let scored = spelling::score(&evidence.tables.spelling, &unspelled);
    let mut scores = scored.iter().map(|found| found.score);
    word.candidates.iter().filter_map(|own| own.spelling.or_else(|| scores.next())).collect()
}
