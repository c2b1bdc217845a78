//! Lays words out, and draws them. Every size here leaves out the image's blank border.

use crate::problems::hangul::bounds::{MAX_HEIGHT, MAX_WIDTH, MIN_HEIGHT, MIN_WIDTH};
use crate::problems::hangul::canvas::{BORDER, Canvas, Stretch};
use crate::problems::hangul::glyph::{Glyph, PlacedGlyph, sizes_of};
use crate::problems::hangul::letters::Letter;
use crate::random::Random;

/// Its glyphs are in reading order.
pub type Word = Vec<PlacedGlyph>;

#[derive(Clone, Copy)]
pub struct Room {
    pub rows: usize,
    pub columns: usize,
}

pub const LEAST_ROOM: Room = Room { rows: MIN_HEIGHT - BORDER, columns: MIN_WIDTH - BORDER };
pub const MOST_ROOM: Room = Room { rows: MAX_HEIGHT - BORDER, columns: MAX_WIDTH - BORDER };

/// Where a word goes in an image that is larger than it.
#[derive(Clone, Copy)]
pub enum Corner {
    TopLeft,
    BottomRight,
}

impl Room {
    /// What a word takes, from the first row and column.
    fn of(word: &[PlacedGlyph]) -> Self {
        let bottoms = word.iter().map(|placed| placed.top + placed.glyph.height);
        let rights = word.iter().map(|placed| placed.left + placed.glyph.width);
        Self { rows: bottoms.max().unwrap_or(0), columns: rights.max().unwrap_or(0) }
    }

    /// What an image with this room takes of an input, with its line of two numbers.
    pub fn bytes(self) -> usize {
        let height = self.rows + BORDER;
        let width = self.columns + BORDER;
        let digits = |number: usize| number.ilog10() as usize + 1;
        digits(height) + digits(width) + " \n".len() + height * (width + 1)
    }
}

impl Corner {
    pub fn random(random: &mut Random) -> Self {
        if random.one_in(2) { Self::BottomRight } else { Self::TopLeft }
    }
}

pub fn draw(room: Room, word: &[PlacedGlyph]) -> Canvas {
    let mut image = Canvas::new(room.rows + BORDER, room.columns + BORDER, Stretch::Least);
    for &placed in word {
        image.paint(placed);
    }
    image
}

/// The least legal image of a word.
pub fn smallest_image(word: &[PlacedGlyph], corner: Corner) -> Canvas {
    let taken = Room::of(word);
    let room = Room {
        rows: taken.rows.max(LEAST_ROOM.rows),
        columns: taken.columns.max(LEAST_ROOM.columns),
    };
    match corner {
        Corner::TopLeft => draw(room, word),
        Corner::BottomRight => {
            let down = room.rows - taken.rows;
            let right = room.columns - taken.columns;
            let moved = word.iter().map(|it| it.glyph.at(it.top + down, it.left + right));
            draw(room, &moved.collect::<Word>())
        }
    }
}

/// Each word in its least image. The smallest come first.
pub fn images_by_area(mut words: Vec<Word>, random: &mut Random) -> Vec<Canvas> {
    random.shuffle(&mut words);
    words.sort_by_cached_key(|word| {
        let taken = Room::of(word);
        taken.rows * taken.columns
    });
    let mut images = Vec::with_capacity(words.len());
    for word in &words {
        images.push(smallest_image(word, Corner::random(random)));
    }
    images
}

/// As many blocks as there is room for.
pub fn packed_blocks(stock: &[Glyph], room: Room, random: &mut Random) -> Word {
    let mut word = Word::new();
    let mut left = 0;
    loop {
        let upper = *random.pick(stock);
        let lower = *random.pick(stock);
        let right = left + upper.width.max(lower.width);
        if right > room.columns {
            return word;
        }
        word.push(upper.at(0, left));
        word.push(lower.at(room.rows - lower.height, left));
        left = right + 1;
    }
}

/// The narrowest glyphs of `i` or `eo`, up to three rows tall.
pub fn narrowest(sound: &str) -> Vec<Glyph> {
    sizes_of(Letter::sounding(sound), 3, 2)
}
