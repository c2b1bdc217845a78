//! Whether a line's end is a wrap, or the end of a paragraph.

/// Text is seldom wrapped at more bytes than this.
pub const WIDEST_WRAP: usize = 160;

pub fn ends_sentence(text: &str) -> bool {
    let closers = ['"', '\'', '”', '’', ')', '*', '_'];
    text.trim_end().trim_end_matches(closers).ends_with(['.', '!', '?'])
}

/// Whether a line is too long to be wrapped, and ends as a paragraph does.
pub fn is_paragraph(line: &str) -> bool {
    line.len() > WIDEST_WRAP && ends_sentence(line)
}
