//! What the statement allows, in each version of the generator.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Image;
use crate::contest::input::Input;
use crate::contest::notes::Notes;

pub const HEIGHTS: RangeInclusive<usize> = 5..=40;
pub const WIDTHS: RangeInclusive<usize> = 7..=520;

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
    min_height: *HEIGHTS.start(),
    max_height: *HEIGHTS.end(),
    min_width: *WIDTHS.start(),
    max_width: *WIDTHS.end(),
    max_bytes: 2_000_000,
    max_images: 10_000,
    max_letters: 100_000,
};

pub const VERSION_4: Bounds =
    Bounds { max_bytes: 1_000_000, max_images: 5_000, max_letters: 15_000, ..VERSION_1 };

pub fn check(bounds: &Bounds, input: &Input, images: &[Image], notes: &mut Notes) {
    let letters = images.iter().map(|image| image.letters.len()).sum();
    notes.check_bound(input.bytes(), bounds.max_bytes, "bytes");
    notes.check_bound(images.len(), bounds.max_images, "images");
    notes.check_bound(letters, bounds.max_letters, "letters");
}
