//! Holds this build to the files in `tests/released`. Additions pass; a removal or a change fails.

mod command_line;
mod generators;
mod http;
mod library;
mod models;
mod packages;

use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// Whether a reply is the recorded one, but for added fields.
fn accepts(text: &str, recorded: &Value) -> bool {
    extends(&serde_json::from_str(text).unwrap_or_else(|_| Value::from(text)), recorded)
}

fn extends(now: &Value, before: &Value) -> bool {
    match (now, before) {
        (Value::Object(now), Value::Object(before)) => before
            .iter()
            .all(|(field, before)| now.get(field).is_some_and(|now| extends(now, before))),
        (Value::Array(now), Value::Array(before)) => {
            now.len() == before.len()
                && now.iter().zip(before).all(|(now, before)| extends(now, before))
        }
        _ if before == "<string>" => now.is_string(),
        _ if before == "<number>" => now.is_number(),
        _ => now == before,
    }
}

fn read(path: &str) -> String {
    let text = std::fs::read_to_string(Path::new(ROOT).join(path)).expect(path);
    assert!(!text.is_empty(), "{path}");
    text
}

fn records(name: &str) -> Vec<Value> {
    read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
