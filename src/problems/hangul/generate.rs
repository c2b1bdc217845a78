//! Paints random words. The expected sound comes from the letters painted, not from the solver.

use super::canvas::{Canvas, Stretch};
use super::letters::{ALPHABET, Letter};
use super::{HEIGHTS, WIDTHS};
use crate::contest::generate::{Size, Test};
use crate::diagnostic::Diagnostic;
use crate::random::Random;

pub const MAX_HEIGHT: usize = *HEIGHTS.end();
pub const MAX_WIDTH: usize = *WIDTHS.end();
/// Rows enough for any two letters and the blank row between them.
const BLOCK_ROWS: usize = 7;

pub fn version_1(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    Ok(test_of(match size {
        Size::Small => (0..3).map(|_| random_word(12, 40, 6, random)).collect(),
        Size::Max => full_words(random),
        Size::Edge => {
            let mut images = lone_letters(random);
            images.extend(every_block(random));
            images.extend([
                random_word(5, MAX_WIDTH, 3, random),
                random_word(MAX_HEIGHT, 7, 5, random),
            ]);
            random.shuffle(&mut images);
            images
        }
    }))
}

/// Its `max` test also has the longest strokes, the most letters and the longest sound.
pub fn version_2(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    if size != Size::Max {
        return version_1(size, random);
    }
    let mut images = full_words(random);
    images.extend(lone_letters(random));
    for (sound, width) in [("i", 1), ("eo", 2)] {
        let pair: Vec<_> =
            ALPHABET.iter().filter(|letter| letter.sound == sound).cycle().take(2).collect();
        let canvas = images.push_mut(Canvas::new(MAX_HEIGHT, MAX_WIDTH, Stretch::Least));
        while canvas.column + width < MAX_WIDTH {
            canvas.add_block(&pair, width, random);
        }
    }
    random.shuffle(&mut images);
    Ok(test_of(images))
}

pub fn test_of(images: Vec<Canvas>) -> Test {
    let mut test = Test::default();
    for image in images {
        image.write(&mut test);
    }
    test.input.push_str("0 0\n");
    test
}

/// The largest images, with strokes from short to long.
pub fn full_words(random: &mut Random) -> Vec<Canvas> {
    [3, 5, 9, 20, 60]
        .repeat(4)
        .into_iter()
        .map(|stroke| random_word(MAX_HEIGHT, MAX_WIDTH, stroke, random))
        .collect()
}

/// Each letter alone, in the smallest image and filling the largest.
pub fn lone_letters(random: &mut Random) -> Vec<Canvas> {
    let both = |letter| {
        let mut smallest = Canvas::new(*HEIGHTS.start(), *WIDTHS.start(), Stretch::Least);
        smallest.add_block(&[letter], 5, random);
        let mut largest = Canvas::new(MAX_HEIGHT, MAX_WIDTH, Stretch::Most);
        largest.add_block(&[letter], MAX_WIDTH - 2, random);
        [smallest, largest]
    };
    ALPHABET.iter().flat_map(both).collect()
}

/// Packed tight, and loose.
pub fn every_block(random: &mut Random) -> [Canvas; 2] {
    [(BLOCK_ROWS + 2, Stretch::Least), (MAX_HEIGHT, Stretch::Random)].map(|(height, stretch)| {
        let mut canvas = Canvas::new(height, MAX_WIDTH, stretch);
        for upper in &ALPHABET {
            for lower in &ALPHABET {
                canvas.add_block(&[upper, lower], 7, random);
            }
        }
        canvas
    })
}

/// Fills an image with letters and blocks up to `stroke` wide.
pub fn random_word(height: usize, width: usize, stroke: usize, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::new(height, width, Stretch::Random);
    while canvas.column + stroke < width {
        let count = if height - 2 >= BLOCK_ROWS { random.within(1..=2) } else { 1 };
        let letters: Vec<&Letter> = (0..count).map(|_| random.pick(&ALPHABET)).collect();
        canvas.add_block(&letters, stroke, random);
    }
    canvas
}
