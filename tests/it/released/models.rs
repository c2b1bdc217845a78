//! A model file must mean for ever what it meant to the release that wrote it.
//!
//! Each `format-N.model.gz` was trained on 4,000 made-up articles and a list of made-up names, and
//! `format-N.jsonl` holds that release's answers with it.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Folder, run};

/// A blank's letters, each with its confidence in thousandths.
type Letters = BTreeMap<String, i64>;

#[derive(Deserialize)]
struct Released {
    input: String,
    text: String,
    blanks: Vec<Letters>,
}

fn letters(blank: &Value) -> Letters {
    let mut letters = Letters::new();
    for choice in blank["alternatives"].as_array().unwrap().iter().chain([blank]) {
        let thousandths = (choice["confidence"].as_f64().unwrap() * 1000.0).round() as i64;
        letters.insert(choice["letter"].as_str().unwrap().to_owned(), thousandths);
    }
    letters
}

/// Processors may differ in a logarithm's last bit, which can tip the rounding by one thousandth.
fn agree(found: &Letters, released: &Letters) -> bool {
    found.keys().chain(released.keys()).all(|letter| {
        let now = found.get(letter).copied().unwrap_or(0);
        let before = released.get(letter).copied().unwrap_or(0);
        now.abs_diff(before) <= 1
    })
}

#[test]
fn format_1_gives_the_released_answers() {
    check(include_bytes!("../../released/format-1.model.gz"), "format-1.jsonl");
}

#[test]
fn format_2_gives_the_released_answers() {
    check(include_bytes!("../../released/format-2.model.gz"), "format-2.jsonl");
}

fn check(packed: &[u8], answers: &str) {
    let mut model = Vec::new();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut model).unwrap();
    let folder = Folder::new();
    let model = folder.write("model", model);

    for Released { input, text, blanks } in super::records(answers) {
        let result = run(&["solve", "fill", "--json", "--model", &model], &input);
        assert_eq!(result.code, 0, "{result:?}");
        let reply: Value = serde_json::from_str(&result.stdout).unwrap();
        let answer = &reply["answers"][0];
        assert_eq!(answer["text"], text);
        let found: Vec<_> = answer["blanks"].as_array().unwrap().iter().map(letters).collect();
        assert_eq!(found.len(), blanks.len(), "{input}");
        for (number, (found, released)) in (1..).zip(found.iter().zip(&blanks)) {
            assert!(agree(found, released), "blank {number} of {input}: {found:?}, {released:?}");
        }
    }
}
