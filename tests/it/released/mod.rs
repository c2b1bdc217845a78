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
const RELEASES: [Release; 2] = [Release("fa09c13"), Release("9d11923")];

/// A folder of records.
#[derive(Clone, Copy, Debug)]
struct Release(&'static str);

impl Release {
    /// The releases that have this file. There must be one.
    fn with(name: &str) -> Vec<Self> {
        let has = |release: &Self| Path::new(ROOT).join(release.0).join(name).exists();
        let releases: Vec<_> = RELEASES.into_iter().filter(has).collect();
        assert!(!releases.is_empty(), "no release has {name}");
        releases
    }

    fn read(self, name: &str) -> String {
        read(&format!("{}/{name}", self.0))
    }

    fn records(self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Whether it describes this code. Its clients pass over a warning that it does not.
    fn knows(self, code: &str) -> bool {
        self.read("openapi.yaml").contains(&format!("- {code}\n"))
    }

    /// Whether a reply is the recorded one, but for added fields and new kinds of warning.
    fn accepts(self, text: &str, recorded: &Value) -> bool {
        let mut reply = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
        if let Some(Value::Array(warnings)) = reply.get_mut("warnings") {
            warnings.retain(|warning| self.knows(warning["code"].as_str().unwrap()));
        }
        extends(&reply, recorded)
    }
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

/// The records in every release's file of this name.
fn records(name: &str) -> impl Iterator<Item = Value> {
    Release::with(name).into_iter().flat_map(move |release| release.records(name))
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
