//! How much fill takes in one call.

use crate::contest::input::Limit;
use crate::diagnostic::{Code, Diagnostic};

pub const CHARACTERS: Limit =
    Limit { code: Code::TooManyCharacters, most: 4_000_000, of: "characters" };
pub const BLANKS: Limit = Limit { code: Code::TooManyBlanks, most: 250_000, of: "blanks" };
const SPLIT: &str = "split the text between paragraphs, and send each part alone";

pub fn check<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
    blank: char,
) -> Result<(), Diagnostic> {
    let advise = |fault: Diagnostic| fault.hint(SPLIT);
    let characters = texts.clone().map(|text| text.chars().count()).sum();
    CHARACTERS.check(characters).map_err(advise)?;
    let blanks = texts.flat_map(|text| text.matches(blank)).count();
    BLANKS.check(blanks).map_err(advise)
}
