//! Inputs in which something that the statement bounds only indirectly is as large as it can be.
//!
//! `tests/maxima.rs` lists those quantities, and works out the largest value of each.

use super::layout::{LEAST_ROOM, MOST_ROOM, Room, Word, draw, narrowest, packed_blocks};
use crate::problems::hangul::bounds::VERSION_4;
use crate::problems::hangul::canvas::{BORDER, Canvas};
use crate::problems::hangul::generate::random_word;
use crate::problems::hangul::glyph::{Glyph, glyphs, sizes_of};
use crate::problems::hangul::letters::Letter;
use crate::random::Random;

const IMAGE_BYTES: usize = VERSION_4.max_bytes - "0 0\n".len();
/// Any two letters that are no taller fit in a block.
const HALF_THE_ROWS: usize = (MOST_ROOM.rows - 1) / 2;

/// Makers of each kind of word that is the most of something in one image.
const KINDS: &[fn(&mut Random) -> Word] = &[
    // Ink, runs of ink and groups.
    |random| bars(MOST_ROOM, random.below(2)),
    // Letters and blocks.
    |random| packed_blocks(&sizes_of(Letter::sounding("i"), HALF_THE_ROWS, 1), MOST_ROOM, random),
    // Characters of sound, and strokes.
    |random| packed_blocks(&sizes_of(Letter::sounding("eo"), HALF_THE_ROWS, 2), MOST_ROOM, random),
    // Letters that are not `i`.
    |random| packed_blocks(&two_columns_wide(HALF_THE_ROWS), MOST_ROOM, random),
    // Ink in one letter.
    |random| vec![widest_letter(MOST_ROOM.rows, random).at(0, 0)],
    // Ink in one block.
    widest_block,
    // Paper.
    |random| {
        let top = random.below(MOST_ROOM.rows);
        vec![Glyph::dot().at(top, MOST_ROOM.columns - 1)]
    },
];

/// Each kind of the largest image, then another of that kind, and then an ordinary one. So whatever a
/// program leaves over from one is read in the next.
pub fn twice(random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    for kind in KINDS {
        images.push(draw(MOST_ROOM, &kind(random)));
        images.push(draw(MOST_ROOM, &kind(random)));
        images.push(random_word(MOST_ROOM.rows + BORDER, MOST_ROOM.columns + BORDER, 9, random));
    }
    images
}

/// The images with the most ink for their bytes, and then smaller ones in the bytes that are left.
pub fn most_ink(random: &mut Random) -> Vec<Canvas> {
    let odd_columns = (LEAST_ROOM.columns..MOST_ROOM.columns + 1).step_by(2).rev();
    let tall_rooms = odd_columns.map(|columns| Room { columns, ..MOST_ROOM });
    let mut images = Vec::new();
    let mut bytes_left = IMAGE_BYTES;
    for room in tall_rooms.chain([LEAST_ROOM]) {
        while room.bytes() <= bytes_left {
            images.push(draw(room, &bars(room, 0)));
            bytes_left -= room.bytes();
        }
    }
    random.shuffle(&mut images);
    images
}

/// The most images, as narrow as can be. Each has three groups of one letter.
pub fn most_lines(random: &mut Random) -> Vec<Canvas> {
    // The tallest whose height takes one digit to write.
    const SHORT: Room = Room { rows: 9 - BORDER, ..LEAST_ROOM };
    let stock = narrowest("i");
    let mut images = Vec::new();
    let mut spare_bytes = IMAGE_BYTES - VERSION_4.max_images * SHORT.bytes();
    for _ in 0..VERSION_4.max_images {
        let mut room = Room { rows: MOST_ROOM.rows, ..SHORT };
        while room.bytes() - SHORT.bytes() > spare_bytes {
            room.rows -= 1;
        }
        spare_bytes -= room.bytes() - SHORT.bytes();
        let mut word = Word::new();
        for left in (0..room.columns).step_by(2) {
            let glyph = random.pick(&stock);
            word.push(glyph.at(random.within(0..=room.rows - glyph.height), left));
        }
        images.push(draw(room, &word));
    }
    random.shuffle(&mut images);
    images
}

/// The tallest `i` in every other column, from `first` on.
fn bars(room: Room, first: usize) -> Word {
    let bar = Glyph::bar(room.rows);
    (first..room.columns).step_by(2).map(|left| bar.at(0, left)).collect()
}

fn two_columns_wide(tallest: usize) -> Vec<Glyph> {
    glyphs(tallest, 2).into_iter().filter(|glyph| glyph.width == 2).collect()
}

/// A `g` or an `n`, since their strokes may have any length.
fn widest_letter(height: usize, random: &mut Random) -> Glyph {
    let sound = random.pick(&["g", "n"]);
    Glyph { letter: Letter::sounding(sound), height, width: MOST_ROOM.columns }
}

fn widest_block(random: &mut Random) -> Word {
    let blank_row = random.within(2..=MOST_ROOM.rows - 3);
    let upper = widest_letter(blank_row, random);
    let lower = widest_letter(MOST_ROOM.rows - blank_row - 1, random);
    vec![upper.at(0, 0), lower.at(blank_row + 1, 0)]
}
