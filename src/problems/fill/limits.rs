//! How much fill takes in one call: what the embedded engine restores within the default deadline.

use crate::contest::input::Limit;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{self, Line};

pub const CHARACTERS: Limit =
    Limit { code: Code::TooManyCharacters, most: 4_000_000, of: "characters" };
pub const EFFORT: Limit = Limit {
    code: Code::TooManyBlanks,
    most: 250_000,
    of: "blanks, where one in a short or much hidden word counts as several",
};

/// What a blank counts as in a word that is at least half hidden, and so fits many others: if it is
/// the only one, and if not. The first release took 20,000 blanks of any kind, which must still fit.
const CROWDED: [usize; 2] = [3, 9];
const LINE_END_HYPHENS: [char; 4] = ['-', '\u{2010}', '¬', '⸗'];

pub fn check<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
    blank: char,
) -> Result<(), Diagnostic> {
    CHARACTERS
        .check(texts.clone().map(|text| text.chars().count()).sum())
        .and_then(|()| EFFORT.check(texts.map(|text| effort(text, blank)).sum()))
        .map_err(|fault| fault.hint("split the text between paragraphs, and send each part alone"))
}

/// The engine's work, in blanks of ordinary prose. The blanks of one word multiply each other's. A word
/// that a line's end breaks takes as much as one.
pub fn effort(text: &str, blank: char) -> usize {
    let of_word = |word: &str| match word.chars().filter(|&c| c == blank).count() {
        0 => 0,
        blanks if 2 * blanks < word.chars().count() => blanks * blanks.min(CROWDED[1]),
        blanks => blanks * CROWDED[usize::from(blanks > 1)],
    };
    let words = text.split(|c: char| c != blank && !c.is_alphabetic());
    let is_broken = |line: &Line| line.text.trim_end().ends_with(LINE_END_HYPHENS);
    words.map(of_word).sum::<usize>() + text::lines(text).filter(is_broken).count()
}
