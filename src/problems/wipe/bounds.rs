//! What the statement allows, in each version of the generator.

use serde::Serialize;

use super::{Paragraph, solve};
use crate::contest::input::Input;
use crate::contest::notes::Notes;
use crate::text;

pub const MAX_PARAGRAPHS: usize = 20;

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
    max_width: 100_000,
};

/// Few enough words for an ordinary program in Python or Java, and too many for a rescan in C++.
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
        let widths = solve::lines(&paragraph.text).map(|line| line.len() - 1);
        let (height, width) =
            widths.fold((0, 0), |(lines, most), width| (lines + 1, width.max(most)));
        notes.check_bound(height, bounds.max_height, "lines in a paragraph");
        notes.check_bound(width, bounds.max_width, "characters in a line");
    }
}
