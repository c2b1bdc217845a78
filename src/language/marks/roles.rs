//! What a mark can be, and how often it is each of those things.

use hashbrown::HashMap;

use crate::language::decode::capitals::CONTRACTIONS;

/// What stands beside a symbol, as one of these bytes:
///
/// | Class | Stands for |
/// |---|---|
/// | `^` | the start of a line that looks like a title |
/// | `$` | any other start or end of a line |
/// | space, `_` | a space, and one that a lower-case letter follows |
/// | `C`, `F`, `t` | those letters alone, and what ends a contraction |
/// | `s` | any other word of up to two letters |
/// | `a`, `A` | a longer word in lower case, and with a capital |
/// | `U`, `+` | before an underscore: a word in capitals, and one that follows another underscore |
/// | `Q` | before a question mark: the end of a sentence that starts as a question does |
/// | `0` | a digit |
/// | `.` | punctuation that follows a word |
/// | `#` | another mark that is a symbol |
/// | `(` | anything else |
pub type Sides = [u8; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// A plain letter, which the decoder will pick.
    Blank,
    /// An accented letter or a ligature.
    Letter(char),
    /// No part of a word: the mark itself, or lost punctuation.
    Symbol(char, Sides),
}

impl Role {
    /// A ligature and `ß` have no capital.
    pub fn capital(self) -> Self {
        match self {
            Self::Letter(letter) if letter.to_uppercase().len() == 1 => {
                Self::Letter(letter.to_uppercase().next().unwrap_or(letter))
            }
            _ => self,
        }
    }
}

/// The mark that a decoder leaves for a character that it cannot read.
pub const LOST: char = char::REPLACEMENT_CHARACTER;
/// Those of Windows-1252, and the ligatures that a PDF loses.
pub const LOST_LETTERS: &str = "éóáüíöäèøçšñúâëæãôàåðêžßìýïòõùîûœÿþﬁﬂﬀﬃﬄ";

/// How symbols are conventionally set: the symbol, the classes that may be on its left and on its
/// right, and the log of its rate there per token. `w` is any word, and a space any space. Of a symbol's rows, the
/// first that fits counts.
#[rustfmt::skip]
const CONVENTIONS: &[(char, &str, &str, f32)] = &[
    ('#', "^", " #", -2.5),         // a heading
    ('#', "$", " #", -7.0),
    ('#', "C", "$ .(", -1.8),       // C#
    ('#', "F", "$ .(", -3.5),
    ('#', "^$ (", "0", -4.5),       // #1
    ('#', "a", "0", -3.5),
    ('#', "A", "0", -6.0),
    ('#', "^$ (", "A", -10.5),      // #MeToo
    ('#', "^$ (", "w", -11.0),      // #rust
    ('#', " ", " ", -11.5),
    ('_', "U", "w0", -3.5),         // MAX_LEN
    ('_', "A", "w0", -11.0),
    ('_', "0", "0", -2.5),
    ('_', "a", "0", -3.5),          // file_01
    ('_', "w0", "w0", -6.3),        // read_file
    ('_', "+", "w0#", -1.5),
    ('_', "+", "$ .(", -1.0),
    ('_', "^$ (", "w", -8.0),       // _emphasis_
    ('_', "^$ (", "#", -9.5),
    ('_', "^$ (", "(0", -12.0),
    ('_', "w0.(", "$ .(#", -11.0),
    ('?', "w0.(", "._", -11.5),
    ('?', "Q", "$ (#", -4.0),
    ('?', "w0.(", "$ (#", -6.7),
    ('“', "^$ (#", "w0(#", -5.5),
    ('”', "w0.(#", "$ .(#", -5.5),
    ('”', " ", "$", -7.5),
    ('‘', "^$ (#", "w0(#", -8.0),
    ('’', "w0", "t", -4.0),
    ('’', "st", "w", -8.0),         // O’Brien
    ('’', "w", "s", -10.5),         // ma’am
    ('’', "w0.(#", "$ .(#", -7.0),
    ('’', "^$ (#", "ast0", -10.0),   // ’tis
    ('–', "0", "0", -2.5),
    ('–', " ", " ", -4.5),
    ('–', "ACFst0", "ACF0", -6.0),
    ('–', "w0.(", "$ .(w0", -8.5),
    ('—', "w.(#", "w(#$", -6.5),
    ('—', "^$ w0.(#", "$ w0(#", -8.0),
    ('…', "^$ w.(#", "$ .(#", -11.0),
    ('°', "0 ", "CFst0 .($", -8.5),
    ('£', "^$ (#", "0", -8.0),
    ('€', "^$ (#", "0", -9.0),
    ('²', "st", "$ .(", -10.0),
    ('½', "0", "$ .(", -11.0),
    ('×', "0 ", "0 ", -10.5),
    ('©', "^$ ", " 0", -12.0),
    ('•', "^$", " ", -9.0),
    ('\u{a0}', "0.", "w", -11.0),
];
/// The same for the mark itself: between two others, after another, between digits, in quotes, and anywhere else.
const IN_A_RUN: f32 = -0.5;
const ENDS_A_RUN: f32 = -2.0;
const IN_A_NUMBER: f32 = -5.0;
const QUOTED: f32 = -7.5;
const ANYWHERE: f32 = -13.0;

/// The share of letters that are blanks, before the text is seen: the statement's, or if the mark
/// is [`LOST`] hardly any.
pub const BLANK_RATE: f32 = 0.05;
const LOST_BLANK_RATE: f32 = 3e-5;
/// The share of ligatures that are lost, before the text is seen, and how many a token has.
const LIGATURE_RATE: f32 = 0.1;
const LIGATURES_PER_TOKEN: f32 = 0.015;
/// A text's counts are smoothed as if it had so many more letters, and tokens.
const PRIOR_LETTERS: f32 = 200.0;
const PRIOR_TOKENS: f32 = 300.0;
/// So many blanks, and this share of them all, may pass for a symbol and do not raise its rate.
const MISTAKES: f32 = 0.5;
const MISTAKEN_BLANKS: f32 = 0.002;
/// Lost symbols differ so little that a wrong one could take over, so its rate may only grow so far.
const MAX_LOST_GAIN: f32 = 12.0;

/// The symbols that a mark with these sides may be. The last is the mark itself.
pub fn symbols(mark: char, sides: Sides) -> impl Iterator<Item = Role> {
    let lost = if mark == LOST { CONVENTIONS } else { &[] };
    let fitting = lost
        .chunk_by(|a, b| a.0 == b.0)
        .filter(move |rows| !rows[0].0.is_ascii() && rows.iter().any(|row| fits(row, sides)));
    fitting.map(|rows| rows[0].0).chain([mark]).map(move |symbol| Role::Symbol(symbol, sides))
}

/// Between two symbols, a word may be empty.
pub fn class_of_word(word: &str) -> u8 {
    let is_ending = |ending: &str| ending.eq_ignore_ascii_case(word);
    match word.as_bytes() {
        [] => b'#',
        [letter @ (b'C' | b'F')] => *letter,
        [_] | [_, _] if CONTRACTIONS.split(' ').any(is_ending) => b't',
        [_] | [_, _] => b's',
        [b'A'..=b'Z', ..] => b'A',
        _ => b'a',
    }
}

fn fits((_, left, right, _): &(char, &str, &str, f32), sides: Sides) -> bool {
    let has = |classes: &str, side: u8| {
        let wider = if side == b'_' {
            b' '
        } else if side.is_ascii_alphabetic() {
            b'w'
        } else {
            side
        };
        classes.bytes().any(|class| class == side || class == wider)
    };
    has(left, sides[0]) && has(right, sides[1])
}

/// How often one text's marks have each role.
pub struct Rates {
    mark: char,
    letters: f32,
    tokens: f32,
    blanks: f32,
    ligatures: f32,
    symbols: HashMap<(char, Sides), f32>,
}

impl Rates {
    pub fn new(mark: char) -> Self {
        let blanks = PRIOR_LETTERS * if mark == LOST { LOST_BLANK_RATE } else { BLANK_RATE };
        let (letters, tokens) = (PRIOR_LETTERS, PRIOR_TOKENS);
        Self { mark, letters, tokens, blanks, ligatures: 0.0, symbols: HashMap::new() }
    }

    /// Says how much text the counts are from.
    pub fn set_length(&mut self, letters: f32, tokens: f32) {
        (self.letters, self.tokens) = (letters + PRIOR_LETTERS, tokens + PRIOR_TOKENS);
    }

    pub fn add(&mut self, role: Role, count: f32) {
        match role {
            Role::Blank => self.blanks += count,
            Role::Letter('ﬀ'..) => self.ligatures += count,
            Role::Letter(_) => {}
            // An underscore that closes an emphasis owes its chance to the one that opens it.
            Role::Symbol('_', [left, right])
                if !b"+#".contains(&left) && b"$ _.(".contains(&right) => {}
            Role::Symbol(symbol, sides) => {
                *self.symbols.entry(self.convention(symbol, sides).0).or_default() += count;
            }
        }
    }

    pub fn total(&self, roles: &[Role]) -> f32 {
        roles.iter().map(|&role| self.score(role)).sum()
    }

    /// The log of the role's rate.
    pub fn score(&self, role: Role) -> f32 {
        let rate = match role {
            Role::Blank => self.blanks / self.letters,
            Role::Letter('ﬀ'..) => {
                LIGATURE_RATE + self.ligatures / (LIGATURES_PER_TOKEN * self.tokens)
            }
            Role::Letter(_) => 1.0,
            Role::Symbol(symbol, sides) => {
                let (key, prior) = self.convention(symbol, sides);
                let count = self.symbols.get(&key).copied().unwrap_or(0.0);
                let sure = (count - MISTAKES - MISTAKEN_BLANKS * self.blanks).max(0.0);
                let prior = prior.exp();
                let most = if self.mark == LOST { MAX_LOST_GAIN * prior } else { 1.0 };
                (prior + sure / self.tokens).min(most)
            }
        };
        rate.min(1.0).ln()
    }

    /// The key that the symbol is counted under, and its log rate before the text is seen.
    fn convention(&self, symbol: char, sides: Sides) -> ((char, Sides), f32) {
        let row = CONVENTIONS.iter().find(|row| row.0 == symbol && fits(row, sides));
        let own = (symbol, sides);
        match (row, sides) {
            (_, [b'#', b'#']) if self.mark != LOST => (own, IN_A_RUN),
            (_, [b'#', _]) if self.mark != LOST => (own, ENDS_A_RUN),
            // Identifiers are made of any words, so one is evidence for all that its row has.
            (Some(row), _) if symbol == '_' => {
                ((symbol, [row.1, row.2].map(|it| it.as_bytes()[0])), row.3)
            }
            (_, [b'0', b'0' | b'#']) if self.mark != LOST => (own, IN_A_NUMBER),
            (Some(row), _) => (own, row.3),
            (None, [b'(', b'(']) if self.mark != LOST => (own, QUOTED),
            (None, _) => (own, ANYWHERE),
        }
    }
}
