//! A package's own validators, run as a judge runs them. CI also has problemtools verify it.

#![cfg(unix)]

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Folder, data_path, run, run_command};

#[test]
fn a_package_works_after_its_executable_bits_are_lost() {
    let folder = Folder::new();
    let made = run(
        &["package", "fill", "--texts", &data_path("prose.txt"), "--out", &folder.path("fill.zip")],
        "",
    );
    assert_eq!(made.code, 0, "{made:?}");
    zip::ZipArchive::new(File::open(folder.path("fill.zip")).unwrap())
        .unwrap()
        .extract(folder.path(""))
        .unwrap();
    let program = |name: &str| {
        for file in ["build", "run", "puzzle-judge"] {
            std::fs::set_permissions(
                folder.path(&format!("{name}/{file}")),
                Permissions::from_mode(0o644),
            )
            .unwrap();
        }
        assert!(
            Command::new("sh")
                .arg(folder.path(&format!("{name}/build")))
                .status()
                .unwrap()
                .success()
        );
        Command::new(folder.path(&format!("{name}/run")))
    };
    let (input, answer) =
        (folder.read("data/secret/6.in").unwrap(), folder.read("data/secret/6.ans").unwrap());
    assert_eq!(run_command(&mut program("input_validators/validate"), input).code, 42);
    let files = ["data/secret/6.in", "data/secret/6.ans", ""].map(|name| folder.path(name));
    assert_eq!(run_command(program("output_validators/judge").args(files), answer).code, 42);
    assert!(folder.read("score.txt").unwrap().starts_with("16.6666"));
    assert!(folder.read("problem.yaml").unwrap().contains("type: scoring"));
}

#[test]
fn bad_texts_are_placed_and_nothing_is_written() {
    let folder = Folder::new();
    let (out, texts) = (folder.path("fill.zip"), folder.write("texts", "Fine.\n\nC# is not.\n"));
    for (flags, phrase) in [(vec![], "--texts"), (vec!["--texts", &texts], "line 3, column 2")] {
        let result = run(&[&["package", "fill", "--out", &out], &flags[..]].concat(), "");
        assert!(
            result.code == 1 && result.stderr.contains(phrase) && folder.count() == 1,
            "{result:?}"
        );
    }
}
