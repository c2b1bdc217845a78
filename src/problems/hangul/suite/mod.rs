//! The suites. Up to `alone`, an image takes at most 200 bytes, so that a person can read it.

mod large;
mod layout;
mod maxima;
mod small;

use super::bounds::{VERSION_1, VERSION_4};
use super::generate::{random_word, test_of};
use crate::contest::generate::{Series, Size};

const BLOCK_TESTS: usize = 3;

/// Version 4's tests are the first of version 5's.
pub const SUITE_4: &[Series] = SUITE_5.split_at(SERIES_IN_SUITE_4).0;
const SERIES_IN_SUITE_4: usize = 15;

pub const SUITE_5: &[Series] = &[
    TINY,
    STROKES,
    PAIRS,
    Series {
        count: BLOCK_TESTS,
        make: |index, random| test_of(small::blocks(index, BLOCK_TESTS, random)),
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
        make: |_, random| test_of(large::powers_of_two(random)),
    },
    LONGEST_WORDS,
    Series { make: |_, random| test_of(large::most_images(&VERSION_4, random)), ..MOST_IMAGES },
    Series {
        label: "most-letters",
        description: "The most letters, some of them as tall as fit in a block.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(large::most_letters(&VERSION_4, 10, random)),
    },
    Series {
        make: |_, random| test_of(large::longest_output(&VERSION_4, random)),
        ..LONGEST_OUTPUT
    },
    Series {
        label: "most-bytes",
        description: "The most bytes, in the largest images.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(large::most_bytes(&VERSION_4, random)),
    },
    // Version 4 ends here.
    Series {
        label: "twice",
        description: "Each kind of the fullest image, followed by another of that kind.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(maxima::twice(random)),
    },
    Series {
        label: "most-lines",
        description: "The most lines and the most groups, in the narrowest images.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(maxima::most_lines(random)),
    },
    Series {
        label: "most-ink",
        description: "The most ink, in the tallest strokes.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(maxima::most_ink(random)),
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
        make: |_, random| test_of(large::most_letters(&VERSION_1, 76, random)),
    },
    LONGEST_OUTPUT,
];

const TINY: Series = Series {
    label: "tiny",
    description: "Each letter, at each size and place, in the smallest image.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(small::tiny(random)),
};

const STROKES: Series = Series {
    label: "strokes",
    description: "Each letter with strokes of each length that a small image holds.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(small::strokes(random)),
};

const PAIRS: Series = Series {
    label: "pairs",
    description: "Each two small letters side by side, at each height, one column apart.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(small::pairs(random)),
};

const BLOCKS: Series = Series {
    label: "blocks",
    description: "Each two small letters in a block, with either the wider.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(small::blocks(0, 1, random)),
};

const GAPS: Series = Series {
    label: "gaps",
    description: "Two letters as far apart as a small image allows, in a row or in a block.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(small::gaps(random)),
};

const CROWDS: Series = Series {
    label: "crowds",
    description: "Small random words of letters and blocks, in images of mixed sizes.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(small::crowds(random)),
};

const ALONE: Series = Series {
    label: "alone",
    description: "An input of one image.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(vec![random_word(9, 18, 3, random)]),
};

const MEDIUM: Series = Series {
    label: "medium",
    description: "Random words in images that grow and shrink from one to the next.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(large::medium(random)),
};

const EXTREMES: Series = Series {
    label: "extremes",
    description: "The longest strokes and gaps, and letters in the far corners.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(large::extremes(random)),
};

const LONGEST_WORDS: Series = Series {
    label: "longest-words",
    description: "The most letters in an image, and the longest sound.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(large::longest_words(random)),
};

const MOST_IMAGES: Series = Series {
    label: "most-images",
    description: "The most images, with ink that comes back to a pixel after 256 of them.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(large::most_images(&VERSION_1, random)),
};

const LONGEST_OUTPUT: Series = Series {
    label: "longest-output",
    description: "The most images and the most letters, all with the longest sound.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(large::longest_output(&VERSION_1, random)),
};
