//! A package's files, and their zip.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

/// DOMjudge builds a validator as another user than the one who unpacked it.
const READABLE_BY_ALL: u32 = 0o644;

/// Contents by path.
#[derive(Default)]
pub struct Files(BTreeMap<String, String>);

impl Files {
    pub fn add(&mut self, path: impl Into<String>, content: impl Into<String>) {
        self.0.insert(path.into(), content.into());
    }

    /// The same files always give the same bytes.
    pub fn to_zip(&self) -> Vec<u8> {
        self.write_zip().expect("memory takes any bytes")
    }

    fn write_zip(&self) -> Result<Vec<u8>, ZipError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default()
            .unix_permissions(READABLE_BY_ALL)
            .last_modified_time(DateTime::default());
        for (path, content) in &self.0 {
            zip.start_file(path, options)?;
            zip.write_all(content.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
