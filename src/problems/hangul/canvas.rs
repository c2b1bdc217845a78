//! An image that a generator paints letters on, and the sound of what it has painted.

use super::glyph::{Glyph, PlacedGlyph};
use super::letters::{Letter, Side};
use crate::contest::generate::Test;
use crate::random::Random;

/// The rows, or the columns, that an image's blank border takes.
pub const BORDER: usize = 2;
/// Any letter fits in three rows, after a blank one.
const ROWS_FOR_LOWER_LETTER: usize = 4;
const WIDEST_GAP: usize = 3;

/// How long strokes and gaps are drawn.
#[derive(Clone, Copy)]
pub enum Stretch {
    Least,
    Random,
    Most,
}

pub struct Canvas {
    height: usize,
    width: usize,
    /// The rows, each with a newline after it.
    pixels: Vec<u8>,
    stretch: Stretch,
    /// Where the next block starts, inside the border.
    next_left: usize,
    sound: String,
}

impl Canvas {
    pub fn new(height: usize, width: usize, stretch: Stretch) -> Self {
        let mut row = vec![b'.'; width + 1];
        row[width] = b'\n';
        let pixels = row.repeat(height);
        Self { height, width, pixels, stretch, next_left: 0, sound: String::new() }
    }

    /// Whether one more block of this width fits.
    pub fn has_room_for(&self, width: usize) -> bool {
        self.next_left + width + BORDER <= self.width
    }

    /// Paints one letter, or two that are stacked, after those that are there.
    pub fn add_block(&mut self, letters: &[&'static Letter], widest: usize, random: &mut Random) {
        let mut top = 0;
        let mut block_width = 0;
        for (index, letter) in letters.iter().enumerate() {
            let is_last = index + 1 == letters.len();
            let kept_rows = if is_last { 0 } else { ROWS_FOR_LOWER_LETTER };
            let room = self.height - BORDER - top - kept_rows;
            let glyph = self.stretched(letter, room, widest, random);
            top += random.within(0..=room - glyph.height);
            self.paint(glyph.at(top, self.next_left));
            top += glyph.height + 1;
            block_width = block_width.max(glyph.width);
        }
        self.next_left += block_width + self.choose(1, WIDEST_GAP, random);
    }

    fn stretched(
        &self,
        letter: &'static Letter,
        tallest: usize,
        widest: usize,
        random: &mut Random,
    ) -> Glyph {
        let Some(horizontal) = letter.horizontal else {
            return Glyph::bar(self.choose(1, tallest, random));
        };
        let height = self.length(horizontal, tallest, random);
        let width = self.length(letter.vertical, widest, random);
        Glyph { letter, height, width }
    }

    /// The length of a stroke that the other one meets at `side`.
    fn length(&self, side: Side, most: usize, random: &mut Random) -> usize {
        match side {
            Side::Middle => 2 * self.choose(1, (most - 1) / 2, random) + 1,
            Side::Start | Side::End => self.choose(2, most, random),
        }
    }

    fn choose(&self, least: usize, most: usize, random: &mut Random) -> usize {
        match self.stretch {
            Stretch::Least => least,
            Stretch::Random => random.within(least..=most),
            Stretch::Most => most,
        }
    }

    /// Letters must be painted in reading order.
    pub fn paint(&mut self, PlacedGlyph { glyph, top, left }: PlacedGlyph) {
        let Glyph { letter, height, width } = glyph;
        let vertical = left + letter.vertical.offset(width);
        for row in top..top + height {
            self.inside_border(row)[vertical] = b'#';
        }
        if let Some(side) = letter.horizontal {
            self.inside_border(top + side.offset(height))[left..left + width].fill(b'#');
        }
        self.sound.push_str(letter.sound);
    }

    fn inside_border(&mut self, row: usize) -> &mut [u8] {
        let start = (row + 1) * (self.width + 1) + 1;
        &mut self.pixels[start..start + self.width - BORDER]
    }

    pub fn write(&self, test: &mut Test) {
        test.input += &format!("{} {}\n", self.height, self.width);
        test.input += str::from_utf8(&self.pixels).expect("an image is ASCII");
        test.expected.extend([&self.sound, "\n"]);
    }
}
