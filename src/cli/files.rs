//! Reads files or standard input, and writes files whole or not at all.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::text::Text;

/// The solvers index their text with 32 bits.
const MAX_BYTES: u64 = u32::MAX as u64 - 1;

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path == "-" { read_all(io::stdin().lock(), 0) } else { read_file(path) };
    bytes.with_context(|| format!("cannot read {}", name(path)))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let length = file.metadata()?.len();
    read_all(file, length)
}

/// A pipe or a device has a `known_length` of 0.
fn read_all(source: impl Read, known_length: u64) -> Result<Vec<u8>> {
    const TOO_LARGE: &str = "it is over the limit of 4 GiB";
    ensure!(known_length <= MAX_BYTES, TOO_LARGE);
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(known_length as usize).context("it does not fit in memory")?;
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, TOO_LARGE);
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<Text<'static>> {
    Text::decode_owned(read(path)?, None).with_context(|| name(path))
}

pub type Stream = Box<dyn BufRead + Send>;

/// For a file of any size.
pub fn open_if_present(path: &Path) -> Result<Option<Stream>> {
    match std::fs::File::open(path) {
        Ok(file) => Ok(Some(Box::new(BufReader::new(file)))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Draft::of(path, bytes)?.put_in_place()
}

/// A whole file that has not yet taken its name. If it is dropped, nothing has changed.
pub struct Draft<'a> {
    file: NamedTempFile,
    path: &'a Path,
}

impl<'a> Draft<'a> {
    pub fn of(path: &'a Path, bytes: &[u8]) -> Result<Self> {
        let mut file = draft_beside(path)?;
        let written = file.write_all(bytes).and_then(|()| file.as_file().sync_all());
        written.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { file, path })
    }

    pub fn put_in_place(self) -> Result<()> {
        let Self { file, path } = self;
        file.persist(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(())
    }
}

pub fn check_writable(path: &Path) -> Result<()> {
    draft_beside(path).map(drop)
}

fn draft_beside(path: &Path) -> Result<NamedTempFile> {
    // Renaming over a folder fails late, and renaming over a device destroys it.
    let is_plain = path.metadata().map_or(true, |found| found.is_file());
    ensure!(is_plain, "cannot write {}: it is not a regular file", path.display());
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // The default would make the file private to its owner.
    let create = |draft: &Path| std::fs::File::create_new(draft);
    tempfile::Builder::new()
        .make_in(folder, create)
        .with_context(|| format!("cannot write {}", path.display()))
}
