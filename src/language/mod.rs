//! The language model behind `fill`. `docs/model.md` gives the method and its figures.
//!
//! [`decode`] drives it. [`gap`] lists a blanked word's candidates from the [`lexicon`], the
//! [`spelling`] model and the snippet's own [`echo`]es. [`context`] scores them by their
//! neighbours, and the [`ranker`] weighs all of that.

mod context;
mod decode;
mod echo;
mod engine;
mod file;
mod gap;
mod grams;
mod layers;
mod lexicon;
mod network;
#[cfg_attr(not(feature = "neural"), path = "no_neural.rs")]
mod neural;
mod ranker;
mod reading;
mod spelling;
mod table;
mod tokens;
pub mod train;

pub use engine::{EMBEDDED_FILE, Engine, EngineName};
pub use file::ModelError;
pub use neural::Rescorer;
pub use reading::Guess;

use file::Reader;
use grams::Grams;
use layers::Layers;
use lexicon::Lexicon;
use network::Network;

/// A view of a model file. The tables stay where they are.
pub struct Model<'a> {
    lexicon: Lexicon<'a>,
    words: Grams<'a>,
    spelling: Grams<'a>,
    word_network: Network<'a>,
    letter_network: Network<'a>,
    ranker: Layers<'a>,
}

impl<'a> Model<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, ModelError> {
        let reader = &mut Reader::open(file)?;
        Ok(Self {
            lexicon: Lexicon::read(reader)?,
            words: Grams::read(reader)?,
            spelling: Grams::read(reader)?,
            word_network: Network::read(&context::WORD_NETWORK, reader)?,
            letter_network: Network::read(&context::LETTER_NETWORK, reader)?,
            ranker: Layers::read(&ranker::SIZES, reader)?,
        })
    }
}
