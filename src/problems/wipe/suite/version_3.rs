//! Generator 3's suite, and the paragraphs that only its larger bounds have room for.

use super::large::{self, SHORT_WORDS_IN_A_LINE};
use super::series::{
    ALONE, CASCADES, CHAINS, COUNTERS, FRESH_START, GRIDS, LONG_WORDS, LOOKALIKES, MEDIUM, RULES,
    SUPPORTS, TINY,
};
use crate::contest::generate::{Series, Size};
use crate::problems::wipe::bounds::{MAX_WIDTH, VERSION_1};
use crate::problems::wipe::generate::{RELAY_LENGTH, relay, test_of};
use crate::problems::wipe::words::{CAPITALS, SMALL_LETTERS, distinct_words, random_word};
use crate::random::Random;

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
    Series { make: |_, random| test_of(&large::medium(7, random)), ..MEDIUM },
    LONG_WORDS,
    Series {
        make: |_, random| test_of(&large::counters(|columns| "*".repeat(columns), random)),
        ..COUNTERS
    },
    Series {
        label: "ragged",
        description: "Four of the tallest paragraphs, each with one widest line: too large to pad.",
        size: Size::Max,
        count: 1,
        // Not the million lines that the statement allows, which would fail a right program for flushing each.
        make: |_, random| test_of(&std::array::from_fn::<_, 4, _>(|_| ragged(random))),
    },
    Series {
        label: "tallest",
        description: "The most lines, with a tower that falls a line a round and one that stands.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[large::tallest(VERSION_1.max_height, random)]),
    },
    Series {
        label: "relay",
        description: "A cascade that jumps up and down from copy to copy, too long for sweeps.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[relays(random)]),
    },
    Series {
        label: "bridges",
        description: "Line-long words that lose their supports one at a time, from either end.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[bridges(random)]),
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
        make: |_, random| test_of(&[avalanche(random)]),
    },
    Series {
        label: "birthday",
        description: "So many different words that some share any 32-bit hash.",
        size: Size::Max,
        count: 2,
        make: |index, random| {
            let (count, length) = [(285_600, 6), (249_800, 7)][index];
            test_of(&[large::birthday(count, length, random)])
        },
    },
    Series {
        label: "deepest",
        description: "The most bytes: nearly 400,000 different words that fall in one chain.",
        size: Size::Max,
        count: 1,
        make: |_, random| test_of(&[deepest(random)]),
    },
];

/// The tallest paragraph, with the widest line in its middle.
fn ragged(random: &mut Random) -> String {
    let upper = short_lines(SMALL_LETTERS, random);
    let lower = short_lines(CAPITALS, random);
    let floor = "*".repeat(MAX_WIDTH - " end".len());
    format!("{upper}{floor} end\n{lower}\n")
}

fn short_lines(letters: &[u8], random: &mut Random) -> String {
    let mut text = String::new();
    for _ in 1..VERSION_1.max_height / 2 {
        text.push(char::from(*random.pick(letters)));
        text.push('\n');
    }
    text
}

/// One chain runs through shuffled lines, and one through shuffled columns.
fn relays(random: &mut Random) -> String {
    let words = distinct_words(SHORT_WORDS_IN_A_LINE, 3, random);
    let mut links: Vec<&[String; 2]> = words.array_windows().collect();
    links.remove(links.len() - random.within(10..=100));
    random.shuffle(&mut links);
    let uppers: String = links.iter().flat_map(|[_, upper]| [upper, " "]).collect();
    let lowers: String = links.iter().flat_map(|[lower, _]| [lower, " "]).collect();
    let floor = "*".repeat(lowers.len());
    let through_lines = relay(RELAY_LENGTH, random);
    let first = &words[0];
    format!("{uppers}\n{lowers}\n{floor}\n{through_lines}{first}\n")
}

/// A search for any support that is left, from either end, has ever further to go.
fn bridges(random: &mut Random) -> String {
    let mut piers = distinct_words(SHORT_WORDS_IN_A_LINE - 1, 3, random);
    let forwards = piers.join(" ");
    piers.reverse();
    let backwards = piers.join(" ");
    // The top bridge has nothing but piers, and falls with the last of them.
    let mut text = format!("{}\n{forwards}\n", random_word(MAX_WIDTH, random));
    for _ in 0..3 {
        text += &format!("{}\n{forwards}    *\n", random_word(MAX_WIDTH, random));
        text += &format!("{}\n*    {backwards}\n", random_word(MAX_WIDTH, random));
    }
    // Each pier rests on a copy of the one before it, so they fall in order.
    let last = random_word(MAX_WIDTH, random);
    let floor = "*".repeat(MAX_WIDTH);
    text + &format!("{last}\n{forwards}    *\n    {forwards}\n{floor}\n")
}

fn avalanche(random: &mut Random) -> String {
    let mut words = distinct_words(130_000, 3, random);
    words.extend(distinct_words(260_000, 4, random));
    large::avalanche(&words)
}

/// Towers side by side, of words as short as can be. Each starts from a copy of the last one's top.
fn deepest(random: &mut Random) -> String {
    const HEIGHT: usize = 20;
    const TOWERS_OF_THREE_LETTERS: usize = 6900;
    const TOWERS_OF_FOUR_LETTERS: usize = 12_600;
    let mut words = distinct_words(HEIGHT * TOWERS_OF_THREE_LETTERS, 3, random);
    words.extend(distinct_words(HEIGHT * TOWERS_OF_FOUR_LETTERS, 4, random));
    let towers: Vec<&[String]> = words.chunks(HEIGHT).collect();
    let mut text = String::new();
    for level in (0..HEIGHT).rev() {
        let line: Vec<&str> = towers.iter().map(|tower| tower[level].as_str()).collect();
        text += &line.join(" ");
        text.push('\n');
    }

    // The first tower has no base, and the last has one that never falls.
    let mut bases = " ".repeat("abc ".len());
    for [before, tower] in towers[..towers.len() - 1].array_windows() {
        let top_before = &before[HEIGHT - 1];
        let width = tower[0].len();
        bases += &format!("{top_before:width$} ");
    }
    let floor = "*".repeat(bases.len());
    text += &format!("{bases}*\n{floor}\n");
    let bytes_left = VERSION_1.max_bytes - "1\n\n#\n".len() - text.len();
    text + &"*".repeat(bytes_left) + "\n"
}
