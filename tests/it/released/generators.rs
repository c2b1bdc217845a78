//! A recipe is how a jury stores a test.

use serde::Deserialize;
use serde_json::Value;

use super::{records, sha256};
use crate::support::Server;

#[derive(Deserialize)]
struct RecordedTest {
    problem: String,
    recipe: Value,
    sha256: String,
}

#[test]
fn every_recipe_gives_the_same_bytes() {
    let server = Server::start();
    for pin in records::<RecordedTest>("generated.jsonl") {
        let test = server.json(&format!("/{}/generate", pin.problem), pin.recipe.clone()).ok();
        let input = test["input"].as_str().unwrap();
        let expected = test["expected"].as_str().unwrap();
        let digest = sha256(&format!("{input}{expected}"));
        assert_eq!(digest, pin.sha256, "{} {}", pin.problem, pin.recipe);
    }
}

/// A seed picks from this list, so every paragraph is part of some stored test.
#[test]
fn the_practice_paragraphs_are_the_same() {
    let digest = sha256(include_str!("../../../src/problems/fill/practice.txt"));
    assert_eq!(digest, "598296ff00c756631a943cceec4b7ade88d07151b0b0720c9014dba8a9c096e9");
}
