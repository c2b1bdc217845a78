//! Finds the tests in a folder, and accounts for every other file in it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::contest::grade::TESTS;
use crate::contest::notes::{Listed, Notes};
use crate::diagnostic::{Code, Diagnostic};

/// What a problem package keeps beside its tests.
const ANNOTATIONS: [&str; 3] = ["desc", "hint", "yaml"];
/// The folders in a package's `data` that test its validators.
const FIXTURES: [&str; 4] = ["valid_output", "invalid_output", "invalid_input", "invalid_answer"];
const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
/// The extensions of programs, documents and checksums, which are no tests whatever they are called.
const OTHER_KINDS: &str = "c cc cpp go h java js md md5 pdf py rs sh sha1 sha256";

pub struct TestFolder {
    /// Paths within the folder, less their extension. Numbers are in order of value, so 2 is before 10.
    pub names: Vec<PathBuf>,
    /// One for each file that is not used.
    pub warnings: Listed,
}

impl TestFolder {
    /// The outputs may be among the tests.
    pub fn read(folder: &Path, outputs: &Path) -> Result<Self> {
        let mut files =
            list(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
        let is_fixtures = |path: &Path| {
            FIXTURES.iter().any(|name| path.ends_with(name))
                && folder.join(path).with_file_name("secret").is_dir()
        };
        files.retain(|file| !file.ancestors().any(is_fixtures));
        // An answer with no input is listed too, so that it fails instead of being passed over.
        let (tests, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| ends_in(file, &["in", "ans"]));
        let names: BTreeSet<PathBuf> = tests.iter().map(|file| file.with_extension("")).collect();
        TESTS.check(names.len())?;

        let output =
            |name: &PathBuf| outputs.join(name).with_added_extension("out").canonicalize().ok();
        let graded_outputs: BTreeSet<PathBuf> = names.iter().filter_map(output).collect();
        let mut warnings = Notes::lenient();
        for file in others.iter().filter(|file| !ends_in(file, &ANNOTATIONS)) {
            let path = folder.join(file);
            if graded_outputs.contains(&path.canonicalize()?) {
                continue;
            }
            let may_be_a_test =
                looks_like_a_test(file) || output(&file.with_extension("")).is_some();
            if may_be_a_test && !is_beside_its_test(file, &names) {
                bail!(
                    "{} looks like a test: name it NAME.in or NAME.ans, or move it away",
                    path.display()
                );
            }
            let detail = format!(
                "{} was not used: a test is NAME.in, and its answer NAME.ans",
                path.display()
            );
            warnings.warn(Code::Unused, |code| Diagnostic::new(code, detail));
        }
        ensure!(!names.is_empty(), "{} has no NAME.in files", folder.display());

        let mut names = Vec::from_iter(names);
        let in_order = |part: &OsStr| {
            (part.to_str().and_then(|part| part.parse::<u64>().ok()), part.to_owned())
        };
        names.sort_by_cached_key(|name| name.iter().map(in_order).collect::<Vec<_>>());
        Ok(Self { names, warnings: warnings.into_list() })
    }
}

/// The files at any depth, but for hidden ones.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in
        walk.into_iter().filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// As `1.a` and `1.in.bak` are beside the test `1`. `1.2.txt` and `1.b.IN` would be other tests.
fn is_beside_its_test(file: &Path, names: &BTreeSet<PathBuf>) -> bool {
    let Some(extension) = file.extension().and_then(OsStr::to_str) else { return false };
    let stem = file.with_extension("");
    extension.parse::<u64>().is_err()
        && (names.contains(&stem)
            || (!extension.eq_ignore_ascii_case("in") && is_beside_its_test(&stem, names)))
}

/// Whether a file that is not NAME.in or NAME.ans may be a test under another convention: `2.IN`,
/// `2.in.txt`, `bigInput.txt`, `input/a.txt` or Polygon's `02`. To pass over one could accept a wrong program.
fn looks_like_a_test(file: &Path) -> bool {
    let is_for_tests =
        |folder: &OsStr| INPUT_FOLDERS.iter().any(|name| folder.eq_ignore_ascii_case(name));
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = [".txt", ".dat"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
    // An extension such as `bz2` is no number.
    let is_numbered = match stem.rsplit_once('.') {
        Some((_, last)) => last.parse::<u64>().is_ok(),
        None => stem.ends_with(|c: char| c.is_ascii_digit()),
    };
    let is_test_word = |word: &str| {
        ["in", "inp", "ans"].contains(&word) || word.ends_with("input") || word.ends_with("answer")
    };
    let is_of_other_kind = OTHER_KINDS.split(' ').any(|kind| name.rsplit('.').next() == Some(kind));
    file.parent().into_iter().flatten().any(is_for_tests)
        || (!is_of_other_kind
            && (is_numbered || name.split(|c: char| !c.is_alphabetic()).any(is_test_word)))
}

fn ends_in(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|end| extensions.iter().any(|&known| end == known))
}
