//! The character that stands for a hidden letter.

use std::str::FromStr;

use serde::Deserialize;

use crate::diagnostic::quote;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct BlankMark(char);

#[derive(Debug, thiserror::Error)]
#[error("a blank must be one character that is no letter, digit or whitespace, not {}", quote(.0))]
pub struct InvalidMark(String);

impl BlankMark {
    /// The statement's.
    pub const HASH: Self = Self('#');

    pub fn get(self) -> char {
        self.0
    }
}

impl FromStr for BlankMark {
    type Err = InvalidMark;

    fn from_str(text: &str) -> Result<Self, InvalidMark> {
        text.to_owned().try_into()
    }
}

impl TryFrom<String> for BlankMark {
    type Error = InvalidMark;

    fn try_from(text: String) -> Result<Self, InvalidMark> {
        let mark = text.parse::<char>().ok().filter(|c| !c.is_alphanumeric() && !c.is_whitespace());
        mark.map(Self).ok_or(InvalidMark(text))
    }
}
