//! Reads a document for its paragraphs alone, with no heading, list, code or HTML.

use super::{Kind, PARAGRAPH_BREAK, Piece, extract};
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use crate::language::text::ends_sentence;

/// Prose ends a sentence within so many words, on average.
const WORDS_PER_SENTENCE: usize = 100;
const CODE_SIGNS: [char; 9] = ['{', '}', '=', '<', '>', '|', '$', '\\', '/'];
/// Prose has at most one of those in so many bytes.
const BYTES_PER_CODE_SIGN: usize = 200;

/// The paragraphs are wrapped, indented and quoted as they were.
pub fn running_text(document: &str, cancel: &Cancel) -> Result<String, Diagnostic> {
    let mut text = String::with_capacity(document.len());
    let push = |piece: Piece| match piece {
        Piece::Prose(range) => text.push_str(&document[range]),
        Piece::Markup { read_as, .. } => text.push_str(read_as),
    };
    extract(document, reading, push, cancel)?;
    Ok(text)
}

fn reading<'a>(kind: &'a Kind, written: &str) -> Option<&'a str> {
    match kind {
        // A tag of no known element, such as the `<T>` of a type, ends no paragraph.
        Kind::Wordless if written.ends_with('>') => Some(" "),
        Kind::Wordless | Kind::Aside => Some(PARAGRAPH_BREAK),
        Kind::Preformatted => (!reads_as_prose(written)).then_some(PARAGRAPH_BREAK),
        Kind::Inset | Kind::Delimiter | Kind::LinkTarget | Kind::Invisible => Some(""),
        Kind::Code(code) => Some(code),
        Kind::Character(character) if character == "\n" => Some(" "),
        Kind::Character(character) => Some(character),
        Kind::Literal | Kind::Separator => None,
    }
}

fn reads_as_prose(block: &str) -> bool {
    let words = block.split_whitespace();
    let sentences = words.clone().filter(|word| ends_sentence(word)).count();
    let code_signs = block.matches(CODE_SIGNS).count();
    WORDS_PER_SENTENCE * sentences >= words.count()
        && BYTES_PER_CODE_SIGN * code_signs < block.len()
        && !block.trim_start().starts_with(char::is_lowercase)
}
