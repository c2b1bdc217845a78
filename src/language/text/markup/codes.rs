//! Finds the short codes that any text may have: escapes, directives, colours and those of subtitles.

use std::ops::Range;

use super::{Kind, Span};

/// Those of C's preprocessor that no letter makes a word of.
const DIRECTIVES: [&str; 8] =
    ["define", "elif", "endif", "ifdef", "ifndef", "include", "pragma", "undef"];
/// A script's first line, and the heading of a table's column of numbers.
const HASH_SIGNS: [&str; 2] = ["#!/", "# |"];
const COLOUR_DIGITS: usize = 6;
const CUE_ARROW: &str = " --> ";

/// Adds the spans that start in the window.
pub fn find<'a>(document: &'a str, window: Range<usize>, spans: &mut Vec<Span<'a>>) {
    let text = &document[window.clone()];
    for (offset, _) in text.match_indices(CUE_ARROW) {
        let times = cue_times(text, offset);
        let range = window.start + times.start..window.start + times.end;
        spans.push(Span::new(range, Kind::Separator));
    }
    for offset in memchr::memchr3_iter(b'\\', b'{', b'#', text.as_bytes()) {
        if let Some(span) = code_at(document, window.start + offset) {
            spans.push(span);
        }
    }
}

/// A subtitle's `00:01:02,000 --> 00:01:04,500`.
fn cue_times(text: &str, arrow: usize) -> Range<usize> {
    let is_in_time = |c: char| c.is_ascii_digit() || ":,.".contains(c);
    let before = text[..arrow].trim_end_matches(is_in_time);
    let after = text[arrow + CUE_ARROW.len()..].trim_start_matches(is_in_time);
    before.len()..text.len() - after.len()
}

fn code_at(document: &str, start: usize) -> Option<Span<'_>> {
    let rest = &document[start..];
    let span = |length, kind| Some(Span::new(start..start + length, kind));
    match rest.as_bytes() {
        [b'#', ..] if !document[..start].ends_with(char::is_alphanumeric) => {
            span(hash_code_length(rest)?, Kind::Literal)
        }
        [b'{', b'\\', ..] => span(style_code_length(rest)?, Kind::Invisible),
        [b'\\', b'n' | b'N' | b'r' | b't' | b'h', ..] => span(2, Kind::Separator),
        [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => {
            span(2, Kind::Character(rest[1..2].into()))
        }
        _ => None,
    }
}

/// Of the directive, the colour or the sign that `text` starts with.
fn hash_code_length(text: &str) -> Option<usize> {
    let name = text[1..].split(|c: char| !c.is_alphanumeric()).next()?;
    let is_colour = name.len() == COLOUR_DIGITS
        && name.bytes().all(|byte| byte.is_ascii_hexdigit())
        && name.contains(char::is_numeric);
    let is_sign = HASH_SIGNS.iter().any(|sign| text.starts_with(sign));
    (is_colour || is_sign || DIRECTIVES.contains(&name)).then_some(1 + name.len())
}

/// Of a subtitle's `{\i1}`. With a space, as in LaTeX's `{\em some words}`, it holds prose.
fn style_code_length(text: &str) -> Option<usize> {
    let end = 1 + text[1..].find(|c: char| c == '{' || c == '}' || c.is_whitespace())?;
    text[end..].starts_with('}').then_some(end + 1)
}
