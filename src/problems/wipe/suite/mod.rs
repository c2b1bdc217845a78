//! The suites. The small tests come first, so that a mistake in logic is shown on a paragraph
//! that a person can read. Each large one is the worst case for one kind of program.

mod cascades;
mod collisions;
mod large;
mod maxima;
mod ragged;
mod repeats;
mod scenes;
mod series;
mod small;
mod version_3;

use super::bounds::VERSION_4;
use super::generate::{test_of, version_1};
use crate::contest::generate::{Series, Size, Test};
use crate::diagnostic::Diagnostic;
use crate::random::Random;
pub use version_3::SUITE_3;

/// The most in an input, from version 4 on.
const WORDS: usize = VERSION_4.max_words;

/// Its `max` test has the most bytes, and a long cascade after the rules and some random paragraphs.
pub fn version_4(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    if size != Size::Max {
        return version_1(size, random);
    }
    let mut paragraphs = vec![small::rules(random).concat()];
    paragraphs.extend(large::medium(4, random));
    paragraphs.push(cascades::RELAYS[0].paragraph(WORDS * 3 / 4, random));
    test_of(&large::padded(paragraphs))
}

/// Version 4's tests are the first of version 5's.
pub const SUITE_4: &[Series] = SUITE_5.split_at(SERIES_IN_SUITE_4).0;
const SERIES_IN_SUITE_4: usize = 26;

/// It has 60 tests of 1 s, which is the most time that Hydro allows a problem by default.
pub const SUITE_5: &[Series] = &[
    series::TINY,
    series::RULES,
    series::SUPPORTS,
    series::GRIDS,
    series::LOOKALIKES,
    series::CHAINS,
    series::FRESH_START,
    series::CASCADES,
    series::ALONE,
    series::MARGINS,
    series::KEYWORDS,
    series::MEDIUM,
    series::COLLISIONS,
    series::EACH_COLUMN,
    series::LONG_WORDS,
    series::LONG_COPIES,
    series::COUNTERS,
    series::TALLEST,
    series::MOST_WORDS,
    series::AVALANCHE,
    series::SHELF,
    series::BRICKS,
    series::BIRTHDAY,
    series::BRIDGE,
    series::RELAY,
    series::DEEPEST,
    // Version 4 ends here.
    series::MOST_LETTERS,
    series::SOLID_BLOCK,
    series::MOST_COPIES,
    series::MOST_FALLS,
    series::MOST_CONTACTS,
    series::MOST_ROUNDS,
    series::ASTERISKS,
    series::RUBBLE_TWICE,
    series::WIDEST_TWICE,
    series::BLOCK_TWICE,
    series::TWICE,
    series::EACH_TWICE,
];
