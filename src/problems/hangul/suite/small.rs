//! Images of at most 200 bytes each, which a person can read.

use super::layout::{
    Corner, LEAST_ROOM, Room, Word, draw, images_by_area, packed_blocks, smallest_image,
};
use crate::problems::hangul::canvas::{BORDER, Canvas};
use crate::problems::hangul::glyph::glyphs;
use crate::random::Random;

/// The pixels and line ends of an image that, with its header, takes at most 200 bytes.
const READABLE_BYTES: usize = 190;
const CROWDS: usize = 3000;
const PACKED_CROWDS: usize = 100;

pub fn tiny(random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    for glyph in glyphs(LEAST_ROOM.rows, LEAST_ROOM.columns) {
        for top in 0..=LEAST_ROOM.rows - glyph.height {
            for left in 0..=LEAST_ROOM.columns - glyph.width {
                images.push(draw(LEAST_ROOM, &[glyph.at(top, left)]));
            }
        }
    }
    random.shuffle(&mut images);
    images
}

pub fn strokes(random: &mut Random) -> Vec<Canvas> {
    let square_flat_and_thin = [glyphs(11, 11), glyphs(3, 33), glyphs(21, 5)].concat();
    let words = square_flat_and_thin.iter().map(|glyph| vec![glyph.at(0, 0)]).collect();
    images_by_area(words, random)
}

pub fn pairs(random: &mut Random) -> Vec<Canvas> {
    let stock = glyphs(3, 3);
    let mut words = Vec::new();
    for first in &stock {
        for second in &stock {
            // From a row clear above the first to a row clear below it.
            for top in 0..=first.height + second.height + 2 {
                words.push(vec![first.at(second.height + 1, 0), second.at(top, first.width + 1)]);
            }
        }
    }
    images_by_area(words, random)
}

/// One of several shares of them.
pub fn blocks(share: usize, shares: usize, random: &mut Random) -> Vec<Canvas> {
    let stock = glyphs(5, 5);
    let mut words = Vec::new();
    for pair in (share..stock.len() * stock.len()).step_by(shares) {
        let upper = stock[pair / stock.len()];
        let lower = stock[pair % stock.len()];
        for gap in [1, 2] {
            words.push(vec![upper.at(0, 0), lower.at(upper.height + gap, 0)]);
        }
    }
    images_by_area(words, random)
}

pub fn gaps(random: &mut Random) -> Vec<Canvas> {
    const MOST_COLUMNS: usize = 34;
    const MOST_ROWS: usize = 21;
    let stock = glyphs(3, 3);
    let mut words = Vec::new();
    for first in &stock {
        for second in &stock {
            words.push(vec![first.at(0, 0), second.at(0, MOST_COLUMNS - second.width)]);
            words.push(vec![first.at(0, 0), second.at(MOST_ROWS - second.height, 0)]);
        }
    }
    images_by_area(words, random)
}

pub fn crowds(random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    for _ in 0..CROWDS {
        let word = crowd(random);
        images.push(smallest_image(&word, Corner::random(random)));
    }
    // A library's sort keeps ties in order up to 16 items, and these have more.
    let stock = glyphs(2, 2);
    for _ in 0..PACKED_CROWDS {
        let word = packed_blocks(&stock, Room { rows: 5, columns: 24 }, random);
        images.push(smallest_image(&word, Corner::BottomRight));
    }
    images
}

/// Letters and blocks at random heights, close together.
fn crowd(random: &mut Random) -> Word {
    const GAPS: [usize; 5] = [1, 1, 1, 2, 3];
    let rows = random.within(LEAST_ROOM.rows..=14);
    let most_columns = READABLE_BYTES / (rows + BORDER) - BORDER - "\n".len();
    let columns = random.within(LEAST_ROOM.columns..=most_columns);
    let tallest = random.within(1..=rows);
    let widest = random.within(3..=columns.min(7));
    let stock = glyphs(tallest, widest);

    let mut word = Word::new();
    let mut left = 0;
    loop {
        let upper = *random.pick(&stock);
        let lower = *random.pick(&stock);
        let is_block = upper.height + lower.height < rows && !random.one_in(3);
        let width = if is_block { upper.width.max(lower.width) } else { upper.width };
        if left + width > columns {
            return word;
        }
        let kept_rows = if is_block { lower.height + 1 } else { 0 };
        let top = random.within(0..=rows - kept_rows - upper.height);
        word.push(upper.at(top, left));
        if is_block {
            let lower_top = random.within(top + upper.height + 1..=rows - lower.height);
            word.push(lower.at(lower_top, left));
        }
        left += width + random.pick(&GAPS);
    }
}
