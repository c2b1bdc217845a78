//! `--out` loses no file.

use crate::support::{Folder, data_path, run};

#[test]
fn a_file_is_replaced_only_with_force_and_an_input_never() {
    let folder = Folder::new();
    let text = std::fs::read_to_string(data_path("prose.txt")).unwrap();
    let (book, out) = (folder.write("book", &text), folder.path("old"));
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

#[test]
fn a_suite_takes_the_place_of_an_earlier_one_and_leaves_other_files() {
    let (folder, fresh, prose) = (Folder::new(), Folder::new(), data_path("prose.txt"));
    let suite = |folder: &Folder, flags: &[&str]| {
        run(&[&["generate", "--suite", "--out", &folder.path("")], flags].concat(), "")
    };
    assert_eq!(suite(&folder, &["fill", "--tests", "2", "--prose", &prose]).code, 0);
    let (before, refused) = (folder.count(), suite(&folder, &["hangul"]));
    assert!(refused.code == 1 && refused.stderr.contains("--force") && folder.count() == before);
    let roundabout = run(&["generate", "hangul", "--suite", "--out", &fresh.path("new/..")], "");
    assert!(roundabout.code == 1 && roundabout.stderr.contains("--force"), "{roundabout:?}");
    std::fs::remove_dir(fresh.path("new")).unwrap();
    let training = folder.path("training.txt");
    assert!(
        suite(&folder, &["fill", "--force", "--tests", "1", "--prose", &training])
            .stderr
            .contains("an input")
    );

    folder.write("mine.in", "1\n#\n");
    assert_eq!(suite(&folder, &["fill", "--practice", "--force"]).code, 0);
    // A suite is known by its names too.
    std::fs::remove_file(folder.path("seed.yaml")).unwrap();
    let written = suite(&folder, &["hangul", "--force"]);
    suite(&fresh, &["hangul"]);
    assert_eq!((written.code, folder.count()), (0, fresh.count() + 1));
    let seed = written.stderr.split(' ').skip_while(|word| *word != "--seed").nth(1).unwrap();
    assert!(folder.read("seed.yaml").unwrap().contains(&format!("seed: {seed}\n")));
    assert_ne!(folder.read("seed.yaml"), fresh.read("seed.yaml"));
}
