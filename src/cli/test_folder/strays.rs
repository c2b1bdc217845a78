//! Tells a test under another naming convention from a harmless file, by its name.
//!
//! To pass over such a test could accept a wrong program.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
/// The extensions of programs, documents and checksums, which are no tests whatever they are called.
const OTHER_KINDS: [&str; 15] = [
    "c", "cc", "cpp", "go", "h", "java", "js", "md", "md5", "pdf", "py", "rs", "sh", "sha1",
    "sha256",
];
/// These say nothing of what a file is for.
const NEUTRAL_ENDINGS: [&str; 2] = [".txt", ".dat"];

/// As `2.IN`, `2.in.txt`, `bigInput.txt`, `input/a.txt` and Polygon's `02` do.
pub fn looks_like_a_test(file: &Path) -> bool {
    if file.parent().is_some_and(|folders| folders.iter().any(is_input_folder)) {
        return true;
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.rsplit('.').next().unwrap_or_default();
    if OTHER_KINDS.contains(&extension) {
        return false;
    }
    let mut words = name.split(|character: char| !character.is_alphabetic());
    is_numbered(&name) || words.any(is_test_word)
}

/// As `1.a` and `1.in.bak` are beside the test `1`. `1.2.txt` and `1.b.IN` would be other tests.
pub fn is_beside_its_test(file: &Path, tests: &BTreeSet<PathBuf>) -> bool {
    let Some(extension) = file.extension().and_then(OsStr::to_str) else { return false };
    if is_number(extension) {
        return false;
    }
    let stem = file.with_extension("");
    if tests.contains(&stem) {
        return true;
    }
    !extension.eq_ignore_ascii_case("in") && is_beside_its_test(&stem, tests)
}

fn is_input_folder(folder: &OsStr) -> bool {
    INPUT_FOLDERS.iter().any(|name| folder.eq_ignore_ascii_case(name))
}

/// As `test2.txt` and `test.02` are, but not `all.bz2`.
fn is_numbered(name: &str) -> bool {
    let stem = NEUTRAL_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    match stem.rsplit_once('.') {
        Some((_, extension)) => is_number(extension),
        None => stem.ends_with(|character: char| character.is_ascii_digit()),
    }
}

fn is_number(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

fn is_test_word(word: &str) -> bool {
    matches!(word, "in" | "inp" | "ans") || word.ends_with("input") || word.ends_with("answer")
}
