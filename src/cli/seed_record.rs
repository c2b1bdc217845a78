//! Reads `seed.yaml`, which lists the files of a suite.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::files;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SeedRecord {
    /// Empty only in a file that this program did not write.
    pub tests: Vec<String>,
    pub attachments: Vec<String>,
}

impl SeedRecord {
    pub const FILE_NAME: &str = "seed.yaml";

    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        yaml_serde::from_str(text.as_str())
            .with_context(|| format!("cannot read the list of tests in {}", path.display()))
    }
}
