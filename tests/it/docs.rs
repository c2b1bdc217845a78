//! The committed documents keep up with the code.

use serde_json::Value;

use crate::support::{Server, run};

fn path(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn openapi_yaml_is_current() {
    let served = Server::start().get("/openapi.yaml").text;
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path("openapi.yaml"), &served).unwrap();
    }
    let committed = std::fs::read_to_string(path("openapi.yaml")).unwrap();
    assert!(
        committed == served,
        "openapi.yaml is stale: run `UPDATE_OPENAPI=1 cargo test openapi`"
    );
}

#[test]
fn the_manual_lists_every_code() {
    let document: Value = yaml_serde::from_str(&Server::start().get("/openapi.yaml").text).unwrap();
    let manual = std::fs::read_to_string(path("docs/errors.md")).unwrap();
    for code in document["components"]["schemas"]["Code"]["examples"].as_array().unwrap() {
        assert!(manual.contains(&format!("`{}`", code.as_str().unwrap())), "{code}");
    }
}

#[test]
fn the_manual_lists_every_server_flag() {
    let (help, manual) = (
        run(&["serve", "--help"], "").stdout,
        std::fs::read_to_string(path("docs/operating.md")).unwrap(),
    );
    let flags: Vec<&str> = help
        .split_whitespace()
        .filter(|word| word.starts_with("--") && *word != "--help")
        .collect();
    assert!(flags.len() > 10);
    flags.iter().for_each(|flag| assert!(manual.contains(&format!("`{flag}`")), "{flag}"));
}
