//! The last word on a gap: a small network that weighs every signal for each finalist.
//!
//! It learns a correction to the trigram score, so an untrained ranker changes nothing. One extra
//! row stands for "none of these", which keeps the confidence honest on unseen names.

use super::Model;
use super::context::{Context, letter_row};
use super::echo::Echo;
use super::gap::{Candidate, Gap};
use super::layers::{Layers, softmax};
use super::lexicon::UNCOMMON;
use super::tokens::{Case, Snippet};

pub const SIZES: [usize; 4] = [FEATURES, 64, 32, 1];
const FEATURES: usize = 48;

/// Where "none of these" starts, in nats behind the best candidate.
const NONE_OF_THESE: f32 = -7.0;

pub struct Row {
    pub base: f32,
    pub features: [f32; FEATURES],
}

pub fn probabilities(layers: &Layers, rows: &[Row]) -> Vec<f32> {
    let mut scores: Vec<f32> =
        rows.iter().map(|row| row.base + layers.apply(&row.features)[0]).collect();
    softmax(&mut scores);
    scores
}

/// A row for each candidate, then one for none of them. Features are scaled to about -1 to 1.
pub fn rows(model: &Model, snippet: &Snippet, context: Context, gap: &Gap) -> Vec<Row> {
    let token = &snippet.tokens[gap.index];
    let shared = describe_gap(model, snippet, context, gap);
    let fits = word_scores(model, context, gap);
    let letters = letter_scores(model, snippet.word(gap.index), context, gap);
    let spellings = gap.candidates.iter().filter_map(|candidate| candidate.spelling);
    let best_spelling = spellings.fold(f32::MIN, f32::max);

    let describe = |(index, candidate): (usize, &Candidate)| {
        let Candidate { entry, terms, .. } = candidate;
        let base = candidate.score - gap.best().score;
        let unigram = model.words.unigram(entry.symbol.into());
        let own = [
            1.0,
            base / 4.0,
            flag(entry.is_common()),
            flag(candidate.is_seen),
            (entry.frequency.max(-30.0) + 14.0) / 5.0,
            if entry.is_common() { unigram - entry.frequency } else { 0.0 },
            entry.case_score(token.case, token.starts_sentence) / 3.0,
            entry.capital.max(-6.0) / 3.0,
            entry.upper.max(-6.0) / 3.0 + 1.0,
            terms.backoff / 2.0,
            terms.bigrams[0] / 4.0,
            terms.bigrams[1] / 4.0,
            terms.trigrams[0] / 3.0,
            terms.trigrams[1] / 3.0,
            terms.trigrams[2] / 3.0,
            fits[index] / 3.0,
            letters[index].max(-15.0) / 3.0,
            candidate
                .spelling
                .map_or(-flag(gap.is_spelled) * 3.0, |own| (own - best_spelling) / 4.0),
            candidate.spelling.map_or(0.0, |own| own.max(-60.0) / 20.0),
            (candidate.prior - gap.best().prior).clamp(-15.0, 15.0) / 5.0,
        ];
        let features = join(&[&shared, &own, &describe_echoes(gap, candidate)]);
        Row { base, features }
    };
    let none = Row { base: NONE_OF_THESE, features: join(&[&shared]) };
    gap.candidates.iter().enumerate().map(describe).chain([none]).collect()
}

fn describe_gap(model: &Model, snippet: &Snippet, context: Context, gap: &Gap) -> [f32; 17] {
    let (token, pattern) = (&snippet.tokens[gap.index], snippet.word(gap.index));
    let (best, last) = (gap.best(), &gap.candidates[gap.candidates.len() - 1]);
    [
        flag(token.case == Case::Lower),
        flag(token.case == Case::Capital),
        flag(token.case == Case::Upper),
        flag(!snippet.is_cased),
        flag(token.starts_sentence),
        flag(context.at(-1).case.starts_upper()),
        flag(context.at(1).case.starts_upper()),
        flag(context.at(-1).symbol == UNCOMMON) + flag(context.at(1).symbol == UNCOMMON),
        (pattern.len() as f32).ln() - 1.5,
        (gap.echoes.len() as f32).ln(),
        flag(gap.echoes[0].offset == 0),
        flag(!pattern.is_ascii()),
        flag(gap.is_spelled),
        context.terms(&model.words, UNCOMMON).sum() / 4.0,
        (best.entry.frequency.max(-30.0) + 14.0) / 5.0,
        (last.score - best.score) / 5.0 + 1.0,
        (snippet.tokens.len().min(400) as f32).ln() - 4.3,
    ]
}

/// The mean over the word's blanks.
fn describe_echoes(gap: &Gap, candidate: &Candidate) -> [f32; 11] {
    let mut mean = [0.0; 11];
    for echoes in &gap.echoes {
        let echo @ Echo { before, after, .. } = echoes.of(candidate.word[echoes.offset]);
        let length = |bytes: u8| f32::from(bytes.min(8)) / 4.0;
        let features = [
            flag(echo.repeats > 0),
            f32::from(echo.repeats).ln_1p(),
            f32::from(echo.initials.min(3)) / 2.0,
            length(echo.length()),
            f32::from(echo.length() + 1) / candidate.word.len() as f32,
            length(before.in_word),
            length(after.in_word),
            flag(before.reaches_edge),
            flag(after.reaches_edge),
            length(before.beyond),
            length(after.beyond),
        ];
        for (mean, feature) in mean.iter_mut().zip(features) {
            *mean += feature / gap.echoes.len() as f32;
        }
    }
    mean
}

/// How well each candidate suits its neighbours, next to the best candidate.
fn word_scores(model: &Model, context: Context, gap: &Gap) -> Vec<f32> {
    if gap.candidates.iter().all(|candidate| candidate.entry.row == gap.best().entry.row) {
        return vec![0.0; gap.candidates.len()];
    }
    let score = model.word_network.scorer(&context.word_inputs());
    let best = score(gap.best().entry.row);
    gap.candidates
        .iter()
        .map(|candidate| (score(candidate.entry.row) - best).clamp(-15.0, 15.0))
        .collect()
}

/// The log-probability of each candidate's letters, were the word an uncommon one.
fn letter_scores(model: &Model, pattern: &[u8], context: Context, gap: &Gap) -> Vec<f32> {
    let mut totals = vec![0.0; gap.candidates.len()];
    if gap.candidates.iter().all(|candidate| candidate.entry.is_common()) {
        return totals;
    }
    for offset in gap.echoes.iter().map(|echoes| echoes.offset) {
        let score = model.letter_network.scorer(&context.letter_inputs(pattern, offset));
        let mut letters: [f32; 26] = std::array::from_fn(|at| score(letter_row(b'a' + at as u8)));
        softmax(&mut letters);
        for (total, candidate) in totals.iter_mut().zip(&gap.candidates) {
            *total += letters[usize::from(candidate.word[offset] - b'a')].ln();
        }
    }
    totals
}

fn join(parts: &[&[f32]]) -> [f32; FEATURES] {
    let mut features = [0.0; FEATURES];
    features.iter_mut().zip(parts.iter().copied().flatten()).for_each(|(to, from)| *to = *from);
    features
}

fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}
