//! Imports point down the table in `docs/architecture.md`, and the core knows nothing of the edges.

use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Besides the modules above it, the core may name none of these.
const EDGES: [&str; 5] = ["axum", "clap", "hyper", "tokio", "HTTP"];

/// The source files of a module, less its tests.
fn sources(path: &Path) -> String {
    match path.read_dir() {
        _ if path.file_stem().unwrap() == "tests" => String::new(),
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().unwrap() != "rs" => String::new(),
        Err(_) => {
            read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().into()
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Each name that follows `crate::` or `super::`, or is anywhere in braces that do.
fn imports(source: &str) -> BTreeSet<&str> {
    let paths = ["crate::", "super::"].into_iter().flat_map(|root| source.match_indices(root));
    let names = |(at, root): (usize, &str)| match &source[at + root.len()..] {
        group if group.starts_with('{') => words(group.split(';').next().unwrap()).take(usize::MAX),
        path => words(path).take(1),
    };
    paths.flat_map(names).collect()
}

#[test]
fn an_import_is_found_however_it_is_written() {
    for wrong in [
        "use crate::pool;",
        "use crate::pool::Pool;",
        "use crate::pool as threads;",
        "use crate::{text::{self, Line},\n pool};",
        "use super::super::pool;",
        "fn f() { crate::pool::start() }",
    ] {
        assert!(imports(wrong).contains("pool"), "{wrong}");
    }
    assert!(!imports("use crate::text; let pool = 1;").contains("pool"));
}

#[test]
fn imports_point_down_the_table() {
    let page = read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `cli/`"));
    let rows = rows.take_while(|line| !line.is_empty());
    let paths: Vec<&str> =
        rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let modules: Vec<&str> = paths.iter().map(|path| words(path).next().unwrap()).collect();
    let declared = read_to_string(format!("{ROOT}/src/lib.rs")).unwrap();
    for module in declared.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')) {
        assert!(module == "testing" || modules.contains(&module), "the table lacks {module}");
    }

    let core = modules.iter().position(|&module| module == "problems").unwrap();
    for (index, path) in paths.iter().enumerate() {
        let source = sources(Path::new(&format!("{ROOT}/src/{path}")));
        let imported = imports(&source);
        for above in &modules[..index] {
            assert!(!imported.contains(above), "{path} imports {above}");
        }
        let edge = words(&source).find(|word| index >= core && EDGES.contains(word));
        assert_eq!(edge, None, "{path} is in the core");
    }
}
