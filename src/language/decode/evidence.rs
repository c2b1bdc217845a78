//! Gathers all that is known of each finalist, as the ranker's features.

use super::candidates::{BlankedWord, Candidate};
use super::context::Context;
use super::features::Feature::*;
use super::features::{FeatureVector, flag};
use super::match_model::Match;
use super::names;
use crate::language::formats::FORMAT_2;
use crate::language::maths::{highest, softmax};
use crate::language::tables::Tables;
use crate::language::tables::embeddings::letter_row;
use crate::language::tables::lexicon::UNCOMMON;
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
    let none = describe_place(tables, snippet, context, word);
    let word_scores = word_scores(tables, context, word);
    let letter_scores = letter_scores(tables, snippet.word(word.index), context, word);
    let best_spelling = highest(word.candidates.iter().filter_map(|candidate| candidate.spelling));
    let unspelled = flag(word.ran_spelling_search) * MISSED_BY_SPELLING;

    let describe = |(index, candidate): (usize, &Candidate)| {
        let Candidate { entry, terms, spelling, .. } = candidate;
        let mut features = none;
        features.base = candidate.score - word.best().score;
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
        features[BigramBefore] = terms.bigrams[0] / 4.0;
        features[BigramAfter] = terms.bigrams[1] / 4.0;
        features[TrigramBefore] = terms.trigrams[0] / 3.0;
        features[TrigramAround] = terms.trigrams[1] / 3.0;
        features[TrigramAfter] = terms.trigrams[2] / 3.0;
        features[WordNetwork] = word_scores[index] / 3.0;
        features[LetterNetwork] = letter_scores[index].max(-15.0) / 3.0;
        features[SpellingBehindBest] =
            spelling.map_or(unspelled, |score| (score - best_spelling) / 4.0);
        features[Spelling] = spelling.map_or(0.0, |score| score.max(-60.0) / 20.0);
        features[PriorBehindLeader] =
            (candidate.prior - word.best().prior).clamp(-15.0, 15.0) / 5.0;
        add_matches(word, candidate, &mut features);
        features
    };
    let mut all: Vec<_> = word.candidates.iter().enumerate().map(describe).chain([none]).collect();
    names::add_evidence(tables, snippet, context, word, &mut all);
    all
}

/// What all the candidates share, which is all that is said of "none of these".
fn describe_place(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
) -> FeatureVector {
    let (token, pattern) = (&snippet.tokens[word.index], snippet.word(word.index));
    let (before, after) = (context.at(-1), context.at(1));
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

fn add_matches(word: &BlankedWord, candidate: &Candidate, features: &mut FeatureVector) {
    let mut add = |feature, value: f32| features[feature] += value / word.matches.len() as f32;
    let length = |bytes: u8| f32::from(bytes.min(8)) / 4.0;
    for matches in &word.matches {
        let found @ Match { before, after, .. } = matches.of(candidate.word[matches.offset]);
        add(IsRepeated, flag(found.repeats > 0));
        add(Repeats, f32::from(found.repeats).ln_1p());
        add(MatchingInitials, f32::from(found.initials.min(3)) / 2.0);
        add(MatchLength, length(found.length()));
        add(MatchShareOfWord, f32::from(found.length() + 1) / candidate.word.len() as f32);
        add(MatchBefore, length(before.in_word));
        add(MatchAfter, length(after.in_word));
        add(MatchReachesStart, flag(before.reaches_edge));
        add(MatchReachesEnd, flag(after.reaches_edge));
        add(MatchBeyondStart, length(before.beyond));
        add(MatchBeyondEnd, length(after.beyond));
    }
}

/// How well each candidate suits its neighbours, next to the leader.
fn word_scores(tables: &Tables, context: Context, word: &BlankedWord) -> Vec<f32> {
    if word.candidates.iter().all(|candidate| candidate.entry.row == word.best().entry.row) {
        return vec![0.0; word.candidates.len()];
    }
    let score = tables.word_network.scorer(&context.word_inputs());
    let best = score(word.best().entry.row);
    word.candidates
        .iter()
        .map(|candidate| (score(candidate.entry.row) - best).clamp(-15.0, 15.0))
        .collect()
}

/// The log-probability of each candidate's letters, were the word an uncommon one.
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
        let mut letters: [f32; 26] = std::array::from_fn(|at| score(letter_row(b'a' + at as u8)));
        softmax(&mut letters);
        for (total, candidate) in totals.iter_mut().zip(&word.candidates) {
            *total += letters[usize::from(candidate.word[offset] - b'a')].ln();
        }
    }
    totals
}

fn frequency(candidate: &Candidate) -> f32 {
    (candidate.entry.frequency.max(-30.0) + 14.0) / 5.0
}
