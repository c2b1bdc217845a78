//! Gathers all that is known of each finalist, as the ranker's features.
//!
//! The bare numbers here are the features' scales, which [`super::features`] explains.

use super::candidates::{BlankedWord, Candidate};
use super::context::Context;
use super::features::Feature::*;
use super::features::{FeatureVector, flag};
use super::match_model::MOST_INITIALS;
use super::names;
use crate::language::formats::FORMAT_2;
use crate::language::maths::{highest, softmax};
use crate::language::tables::Tables;
use crate::language::tables::embeddings::letter_row;
use crate::language::tables::lexicon::{ALPHABET, UNCOMMON, letter_index, nth_letter};
use crate::language::text::{Case, Snippet};

/// Where "none of these" starts, in nats behind the leader, before the ranker corrects it.
const NONE_OF_THESE: f32 = -7.0;
/// Stands for the spelling score of a candidate that the beam search dropped.
const MISSED_BY_SPELLING: f32 = -3.0;

/// Describes each candidate, and then "none of these", which keeps the confidence honest on unseen
/// names.
pub fn describe(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
) -> Vec<FeatureVector> {
    let token = &snippet.tokens[word.index];
    let leader = word.best();
    let none_of_these = describe_place(tables, snippet, context, word);
    let word_scores = word_scores(tables, context, word);
    let letter_scores = letter_scores(tables, snippet.word(word.index), context, word);
    let best_spelling = highest(word.candidates.iter().filter_map(|candidate| candidate.spelling));
    let unspelled = flag(word.ran_spelling_search) * MISSED_BY_SPELLING;

    let mut vectors = Vec::with_capacity(word.candidates.len() + 1);
    for (index, candidate) in word.candidates.iter().enumerate() {
        let Candidate { entry, terms, spelling, .. } = candidate;
        let mut features = none_of_these;
        features.base = candidate.score - leader.score;
        features[IsCandidate] = 1.0;
        features[BehindLeader] = features.base / 4.0;
        features[IsCommon] = flag(entry.is_common());
        features[IsSeen] = flag(candidate.is_seen);
        features[Frequency] = frequency(candidate);
        features[ContextDiversity] = tables.diversity(entry);
        features[CaseFit] = entry.case_score(token.case, token.starts_sentence) / 3.0;
        features[UsuallyCapital] = entry.habit.capital.max(-6.0) / 3.0;
        features[UsuallyUpper] = entry.habit.upper.max(-6.0) / 3.0 + 1.0;
        features[Backoff] = terms.backoff / 2.0;
        features[BigramBefore] = terms.bigram_before / 4.0;
        features[BigramAfter] = terms.bigram_after / 4.0;
        features[TrigramBefore] = terms.trigram_before / 3.0;
        features[TrigramAround] = terms.trigram_around / 3.0;
        features[TrigramAfter] = terms.trigram_after / 3.0;
        features[WordNetwork] = word_scores[index] / 3.0;
        features[LetterNetwork] = letter_scores[index].max(-15.0) / 3.0;
        features[SpellingBehindBest] =
            spelling.map_or(unspelled, |score| (score - best_spelling) / 4.0);
        features[Spelling] = spelling.map_or(0.0, |score| score.max(-60.0) / 20.0);
        features[PriorBehindLeader] = (candidate.prior - leader.prior).clamp(-15.0, 15.0) / 5.0;
        add_matches(word, candidate, &mut features);
        vectors.push(features);
    }
    vectors.push(none_of_these);
    names::add_evidence(tables, snippet, context, word, &mut vectors);
    vectors
}

/// The features that all the candidates share. "None of these" has only those.
fn describe_place(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
) -> FeatureVector {
    let token = &snippet.tokens[word.index];
    let pattern = snippet.word(word.index);
    let before = context.at(-1);
    let after = context.at(1);
    let last = &word.candidates[word.candidates.len() - 1];
    let mut features = FeatureVector { base: NONE_OF_THESE, features: [0.0; FORMAT_2.features] };
    features[WrittenLower] = flag(token.case == Case::Lower);
    features[WrittenCapital] = flag(token.case == Case::Capital);
    features[WrittenUpper] = flag(token.case == Case::Upper);
    features[TextHasOneCase] = flag(!snippet.is_cased);
    features[StartsSentence] = flag(token.starts_sentence);
    features[CapitalBefore] = flag(before.case.starts_upper());
    features[CapitalAfter] = flag(after.case.starts_upper());
    features[UncommonNeighbours] = flag(before.symbol == UNCOMMON) + flag(after.symbol == UNCOMMON);
    features[WordLength] = (pattern.len() as f32).ln() - 1.5;
    features[BlankCount] = (word.matches.len() as f32).ln();
    features[StartsWithBlank] = flag(word.matches[0].offset == 0);
    features[HasNonAscii] = flag(!pattern.is_ascii());
    features[RanSpellingSearch] = flag(word.ran_spelling_search);
    features[PlaceSuitsUncommon] = context.terms(&tables.trigrams, UNCOMMON).sum() / 4.0;
    features[LeaderFrequency] = frequency(word.best());
    features[FinalistSpread] = (last.score - word.best().score) / 5.0 + 1.0;
    features[TextLength] = (snippet.tokens.len().min(400) as f32).ln() - 4.3;
    features
}

/// Adds the match model's features, each as its mean over the word's blanks.
fn add_matches(word: &BlankedWord, candidate: &Candidate, features: &mut FeatureVector) {
    let mut add = |feature, value: f32| features[feature] += value / word.matches.len() as f32;
    let length = |bytes: u8| f32::from(bytes.min(8)) / 4.0;
    for matches in &word.matches {
        let found = matches.of(candidate.word[matches.offset]);
        add(IsRepeated, flag(found.repeats > 0));
        add(Repeats, f32::from(found.repeats).ln_1p());
        add(MatchingInitials, f32::from(found.initials.min(MOST_INITIALS)) / 2.0);
        add(MatchLength, length(found.length()));
        add(MatchShareOfWord, f32::from(found.length() + 1) / candidate.word.len() as f32);
        add(MatchBefore, length(found.before.in_word));
        add(MatchAfter, length(found.after.in_word));
        add(MatchReachesStart, flag(found.before.reaches_edge));
        add(MatchReachesEnd, flag(found.after.reaches_edge));
        add(MatchBeyondStart, length(found.before.beyond));
        add(MatchBeyondEnd, length(found.after.beyond));
    }
}

/// The word network's score for each candidate, less that for the leader.
fn word_scores(tables: &Tables, context: Context, word: &BlankedWord) -> Vec<f32> {
    let leader_row = word.best().entry.row;
    if word.candidates.iter().all(|candidate| candidate.entry.row == leader_row) {
        return vec![0.0; word.candidates.len()];
    }
    let score = tables.word_network.scorer(&context.word_inputs());
    let leader = score(leader_row);
    word.candidates
        .iter()
        .map(|candidate| (score(candidate.entry.row) - leader).clamp(-15.0, 15.0))
        .collect()
}

/// The letter network's log-probability of each candidate's letters. It knows only unusual words, so
/// it is not asked if every candidate is common.
fn letter_scores(
    tables: &Tables,
    pattern: &[u8],
    context: Context,
    word: &BlankedWord,
) -> Vec<f32> {
    let mut totals = vec![0.0; word.candidates.len()];
    if word.candidates.iter().all(|candidate| candidate.entry.is_common()) {
        return totals;
    }
    for offset in word.matches.iter().map(|matches| matches.offset) {
        let score = tables.letter_network.scorer(&context.letter_inputs(pattern, offset));
        let mut letters: [f32; ALPHABET] =
            std::array::from_fn(|index| score(letter_row(nth_letter(index))));
        softmax(&mut letters);
        for (total, candidate) in totals.iter_mut().zip(&word.candidates) {
            *total += letters[letter_index(candidate.word[offset])].ln();
        }
    }
    totals
}

/// A candidate's frequency, as a feature.
fn frequency(candidate: &Candidate) -> f32 {
    (candidate.entry.frequency.max(-30.0) + 14.0) / 5.0
}
