//! The ways to shrink a snippet on which a program crashes.

use super::Fill;
use crate::contest::shrink::{Cuts, Measure, Pass, Sites};

type Snippet = Vec<Character>;

#[derive(Clone, Copy)]
pub enum Character {
    Shown(char),
    /// A blank, with the letter that it hides.
    Hidden(char),
}

impl Cuts for Fill {
    type Draft = Snippet;

    const PASSES: &[Pass<Snippet>] = &[drop_words, drop_characters, show_letters];

    fn draft(snippet: &&str, expected: &str) -> Snippet {
        let mut letters = expected.chars().filter(char::is_ascii_alphabetic);
        let mut characters = Vec::new();
        for shown in snippet.chars() {
            characters.push(match shown {
                '#' => Character::Hidden(letters.next().expect("each blank has its letter")),
                _ => Character::Shown(shown),
            });
        }
        characters
    }

    fn input(snippets: &[Snippet]) -> String {
        snippets.iter().flatten().map(|character| character.shown()).chain(['\n']).collect()
    }

    fn expected(snippets: &[Snippet]) -> Option<String> {
        let letters = snippets.iter().flatten().filter_map(|character| character.hidden());
        Some(letters.flat_map(|letter| [letter, '\n']).collect())
    }

    fn line_after(_: &[Snippet]) -> usize {
        1
    }

    fn measures(snippets: &[Snippet]) -> Vec<Measure> {
        let characters = || snippets.iter().flatten();
        let blanks = characters().filter_map(|character| character.hidden());
        vec![
            Measure { count: characters().count(), of: "characters" },
            Measure { count: blanks.count(), of: "blanks" },
        ]
    }
}

fn drop_words(snippets: &mut [Snippet], sites: &mut Sites) {
    for snippet in snippets {
        let mut words: Vec<_> =
            snippet.split_inclusive(|character| character.shown() == ' ').collect();
        sites.drop_from(&mut words);
        *snippet = words.concat();
    }
}

fn drop_characters(snippets: &mut [Snippet], sites: &mut Sites) {
    for snippet in snippets {
        sites.drop_from(snippet);
    }
}

fn show_letters(snippets: &mut [Snippet], sites: &mut Sites) {
    for character in snippets.iter_mut().flatten() {
        if let Some(letter) = character.hidden()
            && sites.choose_one()
        {
            *character = Character::Shown(letter);
        }
    }
}

impl Character {
    pub fn shown(self) -> char {
        match self {
            Self::Shown(character) => character,
            Self::Hidden(_) => '#',
        }
    }

    pub fn hidden(self) -> Option<char> {
        match self {
            Self::Shown(_) => None,
            Self::Hidden(letter) => Some(letter),
        }
    }
}
