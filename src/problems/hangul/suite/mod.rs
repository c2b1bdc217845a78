//! The suites. Up to `alone`, an image takes at most 200 bytes, so that a person can read it.

mod images;

use super::bounds::{VERSION_1, VERSION_4};
use super::generate::{random_word, test_of};
use crate::contest::generate::{Series, Size};

const BLOCK_TESTS: usize = 3;

pub const SUITE_4: &[Series] = &[
    TINY,
    STROKES,
    PAIRS,
    Series {
        count: BLOCK_TESTS,
        make: |index, random| Ok(test_of(images::blocks(index, BLOCK_TESTS, random))),
        ..BLOCKS
    },
    GAPS,
    CROWDS,
    ALONE,
    MEDIUM,
    EXTREMES,
    Series {
        label: "powers-of-two",
        description: "Strokes that are about as long as a power of two.",
        size: Size::Edge,
        count: 1,
        make: |_, random| Ok(test_of(images::powers_of_two(random))),
    },
    LONGEST_WORDS,
    Series {
        make: |_, random| Ok(test_of(images::most_images(&VERSION_4, random))),
        ..MOST_IMAGES
    },
    Series {
        label: "most-letters",
        description: "The most letters, some of them as tall as fit in a block.",
        size: Size::Max,
        count: 1,
        make: |_, random| Ok(test_of(images::most_letters(&VERSION_4, 10, random))),
    },
    Series {
        make: |_, random| Ok(test_of(images::longest_output(&VERSION_4, random))),
        ..LONGEST_OUTPUT
    },
    Series {
        label: "most-bytes",
        description: "The most bytes, in the largest images.",
        size: Size::Max,
        count: 1,
        make: |_, random| Ok(test_of(images::most_bytes(&VERSION_4, random))),
    },
];

pub const SUITE_3: &[Series] = &[
    TINY,
    STROKES,
    PAIRS,
    BLOCKS,
    GAPS,
    CROWDS,
    ALONE,
    MEDIUM,
    EXTREMES,
    LONGEST_WORDS,
    MOST_IMAGES,
    Series {
        label: "most-letters",
        description: "The most letters, in nearly the most bytes, and as much ink as fits.",
        size: Size::Max,
        count: 1,
        make: |_, random| Ok(test_of(images::most_letters(&VERSION_1, 76, random))),
    },
    LONGEST_OUTPUT,
];

const TINY: Series = Series {
    label: "tiny",
    description: "Each letter, at each size and place, in the smallest image.",
    size: Size::Edge,
    count: 1,
    make: |_, random| Ok(test_of(images::tiny(random))),
};
const STROKES: Series = Series {
    label: "strokes",
    description: "Each letter with strokes of each length that a small image holds.",
    size: Size::Edge,
    count: 1,
    make: |_, random| Ok(test_of(images::strokes(random))),
};
const PAIRS: Series = Series {
    label: "pairs",
    description: "Each two small letters side by side, at each height, one column apart.",
    size: Size::Edge,
    count: 1,
    make: |_, random| Ok(test_of(images::pairs(random))),
};
const BLOCKS: Series = Series {
    label: "blocks",
    description: "Each two small letters in a block, with either the wider.",
    size: Size::Max,
    count: 1,
    make: |_, random| Ok(test_of(images::blocks(0, 1, random))),
};
const GAPS: Series = Series {
    label: "gaps",
    description: "Two letters as far apart as a small image allows, in a row or in a block.",
    size: Size::Edge,
    count: 1,
    make: |_, random| Ok(test_of(images::gaps(random))),
};
const CROWDS: Series = Series {
    label: "crowds",
    description: "Small random words of letters and blocks, in images of mixed sizes.",
    size: Size::Max,
    count: 1,
    make: |_, random| Ok(test_of(images::crowds(random))),
};
const ALONE: Series = Series {
    label: "alone",
    description: "An input of one image.",
    size: Size::Small,
    count: 1,
    make: |_, random| Ok(test_of(vec![random_word(9, 18, 3, random)])),
};
const MEDIUM: Series = Series {
    label: "medium",
    description: "Random words in images that grow and shrink from one to the next.",
    size: Size::Max,
    count: 1,
    make: |_, random| Ok(test_of(images::medium(random))),
};
const EXTREMES: Series = Series {
    label: "extremes",
    description: "The longest strokes and gaps, and letters in the far corners.",
    size: Size::Max,
    count: 1,
    make: |_, random| Ok(test_of(images::extremes(random))),
};
const LONGEST_WORDS: Series = Series {
    label: "longest-words",
    description: "The most letters in an image, and the longest sound.",
    size: Size::Edge,
    count: 1,
    make: |_, random| Ok(test_of(images::longest_words(random))),
};
const MOST_IMAGES: Series = Series {
    label: "most-images",
    description: "The most images, with ink that comes back to a pixel after 256 of them.",
    size: Size::Max,
    count: 1,
    make: |_, random| Ok(test_of(images::most_images(&VERSION_1, random))),
};
const LONGEST_OUTPUT: Series = Series {
    label: "longest-output",
    description: "The most images and the most letters, all with the longest sound.",
    size: Size::Max,
    count: 1,
    make: |_, random| Ok(test_of(images::longest_output(&VERSION_1, random))),
};
