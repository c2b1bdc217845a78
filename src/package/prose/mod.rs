//! Parts running prose into the texts of secret tests, and a training text for contestants.

pub mod baseline;
mod paragraphs;

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::contest::generate::Test;
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::problems::fill::{MAX_CHARACTERS, PRACTICE, unhide};
use crate::random::{Random, mix};
use crate::text::Text;
use paragraphs::{ends_sentence, paragraphs, pieces};

/// Two texts that have this many words in a row in common are taken to be copies.
const RUN: usize = 8;
/// In a short test one letter is much of the score. So paragraphs are drawn from those that reach
/// the first of these lengths, then the second, and only then from the rest.
const LENGTHS: [usize; 2] = [400, 200];

pub struct Prose<'a> {
    pub files: Vec<Text<'a>>,
    pub tests: usize,
}

pub struct Split {
    /// A line for each test.
    pub secret: String,
    /// The other paragraphs, one a line, less any that repeats a part of a secret one.
    pub training: String,
}

/// Every run of words in some texts, whatever their case and punctuation.
#[derive(Default)]
struct Runs(HashSet<[u32; RUN]>);

pub fn split(prose: &Prose, seed: u64) -> Result<Split, Diagnostic> {
    let all: Vec<String> = prose.files.iter().flat_map(|file| paragraphs(file.as_str())).collect();
    let mut drawn: Vec<&String> = all.iter().collect();
    Random::new(mix(seed)).shuffle(&mut drawn);
    drawn.sort_by_cached_key(|paragraph| {
        let rank = LENGTHS.iter().filter(|&&length| paragraph.len() >= length).count();
        (Reverse(rank), paragraph.contains('#'))
    });

    let (mut secret, mut taken) = (Vec::new(), Runs::default());
    for paragraph in drawn {
        if secret.len() == prose.tests {
            break;
        }
        if let Some(text) = test_text(paragraph).filter(|text| !taken.hold_most_of(text)) {
            // The test may be only a piece of its paragraph, and may have lost a `#`.
            taken.add(paragraph);
            taken.add(&text);
            secret.push(text);
        }
    }
    if secret.len() < prose.tests {
        let (found, wanted) = (counted(secret.len(), "different paragraph"), prose.tests);
        let detail =
            format!("--prose has {found} of English sentences, and --tests needs {wanted}");
        return Err(Diagnostic::new(Code::InvalidText, detail));
    }
    let others = all.iter().filter(|paragraph| !taken.hold_any_of(paragraph));
    Ok(Split {
        secret: secret.join("\n"),
        training: others.flat_map(|paragraph| [paragraph, "\n"]).collect(),
    })
}

/// How many of fill's tests are made of the practice paragraphs, by whatever way they came.
pub fn count_public<'a>(tests: impl Iterator<Item = &'a Test>) -> usize {
    let mut public = Runs::default();
    public.add(PRACTICE);
    tests.filter(|test| public.hold_most_of(&unhide(&test.input, &test.expected))).count()
}

/// As much of a paragraph as a test may have. Nothing for a heading, a table or another script.
fn test_text(paragraph: &str) -> Option<String> {
    let words = paragraph.split([' ', '#']).filter(|word| !word.is_empty());
    let text = pieces(&words.collect::<Vec<_>>().join(" "), MAX_CHARACTERS).next()?.to_owned();
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_heading = paragraph.len() < LENGTHS[1] && !ends_sentence(paragraph);
    (!is_heading && 2 * letters > text.len() && !runs(&text).is_empty()).then_some(text)
}

impl Runs {
    fn add(&mut self, text: &str) {
        self.0.extend(runs(text));
    }

    fn hold_most_of(&self, text: &str) -> bool {
        let runs = runs(text);
        2 * runs.iter().filter(|run| self.0.contains(*run)).count() > runs.len()
    }

    fn hold_any_of(&self, text: &str) -> bool {
        runs(text).iter().any(|run| self.0.contains(run))
    }
}

/// A word is its checksum. Two that collide can only keep a paragraph out needlessly.
fn runs(text: &str) -> Vec<[u32; RUN]> {
    let text = text.to_ascii_lowercase();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<u32> = words.map(|word| crc32fast::hash(word.as_bytes())).collect();
    words.array_windows().copied().collect()
}
