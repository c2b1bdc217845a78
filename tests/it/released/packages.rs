//! A jury's scripts name a package's files, and a seed with a version stands for its tests.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::read_to_string;

use super::command_line::replay;
use super::{items, records, sha256};

fn is_test(path: &str) -> bool {
    path.starts_with("data/secret/") && (path.ends_with(".in") || path.ends_with(".ans"))
}

#[test]
fn every_package_keeps_its_files_and_its_tests() {
    for pin in records("packages.jsonl") {
        let command = pin["command"].as_str().unwrap();
        let is_public = command.contains("fill") && !command.contains("--texts");
        let (result, folder) =
            replay(&pin, &["--practice", "--out", "p.zip"][usize::from(!is_public)..]);
        assert_eq!(result.code, 0, "{pin}\n{result:?}");
        let mut zip = zip::ZipArchive::new(File::open(folder.path("p.zip")).unwrap()).unwrap();
        for path in items(&pin["paths"]) {
            let is_there = zip.by_name(path.as_str().unwrap()).is_ok();
            assert!(is_there, "{} has lost {path}", pin["command"]);
        }
        let mut tests = BTreeMap::new();
        for index in 0..zip.len() {
            let file = zip.by_index(index).unwrap();
            let path = String::from_utf8(file.name_raw().to_vec()).unwrap();
            if is_test(&path) {
                tests.insert(path, read_to_string(file).unwrap());
            }
        }
        let tests: String = tests.into_iter().map(|(path, text)| path + &text).collect();
        assert_eq!(sha256(&tests), pin["sha256"], "{}", pin["command"]);
    }
}
