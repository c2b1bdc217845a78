//! Letters at a size and a place, as the generators draw them.

use super::letters::{ALPHABET, Letter, Side};

/// A letter with its strokes' lengths.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub letter: &'static Letter,
    pub height: usize,
    pub width: usize,
}

/// A glyph in a word. Rows and columns count from 0, inside the image's blank border.
#[derive(Clone, Copy)]
pub struct PlacedGlyph {
    pub glyph: Glyph,
    pub top: usize,
    pub left: usize,
}

impl Glyph {
    /// The least `i`.
    pub fn dot() -> Self {
        Self::bar(1)
    }

    /// An `i` of this height.
    pub fn bar(height: usize) -> Self {
        Self { letter: Letter::sounding("i"), height, width: 1 }
    }

    pub fn at(self, top: usize, left: usize) -> PlacedGlyph {
        PlacedGlyph { glyph: self, top, left }
    }
}

/// Each letter at each legal size up to this.
pub fn glyphs(tallest: usize, widest: usize) -> Vec<Glyph> {
    ALPHABET.iter().flat_map(|letter| sizes_of(letter, tallest, widest)).collect()
}

/// One letter at each legal size up to this, from the least to the largest.
pub fn sizes_of(letter: &'static Letter, tallest: usize, widest: usize) -> Vec<Glyph> {
    let Some(horizontal) = letter.horizontal else {
        return (1..=tallest).map(Glyph::bar).collect();
    };
    let mut sizes = Vec::new();
    for height in lengths(horizontal, tallest) {
        for width in lengths(letter.vertical, widest) {
            sizes.push(Glyph { letter, height, width });
        }
    }
    sizes
}

/// The legal lengths of a stroke that the other one meets at `side`.
fn lengths(side: Side, most: usize) -> impl Iterator<Item = usize> {
    match side {
        Side::Middle => (3..=most).step_by(2),
        Side::Start | Side::End => (2..=most).step_by(1),
    }
}
