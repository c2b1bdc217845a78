//! What every model file starts with, and how the formats differ.
//!
//! ```text
//! magic (8 bytes) | format version (u32) | CRC-32 of the body (u32) | body
//! ```
//!
//! A file holds only learned numbers, and the code gives them their meaning. So **nothing may change
//! what a released format computes**: such a change needs a new [`Format`]. `tests/released` holds
//! each one to the answers of its release.

use super::binary::{ModelError, Reader, Writer};

/// It ends in CR LF so that a transfer which changes line ends is noticed at once.
const MAGIC: &[u8; 8] = b"PJFILL\r\n";

#[derive(Clone, Copy)]
pub struct Format {
    version: usize,
    /// Whether the file has the pairs and the spelling clusters of names.
    pub has_names: bool,
    /// A word's shortlist of candidates grows in proportion to its blanks, up to this many times.
    pub max_shortlists: usize,
    /// Whether the table of rare words proposes candidates, as well as recognising them.
    pub searches_rare_words: bool,
    /// How many features the ranker reads, padded with zeros to a multiple of 16 for speed.
    pub features: usize,
}

/// The format that is trained today.
pub const FORMAT_2: Format = Format {
    version: 2,
    has_names: true,
    max_shortlists: 3,
    searches_rare_words: true,
    features: 64,
};
pub const FORMAT_1: Format = Format {
    version: 1,
    has_names: false,
    max_shortlists: 1,
    searches_rare_words: false,
    features: 48,
};

impl Format {
    /// From the features, through two inner layers, to one score.
    pub fn ranker_sizes(self) -> [usize; 4] {
        [self.features, 64, 32, 1]
    }

    /// Makes a file of a body.
    pub fn with_header(self, body: &[u8]) -> Vec<u8> {
        let mut header = Writer { bytes: MAGIC.into() };
        header.number(self.version);
        header.number(crc32fast::hash(body) as usize);
        [&header.bytes, body].concat()
    }
}

/// The format that a file names, and its body if that matches the checksum.
pub fn read_header(file: &[u8]) -> Result<(Format, Reader<'_>), ModelError> {
    let mut reader = Reader::new(file.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?);
    let version = reader.number()?;
    let Some(format) = [FORMAT_1, FORMAT_2].into_iter().find(|format| format.version == version)
    else {
        return Err(ModelError::Version(version));
    };
    let checksum = reader.number()?;
    if checksum != crc32fast::hash(reader.rest) as usize {
        return Err(ModelError::Checksum);
    }
    Ok((format, reader))
}
