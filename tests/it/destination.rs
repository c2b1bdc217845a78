//! `--out` loses no file.

use std::collections::BTreeMap;

use crate::support::{Folder, Run, data_path, run};

#[test]
fn a_file_is_replaced_only_with_force_and_an_input_never() {
    let folder = Folder::new();
    let text = std::fs::read_to_string(data_path("prose.txt")).unwrap();
    let book = folder.write("book", &text);
    let out = folder.path("old");
    let same_book = folder.path("./book");
    for (command, name) in [
        (&["package", "fill", "--texts", &book][..], "old"),
        (&["package", "fill", "--tests", "1", "--prose", &book], "old"),
        (&["model", "train", &book], "old"),
        (&["generate", "wipe"], "old.ans"),
    ] {
        folder.write(name, "mine");
        let refused = run(&[command, &["--out", &out]].concat(), "");
        assert!(refused.code == 1 && refused.stderr.contains("--force"), "{refused:?}");
        assert!(refused.stderr.lines().count() == 1 && folder.read("old.in").is_none());
        assert_eq!(folder.read(name).unwrap(), "mine");
        assert_eq!(run(&[command, &["--out", &out, "--force"]].concat(), "").code, 0);
        assert_ne!(folder.read(name).as_deref(), Some("mine"));
        if command.contains(&&*book) {
            let refused = run(&[command, &["--out", &same_book, "--force"]].concat(), "");
            assert!(refused.code == 1 && refused.stderr.contains("an input"), "{refused:?}");
        }
    }
    assert_eq!(folder.read("book"), Some(text));
}

fn write_suite(folder: &Folder, flags: &[&str]) -> Run {
    run(&[&["generate", "--suite", "--out", &folder.path("")], flags].concat(), "")
}

/// Each entry's name and content. A folder has none.
fn contents(folder: &Folder) -> BTreeMap<String, Option<String>> {
    let mut contents = BTreeMap::new();
    for entry in std::fs::read_dir(folder.path("")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let content = folder.read(&name);
        contents.insert(name, content);
    }
    contents
}

#[test]
fn a_suite_goes_into_a_folder_that_is_not_empty_only_with_force() {
    let folder = Folder::new();
    folder.write("mine.txt", "mine");
    for out in [folder.path(""), folder.path("new/..")] {
        let refused = run(&["generate", "fill", "--practice", "--suite", "--out", &out], "");
        assert!(refused.code == 1 && refused.stderr.contains("--force"), "{refused:?}");
    }
    assert_eq!(folder.read("seed.yaml"), None);
}

#[test]
fn a_suite_takes_the_place_of_an_earlier_one_and_leaves_other_files() {
    let folder = Folder::new();
    let prose = data_path("prose.txt");
    assert_eq!(write_suite(&folder, &["fill", "--tests", "1", "--prose", &prose]).code, 0);
    assert!(folder.read("training.txt").is_some());

    let own_files = ["mine.in", "07.in", "01-tiny.in", "notes.desc"];
    let fresh = Folder::new();
    let practice = ["fill", "--practice", "--seed", "5", "--force"];
    assert_eq!(write_suite(&fresh, &practice).code, 0);
    for name in own_files {
        folder.write(name, "mine");
        fresh.write(name, "mine");
    }
    assert_eq!(write_suite(&folder, &practice).code, 0);
    assert_eq!(contents(&folder), contents(&fresh));
}

#[test]
fn force_replaces_neither_an_input_nor_a_file_that_no_suite_lists() {
    let folder = Folder::new();
    let own_text = ["fill", "--force", "--texts", &data_path("prose.txt")];
    assert_eq!(write_suite(&folder, &own_text).code, 0);
    folder.write("01-practice.in", "mine");
    let before = contents(&folder);
    for (flags, phrase) in [
        (["--texts", &folder.path("1.desc")].as_slice(), "an input"),
        (&["--practice"], "01-practice.in is not of an earlier suite"),
    ] {
        let refused = write_suite(&folder, &[&["fill", "--force"], flags].concat());
        assert!(refused.code == 1 && refused.stderr.contains(phrase), "{refused:?}");
        assert_eq!(contents(&folder), before);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_suite_whole() {
    let folder = Folder::new();
    assert_eq!(write_suite(&folder, &["hangul", "--seed", "1"]).code, 0);
    let before = contents(&folder);

    // The small tests fit within this limit on a file's size, and the first large one does not.
    let script = r#"trap "" XFSZ; ulimit -f 100; exec "$@""#;
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, "sh", env!("CARGO_BIN_EXE_puzzle-judge")]);
    command.args(["generate", "hangul", "--suite", "--force", "--out", &folder.path("")]);
    let failed = crate::support::run_command(&mut command, "");
    assert!(failed.code == 1 && failed.stderr.contains("left as it was"), "{failed:?}");
    assert!(contents(&folder) == before);
}
