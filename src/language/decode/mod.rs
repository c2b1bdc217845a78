//! From a snippet to its letters. The files, in the order that they run:
//!
//! | File | Job |
//! |---|---|
//! | [`hyphens`] | joins the words that a line's end breaks |
//! | [`candidates`] | lists the words that fit, helped by [`match_model`] and [`spelling`] |
//! | [`context`] | scores them between their neighbours |
//! | [`evidence`], [`names`] | describe the finalists to the ranker, as [`features`] |
//! | [`reading`] | holds a word's ranked choices |
//! | [`cache_model`] | revises those with a long text's own [`text_counts`] |
//! | [`guess`], [`capitals`] | pick each blank's letter, and its case by its [`place`] |

pub mod cache_model;
pub mod candidates;
pub mod capitals;
pub mod context;
mod evidence;
pub mod features;
pub mod guess;
pub mod hyphens;
mod match_model;
mod names;
mod place;
pub mod reading;
pub mod spelling;
mod text_counts;

use super::binary::ModelError;
use super::formats;
use super::maths::layers::Layers;
use super::maths::{argmax, softmax};
use super::tables::Tables;
use super::tables::lexicon::Entry;
use super::text::{BLANK, Case, Snippet};
use crate::cancel::{Cancel, Cancelled};
use candidates::BlankedWord;
use context::{Context, Neighbour};
use features::FeatureVector;
use reading::{Choice, Reading};

/// The probability given to a common word that no other candidate comes near.
const UNAMBIGUOUS_PROBABILITY: f32 = 0.9998;

pub struct Model<'a> {
    pub tables: Tables<'a>,
    ranker: Layers<'a>,
}

impl<'a> Model<'a> {
    /// The tables stay where they are in `file`.
    pub fn open(file: &'a [u8]) -> Result<Self, ModelError> {
        let (format, mut body) = formats::read_header(file)?;
        let tables = Tables::read(format, &mut body)?;
        let ranker = Layers::read(&format.ranker_sizes(), &mut body)?;
        Ok(Self { tables, ranker })
    }

    /// A reading for each word with blanks, in order.
    pub fn decode(&self, snippet: &Snippet, cancel: &Cancel) -> Result<Vec<Reading>, Cancelled> {
        decode_with(&self.tables, snippet, cancel, |_, finalists| {
            finalists.iter().map(|finalist| self.score(finalist)).collect()
        })
    }

    fn score(&self, finalist: &FeatureVector) -> f32 {
        let features = &finalist.features[..self.tables.format.features];
        let correction = self.ranker.apply(features)[0];
        finalist.base + correction
    }
}

/// Goes through the snippet three times, always with the best guesses so far as the neighbours.
///
/// `rank` scores a word's finalists. It is a parameter because training has no ranker yet.
pub fn decode_with(
    tables: &Tables,
    snippet: &Snippet,
    cancel: &Cancel,
    mut rank: impl FnMut(&BlankedWord, Vec<FeatureVector>) -> Vec<f32>,
) -> Result<Vec<Reading>, Cancelled> {
    // First, list the candidates of each word with blanks.
    let mut words = Vec::with_capacity(snippet.tokens.len());
    let mut blanked = Vec::new();
    for (index, token) in snippet.tokens.iter().enumerate() {
        cancel.check()?;
        let spelling = snippet.word(index);
        if spelling.contains(&BLANK) {
            let word = BlankedWord::new(tables, tables.format, snippet, index);
            words.push(Neighbour::new(&word.best().entry, token.case));
            blanked.push(word);
        } else {
            let common = tables.lexicon.common(spelling);
            let entry = common.unwrap_or_else(|| Entry::uncommon(spelling, 0.0, Case::Hidden));
            words.push(Neighbour::new(&entry, token.case));
        }
    }

    // Second, score them by trigrams, which improves the guesses that serve as neighbours.
    for word in &mut blanked {
        if word.candidates.len() > 1 {
            cancel.check()?;
            word.score_in_context(tables, Context { words: &words, index: word.index });
            words[word.index].read_as(&word.best().entry);
        }
    }

    // Third, rank the words that are still in doubt.
    let mut readings = Vec::with_capacity(blanked.len());
    for mut word in blanked {
        cancel.check()?;
        let context = Context { words: &words, index: word.index };
        if !word.is_unambiguous() {
            word.score_in_context(tables, context);
            word.keep_finalists();
        }
        let probabilities = if word.is_unambiguous() {
            vec![UNAMBIGUOUS_PROBABILITY]
        } else {
            let finalists = evidence::describe(tables, snippet, context, &word);
            let mut scores = rank(&word, finalists);
            softmax(&mut scores);
            scores
        };
        // This leaves out the ranker's last probability, which is for "none of these".
        let probabilities = &probabilities[..word.candidates.len()];
        let best = &word.candidates[argmax(probabilities)];
        words[word.index].read_as(&best.entry);
        readings.push(reading(&word, probabilities));
    }
    Ok(readings)
}

fn reading(word: &BlankedWord, probabilities: &[f32]) -> Reading {
    let candidates = word.candidates.iter().zip(probabilities);
    let choices = candidates.map(|(candidate, &probability)| {
        Choice::new(candidate.word, &candidate.entry, probability)
    });
    Reading::new(word.index, choices.collect())
}
