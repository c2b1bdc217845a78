//! Finds HTML's tags, comments and entities.
//!
//! Each search for an end stops where the next of its kind starts, which keeps the time linear.

use std::ops::Range;

use pulldown_cmark::{Event, Parser};

use super::{Kind, Span};

/// These may be inside a word. Any other tag ends a paragraph.
const INLINE_TAGS: [&str; 17] = [
    "a", "abbr", "b", "cite", "em", "font", "i", "mark", "q", "s", "small", "span", "strong",
    "sub", "sup", "u", "wbr",
];
/// What these elements hold is code.
const INLINE_CODE_TAGS: [&str; 4] = ["code", "kbd", "samp", "tt"];
const CODE_BLOCK_TAGS: [&str; 3] = ["pre", "script", "style"];
const LONGEST_ENTITY: usize = 12;

/// Markup at the start of a text.
struct Found<'a> {
    length: usize,
    kind: Kind<'a>,
}

/// Adds the spans that start in the window.
pub fn find<'a>(document: &'a str, window: Range<usize>, spans: &mut Vec<Span<'a>>) {
    for offset in memchr::memchr2_iter(b'<', b'&', document[window.clone()].as_bytes()) {
        let start = window.start + offset;
        let rest = &document[start..];
        let found = match rest.as_bytes() {
            [b'&', ..] => entity(rest),
            [b'<', b'!', b'-', b'-', ..] => comment(rest),
            _ => tag(rest),
        };
        if let Some(Found { length, kind }) = found {
            spans.push(Span::new(start..start + length, kind));
        }
    }
}

fn entity(text: &str) -> Option<Found<'_>> {
    let length = 1 + text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
    let entity = &text[..length];
    // Markdown has all of HTML's entities. Two of them would make the text longer, and are left.
    for (event, range) in Parser::new(entity).into_offset_iter() {
        if let Event::Text(character) = event
            && range.len() == length
            && character.len() < length
        {
            return Some(Found { length, kind: Kind::Character(character.into_string().into()) });
        }
    }
    None
}

fn comment(text: &str) -> Option<Found<'_>> {
    let next_comment = text[1..].find("<!--").map_or(text.len(), |at| 1 + at);
    let length = text[..next_comment].find("-->")? + "-->".len();
    Some(Found { length, kind: Kind::Invisible })
}

/// A tag, with its element's content if that is code.
fn tag(text: &str) -> Option<Found<'_>> {
    let close = 1 + memchr::memchr2(b'<', b'>', &text.as_bytes()[1..])?;
    let content = text[close..].strip_prefix('>')?;
    let name = tag_name(&text[1..close])?;
    let name = name.as_str();
    let length = close + 1;

    // A heading's link to itself.
    if name == "a" && content.starts_with("#</a>") {
        return Some(Found { length: length + 1, kind: Kind::Invisible });
    }
    let is_inline_code = INLINE_CODE_TAGS.contains(&name);
    let opens_code = (is_inline_code || CODE_BLOCK_TAGS.contains(&name)) && !text.starts_with("</");
    if opens_code && let Some(code) = until_end_tag(content, name) {
        let length = length + code.len() + "</>".len() + name.len();
        let kind = if is_inline_code { Kind::Code(code) } else { Kind::Wordless };
        return Some(Found { length, kind });
    }
    let kind = match name {
        "br" => Kind::Character("\n".into()),
        _ if INLINE_TAGS.contains(&name) => Kind::Invisible,
        _ => Kind::Wordless,
    };
    Some(Found { length, kind })
}

/// In lower case. Nothing if what is between the brackets is prose, as in `if a <b and c> d`.
fn tag_name(inside: &str) -> Option<String> {
    let inside = inside.trim_start_matches(['/', '!', '?']);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == ':' || c == '-';
    let attributes = inside.trim_start_matches(is_in_name);
    let name = &inside[..inside.len() - attributes.len()];
    let is_tag = name.starts_with(char::is_alphabetic) && are_attributes(attributes);
    is_tag.then(|| name.to_ascii_lowercase())
}

/// Prose between two comparisons has more bare words than quoted values, and a tag seldom has.
fn are_attributes(text: &str) -> bool {
    let mut bare_words = 0;
    let mut quoted_values = 0;
    let mut rest = text.trim_end_matches(['/', '?']).trim();
    while !rest.is_empty() {
        let after_name = rest.trim_start_matches(|c: char| c != '=' && !c.is_whitespace());
        rest = after_name.trim_start();
        let Some(value) = rest.strip_prefix('=').map(str::trim_start) else {
            bare_words += 1;
            continue;
        };
        rest = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => {
                let Some((_, after)) = value[1..].split_once(quote) else { return false };
                quoted_values += 1;
                after
            }
            _ => value.trim_start_matches(|c: char| !c.is_whitespace()),
        };
        rest = rest.trim_start();
    }
    bare_words <= quoted_values
}

/// An element's content, unless the element is opened again before it is closed.
fn until_end_tag<'a>(content: &'a str, name: &str) -> Option<&'a str> {
    let after_name = |tag: &'a str| {
        let (start, rest) = tag.split_at_checked(name.len())?;
        start.eq_ignore_ascii_case(name).then_some(rest)
    };
    for at in memchr::memchr_iter(b'<', content.as_bytes()) {
        let tag = &content[at + 1..];
        if after_name(tag).is_some() {
            return None;
        }
        if let Some(rest) = tag.strip_prefix('/').and_then(after_name) {
            return rest.starts_with('>').then(|| &content[..at]);
        }
    }
    None
}
