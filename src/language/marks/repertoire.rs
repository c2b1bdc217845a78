//! The lost characters that can be put back, and those that are known only as their rivals.

use std::fmt;

/// What is put in a mark's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    Character(char),
    /// A ligature's, or none for a later mark of a run that is one character.
    Letters(&'static str),
}

impl Filling {
    pub fn push_to(self, text: &mut String) {
        match self {
            Self::Character(character) => text.push(character),
            Self::Letters(letters) => text.push_str(letters),
        }
    }
}

impl fmt::Display for Filling {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Character(character) => character.fmt(formatter),
            Self::Letters(letters) => letters.fmt(formatter),
        }
    }
}

/// Those of Windows-1252, the commonest first.
pub const ACCENTS: &str = "éóáüíöäèøçšñúâëæãôàåðêžßìýïòõùîûœÿþ";
/// The model has seen too little of their languages to choose among these. A word that is likelier
/// with one keeps its mark.
pub const RIVAL_ACCENTS: &str = "āćčłōışńěřūęīășțąğőżśėđ";

pub struct Ligature {
    pub letters: &'static str,
    /// The share of fonts with ligatures that have this one.
    pub share: f32,
}

pub const LIGATURES: [Ligature; 12] = [
    Ligature { letters: "fi", share: 1.0 },
    Ligature { letters: "fl", share: 1.0 },
    Ligature { letters: "ff", share: 0.7 },
    Ligature { letters: "ffi", share: 0.7 },
    Ligature { letters: "ffl", share: 0.7 },
    Ligature { letters: "ft", share: 0.3 },
    Ligature { letters: "tt", share: 0.3 },
    Ligature { letters: "ti", share: 0.2 },
    Ligature { letters: "tti", share: 0.2 },
    Ligature { letters: "tf", share: 0.2 },
    Ligature { letters: "fj", share: 0.1 },
    Ligature { letters: "Th", share: 0.1 },
];

pub const OPENING_QUOTE: char = '“';
pub const CLOSING_QUOTE: char = '”';
pub const APOSTROPHE: char = '’';

/// What the n-grams should see for a sign. They look through those that are no part of a sentence.
pub fn token_of(sign: char, is_spaced: bool) -> Option<String> {
    let token = match sign {
        // Between words this one parts clauses. With spaces, either dash may do that.
        '—' if !is_spaced => ',',
        '–' | '—' | '−' => '-',
        '…' => '.',
        '§' => return Some("section".into()),
        '¶' => return Some("paragraph".into()),
        '\u{a0}' | '•' | '©' | '®' | '™' => return None,
        _ => straight_form(sign).unwrap_or(sign),
    };
    Some(token.into())
}

/// What a typewriter has for a curly quote.
pub fn straight_form(sign: char) -> Option<char> {
    match sign {
        OPENING_QUOTE | CLOSING_QUOTE => Some('"'),
        APOSTROPHE => Some('\''),
        _ => None,
    }
}

/// The same quote in the other style.
pub fn other_style(quote: char) -> Option<char> {
    match quote {
        OPENING_QUOTE => Some('‘'),
        CLOSING_QUOTE => Some('’'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `Cause::LostBytes` takes that for granted.
    #[test]
    fn every_accent_takes_two_bytes() {
        for accent in ACCENTS.chars().chain(RIVAL_ACCENTS.chars()) {
            assert!(accent.len_utf8() == 2 && accent.is_lowercase(), "{accent}");
        }
    }

    #[test]
    fn no_rival_can_be_put_back() {
        assert!(!ACCENTS.contains(|accent| RIVAL_ACCENTS.contains(accent)));
    }
}
