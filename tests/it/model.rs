//! Training, loading and scoring a model.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{Folder, Server, data_path, for_all, run};

/// Enough articles that some are held aside for the ranker.
fn corpus() -> String {
    let colours = ["red", "green", "blue"];
    (0..60)
        .map(|number| format!("The {} qwixle sat on the mat.\n\n", colours[number % 3]))
        .collect()
}

fn train(folder: &Folder) -> Vec<u8> {
    let result = run(&["model", "train", "--out", &folder.path("model")], corpus());
    assert!(result.code == 0 && result.stderr.contains("ranker"), "{result:?}");
    std::fs::read(folder.path("model")).unwrap()
}

#[test]
fn a_trained_model_is_reproducible_and_knows_its_text() {
    let folder = Folder::new();
    let from_file = run(
        &[
            "model",
            "train",
            &folder.write("text", corpus().replace('\n', "\r\n")),
            "--out",
            &folder.path("again"),
        ],
        "",
    );
    assert_eq!(from_file.code, 0);
    assert!(train(&folder) == std::fs::read(folder.path("again")).unwrap());
    let server = Server::with(&["--model", &folder.path("model")]);
    assert_eq!(server.post("/fill", "The red qwi#le sat on the #at.").output(), "x\nm\n");
}

#[test]
fn one_word_is_enough_and_a_word_list_adds_names() {
    let folder = Folder::new();
    let words = folder.write("words", "Zqxwvy\t40\n");
    assert_eq!(
        run(&["model", "train", "--words", &words, "--out", &folder.path("model")], "Hello").code,
        0
    );
    assert_eq!(
        run(&["solve", "fill", "--model", &folder.path("model")], "He#lo Zq#wvy").stdout,
        "l\nx\n"
    );
}

#[test]
fn a_listed_name_is_found_behind_one_blank_or_two_however_oddly_it_spells() {
    let folder = Folder::new();
    let names = folder.write("names", "Thqjmat\t40\n");
    let model = folder.path("model");
    assert_eq!(run(&["model", "train", "--names", &names, "--out", &model], corpus()).code, 0);
    for (text, letters) in [("Th#jmat", "q\n"), ("Th#jm#t", "q\na\n")] {
        assert_eq!(run(&["solve", "fill", "--model", &model], text).stdout, letters);
    }
}

#[test]
fn failed_training_leaves_the_old_file_alone() {
    let folder = Folder::new();
    let out = folder.write("model", "old");
    let words = folder.write("words", "a\t1\nb 2\n");
    for (flags, text, phrase) in [
        (vec![], &b"12 34"[..], "no words"),
        (vec![], b"fine\ncaf\xe9", "line 2, column 4"),
        (vec!["--words", &words], b"fine", "line 2"),
    ] {
        let result =
            run(&[&["model", "train", "--force", "--out", &out], &flags[..]].concat(), text);
        assert!(result.code == 1 && result.stderr.contains(phrase), "{result:?}");
        assert_eq!((folder.read("model").as_deref(), folder.count()), (Some("old"), 2));
    }
}

#[test]
fn a_damaged_model_gets_a_clear_error() {
    let folder = Folder::new();
    let model = train(&folder);
    let changed = |at: usize| [&model[..at], &[model[at] ^ 2], &model[at + 1..]].concat();
    for (bytes, phrase) in [
        (Vec::new(), "not a fill model"),
        (changed(0), "not a fill model"),
        (changed(8), "format version 0"),
        (changed(model.len() / 2), "checksum"),
        (model[..model.len() - 1].to_vec(), "cut short"),
        (model[..10].to_vec(), "cut short"),
    ] {
        let result = run(&["solve", "fill", "--model", &folder.write("damaged", bytes)], "a#d");
        assert!(result.code == 1 && result.stderr.contains(phrase), "{result:?}");
    }
}

/// The checksum is made right again, so that the damage reaches the reader and the decoder.
#[test]
fn fuzz_model_reader() {
    let folder = Folder::new();
    let model = train(&folder);
    // The lexicon and the tables are at the start, and the ranker is at the end.
    let place = prop_oneof![3 => 16..2500usize, 1 => model.len() - 6500..model.len(), 1 => any::<Index>().prop_map(|at| 16 + at.index(2_000_000))];
    for_all(vec((place, prop_oneof![Just(0), Just(0xff), any::<u8>()]), 1..6), |edits| {
        let mut bytes = model.clone();
        for &(at, byte) in &edits {
            bytes[at] = byte;
        }
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        let result = run(
            &["solve", "fill", "--model", &folder.write("fuzzed", bytes)],
            "Th# r#d Qw##le s## ### é#.",
        );
        let is_refused = result.code == 1 && result.stderr.contains("damaged");
        assert!(
            is_refused || (result.code, result.stdout.lines().count()) == (0, 10),
            "{result:?}"
        );
    });
}

#[test]
fn the_embedded_model_is_small_and_scores_well_on_our_own_prose() {
    assert!(
        std::fs::metadata(concat!(env!("CARGO_MANIFEST_DIR"), "/model/fill.model")).unwrap().len()
            <= 32 << 20
    );
    for flags in [&[][..], &["--case", "upper"], &["--blank-rate", "10"]] {
        let result = run(
            &[&["model", "eval", &data_path("fill.jsonl"), "--min-score", "95"], flags].concat(),
            "",
        );
        assert_eq!(result.code, 0, "{result:?}");
    }
}

#[test]
fn eval_scores_as_the_statement_does() {
    let folder = Folder::new();
    let set = folder.write("set.jsonl", "{\"input\": \"cap#tal of Fra#ce\", \"expected\": \"iq\"}\n{\"input\": \"cap#tal\", \"expected\": \"I\"}\n");
    let result = run(&["model", "eval", &set, "--misses", "1", "--min-score", "80"], "");
    assert!(result.code == 1 && result.stderr.contains("75.00% is under 80%"), "{result:?}");
    assert!(
        ["capitalised", "0.99 or more", "Fra[q]ce"].iter().all(|part| result.stdout.contains(part)),
        "{result:?}"
    );
    let mislabelled = folder.write("bad.jsonl", "\n{\"input\": \"a#d\", \"expected\": \"\"}");
    assert!(run(&["model", "eval", &mislabelled], "").stderr.contains("line 2"));
}
