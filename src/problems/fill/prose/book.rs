//! Takes off what a file has around its text: front matter, and Project Gutenberg's licence.

use crate::text;

/// So many words of a line say whether it is one of Project Gutenberg's markers.
const MARKER_WORDS: usize = 5;
const FRONT_MATTER_FENCES: [&str; 2] = ["---", "+++"];

enum Marker {
    StartOfBook,
    EndOfBook,
}

/// With LF line ends. A line that is taken off is left empty, so that the rest keep their numbers.
pub fn book_alone(file: &str) -> String {
    let preamble = front_matter_lines(file).max(gutenberg_header_lines(file));
    let mut book = String::with_capacity(file.len() + 1);
    let mut is_licence = false;
    for line in text::lines(file) {
        match marker(line.text) {
            // Several books may have been joined.
            Some(Marker::StartOfBook) => is_licence = false,
            Some(Marker::EndOfBook) => is_licence = true,
            None if is_licence || line.number <= preamble => {}
            None => book.push_str(line.text),
        }
        book.push('\n');
    }
    book
}

/// Up to the last start of a book that no book's end comes before.
fn gutenberg_header_lines(file: &str) -> usize {
    let mut header = 0;
    for line in text::lines(file) {
        match marker(line.text) {
            Some(Marker::StartOfBook) => header = line.number,
            Some(Marker::EndOfBook) => break,
            None => {}
        }
    }
    header
}

fn marker(line: &str) -> Option<Marker> {
    let mut words =
        line.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).peekable();
    let first = words.peek()?;
    let may_be_marker = first.eq_ignore_ascii_case("start") || first.eq_ignore_ascii_case("end");
    if !may_be_marker || line.starts_with(char::is_lowercase) {
        return None;
    }
    let words = words.take(MARKER_WORDS).collect::<Vec<_>>().join(" ").to_ascii_uppercase();
    let names_gutenberg = words.contains("PROJECT GUTENBERG");
    if (names_gutenberg && words.starts_with("START OF"))
        || words.starts_with("END THE SMALL PRINT")
    {
        return Some(Marker::StartOfBook);
    }
    (names_gutenberg && words.starts_with("END OF")).then_some(Marker::EndOfBook)
}

/// How many lines a Markdown file's settings take, with their fences.
fn front_matter_lines(file: &str) -> usize {
    let mut lines = text::lines(file);
    let Some(fence) = lines.next_if(|line| FRONT_MATTER_FENCES.contains(&line.trimmed())) else {
        return 0;
    };
    // Before an empty line, the fence is a rule.
    if lines.next_if(|line| line.is_blank()).is_some() {
        return 0;
    }
    lines.find(|line| line.trimmed() == fence.trimmed()).map_or(0, |line| line.number)
}
