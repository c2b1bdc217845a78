//! Reads a document for restoring: every word that a person would read, and no code.
//!
//! The signs of headings, lists and emphasis stay, because any of them may be a blank.

use std::borrow::Cow;

use super::{Kind, PARAGRAPH_BREAK, Piece, extract};
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use crate::text::lines;

/// Stands for code or an address in a sentence, where it reads as an unknown word.
const OBJECT: &str = "\u{fffc}";
/// A mark that is one of these is not read as markup.
const SYNTAX: &str = "`~<>&\\[]{@";
const CODE_SIGNS: [char; 8] = ['=', '$', '/', '(', '{', '[', '<', '|'];
/// Prose is indented too. It is told from code by having at least this share of stop words.
const PROSE_STOP_WORDS: f32 = 0.25;
/// If a greater share of the lines is indented, as in a manual page, that marks no code.
const LAYOUT_INDENTS: f32 = 0.7;

pub struct Prose {
    /// With `#` for each mark, and nowhere else.
    pub text: String,
    /// For each mark of the document, whether [`Self::text`] has it.
    pub has_mark: Vec<bool>,
}

impl Prose {
    pub fn of(
        document: &str,
        mark: char,
        is_stop_word: impl Fn(&str) -> bool,
        cancel: &Cancel,
    ) -> Result<Self, Diagnostic> {
        // These marks take one byte, as `#` does, so every offset stays as it is.
        let masked: Cow<str> = if SYNTAX.contains(mark) {
            document.replace(mark, "#").into()
        } else {
            document.into()
        };
        let indents_are_layout = is_mostly_indented(document);
        let is_code = |block: &str| !indents_are_layout && looks_like_code(block, &is_stop_word);

        let mut prose = Self { text: String::with_capacity(document.len()), has_mark: Vec::new() };
        let push = |piece: Piece| match piece {
            Piece::Prose(range) => prose.push_prose(&document[range], mark),
            Piece::Markup { range, read_as } => prose.push_markup(&document[range], read_as, mark),
        };
        extract(&masked, |kind, written| reading(kind, written, is_code), push, cancel)?;
        Ok(prose)
    }

    fn push_prose(&mut self, text: &str, mark: char) {
        self.has_mark.extend(text.matches(mark).map(|_| true));
        if mark == '#' {
            self.text.push_str(text);
            return;
        }
        let read = |character| match character {
            // Training read a real `#` as a space.
            '#' => ' ',
            _ if character == mark => '#',
            _ => character,
        };
        self.text.extend(text.chars().map(read));
    }

    fn push_markup(&mut self, written: &str, read_as: &str, mark: char) {
        self.has_mark.extend(written.matches(mark).map(|_| false));
        self.text.push_str(if read_as == "#" { " " } else { read_as });
    }
}

fn reading<'a>(kind: &'a Kind, written: &str, is_code: impl Fn(&str) -> bool) -> Option<&'a str> {
    match kind {
        Kind::Wordless => Some(PARAGRAPH_BREAK),
        Kind::Preformatted => is_code(written).then_some(PARAGRAPH_BREAK),
        Kind::Code(_) | Kind::Literal => Some(OBJECT),
        Kind::LinkTarget => Some("]"),
        Kind::Invisible => Some(""),
        Kind::Character(character) => Some(character),
        Kind::Separator => Some(" "),
        Kind::Aside | Kind::Inset | Kind::Delimiter => None,
    }
}

fn is_mostly_indented(document: &str) -> bool {
    let filled = lines(document).filter(|line| !line.is_blank());
    let indented = filled.clone().filter(|line| line.text.starts_with("    "));
    indented.count() as f32 > LAYOUT_INDENTS * filled.count() as f32
}

fn looks_like_code(block: &str, is_stop_word: impl Fn(&str) -> bool) -> bool {
    let is_html = block.contains("</");
    if is_html || !block.contains(CODE_SIGNS) {
        return false;
    }
    let words = block.split_whitespace();
    let stop_words = words.clone().filter(|word| is_stop_word(word));
    (stop_words.count() as f32) < PROSE_STOP_WORDS * words.count() as f32
}
