//! A seed is how a jury stores a test.

use super::sha256;
use crate::support::Server;

#[test]
fn every_recipe_gives_the_same_bytes() {
    let server = Server::start();
    for pin in super::records("generated.jsonl") {
        let path = format!("/{}/generate", pin["problem"].as_str().unwrap());
        let test = server.json(&path, pin["recipe"].clone()).ok();
        let files = ["input", "expected"].map(|file| test[file].as_str().unwrap()).concat();
        let digest = sha256(&files);
        assert_eq!(digest, pin["sha256"], "{pin}");
    }
}

/// A seed picks from this list, so every paragraph is part of some stored test.
#[test]
fn the_practice_paragraphs_are_the_same() {
    let digest = sha256(include_str!("../../../src/problems/fill/practice.txt"));
    assert_eq!(digest, "598296ff00c756631a943cceec4b7ade88d07151b0b0720c9014dba8a9c096e9");
}
