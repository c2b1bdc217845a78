//! Whether a paragraph can ever be a test, or ever be training text.
//!
//! Its own letters decide, so no seed, number of tests or other text can move it. Each run of
//! [`RUN_LETTERS`] letters votes, by its hash. A checksum of the whole would be tossed again by any
//! edit, but a corrected word changes only a few votes. A paragraph with a close vote is never used,
//! so those few seldom carry a copy from one side to the other.
//!
//! Organisers rely on this between releases too, so none of it may change.

use crate::random::mix;

const RUN_LETTERS: usize = 12;
const BITS_PER_LETTER: usize = 5;
/// The lead that the votes for secrecy have, in standard deviations. A third of all paragraphs
/// reach the first, and half stay under the second.
const LEAST_SECRET_LEAD: f64 = 0.45;
const MOST_TRAINING_LEAD: f64 = 0.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Secret,
    Training,
    Unused,
}

impl Role {
    /// Case, digits, punctuation and spacing count for nothing.
    pub fn of(paragraph: &str) -> Self {
        let letters = paragraph.bytes().filter(u8::is_ascii_alphabetic);
        let mut run: u64 = 0;
        let mut votes: u32 = 0;
        let mut lead: i32 = 0;
        for letter in letters {
            let number = letter.to_ascii_lowercase() - b'a' + 1;
            run = (run << BITS_PER_LETTER | u64::from(number))
                % (1 << (BITS_PER_LETTER * RUN_LETTERS));
            votes += 1;
            lead += if mix(run).is_multiple_of(2) { 1 } else { -1 };
        }
        let deviation = f64::from(votes).sqrt();
        if f64::from(lead) <= MOST_TRAINING_LEAD * deviation {
            Self::Training
        } else if f64::from(lead) >= LEAST_SECRET_LEAD * deviation {
            Self::Secret
        } else {
            Self::Unused
        }
    }
}
