//! The suites. The small tests come first, so that a mistake in logic is shown on a paragraph
//! that a person can read. Each large one is the worst case for one kind of program.

mod cascades;
mod collisions;
mod large;
mod small;

use super::bounds::VERSION_4;
use super::generate::{MAX_HEIGHT, test_of, version_1};
use crate::contest::generate::{Series, Size, Test};
use crate::diagnostic::Diagnostic;
use crate::random::Random;

const WORDS: usize = VERSION_4.max_words;

/// Its `max` test has the most bytes, and a long cascade after the rules and some random paragraphs.
pub fn version_4(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    if size != Size::Max {
        return version_1(size, random);
    }
    let mut paragraphs = vec![small::rules(random).concat()];
    paragraphs.extend(large::medium(&large::MEDIUM_SIZES[..4], random));
    paragraphs.push(cascades::RELAYS[0].paragraph(WORDS * 3 / 4, random));
    test_of(&large::padded(paragraphs))
}

pub const SUITE_4: &[Series] = &[
    TINY,
    RULES,
    SUPPORTS,
    GRIDS,
    LOOKALIKES,
    CHAINS,
    FRESH_START,
    CASCADES,
    ALONE,
    Series {
        label: "margins",
        description: "An input that starts and ends with an empty line, a blank one or no line.",
        size: Size::Small,
        count: small::MARGINS.len(),
        make: |index, random| test_of(&small::margins(index, random)),
    },
    Series {
        label: "keywords",
        description: "Words that mean something to a programming language.",
        size: Size::Small,
        count: 1,
        make: |_, _| test_of(&small::keywords()),
    },
    Series {
        make: |_, random| test_of(&large::medium(&large::MEDIUM_SIZES[..6], random)),
        ..MEDIUM
    },
    Series {
        label: "collisions",
        description: "Different words that share a well-known hash.",
        size: Size::Edge,
        count: 1,
        make: |_, random| test_of(&collisions::known(random)),
    },
    Series {
        label: "each-column",
        description: "Long words that differ in one column, and have a support in that one alone.",
        size: Size::Edge,
        count: 1,
        make: |_, random| test_of(&collisions::each_column(random)),
    },
    LONG_WORDS,
    Series {
        label: "long-copies",
        description: "Words up to a line long that fall with a copy in other columns.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&large::long_copies(random)),
    },
    Series {
        make: |_, random| test_of(&large::counters(large::few_asterisks, random)),
        ..COUNTERS
    },
    Series {
        label: "tallest",
        description: "The most lines, in towers that fall and stand, with a line too wide to pad to.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&large::most_lines(random)),
    },
    Series {
        label: "most-words",
        description: "The most bytes, and the most words in one line, most of them copies of one.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&large::padded(vec![large::most_words(1, WORDS, random)])),
    },
    Series {
        label: "avalanche",
        description: "The most different words, which all come loose in one round.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::avalanche(&[(WORDS, 3)], random)]),
    },
    Series {
        label: "shelf",
        description: "A line full of different words, which fall with the one word under them.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::shelf(random)]),
    },
    Series {
        label: "bricks",
        description: "The most words, each of which rests on two others.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::bricks(WORDS, random)]),
    },
    Series {
        label: "birthday",
        description: "So many different words that two may well share any 30-bit hash.",
        size: Size::Max,
        count: 4,
        make: |_, random| test_of(&[large::birthday(WORDS, 6, random)]),
    },
    Series {
        label: "bridge",
        description: "A line-long word that loses its supports one at a time, and stands or falls.",
        size: Size::Max,
        count: 2,
        make: |index, random| test_of(&[cascades::bridge(index == 0, random)]),
    },
    Series {
        label: "relay",
        description: "A cascade from copy to copy, the longest for one order of rescanning.",
        size: Size::Max,
        count: cascades::RELAYS.len(),
        make: |index, random| test_of(&[cascades::RELAYS[index].paragraph(WORDS, random)]),
    },
    Series {
        label: "deepest",
        description: "Nearly the most words, in one chain of falls.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[cascades::TOWERS.paragraph(WORDS, random)]),
    },
];

pub const SUITE_3: &[Series] = &[
    TINY,
    RULES,
    SUPPORTS,
    GRIDS,
    LOOKALIKES,
    CHAINS,
    FRESH_START,
    CASCADES,
    ALONE,
    MEDIUM,
    LONG_WORDS,
    COUNTERS,
    Series {
        label: "ragged",
        description: "Four of the tallest paragraphs, each with one widest line: too large to pad.",
        size: Size::Max,
        count: 1,
        // Not the million lines that the statement allows, which would fail a right program for flushing each.
        make: |_, random| test_of(&[(); 4].map(|()| large::ragged(random))),
    },
    Series {
        label: "tallest",
        description: "The most lines, with a tower that falls a line a round and one that stands.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::tallest(MAX_HEIGHT, random)]),
    },
    Series {
        label: "relay",
        description: "A cascade that jumps up and down from copy to copy, too long for sweeps.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::relays(random)]),
    },
    Series {
        label: "bridges",
        description: "Line-long words that lose their supports one at a time, from either end.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::bridges(random)]),
    },
    Series {
        label: "most-words",
        description: "Nearly a million words in the widest lines, most of them copies of one.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::most_words(20, 49_900, random)]),
    },
    Series {
        label: "avalanche",
        description: "Nearly 400,000 different words that all come loose in one round.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::avalanche(&[(130_000, 3), (260_000, 4)], random)]),
    },
    Series {
        label: "birthday",
        description: "So many different words that some share any 32-bit hash.",
        size: Size::Max,
        count: 2,
        make: |index, random| {
            test_of(&[large::birthday([285_600, 249_800][index], 6 + index, random)])
        },
    },
    Series {
        label: "deepest",
        description: "The most bytes: nearly 400,000 different words that fall in one chain.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::deepest(random)]),
    },
];

const TINY: Series = Series {
    label: "tiny",
    description: "Each paragraph of one or two lines of at most one character.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::tiny(random)),
};
const RULES: Series = Series {
    label: "rules",
    description: "One rule of the statement in each paragraph.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::rules(random)),
};
const SUPPORTS: Series = Series {
    label: "supports",
    description: "An asterisk or a word in each place under a word, and just beside it.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::supports(random)),
};
const GRIDS: Series = Series {
    label: "grids",
    description: "Each grid of three lines and two columns, side by side.",
    size: Size::Edge,
    count: small::GRID_TESTS,
    make: |index, random| test_of(&small::grids(index, random)),
};
const LOOKALIKES: Series = Series {
    label: "lookalikes",
    description: "Different words that a hash, a prefix or a search would take for one.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::lookalikes(random)),
};
const CHAINS: Series = Series {
    label: "chains",
    description: "The longest and widest cascades that a small paragraph holds.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::chains(random)),
};
const FRESH_START: Series = Series {
    label: "fresh-start",
    description: "Each paragraph has the last one's words and places, with other fates.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::fresh_starts(random)),
};
const CASCADES: Series = Series {
    label: "cascades",
    description: "Small random paragraphs with many copies and many rounds.",
    size: Size::Edge,
    count: 8,
    make: |_, random| test_of(&small::cascades(random)),
};
const ALONE: Series = Series {
    label: "alone",
    description: "An input of one paragraph.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&[small::cascade(random)]),
};
const MEDIUM: Series = Series {
    label: "medium",
    description: "Random paragraphs that grow and shrink from one to the next.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&large::medium(&large::MEDIUM_SIZES, random)),
};
const LONG_WORDS: Series = Series {
    label: "long-words",
    description: "Words up to a line long that differ little, or share a 64-bit hash.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&large::long_words(random)),
};
const COUNTERS: Series = Series {
    label: "counters",
    description: "Words with more supports than 8 or 16 bits can count.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(&large::counters(|count| "*".repeat(count), random)),
};
