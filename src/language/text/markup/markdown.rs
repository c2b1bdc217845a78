//! Finds Markdown's blocks, code, links and emphasis, in a window of the document.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Kind, Span};
use crate::diagnostic::{Code, Diagnostic};
use crate::language::text::is_paragraph;
use crate::text::{Position, lines, position_after};

/// The most that the parser is given at once.
pub const WINDOW_BYTES: usize = 32 << 10;
/// Where a window may end, the best place first.
const GAPS: [&str; 6] = ["\n\n", "\n\r\n", ".\n", "\n", "\r", " "];
/// Of quotations and lists. The parser's work on each line grows with it.
const DEEPEST_NESTING: usize = 256;
/// No more of a fence is compared, so that few searches for one can cross the same lines.
const LONGEST_FENCE: usize = 8;
const LONGEST_NAME: usize = 64;
/// A link that names a later one from another window is read as prose.
const MOST_LABELS: usize = 50_000;
/// How a formula, a template and an MDX import begin.
const NOT_PARAGRAPHS: [&str; 4] = ["$$", "{%", "{{", "import "];

pub struct Markdown<'a> {
    document: &'a str,
    /// Checksums of the labels that the document defines, since a link may be in another window.
    labels: HashSet<u32>,
}

/// Turns the parser's events for one window into spans of the document.
struct Finder<'a> {
    document: &'a str,
    window: Range<usize>,
    spans: Vec<Span<'a>>,
    /// How many tags are open, and how many of those are quotations or items.
    open_tags: usize,
    nesting: usize,
    /// Where the last outermost block ends, and where the one before it does.
    block_end: usize,
    earlier_block_end: usize,
    /// Where the outermost item ends.
    item_end: usize,
    /// Where the last text ends. In a link, that is where its target starts.
    text_end: usize,
}

impl<'a> Markdown<'a> {
    pub fn new(document: &'a str) -> Self {
        let labels = lines(document).filter_map(|line| defined_label(line.text)).map(checksum);
        Self { document, labels: labels.take(MOST_LABELS).collect() }
    }

    /// The next window, and its spans. It ends between two blocks, unless one block fills it.
    pub fn window_from(&self, start: usize) -> Result<(Range<usize>, Vec<Span<'a>>), Diagnostic> {
        let end = start + window_length(&self.document[start..]);
        let resolve = |link: BrokenLink| {
            let is_defined = self.labels.contains(&checksum(&link.reference));
            is_defined.then(|| ("".into(), "".into()))
        };
        let parser = Parser::new_with_broken_link_callback(
            &self.document[start..end],
            Options::ENABLE_STRIKETHROUGH,
            Some(resolve),
        );
        let mut finder = Finder::new(self.document, start..end);
        for (event, range) in parser.into_offset_iter() {
            finder.visit(&event, start + range.start..start + range.end)?;
        }
        finder.add_definitions_before(end);

        let mut spans = finder.spans;
        if end == self.document.len() || finder.earlier_block_end == start {
            return Ok((start..end, spans));
        }
        // The last block may go on, so it opens the next window.
        spans.retain(|span| span.range.start < finder.earlier_block_end);
        Ok((start..finder.earlier_block_end, spans))
    }
}

impl<'a> Finder<'a> {
    fn new(document: &'a str, window: Range<usize>) -> Self {
        let start = window.start;
        Self {
            document,
            window,
            spans: Vec::new(),
            open_tags: 0,
            nesting: 0,
            block_end: start,
            earlier_block_end: start,
            item_end: start,
            text_end: start,
        }
    }

    fn visit(&mut self, event: &Event, range: Range<usize>) -> Result<(), Diagnostic> {
        if self.open_tags == 0 {
            self.add_definitions_before(range.start);
            self.earlier_block_end = self.block_end;
            self.block_end = range.end;
        }
        match event {
            Event::Start(tag) => return self.open(tag, range),
            Event::End(tag) => self.close(*tag, range.clone()),
            Event::Code(_) => self.add_code(range.clone()),
            Event::Rule => self.add(range.clone(), Kind::Wordless),
            Event::HardBreak if self.document[range.clone()].starts_with('\\') => {
                self.add(range.start..range.start + 1, Kind::Delimiter);
            }
            _ => {}
        }
        self.text_end = range.end;
        Ok(())
    }

    fn open(&mut self, tag: &Tag, range: Range<usize>) -> Result<(), Diagnostic> {
        let written = &self.document[range.clone()];
        match tag {
            Tag::CodeBlock(CodeBlockKind::Indented) => self.add(range.clone(), Kind::Preformatted),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
                self.add_fenced(range.clone(), language);
            }
            Tag::Heading { .. } => self.add_aside(range.clone()),
            Tag::Item if range.start >= self.item_end => {
                self.item_end = range.end;
                self.add_aside(range.clone());
            }
            Tag::Paragraph if NOT_PARAGRAPHS.iter().any(|start| written.starts_with(start)) => {
                self.add_aside(range.clone());
            }
            Tag::HtmlBlock if written.trim_end().ends_with('>') => {
                self.add(range.clone(), Kind::Aside);
            }
            // The parser lets a comment or a script that is not closed run on to the end.
            Tag::HtmlBlock if !written.contains("\n\n") => self.add_aside(range.clone()),
            Tag::Image { .. } | Tag::Strikethrough => self.add(range.clone(), Kind::Inset),
            Tag::Strong if is_name(written) => self.add(range.clone(), Kind::Literal),
            _ => {}
        }
        self.text_end = range.start + opener_length(tag.to_end());
        if self.text_end > range.start {
            self.add(range.start..self.text_end, Kind::Delimiter);
        }

        self.open_tags += 1;
        self.nesting += usize::from(is_container(tag.to_end()));
        if self.nesting > DEEPEST_NESTING {
            return Err(nested_too_deeply(&self.document[..range.start]));
        }
        Ok(())
    }

    fn close(&mut self, tag: TagEnd, range: Range<usize>) {
        self.open_tags -= 1;
        self.nesting -= usize::from(is_container(tag));
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => {
                self.add(range.end - opener_length(tag)..range.end, Kind::Delimiter);
            }
            TagEnd::Link | TagEnd::Image if self.text_end < range.end => {
                self.add(self.text_end..range.end, Kind::LinkTarget);
            }
            _ => {}
        }
    }

    fn add(&mut self, range: Range<usize>, kind: Kind<'a>) {
        self.spans.push(Span::new(range, kind));
    }

    /// The definitions of links are all that the parser passes over between two blocks.
    fn add_definitions_before(&mut self, next_block: usize) {
        let between = self.block_end.min(next_block)..next_block;
        if self.document[between.clone()].contains('[') {
            self.add(between, Kind::Wordless);
        }
    }

    /// In text with a paragraph on each line, the paragraphs below an aside are no part of it.
    fn add_aside(&mut self, range: Range<usize>) {
        let mut below = lines(&self.document[range.clone()]);
        below.next();
        let is_own_paragraph = |line: &str| {
            is_paragraph(line) && !line.starts_with(|c: char| c.is_lowercase() || c == ' ')
        };
        while below.next_if(|line| !is_own_paragraph(line.text)).is_some() {}
        self.add(range.start..range.end - below.as_str().len(), Kind::Aside);
    }

    fn add_code(&mut self, range: Range<usize>) {
        let code = self.document[range.clone()].trim_matches('`');
        let follows_letter = self.document[..range.start].ends_with(char::is_alphabetic);
        let precedes_letter = self.document[range.end..].starts_with(char::is_alphabetic);
        let is_padded = code.starts_with(' ');
        // Backticks are also typed for apostrophes and opening quotes, and those close nothing.
        let last_one_opens = (code.ends_with(char::is_whitespace) && !is_padded)
            || (precedes_letter && code.contains(' '));
        // Code may be wrapped once. Over more lines, two stray backticks are likelier.
        let is_short = lines(code).nth(2).is_none();
        if is_short && !follows_letter && !last_one_opens {
            self.add(range, Kind::Code(code.trim()));
        }
    }

    fn add_fenced(&mut self, range: Range<usize>, language: &str) {
        let fills_window = self.open_tags == 0
            && self.earlier_block_end == self.window.start
            && range.end == self.window.end;
        let reach = if fills_window { self.document.len() } else { range.end };
        let block = &self.document[range.start..reach];
        // Plain text has lines of tildes too, between its scenes.
        let is_surely_code = block.starts_with('`') || !language.is_empty();
        if is_surely_code && let Some(length) = length_if_closed(block) {
            self.add(range.start..range.start + length, Kind::Wordless);
            return;
        }
        let mut rest = lines(&self.document[range.clone()]);
        while !rest.as_str().is_empty() {
            let start = range.end - rest.as_str().len();
            rest.find(|line| line.is_blank());
            self.add(start..range.end - rest.as_str().len(), Kind::Preformatted);
        }
    }
}

fn window_length(text: &str) -> usize {
    if text.len() <= WINDOW_BYTES {
        return text.len();
    }
    let least = text.floor_char_boundary(WINDOW_BYTES / 2);
    let most = text.floor_char_boundary(WINDOW_BYTES);
    let after = |gap: &&str| text[least..most].rfind(gap).map(|at| least + at + gap.len());
    GAPS.iter().find_map(after).unwrap_or(most)
}

/// Of the fenced block that `text` opens. If the next fence names a language, it opens another.
fn length_if_closed(text: &str) -> Option<usize> {
    let sign = text.chars().next()?;
    let signs = text.len() - text.trim_start_matches(sign).len();
    let fence = &text[..signs.min(LONGEST_FENCE)];
    let mut rest = lines(text);
    rest.next();
    let mut unquoted = rest.by_ref().map(|line| line.text.trim_start_matches([' ', '\t', '>']));
    let next_fence = unquoted.find(|line| line.starts_with(fence))?;
    let is_bare = next_fence.trim_start_matches(sign).trim().is_empty();
    is_bare.then(|| text.len() - rest.as_str().len())
}

fn opener_length(tag: TagEnd) -> usize {
    match tag {
        TagEnd::Emphasis | TagEnd::Link => 1,
        TagEnd::Strong | TagEnd::Image => 2,
        _ => 0,
    }
}

fn is_container(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::BlockQuote(_) | TagEnd::Item)
}

/// Such as `__init__`.
fn is_name(strong: &str) -> bool {
    strong.len() <= LONGEST_NAME && strong.trim_matches('_').chars().all(char::is_lowercase)
}

/// The label of a line such as `[label]: target "Title"`.
fn defined_label(line: &str) -> Option<&str> {
    let (label, definition) = line.trim_start().strip_prefix('[')?.split_once("]:")?;
    let title = definition.split_whitespace().nth(1);
    title.is_none_or(|title| title.starts_with(['"', '\'', '('])).then_some(label)
}

fn checksum(label: &str) -> u32 {
    crc32fast::hash(label.to_ascii_lowercase().as_bytes())
}

fn nested_too_deeply(before: &str) -> Diagnostic {
    let Position { line, column } = position_after(before);
    let detail = format!("quotations and lists are nested over the limit of {DEEPEST_NESTING}");
    Diagnostic::new(Code::NestedTooDeeply, detail)
        .at(line, column)
        .hint("each `>` or `- ` that starts a line opens one more, as in Markdown")
}
