//! Finds the tests in a folder, and accounts for every other file in it.

mod strays;

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::seed_record::SeedRecord;
use crate::contest::grade::TESTS;
use crate::contest::notes::{Listed, Notes};
use crate::contest::recipe::RECIPE;
use crate::diagnostic::{Code, Diagnostic};
use crate::operations::grade::{AS_EXTENSIONS, WEIGHT};
use crate::operations::judge::FAILURE;

/// Any of these makes a test. So an answer with no input fails, instead of being passed over.
const TEST_FILES: [&str; 4] = [
    AS_EXTENSIONS.input.name,
    AS_EXTENSIONS.expected.name,
    RECIPE.declaration.name,
    WEIGHT.declaration.name,
];
const RUN_FILES: [&str; 2] = [AS_EXTENSIONS.output.name, FAILURE.declaration.name];
/// What a problem package keeps beside its tests.
const ANNOTATIONS: [&str; 3] = ["desc", "hint", "yaml"];
/// The folders in a package's `data` that test its validators.
const FIXTURES: [&str; 4] = ["valid_output", "invalid_output", "invalid_input", "invalid_answer"];

pub struct TestFolder {
    /// Paths within the folder, less their extension. Numbers are in order of value, so 2 is before 10.
    pub names: Vec<PathBuf>,
    /// One for each file that is not used.
    pub warnings: Listed,
}

/// What is known of the two folders so far.
struct Survey<'a> {
    folder: &'a Path,
    outputs: &'a Path,
    tests: BTreeSet<PathBuf>,
    /// By their real paths, since the outputs may be among the tests.
    accounted_for: BTreeSet<PathBuf>,
    warnings: Notes,
}

impl TestFolder {
    pub fn read(folder: &Path, outputs: &Path) -> Result<Self> {
        let files =
            list(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
        let test_files = files.iter().filter(|file| has_extension(file, &TEST_FILES));
        let tests: BTreeSet<PathBuf> = test_files.map(|file| file.with_extension("")).collect();
        TESTS.check(tests.len())?;

        let accounted_for = tests.iter().flat_map(|test| run_files(outputs, test)).collect();
        let mut survey =
            Survey { folder, outputs, tests, accounted_for, warnings: Notes::lenient() };
        for record in files.iter().filter(|file| file.ends_with(SeedRecord::FILE_NAME)) {
            survey.check_suite_is_whole(record)?;
        }
        for file in &files {
            survey.account_for(file)?;
        }
        ensure!(!survey.tests.is_empty(), "{} has no NAME.in files", folder.display());
        survey.warn_of_weights_among_outputs();

        let mut names = Vec::from_iter(survey.tests);
        names.sort_by_cached_key(|name| name.iter().map(NaturalOrder::of).collect::<Vec<_>>());
        Ok(Self { names, warnings: survey.warnings.into_list() })
    }
}

impl Survey<'_> {
    /// A part of a suite could accept a wrong program.
    fn check_suite_is_whole(&mut self, record: &Path) -> Result<()> {
        let record_path = self.folder.join(record);
        let SeedRecord { tests, attachments } = SeedRecord::read(&record_path)?;
        let suite_folder = folder_of_suite(record);
        for test in tests {
            let name = suite_folder.join(&test);
            ensure!(
                self.tests.contains(&name),
                "{} lists the test {test}, but there is no {}.in: generate the suite again",
                record_path.display(),
                self.folder.join(name).display()
            );
        }
        for attachment in attachments {
            self.accounted_for.extend(record_path.with_file_name(attachment).canonicalize());
        }
        Ok(())
    }

    /// A file that is not used gets a warning, or an error if it may be a test.
    fn account_for(&mut self, file: &Path) -> Result<()> {
        let path = self.folder.join(file);
        let is_known = has_extension(file, &TEST_FILES) || has_extension(file, &ANNOTATIONS);
        if is_known || self.accounted_for.contains(&path.canonicalize()?) {
            return Ok(());
        }
        let was_run = run_files(self.outputs, &file.with_extension("")).next().is_some();
        let may_be_a_test = was_run || strays::looks_like_a_test(file);
        ensure!(
            !may_be_a_test || strays::is_beside_its_test(file, &self.tests),
            "{} looks like a test: name it NAME.in or NAME.ans, or move it away",
            path.display()
        );
        let rule = if has_extension(file, &RUN_FILES) {
            "a run belongs in the folder of outputs"
        } else {
            "a test is NAME.in, and its answer NAME.ans"
        };
        warn_of_unused(&mut self.warnings, &path, rule);
        Ok(())
    }

    fn warn_of_weights_among_outputs(&mut self) {
        for test in &self.tests {
            let weight = test.with_added_extension(WEIGHT.declaration.name);
            let misplaced = self.outputs.join(&weight);
            if misplaced.exists() && !self.folder.join(&weight).exists() {
                warn_of_unused(&mut self.warnings, &misplaced, "a weight belongs beside its test");
            }
        }
    }
}

fn warn_of_unused(warnings: &mut Notes, path: &Path, rule: &str) {
    let detail = format!("{} was not used: {rule}", path.display());
    warnings.warn(Code::Unused, |code| Diagnostic::new(code, detail));
}

/// A record is beside its tests, except in a problem package.
fn folder_of_suite(record: &Path) -> PathBuf {
    let folder = record.parent().unwrap_or(Path::new(""));
    if folder.ends_with("jury") { folder.with_file_name("data/secret") } else { folder.to_owned() }
}

/// The real paths of those that exist.
fn run_files(outputs: &Path, test: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let run = outputs.join(test);
    RUN_FILES
        .into_iter()
        .flat_map(move |extension| run.with_added_extension(extension).canonicalize())
}

/// The files at any depth, but for hidden ones and a package's fixtures.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry) && !is_fixtures(entry)) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn is_fixtures(entry: &DirEntry) -> bool {
    FIXTURES.iter().any(|&name| entry.file_name() == name)
        && entry.path().with_file_name("secret").is_dir()
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|&extension| file.extension() == Some(extension.as_ref()))
}

/// Sorts one part of a path: names first, and then numbers by their value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NaturalOrder {
    number: Option<u64>,
    text: OsString,
}

impl NaturalOrder {
    fn of(part: &OsStr) -> Self {
        Self { number: part.to_str().and_then(|part| part.parse().ok()), text: part.to_owned() }
    }
}
