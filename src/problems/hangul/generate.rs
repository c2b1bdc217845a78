//! Paints random words. The expected sound comes from the letters painted, not from the solver.

use super::bounds::{MAX_HEIGHT, MAX_WIDTH, MIN_HEIGHT, MIN_WIDTH};
use super::canvas::{BORDER, Canvas, Stretch};
use super::letters::{ALPHABET, Letter};
use crate::contest::generate::{Size, Test};
use crate::diagnostic::Diagnostic;
use crate::random::Random;

/// Rows enough for any two letters and the blank row between them.
pub const BLOCK_ROWS: usize = 7;

pub fn version_1(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    let mut images = Vec::new();
    match size {
        Size::Small => images.resize_with(3, || random_word(12, 40, 6, random)),
        Size::Max => images.extend(full_words(random)),
        Size::Edge => {
            images.extend(lone_letters(random));
            images.extend(every_block(random));
            images.push(random_word(MIN_HEIGHT, MAX_WIDTH, 3, random));
            images.push(random_word(MAX_HEIGHT, MIN_WIDTH, 5, random));
            random.shuffle(&mut images);
        }
    }
    test_of(images)
}

/// Its `max` test also has the longest strokes, the most letters and the longest sound.
pub fn version_2(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    if size != Size::Max {
        return version_1(size, random);
    }
    let mut images = full_words(random);
    images.extend(lone_letters(random));
    for (sound, width) in [("i", 1), ("eo", 2)] {
        let block = [Letter::sounding(sound); 2];
        let mut canvas = Canvas::new(MAX_HEIGHT, MAX_WIDTH, Stretch::Least);
        while canvas.has_room_for(width) {
            canvas.add_block(&block, width, random);
        }
        images.push(canvas);
    }
    random.shuffle(&mut images);
    test_of(images)
}

/// It never fails, but has the type that a generator returns.
pub fn test_of(images: Vec<Canvas>) -> Result<Test, Diagnostic> {
    let mut test = Test::default();
    for image in images {
        image.write(&mut test);
    }
    test.input.push_str("0 0\n");
    Ok(test)
}

/// The largest images, with strokes from short to long.
pub fn full_words(random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    for stroke in [3, 5, 9, 20, 60].repeat(4) {
        images.push(random_word(MAX_HEIGHT, MAX_WIDTH, stroke, random));
    }
    images
}

/// Each letter alone, in the smallest image and filling the largest.
pub fn lone_letters(random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    for letter in &ALPHABET {
        let mut smallest = Canvas::new(MIN_HEIGHT, MIN_WIDTH, Stretch::Least);
        smallest.add_block(&[letter], MIN_WIDTH - BORDER, random);
        let mut largest = Canvas::new(MAX_HEIGHT, MAX_WIDTH, Stretch::Most);
        largest.add_block(&[letter], MAX_WIDTH - BORDER, random);
        images.extend([smallest, largest]);
    }
    images
}

/// Packed tight, and loose.
pub fn every_block(random: &mut Random) -> [Canvas; 2] {
    const WIDEST_LETTER: usize = 7;
    let tight = Canvas::new(BLOCK_ROWS + BORDER, MAX_WIDTH, Stretch::Least);
    let loose = Canvas::new(MAX_HEIGHT, MAX_WIDTH, Stretch::Random);
    let mut images = [tight, loose];
    for canvas in &mut images {
        for upper in &ALPHABET {
            for lower in &ALPHABET {
                canvas.add_block(&[upper, lower], WIDEST_LETTER, random);
            }
        }
    }
    images
}

/// Fills an image with letters and blocks up to `stroke` wide.
pub fn random_word(height: usize, width: usize, stroke: usize, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::new(height, width, Stretch::Random);
    let has_rows_for_block = height >= BLOCK_ROWS + BORDER;
    while canvas.has_room_for(stroke) {
        let is_block = has_rows_for_block && !random.one_in(2);
        let first = random.pick(&ALPHABET);
        if is_block {
            let second = random.pick(&ALPHABET);
            canvas.add_block(&[first, second], stroke, random);
        } else {
            canvas.add_block(&[first], stroke, random);
        }
    }
    canvas
}
