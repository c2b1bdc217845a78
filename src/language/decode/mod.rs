//! From a snippet to its letters. The files, in the order that they run:
//!
//! | File | Job |
//! |---|---|
//! | [`hyphens`] | joins the words that a line's end breaks |
//! | [`candidates`] | lists the words that fit, helped by [`match_model`] and [`spelling`] |
//! | [`context`] | scores them between their neighbours |
//! | [`evidence`], [`names`] | describe the finalists to the ranker, as [`features`] |
//! | [`reading`] | holds a word's ranked choices |
//! | [`cache_model`] | revises that with the words of a long text itself |
//! | [`guess`], [`capitals`] | pick each blank's letter, and its case |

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
pub mod reading;
pub mod spelling;

use super::binary::ModelError;
use super::formats;
use super::maths::layers::Layers;
use super::maths::{argmax, softmax};
use super::tables::Tables;
use super::tables::lexicon::Entry;
use super::text::{BLANK, Case, Snippet};
use crate::cancel::{Cancel, Cancelled};
use candidates::{BlankedWord, Candidate};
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
        Ok(Self { tables, ranker: Layers::read(&format.ranker_sizes(), &mut body)? })
    }

    /// A reading for each word with blanks, in order.
    pub fn decode(&self, snippet: &Snippet, cancel: &Cancel) -> Result<Vec<Reading>, Cancelled> {
        let count = self.tables.format.features;
        let score = |finalist: &FeatureVector| {
            finalist.base + self.ranker.apply(&finalist.features[..count])[0]
        };
        decode_with(&self.tables, snippet, cancel, |_, finalists| {
            finalists.iter().map(score).collect()
        })
    }
}

/// Goes through the snippet three times, always with the best guesses so far as the neighbours:
/// lists each blanked word's candidates, scores them by trigrams, and ranks those still open.
///
/// `rank` scores a word's finalists. It is a parameter because training has no ranker yet.
pub fn decode_with(
    tables: &Tables,
    snippet: &Snippet,
    cancel: &Cancel,
    mut rank: impl FnMut(&BlankedWord, Vec<FeatureVector>) -> Vec<f32>,
) -> Result<Vec<Reading>, Cancelled> {
    let mut words = Vec::with_capacity(snippet.tokens.len());
    let mut blanked = Vec::new();
    for (index, token) in snippet.tokens.iter().enumerate() {
        cancel.check()?;
        let word = snippet.word(index);
        let entry = if word.contains(&BLANK) {
            blanked.push_mut(BlankedWord::new(tables, tables.format, snippet, index)).best().entry
        } else {
            tables.lexicon.common(word).unwrap_or_else(|| Entry::uncommon(word, 0.0, Case::Hidden))
        };
        words.push(Neighbour::new(&entry, token.case));
    }

    for word in blanked.iter_mut().filter(|word| word.candidates.len() > 1) {
        cancel.check()?;
        word.score_in_context(tables, Context { words: &words, index: word.index });
        words[word.index] = Neighbour::new(&word.best().entry, words[word.index].case);
    }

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
            let mut scores = rank(&word, evidence::describe(tables, snippet, context, &word));
            softmax(&mut scores);
            scores
        };
        let best = &word.candidates[argmax(&probabilities[..word.candidates.len()])];
        words[word.index] = Neighbour::new(&best.entry, words[word.index].case);
        let choices = word.candidates.iter().zip(probabilities).map(choice);
        readings.push(Reading::new(word.index, choices.collect()));
    }
    Ok(readings)
}

fn choice((Candidate { word, entry, .. }, probability): (&Candidate, f32)) -> Choice {
    Choice { word: *word, habit: entry.habit, is_common: entry.is_common(), probability }
}
