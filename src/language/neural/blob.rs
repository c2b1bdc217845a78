//! A file of the hub's cache. It is named after its ETag, which for a large one is its SHA-256.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

const CHECKSUM_DIGITS: usize = 64;
const BUFFER_BYTES: usize = 1 << 18;

pub struct Blob {
    pub path: PathBuf,
    checksum: Option<String>,
}

impl Blob {
    pub fn at(path: PathBuf) -> Self {
        Self { checksum: checksum_in(&path), path }
    }

    /// Only the first link names the ETag. The Python client may make the blob a second link, to a
    /// file that is named after another hash.
    pub fn behind(link: PathBuf) -> Self {
        let target = fs::read_link(&link).ok();
        Self { checksum: target.as_deref().and_then(checksum_in), path: link }
    }

    /// Where its download goes until it is whole.
    pub fn partial(&self) -> Self {
        Self { path: self.path.with_added_extension("part"), checksum: self.checksum.clone() }
    }

    pub fn has_checksum(&self) -> bool {
        self.checksum.is_some()
    }

    /// Fails if it is missing, or differs from a checksum that it has.
    pub fn verify(&self) -> Result<()> {
        ensure!(self.path.exists(), "it is not there");
        let Some(expected) = &self.checksum else { return Ok(()) };
        let found = sha256(&self.path)?;
        ensure!(
            found.eq_ignore_ascii_case(expected),
            "it is damaged: its SHA-256 is {found}, and the hub's checksum is {expected}"
        );
        Ok(())
    }
}

fn checksum_in(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?;
    is_hex(name, CHECKSUM_DIGITS).then(|| name.to_owned())
}

pub fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn sha256(path: &Path) -> Result<String> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    let mut hash = Sha256::new();
    while !file.fill_buf()?.is_empty() {
        hash.update(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
