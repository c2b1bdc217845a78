//! Finds web and mail addresses.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

use super::{Kind, Span};

/// The library may scan a word again from each of its dots, so it is given no more of one than this.
const SEARCHED_BYTES: usize = 256;

pub fn find(document: &str, window: Range<usize>, spans: &mut Vec<Span>) {
    let text = &document[window.clone()];
    if !may_hold_address(text) {
        return;
    }
    let mut finder = LinkFinder::new();
    finder.url_must_have_scheme(false);
    let mut start = window.start;
    for word in text.split_inclusive(|c: char| c.is_whitespace() || c == '<' || c == '>') {
        if may_hold_address(word) {
            let searched = &word[..word.floor_char_boundary(SEARCHED_BYTES)];
            for link in finder.links(searched) {
                // With no scheme, `ended.She` is a link too.
                if *link.kind() == LinkKind::Email || may_hold_address(link.as_str()) {
                    let end = end_in(word, searched, link.end());
                    spans.push(Span::new(start + link.start()..start + end, Kind::Literal));
                }
            }
        }
        start += word.len();
    }
}

fn may_hold_address(text: &str) -> bool {
    memchr::memchr2(b'/', b'@', text.as_bytes()).is_some() || text.contains("www.")
}

/// An address that reaches the end of what was searched goes on to the word's last letter or digit.
fn end_in(word: &str, searched: &str, link_end: usize) -> usize {
    let is_cut =
        searched.len() < word.len() && !searched[link_end..].contains(char::is_alphanumeric);
    if !is_cut {
        return link_end;
    }
    word.trim_end_matches(|c: char| !c.is_alphanumeric()).len().max(link_end)
}
