//! Takes the running prose out of a file as people have it: plain, Markdown, or from Project Gutenberg.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::text;

/// The paragraphs' own text, wrapped as it was, with no list, table, heading, code or HTML.
pub fn running_text(file: &str) -> String {
    let source = book_alone(file);
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_STRIKETHROUGH;
    let (mut text, mut kept_to, mut skipped_to) = (String::new(), 0, 0);
    for (event, range) in Parser::new_ext(&source, options).into_offset_iter() {
        match event {
            _ if range.start < skipped_to => {}
            Event::Start(tag) if !is_prose(&tag, &source[range.clone()]) => skipped_to = range.end,
            Event::Text(piece) | Event::Code(piece) => {
                text.extend(source[kept_to..range.start.max(kept_to)].matches('\n').take(2));
                text += &piece;
                kept_to = range.end;
            }
            _ => {}
        }
    }
    text
}

fn is_prose(tag: &Tag, source: &str) -> bool {
    match tag {
        // Plain text indents its paragraphs too, but has none of code's signs.
        Tag::CodeBlock(CodeBlockKind::Indented) => {
            !source.contains(['{', '}', '=', '<', '>', '|', '$', '\\', '/'])
        }
        // A rule inside a paragraph is a table with no header, or one of plain text.
        Tag::Paragraph => source.matches('|').count() < 2,
        Tag::BlockQuote(_) | Tag::Emphasis | Tag::Strong | Tag::Link { .. } => true,
        _ => false,
    }
}

/// With LF line ends, and without the licence that Project Gutenberg puts on either side.
fn book_alone(file: &str) -> String {
    let mut book = String::new();
    let mut is_licence = false;
    for line in text::lines(file).map(|line| line.text) {
        let marker = line.trim_start_matches(['*', ' ']).to_ascii_uppercase();
        let is_marker = |word| marker.starts_with(word) && marker.contains("PROJECT GUTENBERG");
        if is_marker("START OF") || marker.starts_with("END*THE SMALL PRINT") {
            // Several books may have been joined, and all but the first follow a licence.
            if !std::mem::take(&mut is_licence) {
                book.clear();
            }
        } else if is_licence || is_marker("END OF") {
            is_licence = true;
        } else {
            book.extend([line, "\n"]);
        }
    }
    book
}
