//! Holds this build to the files in `tests/released`. Additions pass; a removal or a change fails.

mod command_line;
mod generators;
mod http;
mod library;
mod models;
mod openapi;
mod packages;

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// Whether a reply, in JSON or plain text, is the recorded one but for added fields.
fn accepts(text: &str, recorded: &Value) -> bool {
    let reply = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
    extends(&reply, recorded)
}

fn extends(current: &Value, recorded: &Value) -> bool {
    match recorded {
        Value::Object(fields) => fields
            .iter()
            .all(|(name, field)| current.get(name).is_some_and(|value| extends(value, field))),
        Value::Array(recorded_items) => {
            let Some(items) = current.as_array() else { return false };
            let mut pairs = items.iter().zip(recorded_items);
            items.len() == recorded_items.len() && pairs.all(|(item, old)| extends(item, old))
        }
        _ if recorded == "<string>" => current.is_string(),
        _ if recorded == "<number>" => current.is_number(),
        _ => current == recorded,
    }
}

fn read(name: &str) -> String {
    let text = std::fs::read_to_string(Path::new(ROOT).join(name)).expect(name);
    assert!(!text.is_empty(), "{name}");
    text
}

fn records<Record: DeserializeOwned>(name: &str) -> Vec<Record> {
    read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
