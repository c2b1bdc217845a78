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

/// The manual leaves the list of flags to `--help`, but those that it names must exist.
#[test]
fn each_flag_in_the_operators_pages_is_one_of_the_servers() {
    let help = run(&["serve", "--help"], "").stdout;
    let mut checked = 0;
    for page in ["docs/operating.md", "docs/errors.md"] {
        let manual = std::fs::read_to_string(path(page)).unwrap();
        for quoted in manual.split('`').filter(|quoted| quoted.starts_with("--")) {
            assert!(help.contains(&format!("{quoted} <")), "{page}: {quoted}");
            checked += 1;
        }
    }
    assert!(checked > 10);
}
