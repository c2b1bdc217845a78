//! What the ranker is told about each finalist: 48 numbers.
//!
//! The shifts, divisors and limits below only bring each feature to about -1 to 1, where a network
//! learns best. A trained ranker expects exactly these.

use std::ops::{Index, IndexMut};

use super::candidates::{BlankedWord, Candidate};
use super::context::Context;
use super::echo::Echo;
use super::lexicon::UNCOMMON;
use super::rows::letter_row;
use super::tables::Tables;
use crate::language::maths::ranker::Row;
use crate::language::maths::softmax;
use crate::language::text::{Case, Snippet};
use Feature::*;

/// The ranker's inputs, in the order of its weights. "The leader" is the best by trigrams.
#[derive(Clone, Copy)]
enum Feature {
    // The blanked word and its place: the same for all of its candidates.
    WrittenLower,
    WrittenCapital,
    WrittenUpper,
    TextHasOneCase,
    StartsSentence,
    CapitalBefore,
    CapitalAfter,
    /// How many of the two words next door are uncommon.
    UncommonNeighbours,
    WordLength,
    BlankCount,
    StartsWithBlank,
    HasNonAscii,
    /// Whether the spelling model was asked.
    WasSpelled,
    /// How well the trigrams like an uncommon word here.
    PlaceSuitsUncommon,
    LeaderFrequency,
    /// How far the last finalist is behind the leader.
    FinalistSpread,
    TextLength,

    // The candidate. From here on, all are zero for "none of these".
    IsCandidate,
    BehindLeader,
    IsCommon,
    /// Whether training saw the word at all.
    IsSeen,
    Frequency,
    /// How much more its unigram is than its frequency: high for a word of many contexts.
    Versatility,
    /// How likely it is to be written in this case.
    CaseFit,
    UsuallyCapital,
    UsuallyUpper,
    // The six terms of its trigram score.
    Backoff,
    BigramBefore,
    BigramAfter,
    TrigramBefore,
    TrigramAround,
    TrigramAfter,
    WordNetwork,
    LetterNetwork,
    SpellingBehindBest,
    Spelling,
    PriorBehindLeader,

    // The echoes of the candidate's letters, as the mean over its blanks.
    IsRepeated,
    Repeats,
    MatchingInitials,
    EchoLength,
    EchoShareOfWord,
    EchoBefore,
    EchoAfter,
    EchoReachesStart,
    EchoReachesEnd,
    EchoBeyondStart,
    EchoBeyondEnd,
}

pub const COUNT: usize = EchoBeyondEnd as usize + 1;

/// Where "none of these" starts, in nats behind the leader, before the ranker corrects it.
const NONE_OF_THESE: f32 = -7.0;

/// A row for each candidate, and then one for "none of these", which keeps the confidence honest on
/// unseen names.
pub fn rows(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
) -> Vec<Row<COUNT>> {
    let token = &snippet.tokens[word.index];
    let shared = describe_place(tables, snippet, context, word);
    let word_scores = word_scores(tables, context, word);
    let letter_scores = letter_scores(tables, snippet.word(word.index), context, word);
    let spellings = word.candidates.iter().filter_map(|candidate| candidate.spelling);
    let best_spelling = spellings.fold(f32::MIN, f32::max);
    let unspelled = -flag(word.is_spelled) * 3.0;

    let describe = |(index, candidate): (usize, &Candidate)| {
        let Candidate { entry, terms, spelling, .. } = candidate;
        let base = candidate.score - word.best().score;
        let unigram = tables.trigrams.unigram(entry.symbol.into());
        let mut row = shared;
        row[IsCandidate] = 1.0;
        row[BehindLeader] = base / 4.0;
        row[IsCommon] = flag(entry.is_common());
        row[IsSeen] = flag(candidate.is_seen);
        row[Frequency] = frequency(candidate);
        row[Versatility] = if entry.is_common() { unigram - entry.frequency } else { 0.0 };
        row[CaseFit] = entry.case_score(token.case, token.starts_sentence) / 3.0;
        row[UsuallyCapital] = entry.habit.capital.max(-6.0) / 3.0;
        row[UsuallyUpper] = entry.habit.upper.max(-6.0) / 3.0 + 1.0;
        row[Backoff] = terms.backoff / 2.0;
        row[BigramBefore] = terms.bigrams[0] / 4.0;
        row[BigramAfter] = terms.bigrams[1] / 4.0;
        row[TrigramBefore] = terms.trigrams[0] / 3.0;
        row[TrigramAround] = terms.trigrams[1] / 3.0;
        row[TrigramAfter] = terms.trigrams[2] / 3.0;
        row[WordNetwork] = word_scores[index] / 3.0;
        row[LetterNetwork] = letter_scores[index].max(-15.0) / 3.0;
        row[SpellingBehindBest] = spelling.map_or(unspelled, |own| (own - best_spelling) / 4.0);
        row[Spelling] = spelling.map_or(0.0, |own| own.max(-60.0) / 20.0);
        row[PriorBehindLeader] = (candidate.prior - word.best().prior).clamp(-15.0, 15.0) / 5.0;
        add_echoes(word, candidate, &mut row);
        Row { base, features: row.0 }
    };
    let none = Row { base: NONE_OF_THESE, features: shared.0 };
    word.candidates.iter().enumerate().map(describe).chain([none]).collect()
}

fn describe_place(
    tables: &Tables,
    snippet: &Snippet,
    context: Context,
    word: &BlankedWord,
) -> Features {
    let (token, pattern) = (&snippet.tokens[word.index], snippet.word(word.index));
    let (before, after) = (context.at(-1), context.at(1));
    let last = &word.candidates[word.candidates.len() - 1];
    let mut row = Features([0.0; COUNT]);
    row[WrittenLower] = flag(token.case == Case::Lower);
    row[WrittenCapital] = flag(token.case == Case::Capital);
    row[WrittenUpper] = flag(token.case == Case::Upper);
    row[TextHasOneCase] = flag(!snippet.is_cased);
    row[StartsSentence] = flag(token.starts_sentence);
    row[CapitalBefore] = flag(before.case.starts_upper());
    row[CapitalAfter] = flag(after.case.starts_upper());
    row[UncommonNeighbours] = flag(before.symbol == UNCOMMON) + flag(after.symbol == UNCOMMON);
    row[WordLength] = (pattern.len() as f32).ln() - 1.5;
    row[BlankCount] = (word.echoes.len() as f32).ln();
    row[StartsWithBlank] = flag(word.echoes[0].offset == 0);
    row[HasNonAscii] = flag(!pattern.is_ascii());
    row[WasSpelled] = flag(word.is_spelled);
    row[PlaceSuitsUncommon] = context.terms(&tables.trigrams, UNCOMMON).sum() / 4.0;
    row[LeaderFrequency] = frequency(word.best());
    row[FinalistSpread] = (last.score - word.best().score) / 5.0 + 1.0;
    row[TextLength] = (snippet.tokens.len().min(400) as f32).ln() - 4.3;
    row
}

fn add_echoes(word: &BlankedWord, candidate: &Candidate, row: &mut Features) {
    let mut add = |feature, value: f32| row[feature] += value / word.echoes.len() as f32;
    let length = |bytes: u8| f32::from(bytes.min(8)) / 4.0;
    for echoes in &word.echoes {
        let echo @ Echo { before, after, .. } = echoes.of(candidate.word[echoes.offset]);
        add(IsRepeated, flag(echo.repeats > 0));
        add(Repeats, f32::from(echo.repeats).ln_1p());
        add(MatchingInitials, f32::from(echo.initials.min(3)) / 2.0);
        add(EchoLength, length(echo.length()));
        add(EchoShareOfWord, f32::from(echo.length() + 1) / candidate.word.len() as f32);
        add(EchoBefore, length(before.in_word));
        add(EchoAfter, length(after.in_word));
        add(EchoReachesStart, flag(before.reaches_edge));
        add(EchoReachesEnd, flag(after.reaches_edge));
        add(EchoBeyondStart, length(before.beyond));
        add(EchoBeyondEnd, length(after.beyond));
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
    for offset in word.echoes.iter().map(|echoes| echoes.offset) {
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

fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

#[derive(Clone, Copy)]
struct Features([f32; COUNT]);

impl Index<Feature> for Features {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}
