//! Takes the running prose out of a file as people have it: plain, Markdown, or from Project Gutenberg.
//!
//! Every file is read as Markdown. Plain text has indents, dashes and tildes too, so a block that
//! they only seem to open is judged by what it holds.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::paragraphs::{WIDEST_WRAP, ends_sentence};
use crate::text;

/// Prose ends a sentence within so many words on average, and has one of these in 200 bytes at most.
const WORDS_PER_SENTENCE: usize = 100;
const CODE_SIGNS: [char; 9] = ['{', '}', '=', '<', '>', '|', '$', '\\', '/'];
const BYTES_PER_CODE_SIGN: usize = 200;
/// How maths, a template, an MDX import and Project Gutenberg's credits begin.
const OTHER_PARAGRAPHS: [&str; 5] = ["$$", "{%", "{{", "import ", "Produced by "];

/// The paragraphs' own text, wrapped as it was, with no list, table, heading, code or HTML.
pub fn running_text(file: &str) -> String {
    let source = book_alone(file);
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
        | Options::ENABLE_STRIKETHROUGH;
    let (mut text, mut kept_to, mut skipped_to) = (String::new(), 0, 0);
    for (event, range) in Parser::new_ext(&source, options).into_offset_iter() {
        match event {
            _ if range.start < skipped_to => {}
            Event::Start(tag) if !is_prose(&tag, &source[range.clone()], range.start == 0) => {
                skipped_to = range.end;
            }
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => text.push(' '),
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

fn is_prose(tag: &Tag, source: &str, is_first: bool) -> bool {
    let reads_as_prose = || {
        let words = source.split_whitespace();
        WORDS_PER_SENTENCE * words.clone().filter(|it| ends_sentence(it)).count() >= words.count()
            && BYTES_PER_CODE_SIGN * source.matches(CODE_SIGNS).count() < source.len()
            && !source.trim_start().starts_with(char::is_lowercase)
    };
    match tag {
        Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
            language.is_empty() && source.starts_with('~') && reads_as_prose()
        }
        Tag::CodeBlock(CodeBlockKind::Indented) => reads_as_prose(),
        Tag::MetadataBlock(_) => !is_first && reads_as_prose(),
        // A rule inside a paragraph is a table with no header, or one of plain text.
        Tag::Paragraph => {
            source.matches('|').count() < 2
                && !OTHER_PARAGRAPHS.iter().any(|start| source.starts_with(start))
        }
        Tag::BlockQuote(_) | Tag::Emphasis | Tag::Strong | Tag::Link { .. } => true,
        _ => false,
    }
}

/// With LF line ends, and without the licence that Project Gutenberg puts on either side.
fn book_alone(file: &str) -> String {
    let mut book = String::new();
    let (mut is_licence, mut follows_item) = (false, false);
    for line in text::lines(file).map(|line| line.text) {
        let words = line.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        let words = words.take(5).collect::<Vec<_>>().join(" ").to_ascii_uppercase();
        let is_marker = |start| {
            let rest = words.strip_prefix(start).filter(|_| !line.starts_with(char::is_lowercase));
            rest.is_some_and(|rest| rest.contains("PROJECT GUTENBERG"))
        };
        if is_marker("START OF") || words.starts_with("END THE SMALL PRINT") {
            // Several books may have been joined, and all but the first follow a licence.
            if !std::mem::take(&mut is_licence) {
                book.clear();
            }
        } else if is_licence || is_marker("END OF") {
            is_licence = true;
        } else {
            // A paragraph on one line is its own, and not the rest of a list's item above it.
            let is_paragraph = follows_item
                && line.len() > WIDEST_WRAP
                && ends_sentence(line.trim_end())
                && !line.starts_with(char::is_lowercase);
            book.extend([if is_paragraph { "\n" } else { "" }, line, "\n"]);
            let opens_item = line.starts_with(|c: char| "-*+".contains(c) || c.is_ascii_digit());
            follows_item = opens_item || (follows_item && !is_paragraph && !line.is_empty());
        }
    }
    book
}
