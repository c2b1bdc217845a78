//! What the statement allows, in each version of the generator.

use serde::Serialize;

use super::{Paragraph, scan};
use crate::contest::input::Input;
use crate::contest::notes::Notes;
use crate::text;

// These two are the same in every version.
pub const MAX_PARAGRAPHS: usize = 20;
pub const MAX_WIDTH: usize = 100_000;

#[derive(Serialize)]
pub struct Bounds {
    max_paragraphs: usize,
    pub max_bytes: usize,
    pub max_lines: usize,
    /// Each copy counts.
    pub max_words: usize,
    /// Of a paragraph.
    pub max_height: usize,
    pub max_width: usize,
}

pub const VERSION_1: Bounds = Bounds {
    max_paragraphs: MAX_PARAGRAPHS,
    max_bytes: 2_000_000,
    max_lines: 1_000_000,
    max_words: 1_000_000,
    max_height: 100_000,
    max_width: MAX_WIDTH,
};

/// Few enough words for an ordinary program in Python or Java, and too many for a rescan in C++.
/// Version 5 keeps these.
pub const VERSION_4: Bounds = Bounds {
    max_bytes: 400_000,
    max_lines: 10_000,
    max_words: 30_000,
    max_height: 5_000,
    ..VERSION_1
};

pub fn check(bounds: &Bounds, input: &Input, paragraphs: &[Paragraph], notes: &mut Notes) {
    notes.check_bound(input.bytes(), bounds.max_bytes, "bytes");
    let lines = input.pieces().map(|piece| text::lines(piece).count().max(1)).sum();
    notes.check_bound(lines, bounds.max_lines, "lines");
    let words = paragraphs.iter().map(|paragraph| paragraph.occurrences).sum();
    notes.check_bound(words, bounds.max_words, "words");
    for (case, paragraph) in (1..).zip(paragraphs) {
        notes.case = Some(case);
        let height = text::count_byte(b'\n', &paragraph.text);
        let width = scan::lines(&paragraph.text).map(<[u8]>::len).max().unwrap_or(0);
        notes.check_bound(height, bounds.max_height, "lines in a paragraph");
        notes.check_bound(width, bounds.max_width, "characters in a line");
    }
}
