//! Format 2: format 1 with a wider search for names, and more evidence about them.
//!
//! As with format 1, **nothing here may change what it computes** once a file is released.
//!
//! The body of a file, in order:
//!
//! | Part | Holds | Read by |
//! |---|---|---|
//! | format 1's tables | all of a format 1 body but its ranker | [`Tables`] |
//! | pairs | a table from two neighbouring words to their count | [`pairs`] |
//! | flavours | 64 terms for each run of three letters | [`flavours`] |
//! | ranker | three layers | [`Format2`] |

mod candidates;
pub mod features;
pub mod flavours;
pub mod pairs;

use super::fields::{ModelError, Reader};
use super::format1::candidates::BlankedWord;
use super::format1::decode;
use super::format1::tables::Tables;
use super::maths::layers::Layers;
use super::maths::ranker::{self, Row};
use super::model::{Model, Reading};
use super::text::Snippet;
use crate::cancel::{Cancel, Cancelled};
use flavours::Flavours;
use pairs::Pairs;

pub const VERSION: u32 = 2;

/// From the features, through two inner layers, to one score.
pub const RANKER_SIZES: [usize; 4] = [features::COUNT, 64, 32, 1];

pub struct Format2<'a> {
    evidence: Evidence<'a>,
    ranker: Layers<'a>,
}

impl<'a> Format2<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        Ok(Self { evidence: Evidence::read(reader)?, ranker: Layers::read(&RANKER_SIZES, reader)? })
    }
}

impl Model for Format2<'_> {
    fn decode(&self, snippet: &Snippet, cancel: &Cancel) -> Result<Vec<Reading>, Cancelled> {
        self.evidence.decode(snippet, cancel, |_, rows| ranker::probabilities(&self.ranker, &rows))
    }

    fn log_probability(&self, phrase: &Snippet) -> f32 {
        decode::log_probability(&self.evidence.tables, phrase)
    }
}

/// Everything in a file but the ranker, which is trained on what these parts say.
pub struct Evidence<'a> {
    tables: Tables<'a>,
    pairs: Pairs<'a>,
    flavours: Flavours<'a>,
}

impl<'a> Evidence<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        Ok(Self {
            tables: Tables::read(reader)?,
            pairs: Pairs::read(reader)?,
            flavours: Flavours::read(reader)?,
        })
    }

    /// `rank` turns the rows that describe a word's finalists into probabilities.
    pub fn decode(
        &self,
        snippet: &Snippet,
        cancel: &Cancel,
        mut rank: impl FnMut(&BlankedWord, Vec<Row<{ features::COUNT }>>) -> Vec<f32>,
    ) -> Result<Vec<Reading>, Cancelled> {
        decode::decode(&self.tables, snippet, cancel, candidates::propose, |word, context| {
            rank(word, features::rows(self, snippet, context, word))
        })
    }
}
