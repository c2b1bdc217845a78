//! A program that uses the library as its documentation shows. Part of the check is that it compiles.

use std::process::ExitCode;

use puzzle_judge::{Error, Puzzle};

const _: fn() -> ExitCode = puzzle_judge::run;
const _: fn(Puzzle, &str) -> Result<String, Error> = Puzzle::solve;

#[test]
fn each_puzzle_is_solved() {
    assert_eq!(Puzzle::Wipe.solve("1\ngo home\n*\n#\n").unwrap(), "go\n*\n#\n");
    assert_eq!(Puzzle::Hangul.solve("2 2\n##\n.#\n0 0\n").unwrap(), "g\n");
    assert_eq!(Puzzle::Fill.solve("The cap#tal of Fra#ce").unwrap(), "i\nn\n");
}

#[test]
fn an_error_can_be_boxed_and_names_its_place() {
    let error: Box<dyn std::error::Error + Send + Sync> =
        Puzzle::Wipe.solve("1\nb4\n#\n").unwrap_err().into();
    assert!(error.to_string().contains("line 2, column 2"), "{error}");
}
