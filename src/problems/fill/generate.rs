//! Hides letters of a text, as the statement does.

use super::MAX_CHARACTERS;
use crate::contest::generate::{Series, Size, Test};
use crate::diagnostic::{Code, Diagnostic};
use crate::random::Random;

/// The statement's rate of blanks.
const PERCENT: usize = 5;

/// A paragraph on each line, for a recipe with no text. A seed picks from this list, so a different
/// list needs a new version. No model may be trained on them.
pub const PRACTICE: &str = include_str!("practice.txt");

pub const SUITE: &[Series] = &[
    Series {
        label: "practice",
        description: "A public practice paragraph, with one letter in twenty hidden.",
        size: Size::Small,
        count: 30,
        make: |index, random| version_1(PRACTICE.lines().nth(index), Size::Small, random),
    },
    Series {
        label: "ends",
        description: "The first letter is hidden, the last, and two side by side.",
        size: Size::Small,
        count: 1,
        make: |_, random| version_2(None, Size::Edge, random),
    },
    Series {
        label: "longest",
        description: "A snippet of the most characters, and of more bytes than that.",
        size: Size::Edge,
        count: 1,
        make: |_, random| version_2(None, Size::Max, random),
    },
];

pub fn version_1(text: Option<&str>, _: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    let text = text.map_or_else(|| Ok(practice_paragraph(random)), checked)?;
    test(hide(text, PERCENT, random))
}

/// For `edge` and `max` it also hides the first letter, the last, and two side by side. A `max` test
/// with no text has exactly the most characters, and more bytes than that.
pub fn version_2(text: Option<&str>, size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    let text = match (text, size) {
        (_, Size::Small) => return version_1(text, size, random),
        (Some(text), _) => checked(text)?.to_owned(),
        (None, Size::Edge) => practice_paragraph(random).to_owned(),
        (None, Size::Max) => longest_text(random),
    };
    let letters = letter_offsets(&text);
    let mut hidden = each_by_chance(&letters, PERCENT, random);
    hidden.extend(letters.first().into_iter().chain(letters.last()));
    let pairs: Vec<_> = letters.windows(2).filter(|pair| pair[0] + 1 == pair[1]).collect();
    if !pairs.is_empty() {
        hidden.extend(*random.pick(&pairs));
    }
    hidden.sort_unstable();
    hidden.dedup();
    test((!hidden.is_empty()).then(|| hide_at(&text, &hidden)))
}

fn practice_paragraph(random: &mut Random) -> &'static str {
    random.pick::<&str>(&PRACTICE.lines().collect::<Vec<_>>())
}

/// It starts with a paragraph that has an accent, and ends with a letter.
fn longest_text(random: &mut Random) -> String {
    let mut paragraphs: Vec<&str> = PRACTICE.lines().collect();
    loop {
        random.shuffle(&mut paragraphs);
        let text: String = paragraphs.join(" ").chars().take(MAX_CHARACTERS).collect();
        if !paragraphs[0].is_ascii() && text.ends_with(|c: char| c.is_ascii_alphabetic()) {
            return text;
        }
    }
}

fn test(hidden: Option<(String, String)>) -> Result<Test, Diagnostic> {
    let (snippet, letters) = hidden.ok_or_else(|| invalid("the text has no letter from a to z"))?;
    Ok(Test {
        input: snippet + "\n",
        expected: letters.chars().flat_map(|letter| [letter, '\n']).collect(),
    })
}

fn invalid(detail: &str) -> Diagnostic {
    Diagnostic::new(Code::InvalidText, detail)
}

fn checked(text: &str) -> Result<&str, Diagnostic> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']);
    for (column, character) in (1..).zip(text.chars()) {
        let detail = match character {
            '#' => "the text may hold no `#`",
            '\n' | '\r' => "the text must be one line",
            '\0' => "the text may hold no NUL",
            _ if column > MAX_CHARACTERS => {
                &format!("the text is over {MAX_CHARACTERS} characters")
            }
            _ => continue,
        };
        return Err(invalid(detail).at(1, column));
    }
    Ok(text)
}

/// Hides each ASCII letter with the given chance, and at least one. Gives the snippet and the
/// hidden letters in lower case, or nothing if the text has no letter.
pub fn hide(text: &str, percent: usize, random: &mut Random) -> Option<(String, String)> {
    let letters = letter_offsets(text);
    let mut hidden = each_by_chance(&letters, percent, random);
    if hidden.is_empty() {
        hidden.push(*letters.get(random.below(letters.len()))?);
    }
    Some(hide_at(text, &hidden))
}

fn each_by_chance(letters: &[usize], percent: usize, random: &mut Random) -> Vec<usize> {
    letters.iter().copied().filter(|_| random.below(100) < percent).collect()
}

fn letter_offsets(text: &str) -> Vec<usize> {
    (0..text.len()).filter(|&at| text.as_bytes()[at].is_ascii_alphabetic()).collect()
}

fn hide_at(text: &str, offsets: &[usize]) -> (String, String) {
    let mut snippet = text.to_owned();
    let mut letters = String::with_capacity(offsets.len());
    for &at in offsets {
        snippet.replace_range(at..=at, "#");
        letters.push(char::from(text.as_bytes()[at].to_ascii_lowercase()));
    }
    (snippet, letters)
}

/// The snippet with these letters in its blanks, in their own case.
pub fn unhide(snippet: &str, letters: &str) -> String {
    let mut letters = letters.chars().filter(char::is_ascii_alphabetic);
    snippet.chars().map(|c| if c == '#' { letters.next().unwrap_or(c) } else { c }).collect()
}
