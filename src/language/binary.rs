//! Reads and writes what a model file is made of: little-endian numbers, and blocks of bytes.

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("not a fill model: `puzzle-judge model train` makes one")]
    NotAModel,
    #[error("the model has format version {0}, and this release reads versions 1 and 2")]
    Version(usize),
    #[error("the model is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("the model is damaged: {0}")]
    Malformed(&'static str),
}

pub struct Reader<'a> {
    /// What is left to read.
    pub rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn number(&mut self) -> Result<usize, ModelError> {
        // That error's message covers a file that is cut short.
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(ModelError::Checksum)?;
        self.rest = rest;
        Ok(u32::from_le_bytes(*bytes) as usize)
    }

    /// A run of bytes that follows its own length.
    pub fn block(&mut self) -> Result<&'a [u8], ModelError> {
        let length = self.number()?;
        self.rest.split_off(..length).ok_or(ModelError::Malformed("a block runs past the end"))
    }
}

/// Calls the file damaged, for that `reason`, unless the condition holds.
pub fn ensure(holds: bool, reason: &'static str) -> Result<(), ModelError> {
    if holds { Ok(()) } else { Err(ModelError::Malformed(reason)) }
}

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn number(&mut self, number: usize) {
        let number = u32::try_from(number).expect("training budgets keep every size under 4 GiB");
        self.bytes.extend(number.to_le_bytes());
    }

    pub fn block(&mut self, bytes: &[u8]) {
        self.number(bytes.len());
        self.bytes.extend(bytes);
    }
}
