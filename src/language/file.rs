//! The model file's envelope, and the little-endian fields inside it.
//!
//! ```text
//! magic (8 bytes) | format version (u32) | CRC-32 of the body (u32) | body
//! ```

const MAGIC: &[u8; 8] = b"PJFILL\r\n";
const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("not a fill model: `puzzle-judge model train` makes one")]
    NotAModel,
    #[error("the model has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("the model is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("the model is damaged: {0}")]
    Malformed(&'static str),
}

pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Checks the envelope and starts at the body.
    pub fn open(file: &'a [u8]) -> Result<Self, ModelError> {
        let mut reader = Self(file.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?);
        match reader.u32()? {
            VERSION => {}
            other => return Err(ModelError::Version(other)),
        }
        if reader.u32()? != crc32fast::hash(reader.0) {
            return Err(ModelError::Checksum);
        }
        Ok(reader)
    }

    pub fn number(&mut self) -> Result<usize, ModelError> {
        Ok(self.u32()? as usize)
    }

    /// A run of bytes that follows its own length.
    pub fn block(&mut self) -> Result<&'a [u8], ModelError> {
        let length = self.number()?;
        self.0.split_off(..length).ok_or(ModelError::Malformed("a block runs past the end"))
    }

    fn u32(&mut self) -> Result<u32, ModelError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(ModelError::Checksum)?;
        self.0 = rest;
        Ok(u32::from_le_bytes(*bytes))
    }
}

pub fn ensure(holds: bool, otherwise: &'static str) -> Result<(), ModelError> {
    if holds { Ok(()) } else { Err(ModelError::Malformed(otherwise)) }
}

#[derive(Clone, Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn number(&mut self, number: usize) {
        let number = u32::try_from(number).expect("training budgets keep every size under 4 GiB");
        self.0.extend(number.to_le_bytes());
    }

    pub fn block(&mut self, bytes: &[u8]) {
        self.number(bytes.len());
        self.0.extend(bytes);
    }

    pub fn seal(&self) -> Vec<u8> {
        seal(&self.0)
    }
}

/// Wraps a body in the envelope.
pub fn seal(body: &[u8]) -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(body).to_le_bytes(), body].concat()
}
