//! What a model file holds, read in place. Its body has these parts, in order:
//!
//! | Part | Holds |
//! |---|---|
//! | common words | a sorted list for each length from 0 to 24, a word count, an index |
//! | rare words | a table from a word to its count and usual case |
//! | word trigrams | two terms for each word, and a table of n-grams |
//! | spelling 6-grams | the same, over the bytes of a word |
//! | word network | embeddings and three layers |
//! | letter network | the same |
//! | pairs | a table from two neighbouring words to their count |
//! | spelling clusters | 64 terms for each trigram of letters |
//! | ranker | three layers |

pub mod clusters;
pub mod embeddings;
pub mod lexicon;
pub mod pairs;
mod word_list;

use super::binary::{ModelError, Reader};
use super::formats::Format;
use super::maths::network::Network;
use super::maths::ngrams::NGrams;
use clusters::SpellingClusters;
use embeddings::{LETTER_NETWORK, WORD_NETWORK};
use lexicon::{Entry, Lexicon};
use pairs::Pairs;

/// Every part but the ranker, which is trained on what these say.
pub struct Tables<'a> {
    pub format: Format,
    pub lexicon: Lexicon<'a>,
    pub trigrams: NGrams<'a>,
    pub spelling: NGrams<'a>,
    pub word_network: Network<'a>,
    pub letter_network: Network<'a>,
    /// Format 1 has none.
    pub names: Option<NameTables<'a>>,
}

/// The parts that tell names apart.
pub struct NameTables<'a> {
    pub pairs: Pairs<'a>,
    pub clusters: SpellingClusters<'a>,
}

impl<'a> Tables<'a> {
    pub fn read(format: Format, reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        Ok(Self {
            format,
            lexicon: Lexicon::read(reader)?,
            trigrams: NGrams::read(reader)?,
            spelling: NGrams::read(reader)?,
            word_network: Network::read(&WORD_NETWORK, reader)?,
            letter_network: Network::read(&LETTER_NETWORK, reader)?,
            names: if format.has_names { Some(NameTables::read(reader)?) } else { None },
        })
    }

    /// A word's unigram less its frequency. A Kneser-Ney unigram counts the different contexts of a
    /// word, so this is low for one such as `Francisco`, which is frequent in only a few.
    pub fn diversity(&self, entry: &Entry) -> f32 {
        let unigram = self.trigrams.unigram(entry.symbol.into());
        if entry.is_common() { unigram - entry.frequency } else { 0.0 }
    }
}

impl<'a> NameTables<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let pairs = Pairs::read(reader)?;
        let clusters = SpellingClusters::read(reader)?;
        Ok(Self { pairs, clusters })
    }
}
