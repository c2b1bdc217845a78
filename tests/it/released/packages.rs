//! A jury's scripts name a package's files, and a seed with a version stands for its tests.

use std::fs::File;
use std::io::read_to_string;

use serde::Deserialize;
use zip::ZipArchive;

use super::command_line::{Files, folder_with, run_in};
use super::{records, sha256};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordedPackage {
    command: String,
    #[serde(default)]
    files: Files,
    #[serde(default)]
    paths: Vec<String>,
    sha256: String,
}

/// The path and then the content of each secret test, in order of path.
fn secret_tests(package: &mut ZipArchive<File>) -> String {
    let mut tests = Files::new();
    for index in 0..package.len() {
        let file = package.by_index(index).unwrap();
        let path = String::from_utf8(file.name_raw().to_vec()).unwrap();
        if path.starts_with("data/secret/") && (path.ends_with(".in") || path.ends_with(".ans")) {
            tests.insert(path, read_to_string(file).unwrap());
        }
    }
    tests.into_iter().map(|(path, content)| path + &content).collect()
}

#[test]
fn every_package_keeps_its_files_and_its_tests() {
    for pin in records::<RecordedPackage>("packages.jsonl") {
        let command = format!("{} --out package.zip", pin.command);
        let folder = folder_with(&pin.files);
        let result = run_in(&folder, &command, "");
        assert_eq!(result.code, 0, "{command}: {result:?}");

        let mut package = ZipArchive::new(File::open(folder.path("package.zip")).unwrap()).unwrap();
        for path in &pin.paths {
            assert!(package.by_name(path).is_ok(), "{command} has lost {path}");
        }
        assert_eq!(sha256(&secret_tests(&mut package)), pin.sha256, "{command}");
    }
}
