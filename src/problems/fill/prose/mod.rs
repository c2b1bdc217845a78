//! Splits running prose into the texts of secret tests, and a training text for contestants.

mod markup;
mod paragraphs;

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{MAX_CHARACTERS, PRACTICE};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::random::{Random, mix};
use crate::text::Text;
use paragraphs::{ends_sentence, paragraphs, pieces};

/// Two texts that have this many words in a row in common are taken to be copies.
const SHINGLE_WORDS: usize = 8;
/// In a short test one letter is much of the score. So paragraphs are drawn from those that reach
/// the first of these lengths, then the second, and only then from the rest.
const LENGTHS: [usize; 2] = [400, 200];

pub struct Split {
    /// A line for each test.
    pub secret: String,
    /// The other paragraphs, one a line, less any that repeats a part of a secret one.
    pub training: String,
}

/// Every run of [`SHINGLE_WORDS`] words in some texts, whatever their case and punctuation.
#[derive(Default)]
pub struct Shingles(HashSet<[u32; SHINGLE_WORDS]>);

pub fn split(files: &[Text], tests: usize, seed: u64) -> Result<Split, Diagnostic> {
    let all: Vec<String> =
        files.iter().flat_map(|file| paragraphs(&markup::running_text(file.as_str()))).collect();
    let mut drawn: Vec<&String> = all.iter().collect();
    Random::new(mix(seed)).shuffle(&mut drawn);
    drawn.sort_by_cached_key(|paragraph| {
        let rank = LENGTHS.iter().filter(|&&length| paragraph.len() >= length).count();
        (Reverse(rank), paragraph.contains('#'))
    });

    let (mut secret, mut taken) = (Vec::new(), public());
    for paragraph in drawn {
        if secret.len() == tests {
            break;
        }
        if let Some(text) = test_text(paragraph).filter(|text| !taken.covers_most_of(text)) {
            // The test may be only a piece of its paragraph, and may have lost a `#`.
            taken.add(paragraph);
            taken.add(&text);
            secret.push(text);
        }
    }
    if secret.len() < tests {
        let found = counted(secret.len(), "different paragraph");
        let detail =
            format!("the prose has {found} of English sentences, and `tests` needs {tests}");
        return Err(Diagnostic::new(Code::InvalidText, detail));
    }
    let others = all.iter().filter(|paragraph| !taken.covers_any_of(paragraph));
    Ok(Split {
        secret: secret.join("\n"),
        training: others.flat_map(|paragraph| [paragraph, "\n"]).collect(),
    })
}

/// Of the practice paragraphs, which are no secret by whatever way they come.
pub fn public() -> Shingles {
    Shingles(shingles(PRACTICE).into_iter().collect())
}

/// As much of a paragraph as a test may have. Nothing for a heading, a table or another script.
fn test_text(paragraph: &str) -> Option<String> {
    let words = paragraph.split([' ', '#']).filter(|word| !word.is_empty());
    let text = pieces(&words.collect::<Vec<_>>().join(" "), MAX_CHARACTERS).next()?.to_owned();
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_heading = paragraph.len() < LENGTHS[1] && !ends_sentence(paragraph);
    (!is_heading && 2 * letters > text.len() && !shingles(&text).is_empty()).then_some(text)
}

impl Shingles {
    fn add(&mut self, text: &str) {
        self.0.extend(shingles(text));
    }

    pub fn covers_most_of(&self, text: &str) -> bool {
        let shingles = shingles(text);
        2 * shingles.iter().filter(|run| self.0.contains(*run)).count() > shingles.len()
    }

    fn covers_any_of(&self, text: &str) -> bool {
        shingles(text).iter().any(|run| self.0.contains(run))
    }
}

/// A word is its checksum. Two that collide can only keep a paragraph out needlessly.
fn shingles(text: &str) -> Vec<[u32; SHINGLE_WORDS]> {
    let text = text.to_ascii_lowercase();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<u32> = words.map(|word| crc32fast::hash(word.as_bytes())).collect();
    words.array_windows().copied().collect()
}
