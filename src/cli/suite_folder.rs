//! Writes a suite into a folder, in place of any that an earlier run wrote there.
//!
//! The whole suite is written aside first, and then moved in. So a failed write leaves the old one whole.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::destination::{Overwrite, check_not_an_input};
use super::files;
use super::seed_record::SeedRecord;
use crate::contest::Problem;
use crate::contest::suite::Suite;

/// Within the suite's folder, so that a move takes no space. `grade` passes over a hidden name.
const STAGING_FOLDER: &str = ".puzzle-judge-draft";

pub fn write<P: Problem>(
    suite: &Suite,
    folder: &Path,
    overwrite: &Overwrite,
    inputs: &[&Path],
) -> Result<()> {
    // First, since until then `new/..` names nothing.
    make_folder(folder)?;
    ensure!(
        overwrite.force || is_empty(folder)?,
        "{} is not empty: to replace its suite, add --force",
        folder.display()
    );
    let old_files = earlier_files(folder)?;
    let new_files = file_names(
        suite.tests.iter().map(|test| test.name.as_str()),
        suite.attachments.iter().map(|attachment| attachment.name),
    );
    for name in old_files.iter().chain(&new_files) {
        let path = folder.join(name);
        check_not_an_input(&path, inputs)?;
        ensure!(
            old_files.contains(name) || path.symlink_metadata().is_err(),
            "{} is not of an earlier suite, so it is never replaced: move it away",
            path.display()
        );
    }

    let staging = Staging::within(folder)?;
    write_files::<P>(suite, &staging.new_suite())
        .with_context(|| format!("{} is left as it was", folder.display()))?;
    staging.swap(&old_files, &new_files)
}

/// In the order in which they are moved in. Until the last is there, `grade` misses a listed test.
fn file_names<'a>(
    tests: impl Iterator<Item = &'a str>,
    attachments: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let mut names = vec![SeedRecord::FILE_NAME.to_owned()];
    names.extend(attachments.map(str::to_owned));
    for test in tests {
        names.extend([format!("{test}.desc"), format!("{test}.ans"), format!("{test}.in")]);
    }
    names
}

fn write_files<P: Problem>(suite: &Suite, folder: &Path) -> Result<()> {
    let write = |name: &str, content: &str| files::write(&folder.join(name), content.as_bytes());
    write(SeedRecord::FILE_NAME, &suite.seed_record())?;
    for attachment in &suite.attachments {
        write(attachment.name, &attachment.content)?;
    }
    for listed in &suite.tests {
        let name = &listed.name;
        let test = listed.generate::<P>()?;
        write(&format!("{name}.desc"), &format!("{}\n", listed.description))?;
        write(&format!("{name}.ans"), &test.expected)?;
        write(&format!("{name}.in"), &test.input)?;
    }
    Ok(())
}

/// The folder's record, and those of the files that it lists which are there.
fn earlier_files(folder: &Path) -> Result<Vec<String>> {
    let record_path = folder.join(SeedRecord::FILE_NAME);
    if !record_path.is_file() {
        return Ok(Vec::new());
    }
    let SeedRecord { tests, attachments } = SeedRecord::read(&record_path)?;
    if tests.is_empty() {
        return Ok(Vec::new());
    }
    let mut names =
        file_names(tests.iter().map(String::as_str), attachments.iter().map(String::as_str));
    names.retain(|name| !name.contains(std::path::is_separator) && folder.join(name).is_file());
    Ok(names)
}

fn is_empty(folder: &Path) -> Result<bool> {
    let mut entries = folder
        .read_dir()
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    Ok(entries.all(|entry| entry.is_ok_and(|entry| entry.file_name() == STAGING_FOLDER)))
}

fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// Holds the new suite until it is whole, and the old one until the new is in place.
struct Staging<'a> {
    folder: &'a Path,
    root: PathBuf,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

impl<'a> Staging<'a> {
    fn within(folder: &'a Path) -> Result<Self> {
        let staging = Self { folder, root: folder.join(STAGING_FOLDER) };
        // A run that was killed has left its own.
        let _ = fs::remove_dir_all(&staging.root);
        make_folder(&staging.new_suite())?;
        make_folder(&staging.old_suite())?;
        Ok(staging)
    }

    fn new_suite(&self) -> PathBuf {
        self.root.join("new")
    }

    fn old_suite(&self) -> PathBuf {
        self.root.join("old")
    }

    /// If a move fails, those before it are undone.
    fn swap(&self, old_files: &[String], new_files: &[String]) -> Result<()> {
        let mut moves = Vec::new();
        for name in old_files.iter().rev() {
            moves.push(Move { from: self.folder.join(name), to: self.old_suite().join(name) });
        }
        for name in new_files {
            moves.push(Move { from: self.new_suite().join(name), to: self.folder.join(name) });
        }
        for (done, Move { from, to }) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                undo(&moves[..done]);
                return Err(error).with_context(|| {
                    format!("cannot move {} to {}", from.display(), to.display())
                });
            }
        }
        let _ = fs::remove_dir_all(self.old_suite());
        Ok(())
    }
}

fn undo(moves: &[Move]) {
    for Move { from, to } in moves.iter().rev() {
        let _ = fs::rename(to, from);
    }
}

impl Drop for Staging<'_> {
    /// An old file that could not be moved back is kept.
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.new_suite());
        let _ = fs::remove_dir(self.old_suite());
        let _ = fs::remove_dir(&self.root);
    }
}
