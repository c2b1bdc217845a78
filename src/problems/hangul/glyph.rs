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
    if letter.horizontal.is_none() {
        return (1..=tallest).map(Glyph::bar).collect();
    }
    let mut sizes = Vec::new();
    for height in Lengths::of_heights(letter).up_to(tallest) {
        for width in Lengths::of_widths(letter).up_to(widest) {
            sizes.push(Glyph { letter, height, width });
        }
    }
    sizes
}

/// The lengths that a letter may have in one direction.
#[derive(Clone, Copy)]
pub struct Lengths {
    pub least: usize,
    pub step: usize,
}

impl Lengths {
    /// An `i` has no other stroke to meet.
    const OF_BAR: Self = Self { least: 1, step: 1 };

    pub fn of_heights(letter: &Letter) -> Self {
        letter.horizontal.map_or(Self::OF_BAR, Self::met_at)
    }

    pub fn of_widths(letter: &Letter) -> Self {
        letter.horizontal.map_or(Self::OF_BAR, |_| Self::met_at(letter.vertical))
    }

    /// Of a stroke that the other one meets at `side`.
    fn met_at(side: Side) -> Self {
        match side {
            Side::Middle => Self { least: 3, step: 2 },
            Side::Start | Side::End => Self { least: 2, step: 1 },
        }
    }

    fn up_to(self, most: usize) -> impl Iterator<Item = usize> {
        (self.least..=most).step_by(self.step)
    }
}
