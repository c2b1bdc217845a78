//! How judge systems call a checker or a validator, and the words that they add to its command line.

use std::ffi::OsString;
use std::path::Path;

use anyhow::anyhow;
use clap::{Arg, Command, ValueEnum};

pub const KATTIS_ACCEPTED: u8 = 42;
pub const KATTIS_REJECTED: u8 = 43;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Protocol {
    /// testlib, Polygon, oj
    #[default]
    Testlib,
    /// ICPC, Kattis, DOMjudge
    Kattis,
    /// As testlib, with whole points on a line of their own
    Dmoj,
}

/// After the subcommand's name, moves its own flags to the front and the other words behind a `--`.
///
/// testlib's `-appes` and an ICPC package's own flags would be unknown options to clap. Its
/// `allow_hyphen_values` would take them, but with them any of our flags that follow a file.
pub fn separate_foreign_arguments(program: &Command, line: &mut Vec<OsString>) {
    let Some(subcommand) = line.get(1).and_then(|name| program.find_subcommand(name)) else {
        return;
    };
    let is_ours = |flag: &str| {
        let mut names = subcommand.get_arguments().filter_map(Arg::get_long);
        flag.strip_prefix("--").is_some_and(|flag| names.any(|name| name == flag))
    };
    let mut words = line.split_off(2).into_iter();
    let mut foreign = Vec::new();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let has_its_value = text.split_once('=').is_some_and(|(flag, _)| is_ours(flag));
        if text == "--" {
            foreign.extend(&mut words);
        } else if text == "-h" || text == "--help" || has_its_value {
            line.push(word);
        } else if is_ours(&text)
            && let Some(value) = words.next()
        {
            // Each of ours takes a value, which may look like a flag.
            line.push([word, value].join("=".as_ref()));
        } else {
            foreign.push(word);
        }
    }
    line.push("--".into());
    line.extend(foreign);
}

/// Whether a word that stands where a file should is a flag that nobody knows.
pub fn is_stray_flag(word: &Path) -> bool {
    word != "-" && word.as_os_str().as_encoded_bytes().starts_with(b"-") && !word.exists()
}

pub fn unexpected_argument(word: &Path) -> anyhow::Error {
    anyhow!("unexpected argument '{}' (see --help)", word.display())
}

/// testlib's names for where a test belongs.
#[derive(clap::Args)]
pub struct TestGroup {
    /// Ignored; testlib's judges pass it
    #[arg(long, value_name = "NAME")]
    testset: Option<OsString>,
    /// Ignored; testlib's judges pass it
    #[arg(long, value_name = "NAME")]
    group: Option<OsString>,
}
