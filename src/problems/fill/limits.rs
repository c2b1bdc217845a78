//! How much fill takes in one call.

use crate::contest::input::Limit;
use crate::diagnostic::{Code, Diagnostic};

pub const CHARACTERS: Limit =
    Limit { code: Code::TooManyCharacters, most: 4_000_000, of: "characters" };
pub const BLANKS: Limit = Limit { code: Code::TooManyBlanks, most: 250_000, of: "blanks" };

pub fn check<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
    blank: char,
) -> Result<(), Diagnostic> {
    CHARACTERS
        .check(texts.clone().map(|text| text.chars().count()).sum())
        .and_then(|()| BLANKS.check(texts.flat_map(|text| text.matches(blank)).count()))
        .map_err(|fault| fault.hint("split the text between paragraphs, and send each part alone"))
}
