//! Writes a suite into a folder, in place of any that an earlier run wrote there.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::destination::Overwrite;
use super::files;
use crate::contest::Problem;
use crate::contest::generate::{self, SuiteTest};
use crate::contest::suite::Suite;
use crate::problems::{Puzzle, with_problem};

const SEED_RECORD: &str = "seed.yaml";
const TRAINING_TEXT: &str = "training.txt";

pub fn write<P: Problem>(
    suite: &Suite,
    folder: &Path,
    overwrite: &Overwrite,
    inputs: &[&Path],
) -> Result<()> {
    // First, since until then `new/..` names nothing.
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let is_empty = folder.read_dir().map_or(true, |mut entries| entries.next().is_none());
    ensure!(
        is_empty || overwrite.force,
        "{} is not empty: to replace its suite, add --force",
        folder.display()
    );

    let mut written = vec![(folder.join(SEED_RECORD), suite.seed_record())];
    for attachment in &suite.attachments {
        written.push((folder.join(attachment.name), attachment.content.clone()));
    }
    for listed in &suite.tests {
        let test = listed.generate::<P>()?;
        let contents = [test.input, test.expected, format!("{}\n", listed.description)];
        written.extend(files_of(folder, &listed.name).into_iter().zip(contents));
    }
    let stale = earlier_files(folder);
    for path in written.iter().map(|file| &file.0).chain(&stale) {
        overwrite.check(path, inputs)?;
    }
    for path in stale {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    written.iter().try_for_each(|(path, content)| files::write(path, content.as_bytes()))
}

fn files_of(folder: &Path, test: &str) -> [PathBuf; 3] {
    ["in", "ans", "desc"].map(|extension| folder.join(test).with_added_extension(extension))
}

/// Those of the tests that the folder's record lists, or that any generator's suite has. Others stay.
fn earlier_files(folder: &Path) -> BTreeSet<PathBuf> {
    #[derive(Default, Deserialize)]
    struct Record {
        tests: Vec<String>,
    }
    let record =
        fs::read(folder.join(SEED_RECORD)).ok().and_then(|it| yaml_serde::from_slice(&it).ok());
    let Record { tests: mut names } = record.unwrap_or_default();
    names.retain(|name| !name.contains(std::path::is_separator));
    // Only a suite of numbered tests comes with a training text.
    let training =
        names.iter().any(|name| name.parse::<u32>().is_ok()).then(|| folder.join(TRAINING_TEXT));
    for puzzle in Puzzle::ALL {
        with_problem!(puzzle, P => {
            let suites = (1..=generate::newest::<P>()).flat_map(|version| generate::suite::<P>(0, version));
            names.extend(suites.flatten().map(SuiteTest::name));
        });
    }
    let paths = names.iter().flat_map(|name| files_of(folder, name)).chain(training);
    paths.filter(|path| path.is_file()).collect()
}
