//! Splits running prose into the texts of secret tests, and a training text for contestants.
//!
//! Each paragraph has a [`Role`] of its own, and a seed only picks among the secret ones. Where
//! paragraphs of the two roles share a passage, the training one is left out, and the secret one is
//! drawn last or never. So the training text of one suite holds no test of another, even if one of
//! the two was made from more files.

mod book;
mod paragraphs;
mod role;
mod shingles;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::MAX_CHARACTERS;
use crate::cancel::{Cancel, Cancelled};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::language::{ends_sentence, memory_for_markup, plain_characters, running_text};
use crate::random::{Random, mix};
use crate::text::Text;
use role::Role;
pub use shingles::Shingles;
use shingles::{SecretShingles, shingle_count};

/// In a short test one letter is much of the score, so longer paragraphs are drawn first.
const LONG_BYTES: usize = 400;
const MEDIUM_BYTES: usize = 200;
/// A test may share a stock phrase with a training paragraph, but no more than this of its shingles.
const MOST_EXPOSED: f64 = 0.2;
/// For the paragraphs, two copies of a file, and a paragraph that may be as long.
const READING_MEMORY_PER_BYTE: usize = 4;
/// For the paragraphs, and the shingles of one-letter words.
const DRAWING_MEMORY_PER_BYTE: usize = 5;

pub struct Split {
    /// A line for each test.
    pub secret: String,
    /// A paragraph on each line.
    pub training: String,
}

/// Paragraphs are drawn in this order, and by the seed where it is the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_exposed: bool,
    length: Reverse<Length>,
    /// Its test would have to lose that sign.
    has_hash: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Length {
    Short,
    Medium,
    Long,
}

pub fn split(
    files: &[Text],
    tests: usize,
    seed: u64,
    cancel: &Cancel,
) -> Result<Split, Diagnostic> {
    let all = paragraphs_of(files, cancel)?;
    let with_role = |role| all.lines().filter(move |paragraph| Role::of(paragraph) == role);
    let secret = with_role(Role::Secret).filter(|paragraph| shingle_count(paragraph) > 0);
    let mut secret_shingles = SecretShingles::of(secret.clone(), cancel)?;

    let public = Shingles::public();
    let mut training = String::with_capacity(with_role(Role::Training).map(line_length).sum());
    for paragraph in with_role(Role::Training) {
        cancel.check()?;
        let repeats_a_secret = secret_shingles.expose(paragraph);
        if !repeats_a_secret && !public.covers_any_of(paragraph) {
            training.push_str(paragraph);
            training.push('\n');
        }
    }

    let drawn = draw(secret.collect(), &secret_shingles, tests, seed, cancel)?;
    if drawn.len() < tests {
        return Err(too_little_prose(drawn.len(), tests));
    }
    Ok(Split { secret: drawn.join("\n"), training })
}

/// The most memory that [`split`] takes, and then a reply that has the training text.
pub fn memory_for_split(prose_bytes: usize) -> usize {
    let reading = memory_for_markup(prose_bytes) + READING_MEMORY_PER_BYTE * prose_bytes;
    reading.max(DRAWING_MEMORY_PER_BYTE * prose_bytes)
}

/// One on each line.
fn paragraphs_of(files: &[Text], cancel: &Cancel) -> Result<String, Diagnostic> {
    let mut all = String::with_capacity(files.iter().map(|file| line_length(file.as_str())).sum());
    for (number, file) in (1..).zip(files) {
        let in_file = |fault: Diagnostic| fault.about(&format!("prose file {number}"));
        // Each step replaces the text, so that no more than two copies are held.
        let mut text = book::book_alone(file.as_str());
        text = running_text(&text, cancel).map_err(in_file)?;
        text = plain_characters(&text).into_owned();
        text = paragraphs::tidy(&text);
        paragraphs::unwrap_into(&mut all, &text, cancel)?;
    }
    Ok(all)
}

/// The texts of up to so many tests, none of which repeats another.
fn draw(
    mut paragraphs: Vec<&str>,
    secret_shingles: &SecretShingles,
    tests: usize,
    seed: u64,
    cancel: &Cancel,
) -> Result<Vec<String>, Cancelled> {
    Random::new(mix(seed)).shuffle(&mut paragraphs);
    let mut ranks = Vec::with_capacity(paragraphs.len());
    for paragraph in &paragraphs {
        cancel.check()?;
        ranks.push(Rank::of(paragraph, secret_shingles));
    }
    let mut order: Vec<usize> = (0..paragraphs.len()).collect();
    order.sort_unstable_by_key(|&index| (&ranks[index], index));

    let mut drawn = Vec::new();
    let mut taken = Shingles::public();
    for index in order {
        cancel.check()?;
        if drawn.len() == tests {
            break;
        }
        let Some(text) = test_text(paragraphs[index]) else { continue };
        let is_known = secret_shingles.exposed_share_of(&text) > MOST_EXPOSED;
        if !is_known && !taken.covers_most_of(&text) {
            taken.add(&text);
            drawn.push(text);
        }
    }
    Ok(drawn)
}

impl Rank {
    fn of(paragraph: &str, secret_shingles: &SecretShingles) -> Self {
        let length = match paragraph.len() {
            LONG_BYTES.. => Length::Long,
            MEDIUM_BYTES.. => Length::Medium,
            _ => Length::Short,
        };
        Self {
            is_exposed: secret_shingles.exposed_share_of(paragraph) > 0.0,
            length: Reverse(length),
            has_hash: paragraph.contains('#'),
        }
    }
}

/// As much of a paragraph as a test may have. Nothing for a heading, a table or another script.
fn test_text(paragraph: &str) -> Option<String> {
    let words: Vec<&str> = paragraph.split([' ', '#']).filter(|word| !word.is_empty()).collect();
    let text = paragraphs::first_piece(&words.join(" "), MAX_CHARACTERS).to_owned();
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_heading = paragraph.len() < MEDIUM_BYTES && !ends_sentence(paragraph);
    (!is_heading && 2 * letters > text.len() && shingle_count(&text) > 0).then_some(text)
}

fn line_length(text: &str) -> usize {
    text.len() + 1
}

fn too_little_prose(found: usize, tests: usize) -> Diagnostic {
    let found = counted(found, "different paragraph");
    let detail = format!(
        "the secret part of the prose has {found} of English sentences, and `tests` needs {tests}"
    );
    Diagnostic::new(Code::InvalidText, detail).hint(
        "about one paragraph in three can be a test, unless others repeat it: give more prose, or \
         ask for fewer tests",
    )
}
