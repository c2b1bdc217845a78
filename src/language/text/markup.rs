//! Separates a document's prose from its code, addresses, tags, entities and escapes.
//!
//! Nobody says what kind of document it is, so Markdown, HTML and subtitles are all looked for.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::word::BLANK;
use crate::text::lines;

/// Stands for code or an address in a sentence, where it reads as an unknown word.
const OBJECT: &str = "\u{fffc}";
const PARAGRAPH: &str = "\n\n";
/// A mark that is one of these is not read as markup.
const SYNTAX: &str = "`~<>&\\[]{@";
/// These tags may be inside a word. Any other ends a paragraph.
const INLINE_TAGS: &str = "a abbr b cite em font i mark q s small span strong sub sup u wbr";
/// What these elements hold is code.
const INLINE_CODE_TAGS: [&str; 4] = ["code", "kbd", "samp", "tt"];
const CODE_BLOCK_TAGS: [&str; 3] = ["pre", "script", "style"];
/// Those of C's preprocessor that no letter makes a word of.
const DIRECTIVES: [&str; 8] =
    ["define", "elif", "endif", "ifdef", "ifndef", "include", "pragma", "undef"];
const LONGEST_ENTITY: usize = 12;
/// Prose is indented too. It is told from code by having at least this share of stop words.
const PROSE_STOP_WORDS: f32 = 0.25;
/// If a greater share of the lines is indented, as in a manual page, that marks no code.
const LAYOUT_INDENTS: f32 = 0.7;

/// A stretch of the document that is not prose, and what is read in its place.
type Span = (Range<usize>, String);

pub struct Prose {
    /// With [`BLANK`] for each mark, and nowhere else.
    pub text: String,
    /// For each mark of the document, whether [`Self::text`] has it.
    pub has_mark: Vec<bool>,
}

impl Prose {
    pub fn of(document: &str, mark: char, is_stop_word: impl Fn(&str) -> bool) -> Self {
        let masked = SYNTAX.contains(mark).then(|| document.replace(mark, "#"));
        let source = masked.as_deref().unwrap_or(document);
        let mut spans = markdown(source, is_stop_word);
        spans.extend(addresses(source).into_iter().chain(cue_times(source)));
        let starts = source.match_indices(['<', '&', '\\', '{', '#']).map(|found| found.0);
        spans.sort_by_key(|span| span.0.start);

        let mut prose = Self { text: String::with_capacity(document.len()), has_mark: Vec::new() };
        let (mut spans, mut starts, mut done) =
            (spans.into_iter().peekable(), starts.peekable(), 0);
        loop {
            // Of two spans that overlap, the one that starts first says what the other is.
            let start = starts.peek().copied().unwrap_or(source.len());
            let span = match spans.next_if(|span| span.0.start <= start) {
                None if starts.next().is_none() => break,
                None if start >= done => inline(source, start),
                span => span,
            };
            if let Some((range, read_as)) = span.filter(|span| span.0.start >= done) {
                prose.push(&document[done..range.start], mark);
                prose.has_mark.extend(document[range.clone()].matches(mark).map(|_| false));
                prose.text.push_str(&read_as.replace(char::from(BLANK), " "));
                done = range.end;
            }
        }
        prose.push(&document[done..], mark);
        prose
    }

    fn push(&mut self, text: &str, mark: char) {
        self.has_mark.extend(text.matches(mark).map(|_| true));
        match mark {
            '#' => self.text.push_str(text),
            // Training read a real `#` as a space.
            _ => self.text.push_str(&text.replace('#', " ").replace(mark, "#")),
        }
    }
}

/// Code, rules and the targets of links. Headings and emphasis are left, as their marks may be blanks.
fn markdown(text: &str, is_stop_word: impl Fn(&str) -> bool) -> Vec<Span> {
    let (mut indented, mut all) = (0, 0);
    for line in lines(text).filter(|line| !line.is_blank()) {
        indented += usize::from(line.text.starts_with("    "));
        all += 1;
    }
    let is_layout = indented as f32 > LAYOUT_INDENTS * all as f32;
    let is_code = |block: &str| {
        let words = block.split_whitespace();
        let stop_words = words.clone().filter(|word| is_stop_word(word)).count();
        !is_layout
            && (stop_words as f32) < PROSE_STOP_WORDS * words.count() as f32
            && block.contains(['=', '$', '/', '(', '{', '[', '<', '|'])
            && !block.contains("</")
    };
    let (parser, mut last_end) = (Parser::new(text), 0);
    let definitions = parser.reference_definitions().iter();
    let mut spans: Vec<Span> =
        definitions.map(|(_, link)| (link.span.clone(), String::new())).collect();
    for (event, range) in parser.into_offset_iter() {
        let (before, written) = (&text[..range.start], &text[range.clone()]);
        match event {
            // Backticks are also typed for apostrophes and opening quotes.
            Event::Code(code) if !before.ends_with(char::is_alphabetic) && !code.ends_with(' ') => {
                spans.push((range.clone(), OBJECT.into()));
            }
            // A name such as `__init__`.
            Event::Start(Tag::Strong)
                if written.trim_matches('_').chars().all(char::is_lowercase) =>
            {
                spans.push((range.clone(), OBJECT.into()));
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_named = matches!(kind, CodeBlockKind::Fenced(name) if !name.is_empty());
                if is_named || written.starts_with("```") || is_code(written) {
                    spans.push((range.clone(), PARAGRAPH.into()));
                }
            }
            Event::Rule => spans.push((range.clone(), PARAGRAPH.into())),
            Event::End(TagEnd::Link | TagEnd::Image) if last_end < range.end => {
                spans.push((last_end..range.end, "]".into()));
            }
            _ => {}
        }
        last_end = range.end;
    }
    spans
}

fn addresses(text: &str) -> Vec<Span> {
    let mut finder = LinkFinder::new();
    // With no scheme, `ended.She` would be one too.
    let links = finder.url_must_have_scheme(false).links(text).filter(|link| {
        *link.kind() == LinkKind::Email
            || link.as_str().contains('/')
            || link.as_str().starts_with("www.")
    });
    links.map(|link| (link.start()..link.end(), OBJECT.into())).collect()
}

/// A subtitle's `00:01:02,000 --> 00:01:04,500`.
fn cue_times(text: &str) -> impl Iterator<Item = Span> {
    let is_time = |c: char| c.is_ascii_digit() || ":,.".contains(c);
    text.match_indices(" --> ").map(move |(at, arrow)| {
        let after = text[at + arrow.len()..].trim_start_matches(is_time);
        (text[..at].trim_end_matches(is_time).len()..text.len() - after.len(), " ".into())
    })
}

/// The tag, entity, escape, directive or subtitle's style code that starts at `start`, if there is one.
fn inline(text: &str, start: usize) -> Option<Span> {
    let rest = &text[start..];
    // Stopping where the next one starts keeps the time linear.
    let end_of = |close: u8| {
        let at = 1 + memchr::memchr2(rest.as_bytes()[0], close, &rest.as_bytes()[1..])?;
        (rest.as_bytes()[at] == close).then_some(at + 1)
    };
    let (length, read_as) = match rest.as_bytes() {
        [b'<', b'!', b'-', b'-', ..] => {
            (rest.find("-->").map_or(rest.len(), |at| at + 3), String::new())
        }
        [b'<', ..] => tag(rest, end_of(b'>')?)?,
        [b'&', ..] => {
            let entity = &rest[..end_of(b';').filter(|&end| end <= LONGEST_ENTITY)?];
            Parser::new(entity).into_offset_iter().find_map(|found| match found {
                (Event::Text(read), at) if at == (0..entity.len()) && *read != *entity => {
                    Some((entity.len(), read.into_string()))
                }
                _ => None,
            })?
        }
        [b'#', ..] if !text[..start].ends_with(char::is_alphanumeric) => {
            (hash_code(rest)?, OBJECT.into())
        }
        [b'{', b'\\', ..] => (end_of(b'}')?, String::new()),
        [b'\\', b'n' | b'N' | b'r' | b't' | b'h', ..] => (2, " ".into()),
        [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => (2, rest[1..2].into()),
        _ => return None,
    };
    Some((start..start + length, read_as))
}

/// The length of the directive, the colour or the table's heading that `text` starts with.
fn hash_code(text: &str) -> Option<usize> {
    let name = text[1..].split(|c: char| !c.is_alphanumeric()).next()?;
    let is_colour = name.len() == 6
        && name.bytes().all(|byte| byte.is_ascii_hexdigit())
        && name.contains(char::is_numeric);
    let is_sign = ["#!/", "# |"].iter().any(|start| text.starts_with(start));
    (is_colour || is_sign || DIRECTIVES.contains(&name)).then_some(1 + name.len())
}

/// The length of the tag that ends at `end`, with its content if that is code, and how it is read.
fn tag(text: &str, end: usize) -> Option<(usize, String)> {
    let inside = text[1..end - 1].trim_start_matches(['/', '!', '?']);
    let length = inside.find(|c: char| !c.is_ascii_alphanumeric() && !":-".contains(c));
    let (name, attributes) = inside.split_at(length.unwrap_or(inside.len()));
    let name = name.to_ascii_lowercase();
    // As in `if a <b and c> d`.
    let is_prose = !attributes.contains('=') && !attributes.trim().trim_matches('/').is_empty();
    if !name.starts_with(char::is_alphabetic) || is_prose {
        return None;
    }
    // A heading's link to itself.
    if name == "a" && text[end..].starts_with("#</a>") {
        return Some((end + 1, String::new()));
    }
    let is_inline_code = INLINE_CODE_TAGS.contains(&&*name);
    let is_code = (is_inline_code || CODE_BLOCK_TAGS.contains(&&*name)) && !text.starts_with("</");
    Some(match is_code.then(|| end_of_element(text, &name)).flatten() {
        Some(end) if is_inline_code => (end, OBJECT.into()),
        None if INLINE_TAGS.split(' ').any(|inline| inline == name) => (end, String::new()),
        None if name == "br" => (end, "\n".into()),
        element => (element.unwrap_or(end), PARAGRAPH.into()),
    })
}

/// Where the element that `text` opens is closed, unless it is first opened again.
fn end_of_element(text: &str, name: &str) -> Option<usize> {
    let is_named =
        |tag: &str| tag.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let mut tags = text.match_indices('<').skip(1).map(|(at, _)| &text[at + 1..]);
    let next = tags.find(|tag| is_named(tag.strip_prefix('/').unwrap_or(tag)))?;
    let after = next.strip_prefix('/')?[name.len()..].strip_prefix('>')?;
    Some(text.len() - after.len())
}
