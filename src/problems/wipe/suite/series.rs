//! What each series of tests is for, and what makes its paragraphs.

use super::cascades::{self, Fate};
use super::{WORDS, collisions, large, maxima, ragged, repeats, scenes, small};
use crate::contest::generate::{Series, Size};
use crate::problems::wipe::bounds::MAX_WIDTH;
use crate::problems::wipe::generate::test_of;
use crate::problems::wipe::words::distinct_words;

pub const TINY: Series = Series {
    label: "tiny",
    description: "Each paragraph of one or two lines of at most one character.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::tiny(random)),
};

pub const RULES: Series = Series {
    label: "rules",
    description: "One rule of the statement in each paragraph.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::rules(random)),
};

pub const SUPPORTS: Series = Series {
    label: "supports",
    description: "An asterisk or a word in each place under a word, and just beside it.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&scenes::supports(random)),
};

pub const GRIDS: Series = Series {
    label: "grids",
    description: "Each grid of three lines and two columns, side by side.",
    size: Size::Edge,
    count: scenes::GRID_TESTS,
    make: |index, random| test_of(&scenes::grids(index, random)),
};

pub const LOOKALIKES: Series = Series {
    label: "lookalikes",
    description: "Different words that a hash, a prefix or a search would take for one.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::lookalikes(random)),
};

pub const CHAINS: Series = Series {
    label: "chains",
    description: "The longest and widest cascades that a small paragraph holds.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::chains(random)),
};

pub const FRESH_START: Series = Series {
    label: "fresh-start",
    description: "Each paragraph has the last one's words and places, with other fates.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&small::fresh_starts(random)),
};

pub const CASCADES: Series = Series {
    label: "cascades",
    description: "Small random paragraphs with many copies and many rounds.",
    size: Size::Edge,
    count: 8,
    make: |_, random| test_of(&ragged::cascades(random)),
};

pub const ALONE: Series = Series {
    label: "alone",
    description: "An input of one paragraph.",
    size: Size::Small,
    count: 1,
    make: |_, random| test_of(&[ragged::cascade(random)]),
};

pub const MARGINS: Series = Series {
    label: "margins",
    description: "An input that starts and ends with an empty line, a blank one or no line.",
    size: Size::Small,
    count: small::MARGINS.len(),
    make: |index, random| test_of(&small::margins(index, random)),
};

pub const KEYWORDS: Series = Series {
    label: "keywords",
    description: "Words that mean something to a programming language.",
    size: Size::Small,
    count: 1,
    make: |_, _| test_of(&small::keywords()),
};

pub const MEDIUM: Series = Series {
    label: "medium",
    description: "Random paragraphs that grow and shrink from one to the next.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&large::medium(6, random)),
};

pub const COLLISIONS: Series = Series {
    label: "collisions",
    description: "Different words that share a well-known hash.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(&collisions::known(random)),
};

pub const EACH_COLUMN: Series = Series {
    label: "each-column",
    description: "Long words that differ in one column, and have a support in that one alone.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(&collisions::each_column(random)),
};

pub const LONG_WORDS: Series = Series {
    label: "long-words",
    description: "Words up to a line long that differ little, or share a 64-bit hash.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&large::long_words(random)),
};

pub const LONG_COPIES: Series = Series {
    label: "long-copies",
    description: "Words up to a line long that fall with a copy in other columns.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&large::long_copies(random)),
};

pub const COUNTERS: Series = Series {
    label: "counters",
    description: "Words with more supports than 8 or 16 bits can count.",
    size: Size::Edge,
    count: 1,
    make: |_, random| test_of(&large::counters(large::few_asterisks, random)),
};

pub const TALLEST: Series = Series {
    label: "tallest",
    description: "The most lines, in towers that fall and stand, with a line too wide to pad to.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&large::most_lines(random)),
};

pub const MOST_WORDS: Series = Series {
    label: "most-words",
    description: "The most bytes, and the most words in one line, most of them copies of one.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&large::padded(vec![large::most_words(1, WORDS, random)])),
};

pub const AVALANCHE: Series = Series {
    label: "avalanche",
    description: "The most different words, which all come loose in one round.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[large::avalanche(&distinct_words(WORDS, 3, random))]),
};

pub const SHELF: Series = Series {
    label: "shelf",
    description: "A line full of different words, which fall with the one word under them.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[large::shelf(large::SHORT_WORDS_IN_A_LINE, random)]),
};

pub const BRICKS: Series = Series {
    label: "bricks",
    description: "The most words, each of which rests on two others.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[large::bricks(WORDS, random)]),
};

pub const BIRTHDAY: Series = Series {
    label: "birthday",
    description: "So many different words that two may well share any 30-bit hash.",
    size: Size::Max,
    count: 4,
    make: |_, random| test_of(&[large::birthday(WORDS, 6, random)]),
};

pub const BRIDGE: Series = Series {
    label: "bridge",
    description: "A line-long word that loses its supports one at a time, and stands or falls.",
    size: Size::Max,
    count: 2,
    make: |index, random| {
        let fate = [Fate::Stands, Fate::Falls][index];
        test_of(&[cascades::bridge(WORDS, MAX_WIDTH, fate, random)])
    },
};

pub const RELAY: Series = Series {
    label: "relay",
    description: "A cascade from copy to copy, the longest for one order of rescanning.",
    size: Size::Max,
    count: cascades::RELAYS.len(),
    make: |index, random| test_of(&[cascades::RELAYS[index].paragraph(WORDS, random)]),
};

pub const DEEPEST: Series = Series {
    label: "deepest",
    description: "Nearly the most words, in one chain of falls.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[cascades::TOWERS.paragraph(WORDS, random)]),
};

pub const MOST_LETTERS: Series = Series {
    label: "most-letters",
    description: "The most letters, in words that share no beginning.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[maxima::most_letters(random)]),
};

pub const SOLID_BLOCK: Series = Series {
    label: "solid-block",
    description: "The most letters that have something right under them.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[maxima::solid_block(random)]),
};

pub const MOST_COPIES: Series = Series {
    label: "most-copies",
    description: "The most words, all copies of one, and all in the last line.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[maxima::most_copies(random)]),
};

pub const MOST_FALLS: Series = Series {
    label: "most-falls",
    description: "The most different words, in one line and in one round of falls.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[maxima::most_falls(random)]),
};

pub const MOST_CONTACTS: Series = Series {
    label: "most-contacts",
    description: "The most words that rest on one word and hold another up.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[maxima::most_contacts(WORDS, random)]),
};

pub const MOST_ROUNDS: Series = Series {
    label: "most-rounds",
    description: "The longest cascade that the bounds allow, in the tallest towers.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[maxima::most_rounds(random)]),
};

pub const ASTERISKS: Series = Series {
    label: "asterisks",
    description: "More asterisks than the widest line has columns.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&[maxima::many_asterisks(random)]),
};

pub const RUBBLE_TWICE: Series = Series {
    label: "rubble-twice",
    description: "Two large paragraphs of the same words, with other places and fates in each.",
    size: Size::Max,
    count: repeats::RUBBLES.len(),
    make: |index, random| test_of(&repeats::RUBBLES[index].twice(random)),
};

pub const WIDEST_TWICE: Series = Series {
    label: "widest-twice",
    description: "Two of the widest lines of the same words, with other fates in each.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&repeats::widest(random)),
};

pub const BLOCK_TWICE: Series = Series {
    label: "block-twice",
    description: "Two paragraphs that share the most letters, with opposite fates.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&repeats::blocks(random)),
};

pub const TWICE: Series = Series {
    label: "twice",
    description: "Two paragraphs that share the most copies, supports or rounds.",
    size: Size::Max,
    count: repeats::KINDS_AT_HALF_SIZE,
    make: |index, random| test_of(&repeats::at_half_size(index, random)),
};

pub const EACH_TWICE: Series = Series {
    label: "each-twice",
    description: "The most paragraphs, two of each large kind, which share the most words.",
    size: Size::Max,
    count: 1,
    make: |_, random| test_of(&repeats::every_kind(random)),
};
