//! Format 1: its tables, its features and its constants.
//!
//! **Nothing here may change what it computes.** A file holds only learned numbers, and this code
//! gives them their meaning. `tests/released` holds it to the answers of the first release.
//!
//! The body of a file, in order:
//!
//! | Part | Holds | Read by |
//! |---|---|---|
//! | common words | a sorted list for each length from 0 to 24, a word count, an index | [`lexicon`] |
//! | rare words | a table from a word to its count and usual case | [`lexicon`] |
//! | word trigrams | two terms for each word, and a table of n-grams | [`context`] |
//! | spelling 6-grams | the same, over the bytes of a word | [`spelling`] |
//! | word network | embeddings and three layers | [`features`] |
//! | letter network | the same | [`features`] |
//! | ranker | three layers | [`Format1`] |
//!
//! [`super::format2`] keeps whatever it does not improve: it reads [`Tables`] and then its own parts,
//! and gives [`decode::decode`] its own ways to propose candidates and to rank them.

pub mod candidates;
pub mod context;
pub mod decode;
mod echo;
pub mod features;
pub mod lexicon;
pub mod rows;
pub mod spelling;
pub mod tables;

use super::fields::{ModelError, Reader};
use super::maths::layers::Layers;
use super::maths::ranker;
use super::model::{Model, Reading};
use super::text::Snippet;
use crate::cancel::{Cancel, Cancelled};
use candidates::BlankedWord;
use tables::Tables;

pub const VERSION: u32 = 1;

/// From the features, through two inner layers, to one score.
const RANKER_SIZES: [usize; 4] = [features::COUNT, 64, 32, 1];

pub struct Format1<'a> {
    tables: Tables<'a>,
    ranker: Layers<'a>,
}

impl<'a> Format1<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        Ok(Self { tables: Tables::read(reader)?, ranker: Layers::read(&RANKER_SIZES, reader)? })
    }
}

impl Model for Format1<'_> {
    fn decode(&self, snippet: &Snippet, cancel: &Cancel) -> Result<Vec<Reading>, Cancelled> {
        let Self { tables, ranker } = self;
        decode::decode(tables, snippet, cancel, BlankedWord::new, |word, context| {
            ranker::probabilities(ranker, &features::rows(tables, snippet, context, word))
        })
    }

    fn log_probability(&self, phrase: &Snippet) -> f32 {
        decode::log_probability(&self.tables, phrase)
    }
}
