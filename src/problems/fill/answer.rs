//! What a reply says of one snippet.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::language::Filling;

/// One snippet, restored.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FillAnswer")]
pub struct Answer {
    /// Each blank's `letter`, as one string.
    pub guess: String,
    /// The snippet with each letter put back in its proper case, and the kept marks in place.
    pub text: String,
    /// One for each mark.
    pub blanks: Vec<Blank>,
}

#[derive(Serialize, JsonSchema)]
pub struct Blank {
    /// Counted from 1 in the snippet as sent, in Unicode scalar values.
    pub position: usize,
    /// The same place, as a line and a column from 1.
    pub line: usize,
    pub column: usize,
    /// The restored word around it.
    pub word: String,
    /// Whether `text` still has the mark: it is real, or has no sure reading, or is under
    /// `min_confidence`.
    pub kept: bool,
    #[serde(skip)]
    pub is_real: bool,
    #[serde(flatten)]
    pub best: Letter,
    /// Up to three other letters, likeliest first.
    pub alternatives: Vec<Letter>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Alternative")]
pub struct Letter {
    /// A plain letter in lower case, or a lost character as it is put in. Where several marks are one
    /// character, the first has it and the others are empty.
    #[serde(serialize_with = "as_text")]
    #[schemars(with = "String")]
    pub letter: Filling,
    /// The chance that it is right, from 0 to 1. For a real mark, the chance of that.
    pub confidence: f32,
}

fn as_text<S: Serializer>(letter: &Filling, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(letter)
}
