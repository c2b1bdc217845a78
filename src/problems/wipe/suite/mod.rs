//! Generator 3's suite. The small tests come first, so that a mistake in logic is shown on a paragraph
//! that a person can read. Each large one is the worst case for one kind of program.

mod large;
mod small;

use super::generate::test_of;
use crate::contest::generate::{Series, Size};

pub const SUITE: &[Series] = &[
    Series {
        label: "tiny",
        description: "Each paragraph of one or two lines of at most one character.",
        size: Size::Small,
        count: 1,
        make: |_, random| test_of(&small::tiny(random)),
    },
    Series {
        label: "rules",
        description: "One rule of the statement in each paragraph.",
        size: Size::Small,
        count: 1,
        make: |_, random| test_of(&small::rules(random)),
    },
    Series {
        label: "supports",
        description: "An asterisk or a word in each place under a word, and just beside it.",
        size: Size::Small,
        count: 1,
        make: |_, random| test_of(&small::supports(random)),
    },
    Series {
        label: "grids",
        description: "Each grid of three lines and two columns, side by side.",
        size: Size::Edge,
        count: small::GRID_TESTS,
        make: |index, random| test_of(&small::grids(index, random)),
    },
    Series {
        label: "lookalikes",
        description: "Different words that a hash, a prefix or a search would take for one.",
        size: Size::Small,
        count: 1,
        make: |_, random| test_of(&small::lookalikes(random)),
    },
    Series {
        label: "chains",
        description: "The longest and widest cascades that a small paragraph holds.",
        size: Size::Small,
        count: 1,
        make: |_, random| test_of(&small::chains(random)),
    },
    Series {
        label: "fresh-start",
        description: "Each paragraph has the last one's words and places, with other fates.",
        size: Size::Small,
        count: 1,
        make: |_, random| test_of(&small::fresh_starts(random)),
    },
    Series {
        label: "cascades",
        description: "Small random paragraphs with many copies and many rounds.",
        size: Size::Edge,
        count: 8,
        make: |_, random| test_of(&small::cascades(random)),
    },
    Series {
        label: "alone",
        description: "An input of one paragraph.",
        size: Size::Small,
        count: 1,
        make: |_, random| test_of(&[small::cascade(random)]),
    },
    Series {
        label: "medium",
        description: "Random paragraphs that grow and shrink from one to the next.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&large::medium(random)),
    },
    Series {
        label: "long-words",
        description: "Words up to a line long that differ little, or share a 64-bit hash.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&large::long_words(random)),
    },
    Series {
        label: "counters",
        description: "Words with more supports than 8 or 16 bits can count.",
        size: Size::Edge,
        count: 1,
        make: |_, random| test_of(&large::counters(random)),
    },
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
        make: |_, random| test_of(&[large::tallest(random)]),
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
        make: |_, random| test_of(&[large::most_words(random)]),
    },
    Series {
        label: "avalanche",
        description: "Nearly 400,000 different words that all come loose in one round.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::avalanche(random)]),
    },
    Series {
        label: "birthday",
        description: "So many different words that some share any 32-bit hash.",
        size: Size::Max,
        count: 2,
        make: |index, random| test_of(&[large::birthday(6 + index, random)]),
    },
    Series {
        label: "deepest",
        description: "The most bytes: nearly 400,000 different words that fall in one chain.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::deepest(random)]),
    },
];
