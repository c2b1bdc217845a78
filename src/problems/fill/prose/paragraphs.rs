//! Running text, however it is wrapped, as paragraphs of one line each.

use std::collections::HashSet;

use crate::problems::fill::MAX_CHARACTERS;
use crate::text;

/// Nobody wraps lines wider than this, so a longer line that ends a sentence is a paragraph.
pub const WIDEST_WRAP: usize = 160;
/// A longer one is text that has lost its breaks, and is cut to the size of a test.
const LONGEST_PARAGRAPH: usize = 8000;

pub fn paragraphs(text: &str) -> Vec<String> {
    let lines = single_spaced(text::lines(text).map(|line| tidy(line.text)).collect());
    let vocabulary: HashSet<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
    let mut paragraphs = Vec::new();
    for block in lines.split(String::is_empty) {
        let mut widths: Vec<usize> = block.iter().map(|line| line.chars().count()).collect();
        widths.sort_unstable();
        // Not the widest, which may be a web address that could not be wrapped.
        let width = widths.get(widths.len() * 2 / 3).copied().unwrap_or(0);
        for wrapped in block.chunk_by(|line, next| goes_on(line, next, width)) {
            let mut whole = String::new();
            wrapped.iter().for_each(|line| join(&mut whole, line, &vocabulary));
            let is_whole = whole.len() <= LONGEST_PARAGRAPH;
            let most = if is_whole { LONGEST_PARAGRAPH } else { MAX_CHARACTERS };
            paragraphs.extend(pieces(&whole, most).map(str::to_owned));
        }
    }
    paragraphs
}

/// Pieces of up to `most` characters. Each ends with a sentence if it can, or else with a word.
pub fn pieces(mut rest: &str, most: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = rest.char_indices().nth(most).map_or(rest.len(), |(limit, _)| {
            let blanks = || rest[..limit].rmatch_indices(' ').map(|(at, _)| at);
            let after_sentence = blanks().find(|&at| at > limit / 2 && ends_sentence(&rest[..at]));
            after_sentence.or(blanks().next()).unwrap_or(limit)
        });
        let (piece, after) = rest.split_at(end);
        rest = after.trim_start();
        (!piece.is_empty()).then_some(piece)
    })
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '\'', '”', '’', ')', '*', '_']).ends_with(['.', '!', '?'])
}

/// One blank between words, and no control character, stray byte order mark or `>` of a quotation.
/// A rule, such as a heading's underline, is empty.
fn tidy(line: &str) -> String {
    if !line.contains(char::is_alphanumeric) {
        return String::new();
    }
    let words = line.split(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").trim_start_matches(['>', ' ']).to_owned()
}

/// If most lines stop in mid-sentence before an empty one, that is only their spacing.
fn single_spaced(mut lines: Vec<String>) -> Vec<String> {
    let is_spaced = |[line, next]: &&[String; 2]| {
        (1..=WIDEST_WRAP).contains(&line.len()) && !ends_sentence(line) && next.is_empty()
    };
    let filled = lines.iter().filter(|line| !line.is_empty()).count();
    if 3 * lines.array_windows().filter(is_spaced).count() > 2 * filled {
        let mut was_empty = true;
        lines.retain(|line| std::mem::replace(&mut was_empty, line.is_empty()) || !line.is_empty());
    }
    lines
}

/// Whether the break is only a wrap. `width` is that of a full line nearby.
fn goes_on(line: &str, next: &str, width: usize) -> bool {
    let length = line.chars().count();
    // The next word would have fitted with room to spare.
    let filled = length + 1 + next.chars().take_while(|&c| c != ' ').count();
    let is_short = 4 * filled < 3 * width.min(WIDEST_WRAP);
    let is_last = is_short || (length > WIDEST_WRAP && ends_sentence(line));
    next.starts_with(char::is_lowercase) || !is_last
}

/// A hyphen at a line's end goes if the text has the word without it.
fn join(whole: &mut String, line: &str, vocabulary: &HashSet<&str>) {
    let is_gap = |c: char| !c.is_alphabetic();
    match whole.strip_suffix(['-', '\u{ad}']).and_then(|before| before.rsplit(is_gap).next()) {
        Some(head) if !head.is_empty() => {
            let tail = line.split(is_gap).next().unwrap_or_default();
            if !whole.ends_with('-') || vocabulary.contains(&*format!("{head}{tail}")) {
                whole.pop();
            }
        }
        _ if whole.is_empty() || line.is_empty() => {}
        _ => whole.push(' '),
    }
    whole.push_str(line);
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let (whole, heading) = (lines.join(" "), "Chapter 248: The Entry To The Inlet Is");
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
    fn a_piece_ends_at_a_sentence_or_a_word_or_else_anywhere() {
        let cut = |text, most| pieces(text, most).collect::<Vec<_>>();
        assert_eq!(cut("It is so. It was not so.", 15), ["It is so.", "It was not so."]);
        assert_eq!(cut("No. it never ends", 14), ["No. it never", "ends"]);
        assert_eq!(cut("ééééé", 2), ["éé", "éé", "é"]);
    }
}
