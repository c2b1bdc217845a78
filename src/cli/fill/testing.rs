//! What `test` does for fill alone: it uses the practice paragraphs, and lists the words that were missed.

use crate::cli::commands::test::{Miss, Testable};
use crate::cli::declared_flags::flag_field;
use crate::contest::generate::Test;
use crate::fields::Field;
use crate::problems::fill::Fill;

/// Stands for a line of the output that is missing, or is not one letter.
const NO_GUESS: char = '?';

impl Testable for Fill {
    fn default_material() -> Vec<Field<'static>> {
        vec![flag_field("practice", "true")]
    }

    fn misses(test: &Test, output: &str) -> Vec<Miss> {
        let mut letters = test.expected.lines().map(only_letter);
        let mut guesses = output.trim_start_matches('\u{feff}').lines().map(only_letter);
        let words =
            test.input.split(|character: char| !character.is_alphabetic() && character != '#');
        let mut misses = Vec::new();
        for shown in words {
            let expected = filled(shown, &mut letters);
            let found = filled(shown, &mut guesses);
            if found != expected {
                misses.push(Miss { shown: shown.to_owned(), expected, found });
            }
        }
        misses
    }
}

/// In lower case, since either case is right.
fn only_letter(line: &str) -> char {
    match line.trim_ascii_end().as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase().into(),
        _ => NO_GUESS,
    }
}

fn filled(word: &str, letters: &mut impl Iterator<Item = char>) -> String {
    let mut filled = String::new();
    for character in word.chars() {
        filled.push(if character == '#' { letters.next().unwrap_or(NO_GUESS) } else { character });
    }
    filled
}
