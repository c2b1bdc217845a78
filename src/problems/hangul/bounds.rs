//! What the statement allows, in each version of the generator.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Image;
use crate::contest::input::Input;
use crate::contest::notes::Notes;

// These are the same in every version.
pub const MIN_HEIGHT: usize = 5;
pub const MAX_HEIGHT: usize = 40;
pub const MIN_WIDTH: usize = 7;
pub const MAX_WIDTH: usize = 520;
pub const HEIGHTS: RangeInclusive<usize> = MIN_HEIGHT..=MAX_HEIGHT;
pub const WIDTHS: RangeInclusive<usize> = MIN_WIDTH..=MAX_WIDTH;

#[derive(Serialize)]
pub struct Bounds {
    min_height: usize,
    max_height: usize,
    min_width: usize,
    max_width: usize,
    pub max_bytes: usize,
    pub max_images: usize,
    pub max_letters: usize,
}

pub const VERSION_1: Bounds = Bounds {
    min_height: MIN_HEIGHT,
    max_height: MAX_HEIGHT,
    min_width: MIN_WIDTH,
    max_width: MAX_WIDTH,
    max_bytes: 2_000_000,
    max_images: 10_000,
    max_letters: 100_000,
};

/// Version 5 keeps these.
pub const VERSION_4: Bounds =
    Bounds { max_bytes: 1_000_000, max_images: 5_000, max_letters: 15_000, ..VERSION_1 };

pub fn check(bounds: &Bounds, input: &Input, images: &[Image], notes: &mut Notes) {
    let letters = images.iter().map(|image| image.letters.len()).sum();
    notes.check_bound(input.bytes(), bounds.max_bytes, "bytes");
    notes.check_bound(images.len(), bounds.max_images, "images");
    notes.check_bound(letters, bounds.max_letters, "letters");
}
