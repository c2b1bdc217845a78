//! What a request may choose: the mark of a blank, how sure a guess must be, and the engine.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Fill;
use crate::diagnostic::{Diagnostic, quote};
use crate::fields::{Fields, Flag, Key};
use crate::language::Engine;
use crate::language::opinion::EngineName;

pub const BLANK: Key<BlankMark> = Key::scalar(
    "blank",
    "One character that marks a blank, so that `#` is ordinary text. \
     It may be no letter, digit or whitespace.",
)
.with_flag(Flag::Value { long: "blank", value_name: "CHARACTER" });
pub const MIN_CONFIDENCE: Key<f32> = Key::scalar(
    "min_confidence",
    "From 0, the default, to 1. A blank that is less sure keeps its mark.",
)
.with_flag(Flag::Value { long: "min-confidence", value_name: "CHANCE" });
pub const ENGINE: Key<EngineName> = Key::scalar(
    "engine",
    "By default `llm` or else `neural`, if it is set up, with `embedded` in its place if it fails or \
     is late. For an engine that is named, those are errors.",
)
.with_flag(Flag::Value { long: "engine", value_name: "ENGINE" });

#[derive(Default)]
pub struct Options {
    pub blank: BlankMark,
    pub min_confidence: f32,
    pub engine: Engine,
}

/// The character that stands for a hidden letter.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
pub struct BlankMark(char);

impl Options {
    pub fn take(fields: &Fields, fill: &Fill) -> Result<Self, Diagnostic> {
        let blank = fields.get(&BLANK)?.unwrap_or_default();
        let min_confidence = fields.get(&MIN_CONFIDENCE)?.unwrap_or(0.0);
        if !(0.0..=1.0).contains(&min_confidence) {
            return Err(Diagnostic::invalid_request("min_confidence must be from 0 to 1"));
        }
        Ok(Self { engine: fill.embedded.clone(), min_confidence, blank })
    }
}

impl BlankMark {
    pub fn get(self) -> char {
        self.0
    }
}

/// The statement's.
impl Default for BlankMark {
    fn default() -> Self {
        Self('#')
    }
}

impl TryFrom<String> for BlankMark {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mark = text.parse::<char>().ok().filter(|c| !c.is_alphanumeric() && !c.is_whitespace());
        let rule = "a blank must be one character that is no letter, digit or whitespace";
        mark.map(Self).ok_or_else(|| format!("{rule}, not {}", quote(&text)))
    }
}
