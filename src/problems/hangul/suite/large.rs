//! Images that a program with the right logic can still fail, for a fixed size or a narrow number.

use super::layout::{
    Corner, LEAST_ROOM, MOST_ROOM, Room, draw, images_by_area, narrowest, packed_blocks,
    smallest_image,
};
use crate::problems::hangul::bounds::{Bounds, HEIGHTS, MIN_HEIGHT, MIN_WIDTH, WIDTHS};
use crate::problems::hangul::canvas::{BORDER, Canvas};
use crate::problems::hangul::generate::{
    BLOCK_ROWS, every_block, full_words, lone_letters, random_word,
};
use crate::problems::hangul::glyph::{Glyph, glyphs, sizes_of};
use crate::problems::hangul::letters::ALPHABET;
use crate::random::Random;

/// The most columns, and the fewest rows that hold any block.
const STRIP: Room = Room { rows: BLOCK_ROWS, ..MOST_ROOM };

pub fn medium(random: &mut Random) -> Vec<Canvas> {
    const IMAGES: usize = 60;
    const LONGEST_STROKE: usize = 40;
    let mut images = Vec::new();
    for _ in 0..IMAGES {
        let height = random.within(HEIGHTS);
        let width = random.within(WIDTHS);
        let stroke = random.within(3..=LONGEST_STROKE.min(width - BORDER));
        images.push(random_word(height, width, stroke, random));
    }
    images
}

pub fn extremes(random: &mut Random) -> Vec<Canvas> {
    let Room { rows, columns } = MOST_ROOM;
    let largest = |sizes: Vec<Glyph>| sizes[sizes.len() - 1];
    let mut images = lone_letters(random);
    images.extend(every_block(random));
    images.extend(full_words(random).into_iter().take(5));
    for letter in &ALPHABET {
        let least = sizes_of(letter, 3, 3)[0];
        let flat = largest(sizes_of(letter, 3, columns));
        let thin = largest(sizes_of(letter, rows, 3));
        let low = rows - least.height;
        let far = columns - least.width;
        images.extend([
            draw(MOST_ROOM, &[least.at(low, 0), least.at(0, far), least.at(low, far)]),
            draw(MOST_ROOM, &[least.at(0, 0), flat.at(rows - flat.height, 0)]),
            smallest_image(&[Glyph::dot().at(rows - 1, 0), least.at(0, 2)], Corner::BottomRight),
            smallest_image(&[flat.at(0, 0)], Corner::BottomRight),
            smallest_image(&[thin.at(0, 0)], Corner::BottomRight),
        ]);
    }
    random.shuffle(&mut images);
    images
}

/// Lengths at which a number of 5 to 9 bits wraps round, or a row of bits goes on in its next word.
pub fn powers_of_two(random: &mut Random) -> Vec<Canvas> {
    let is_near_power =
        |length: usize| (length - 1..=length + 1).any(|near| near >= 32 && near.is_power_of_two());
    let flat = glyphs(3, MOST_ROOM.columns).into_iter().filter(|glyph| is_near_power(glyph.width));
    let thin = glyphs(MOST_ROOM.rows, 3).into_iter().filter(|glyph| is_near_power(glyph.height));
    let dot = Glyph::dot();
    let mut words = Vec::new();
    for glyph in flat.chain(thin) {
        words.push(vec![glyph.at(0, 0), dot.at(glyph.height + 1, 0), dot.at(0, glyph.width + 1)]);
    }
    images_by_area(words, random)
}

pub fn longest_words(random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    for stock in [narrowest("i"), narrowest("eo"), glyphs(3, 2)] {
        let word = packed_blocks(&stock, STRIP, random);
        images.push(smallest_image(&word, Corner::BottomRight));
    }
    images
}

pub fn most_images(bounds: &Bounds, random: &mut Random) -> Vec<Canvas> {
    // A program may mark visited pixels with the image's number, in a byte that wraps round.
    const PERIODS: [usize; 2] = [256, 255];
    const PLACES_IN_A_ROW: usize = 16;
    let mut images = Vec::with_capacity(bounds.max_images);
    for period in PERIODS {
        for place in (0..period).chain(0..period) {
            let dot = Glyph::dot().at(place / PLACES_IN_A_ROW, place % PLACES_IN_A_ROW);
            images.push(smallest_image(&[dot], Corner::TopLeft));
        }
    }
    while images.len() < bounds.max_images {
        let width = random.within(MIN_WIDTH..=10);
        images.push(random_word(MIN_HEIGHT, width, 3, random));
    }
    images
}

/// Flat images of dots make up the letters that the tall ones lack.
pub fn most_letters(bounds: &Bounds, tall_images: usize, random: &mut Random) -> Vec<Canvas> {
    let mut tall_glyphs = glyphs(18, 2);
    tall_glyphs.retain(|glyph| glyph.height >= 17);
    let dots = [Glyph::dot()];
    let mut images = Vec::new();
    let mut letters_left = bounds.max_letters;
    while letters_left > 0 {
        let is_tall = images.len() < tall_images;
        let stock: &[Glyph] = if is_tall { &tall_glyphs } else { &dots };
        let room = if is_tall { MOST_ROOM } else { Room { rows: LEAST_ROOM.rows, ..MOST_ROOM } };
        let mut word = packed_blocks(stock, room, random);
        word.truncate(letters_left);
        letters_left -= word.len();
        images.push(draw(room, &word));
    }
    random.shuffle(&mut images);
    images
}

pub fn longest_output(bounds: &Bounds, random: &mut Random) -> Vec<Canvas> {
    let mut word = packed_blocks(&narrowest("eo"), STRIP, random);
    word.truncate(bounds.max_letters / bounds.max_images);
    (0..bounds.max_images).map(|_| smallest_image(&word, Corner::BottomRight)).collect()
}

/// The largest images have long strokes and so few letters. The last is sized to take the bytes left.
pub fn most_bytes(bounds: &Bounds, random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    let mut bytes_left = bounds.max_bytes - "0 0\n".len();
    while bytes_left > 0 {
        let room = if bytes_left > MOST_ROOM.bytes() {
            MOST_ROOM
        } else {
            room_that_takes(bytes_left).unwrap_or(LEAST_ROOM)
        };
        bytes_left -= room.bytes();
        let stroke = random.within(3..=room.columns);
        images.push(random_word(room.rows + BORDER, room.columns + BORDER, stroke, random));
    }
    images
}

fn room_that_takes(bytes: usize) -> Option<Room> {
    for rows in LEAST_ROOM.rows..=MOST_ROOM.rows {
        for columns in LEAST_ROOM.columns..=MOST_ROOM.columns {
            let room = Room { rows, columns };
            if room.bytes() == bytes {
                return Some(room);
            }
        }
    }
    None
}
