//! Running text, however it is wrapped, as paragraphs of one line each.
//!
//! An empty line always ends a paragraph. Whether another line end does depends on the [`Layout`]
//! of its own block alone, so text that is added elsewhere changes no paragraph.

use crate::cancel::{Cancel, Cancelled};
use crate::language::{Engine, WIDEST_WRAP, ends_sentence, is_paragraph};
use crate::problems::fill::MAX_CHARACTERS;
use crate::text;

/// A longer one is text that has lost its breaks, and is cut to the size of a test.
const LONGEST_PARAGRAPH: usize = 8000;
/// A longer line is more than a sentence, even if it has only one full stop.
const LONGEST_SENTENCE: usize = 3 * WIDEST_WRAP;
/// So many bytes before a sentence's end decide whether a long text is cut there.
const CUT_CONTEXT: usize = 24;
const SOFT_HYPHEN: char = '\u{ad}';
/// How Project Gutenberg's credits begin.
const CREDITS: &str = "Produced by ";

/// What the line ends inside a block stand for.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Nothing: the lines were full.
    Wrapped,
    SentenceOnEachLine,
    ParagraphOnEachLine,
}

/// One blank between words, and no control character, stray byte order mark or `>` of a quotation.
/// A rule, such as a heading's underline, and a table's row are left empty.
pub fn tidy(text: &str) -> String {
    let is_double_spaced = is_double_spaced(text);
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let mut tidied = String::with_capacity(text.len() + 1);
    let mut follows_words = false;
    for line in text::lines(text) {
        let line = line.text.trim_start_matches(|c: char| is_gap(c) || c == '>');
        let has_words = line.contains(char::is_alphanumeric) && !line.starts_with('|');
        let is_spacing = is_double_spaced && follows_words && !has_words;
        follows_words = has_words;
        if has_words {
            for word in line.split(is_gap).filter(|word| !word.is_empty()) {
                tidied.push_str(word);
                tidied.push(' ');
            }
            tidied.pop();
        }
        if !is_spacing {
            tidied.push('\n');
        }
    }
    tidied
}

/// Whether most lines stop in mid-sentence before an empty one.
fn is_double_spaced(text: &str) -> bool {
    let mut filled = 0;
    let mut spaced = 0;
    let mut previous = "";
    for line in text::lines(text).map(|line| line.text.trim()) {
        let stops_short = (1..=WIDEST_WRAP).contains(&previous.len()) && !ends_sentence(previous);
        filled += usize::from(!line.is_empty());
        spaced += usize::from(line.is_empty() && stops_short);
        previous = line;
    }
    3 * spaced > 2 * filled
}

/// Adds a line to `all` for each paragraph of a [`tidy`] text.
pub fn unwrap_into(all: &mut String, text: &str, cancel: &Cancel) -> Result<(), Cancelled> {
    for block in text.split("\n\n").map(str::trim).filter(|block| !block.is_empty()) {
        let layout = Layout::of(block);
        let width = usual_width(block);
        let mut start = 0;
        let mut end = 0;
        let mut lines = block.split('\n').peekable();
        while let Some(line) = lines.next() {
            end += line.len();
            if !lines.peek().is_some_and(|next| goes_on(line, next, layout, width)) {
                add_paragraph(all, &block[start..end], cancel)?;
                start = end + 1;
            }
            end += 1;
        }
    }
    Ok(())
}

fn add_paragraph(all: &mut String, wrapped: &str, cancel: &Cancel) -> Result<(), Cancelled> {
    cancel.check()?;
    let is_table = wrapped.contains('|');
    if is_table || wrapped.starts_with(CREDITS) {
        return Ok(());
    }
    // Always the embedded model, so that every server makes the same suite.
    let joined = Engine::default().join_broken_words(wrapped, cancel)?;
    let unwrap = |c: char| if c == '\n' { ' ' } else { c };
    let mut whole = String::with_capacity(joined.len());
    whole.extend(joined.chars().filter(|&c| c != SOFT_HYPHEN).map(unwrap));

    let most = if whole.len() <= LONGEST_PARAGRAPH { LONGEST_PARAGRAPH } else { MAX_CHARACTERS };
    let mut rest = whole.trim();
    while !rest.is_empty() {
        let piece = first_piece(rest, most);
        all.push_str(piece);
        all.push('\n');
        rest = rest[piece.len()..].trim_start();
    }
    Ok(())
}

/// Up to `most` characters. It ends with a sentence if it can, or else with a word.
///
/// Of the sentences that could end it, the one with the least checksum does. So two copies of a
/// text that start at different places are soon cut alike.
pub fn first_piece(text: &str, most: usize) -> &str {
    let Some((limit, _)) = text.char_indices().nth(most) else { return text };
    let blanks = text[..limit].match_indices(' ').map(|(at, _)| at).filter(|&at| at > limit / 4);
    let checksum = |&at: &usize| {
        let context = &text.as_bytes()[at.saturating_sub(CUT_CONTEXT)..at];
        crc32fast::hash(&context.to_ascii_lowercase())
    };
    let after_sentences = blanks.clone().filter(|&at| ends_sentence(&text[..at]));
    let end = after_sentences.min_by_key(checksum).or_else(|| blanks.min_by_key(checksum));
    &text[..end.unwrap_or(limit)]
}

impl Layout {
    /// The one that most of the block's bytes speak for.
    fn of(block: &str) -> Self {
        let bytes_of = |layout| -> usize {
            block.split('\n').filter(|line| Self::of_line(line) == layout).map(str::len).sum()
        };
        let in_sentences = bytes_of(Self::SentenceOnEachLine);
        let in_paragraphs = bytes_of(Self::ParagraphOnEachLine);
        if bytes_of(Self::Wrapped) > in_sentences + in_paragraphs {
            Self::Wrapped
        } else if in_sentences > 2 * in_paragraphs && block.len() <= LONGEST_PARAGRAPH {
            Self::SentenceOnEachLine
        } else {
            Self::ParagraphOnEachLine
        }
    }

    fn of_line(line: &str) -> Self {
        if !ends_sentence(line) {
            Self::Wrapped
        } else if is_paragraph(line) && has_several_sentences(line) {
            Self::ParagraphOnEachLine
        } else {
            Self::SentenceOnEachLine
        }
    }
}

fn has_several_sentences(line: &str) -> bool {
    // `Mr.` and an initial end no sentence.
    let is_last = |word: &str| ends_sentence(word) && !word.starts_with(char::is_uppercase);
    let mut pairs = line.split(' ').zip(line.split(' ').skip(1));
    line.len() > LONGEST_SENTENCE
        || pairs.any(|(word, next)| is_last(word) && !next.starts_with(char::is_lowercase))
}

/// The characters of a full line. Not of the widest, which may be an address that could not be wrapped.
fn usual_width(block: &str) -> usize {
    let mut lines_by_width = [0; WIDEST_WRAP + 1];
    for line in block.split('\n') {
        lines_by_width[line.chars().take(WIDEST_WRAP).count()] += 1;
    }
    let narrower_lines = lines_by_width.iter().sum::<usize>() * 2 / 3;
    let mut counted = 0;
    for (width, lines) in lines_by_width.into_iter().enumerate() {
        counted += lines;
        if counted > narrower_lines {
            return width;
        }
    }
    WIDEST_WRAP
}

/// Whether `next` belongs to the same paragraph as `line`.
fn goes_on(line: &str, next: &str, layout: Layout, width: usize) -> bool {
    if next.starts_with(char::is_lowercase) {
        return true;
    }
    if layout != Layout::Wrapped && ends_sentence(line) {
        return layout == Layout::SentenceOnEachLine;
    }
    // A heading or a paragraph's last line leaves room for the next word, and to spare.
    let next_word = next.chars().take_while(|&c| c != ' ').count();
    let is_short = 4 * (line.chars().count() + 1 + next_word) < 3 * width;
    let is_unwrapped = width < WIDEST_WRAP && is_paragraph(line) && line.len() > 2 * width;
    !is_short && !is_unwrapped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraphs(text: &str) -> Vec<String> {
        let mut all = String::new();
        unwrap_into(&mut all, &tidy(text), &Cancel::default()).unwrap();
        all.lines().map(str::to_owned).collect()
    }

    #[test]
    fn wrapped_lines_are_joined_and_headings_stand_alone() {
        let text = "The mill\r\nThe mill stood by the river, where the mil-\r\nler kept a well-\r\n\
                    known inn.\tThe miller's name was\r\nJohn.\r\nLater years\r\n\
                    It burned down in the winter of 1850, and\r\nNobody built it again.\r\n \r\n\r\nThe end";
        let expected = [
            "The mill",
            "The mill stood by the river, where the miller kept a well-known inn. The miller's name \
             was John.",
            "Later years",
            "It burned down in the winter of 1850, and Nobody built it again.",
            "The end",
        ];
        assert_eq!(paragraphs(text), expected);
    }

    #[test]
    fn headings_quotation_marks_and_double_spacing_leave_a_paragraph_as_it_is() {
        let lines = [
            "In 1499 the first ships came round the cape and into the inlet, where",
            "Alonso found the houses of a village standing on piles in the water of",
            "Lake Maracaibo, and named the country after a city that he knew as",
            "Venice.",
        ];
        let whole = lines.join(" ");
        let heading = "Chapter 248: The Entry To The Inlet Is";
        let text = lines.join("\n");
        for (text, first) in [
            (format!("{heading}\n{text}"), heading),
            (format!("{}\n=====\n{text}", lines[0]), lines[0]),
            (format!("{text}\n\n{text}").replace('\n', "\n> > "), &whole),
            (format!("{text}\n\n{text}").replace('\n', "\n\n"), &whole),
        ] {
            assert_eq!(paragraphs(&text), [first, &whole], "{text}");
        }
        let address = format!("https://example.org/{}", "a".repeat(90));
        assert_eq!(paragraphs(&format!("{address}\n{text}")), [format!("{address} {whole}")]);
    }

    #[test]
    fn long_lines_are_paragraphs_with_no_blank_line_between() {
        let line = "The road goes on. ".repeat(10);
        assert_eq!(paragraphs(&format!("{line}\n{line}\n")), [line.trim(); 2]);
    }

    #[test]
    fn a_sentence_on_each_line_is_one_paragraph() {
        let long = format!("Mr. Hale walked {}home.", "on and ".repeat(30));
        let sentences = [&long, "It rained.", &long, "Nobody was there to see him come in."];
        assert_eq!(paragraphs(&sentences.join("\n")), [sentences.join(" ")]);
    }

    #[test]
    fn a_piece_ends_at_a_sentence_or_a_word_or_else_anywhere() {
        assert_eq!(first_piece("It is so. It was not so.", 15), "It is so.");
        assert_eq!(first_piece("No. Interminably long", 18), "No. Interminably");
        assert_eq!(first_piece("ééééé", 2), "éé");
    }
}
