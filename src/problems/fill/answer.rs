//! What a reply says of one snippet.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::language::plain_characters;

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
    /// Whether `text` still has the mark: it is no blank, or is under `min_confidence`.
    pub kept: bool,
    #[serde(skip)]
    pub is_literal: bool,
    #[serde(flatten)]
    pub best: Letter,
    /// Up to three other letters, likeliest first.
    pub alternatives: Vec<Letter>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Alternative")]
pub struct Letter {
    /// A plain letter in lower case, or a lost character as it is put in.
    #[serde(serialize_with = "as_spelled")]
    #[schemars(with = "String")]
    pub letter: char,
    /// The chance that it is right, from 0 to 1. For a mark that is no blank, the chance of that.
    pub confidence: f32,
}

/// A ligature comes back as its plain letters.
pub fn spelled(letter: char) -> String {
    plain_characters(letter.encode_utf8(&mut [0; 4])).into()
}

fn as_spelled<S: Serializer>(letter: &char, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&spelled(*letter))
}
