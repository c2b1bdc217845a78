//! Second opinions: slower engines that revise the embedded engine's doubtful guesses.
//!
//! The embedded engine always goes first, and its guesses are a [`Draft`]. A [`SecondOpinion`] works
//! on threads of its own, and sends revisions as it has them. A [`Consultation`] gathers those, and
//! holds the one rule for falling back: a guess that is not revised in time stays as it was drafted.
//!
//! A draft has only the marks that are blanks, so no second opinion has a say in which those are.

mod consultation;
mod llm;
mod neural;
mod workers;

use std::time::Instant;

use futures_util::stream::BoxStream;
use prometheus_client::registry::Registry;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::decode::guess::Guess;
use crate::diagnostic::Diagnostic;
pub use consultation::{Consultation, Outcome};
pub use llm::{Llm, LlmSettings};
pub use neural::Neural;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Engine")]
pub enum EngineName {
    /// The n-gram model and its small networks.
    #[default]
    Embedded,
    /// The same, with unsure words rescored by a pretrained transformer.
    Neural,
    /// The same, with doubtful blanks put to a large language model on another server.
    Llm,
}

pub trait SecondOpinion: Send + Sync {
    fn name(&self) -> EngineName;

    /// Refuses at once what it knows that it cannot do by the deadline.
    fn admit(&self, size: TextSize, deadline: Option<Instant>) -> Result<(), Diagnostic>;

    /// Nothing runs until the stream is polled, and the work stops when it is dropped.
    fn revise(&self, drafts: &[&Draft], deadline: Option<Instant>) -> Reviews;

    fn register_metrics(&self, _: &mut Registry) {}
}

/// Plain prose with `#` for each blank, and the embedded engine's guess for each.
pub struct Draft {
    pub text: String,
    pub guesses: Vec<Guess>,
}

#[derive(Clone, Copy, Default)]
pub struct TextSize {
    pub bytes: usize,
    pub blanks: usize,
}

pub type Reviews = BoxStream<'static, Result<Review, Diagnostic>>;

/// What a second opinion makes of some part of the drafts.
#[derive(Default)]
pub struct Review {
    pub revisions: Vec<Revision>,
    /// How many of that part's doubtful blanks it had no answer for.
    pub unanswered: usize,
}

/// A guess, and the place among the drafts that it is for.
pub struct Revision {
    pub draft: usize,
    /// The index among that draft's guesses.
    pub index: usize,
    pub guess: Guess,
}

impl TextSize {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>, mark: char) -> Self {
        let mut size = Self::default();
        for text in texts {
            size.bytes += text.len();
            size.blanks += text.matches(mark).count();
        }
        size
    }

    fn of_drafts(drafts: &[&Draft]) -> Self {
        Self::of(drafts.iter().map(|draft| draft.text.as_str()), '#')
    }
}
