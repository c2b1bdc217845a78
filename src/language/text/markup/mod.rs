//! Separates a document's prose from its markup.
//!
//! Nobody says what kind of document it is, so Markdown, HTML and subtitles are all looked for.
//! Markup that is not closed is no markup, and hides nothing.
//!
//! [`markdown`], [`html`], [`codes`] and [`addresses`] find the [`Span`]s, and [`extract`] puts
//! them in order. Two readers then say what each kind of span is read as: [`Prose`] keeps every
//! word that a person would read, and [`running_text`] keeps only the paragraphs.
//!
//! The libraries take far more memory than their input, and quadratic time on some. So they are
//! given a window of the document at a time.

mod addresses;
mod codes;
mod html;
mod markdown;
mod prose;
mod running_text;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use markdown::{Markdown, WINDOW_BYTES};
pub use prose::Prose;
pub use running_text::running_text;

const PARAGRAPH_BREAK: &str = "\n\n";
/// The parser's nodes and the spans that one byte can make, in lists that double, and the labels.
const MEMORY_PER_WINDOW_BYTE: usize = 400;
const LEAST_MEMORY: usize = 32 << 10;

/// A stretch of a document that is not plain prose. It may hold others.
struct Span<'a> {
    range: Range<usize>,
    kind: Kind<'a>,
}

enum Kind<'a> {
    /// A block with no words to read: code, a rule, a link's definition, or the tag of a block.
    Wordless,
    /// A block that is set off as code is, but may be prose: indented, or after a doubtful fence.
    Preformatted,
    /// A block that has words but is no paragraph: a heading, a list's item, HTML or a formula.
    Aside,
    /// Words that are no part of their sentence: an image's description, or what is struck out.
    Inset,
    /// Code in a sentence, and the same without its delimiters.
    Code(&'a str),
    /// A word of no language: an address, a colour, a directive or a name such as `__init__`.
    Literal,
    /// What opens a link, or opens or closes an emphasis.
    Delimiter,
    /// What follows a link's text.
    LinkTarget,
    /// A comment, a style code, or a tag that may be inside a word.
    Invisible,
    /// An entity, an escape or `<br>`, and what it stands for.
    Character(Cow<'a, str>),
    /// A subtitle's times, or an escape such as `\n` that parts two words.
    Separator,
}

/// The pieces make up the whole document, in order.
enum Piece<'a> {
    Prose(Range<usize>),
    Markup { range: Range<usize>, read_as: &'a str },
}

impl<'a> Span<'a> {
    fn new(range: Range<usize>, kind: Kind<'a>) -> Self {
        Self { range, kind }
    }
}

/// The most memory that finding the markup of a document takes, beside the text that comes out.
pub fn memory_for_markup(document_bytes: usize) -> usize {
    LEAST_MEMORY + MEMORY_PER_WINDOW_BYTE * document_bytes.min(WINDOW_BYTES)
}

/// `reading` is shown each span as it is written, and gives what to read in its place. If it gives
/// nothing, the span is prose, but for the spans that it holds.
fn extract(
    document: &str,
    reading: impl for<'span> Fn(&'span Kind, &str) -> Option<&'span str>,
    mut push: impl FnMut(Piece),
    cancel: &Cancel,
) -> Result<(), Diagnostic> {
    let markdown = Markdown::new(document);
    let mut pushed = 0;
    let mut start = 0;
    while start < document.len() {
        cancel.check()?;
        let (window, mut spans) = markdown.window_from(start)?;
        addresses::find(document, window.clone(), &mut spans);
        html::find(document, window.clone(), &mut spans);
        codes::find(document, window.clone(), &mut spans);
        spans.sort_by_key(|span| span.range.start);
        for Span { range, kind } in spans {
            // Of two spans that overlap, the one that starts first says what the other is.
            if range.start < pushed {
                continue;
            }
            if let Some(read_as) = reading(&kind, &document[range.clone()]) {
                push(Piece::Prose(pushed..range.start));
                pushed = range.end;
                push(Piece::Markup { range, read_as });
            }
        }
        start = window.end.max(pushed);
    }
    push(Piece::Prose(pushed..document.len()));
    Ok(())
}
