//! Whatever a program could size an array by is as large as it can be in some test of the suite.

use std::collections::{HashMap, HashSet};

use crate::cancel::Cancel;
use crate::problems::wipe::bounds::{MAX_PARAGRAPHS, MAX_WIDTH, VERSION_4};
use crate::problems::wipe::collapse::{Collapse, FIRST_ROUND};
use crate::problems::wipe::wall::{Footing, Wall};
use crate::problems::wipe::{Paragraph, Wipe};
use crate::testing::suite_of;

const WORDS: usize = VERSION_4.max_words;
const HEIGHT: usize = VERSION_4.max_height;
/// Of the only paragraph of an input.
const BYTES: usize = VERSION_4.max_bytes - "1\n#\n".len();
/// So many of the bytes end lines, at the least.
const LINE_ENDS: usize = BYTES.div_ceil(MAX_WIDTH + 1);

/// Something that a paragraph has so many of.
struct Quantity {
    name: &'static str,
    /// What some paragraph must reach: the legal maximum, unless a comment says otherwise.
    most: usize,
    /// What two paragraphs in a row must both reach.
    twice: usize,
    measure: fn(&Measured) -> usize,
}

const QUANTITIES: &[Quantity] = &[
    Quantity { name: "bytes", most: BYTES, twice: 199_000, measure: |it| it.text.len() },
    Quantity { name: "lines", most: HEIGHT, twice: 4_990, measure: |it| it.lines.len() },
    Quantity {
        name: "columns",
        most: MAX_WIDTH,
        twice: 99_990,
        measure: |it| largest(it.lines.iter().map(|line| line.len())),
    },
    Quantity {
        name: "letters",
        most: BYTES - LINE_ENDS,
        twice: 195_000,
        measure: |it| it.words.iter().map(|word| word.len()).sum(),
    },
    Quantity { name: "trie nodes", most: BYTES - LINE_ENDS, twice: 195_000, measure: trie_nodes },
    Quantity {
        name: "letters with something under them",
        // Each line takes a byte for its end, and as many as the widest has are over nothing.
        most: BYTES - 2 * (BYTES.isqrt() + 1),
        twice: 195_000,
        measure: supported_letters,
    },
    Quantity {
        name: "letters in a word",
        most: MAX_WIDTH,
        twice: 1 << 16,
        measure: |it| largest(it.words.iter().map(|word| word.len())),
    },
    Quantity { name: "words", most: WORDS, twice: WORDS / 2, measure: |it| it.words.len() },
    Quantity {
        name: "different words",
        most: WORDS,
        twice: WORDS / 2,
        measure: |it| it.wall.word_count(),
    },
    Quantity {
        name: "words in a line",
        most: WORDS,
        twice: WORDS / 2,
        measure: |it| largest(it.lines.iter().map(|line| words_of(line).count())),
    },
    Quantity {
        name: "different words in a line",
        // All of one and of two letters, and the rest of three. Each but the last has a blank after it.
        most: 52 + 52 * 52 + (MAX_WIDTH + 1 - 2 * 52 - 3 * 52 * 52) / 4,
        twice: WORDS / 2,
        measure: |it| largest(it.lines.iter().map(|line| count_different(words_of(line)))),
    },
    Quantity {
        name: "words in the last line",
        most: WORDS,
        twice: 1_000,
        measure: |it| it.lines.last().map_or(0, |line| words_of(line).count()),
    },
    Quantity {
        name: "copies of a word",
        most: WORDS,
        twice: 14_000,
        measure: |it| most_repeats(it.words.iter().copied()),
    },
    Quantity {
        name: "words that fall",
        most: WORDS,
        twice: 14_000,
        measure: |it| it.collapse.fallen.len(),
    },
    Quantity { name: "falls in one round", most: WORDS, twice: 7_000, measure: first_falls },
    Quantity {
        name: "rounds",
        // A chain that is taller than a paragraph goes on from a copy, which adds no round.
        most: WORDS - (WORDS - HEIGHT).div_ceil(HEIGHT - 1),
        twice: 14_000,
        measure: rounds,
    },
    Quantity {
        name: "contacts of a word with one under it",
        // They are the edges of a planar graph with no triangles.
        most: 2 * WORDS - 4,
        twice: 20_000,
        measure: |it| it.contacts.len(),
    },
    // These two are one short, which lets them share a test with the most contacts.
    Quantity {
        name: "words under a word",
        most: WORDS - 2,
        twice: 14_000,
        measure: |it| most_repeats(it.contacts.iter().map(|contact| contact.upper)),
    },
    Quantity {
        name: "words on a word",
        most: WORDS - 2,
        twice: 1_000,
        measure: |it| most_repeats(it.contacts.iter().map(|contact| contact.lower)),
    },
    Quantity {
        name: "runs of asterisks",
        // Far short, for the reason that `many_asterisks` gives.
        most: MAX_WIDTH + 500,
        twice: 14_000,
        measure: |it| it.text.split(|cell| cell != '*').filter(|run| !run.is_empty()).count(),
    },
];

struct Measured<'a> {
    text: &'a str,
    lines: Vec<&'a str>,
    words: Vec<&'a str>,
    wall: Wall<'a>,
    collapse: Collapse,
    contacts: Vec<Contact>,
}

/// Two occurrences, by number.
struct Contact {
    upper: usize,
    lower: usize,
}

/// One number for each of the quantities.
fn measure(text: &str) -> Vec<usize> {
    let cancel = Cancel::default();
    let paragraph = Paragraph::new(text.as_bytes().into());
    let wall = Wall::build(&paragraph, &cancel).unwrap();
    let collapse = Collapse::of(&wall, &cancel).unwrap();
    let lines = text.lines().collect();
    let words = words_of(text).collect();
    let measured = Measured { text, lines, words, wall, collapse, contacts: contacts(text) };
    QUANTITIES.iter().map(|quantity| (quantity.measure)(&measured)).collect()
}

fn contacts(text: &str) -> Vec<Contact> {
    // An asterisk would hide the other supports of a word.
    let paragraph = Paragraph::new(text.replace('*', " ").into_bytes().into());
    let wall = Wall::build(&paragraph, &Cancel::default()).unwrap();
    let mut footings = wall.footings();
    let mut contacts = Vec::new();
    for (upper, &occurrence) in wall.occurrences.iter().enumerate() {
        if let Footing::Occurrences(under) = footings.under(occurrence) {
            contacts.extend(under.map(|lower| Contact { upper, lower }));
        }
    }
    contacts
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '*', '\n']).filter(|word| !word.is_empty())
}

fn largest(numbers: impl Iterator<Item = usize>) -> usize {
    numbers.max().unwrap_or(0)
}

fn count_different<'a>(words: impl Iterator<Item = &'a str>) -> usize {
    words.collect::<HashSet<_>>().len()
}

fn most_repeats<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> usize {
    let mut counts = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    largest(counts.into_values())
}

fn trie_nodes(measured: &Measured) -> usize {
    let mut words = measured.words.clone();
    words.sort_unstable();
    let mut nodes = 0;
    let mut previous = "";
    for word in words {
        let pairs = word.bytes().zip(previous.bytes());
        let shared = pairs.take_while(|(own, other)| own == other).count();
        nodes += word.len() - shared;
        previous = word;
    }
    nodes
}

fn supported_letters(measured: &Measured) -> usize {
    let mut count = 0;
    for [upper, lower] in measured.lines.array_windows() {
        let cells = upper.bytes().zip(lower.bytes());
        count += cells.filter(|&(own, under)| own.is_ascii_alphabetic() && under != b' ').count();
    }
    count
}

fn first_falls(Measured { collapse, .. }: &Measured) -> usize {
    collapse.fallen.partition_point(|&word| collapse.round_of(word) == Some(FIRST_ROUND))
}

fn rounds(Measured { collapse, .. }: &Measured) -> usize {
    let last_round = collapse.fallen.last().and_then(|&word| collapse.round_of(word));
    last_round.map_or(0, |round| round.get() as usize)
}

fn paragraphs_of(input: &str) -> impl Iterator<Item = &str> {
    let (_count, paragraphs) = input.split_once('\n').unwrap();
    paragraphs.split_terminator("#\n")
}

#[test]
fn each_quantity_reaches_its_maximum_and_is_large_twice_in_a_row() {
    let suite = suite_of::<Wipe>(3, 5);
    let tests: Vec<Vec<Vec<usize>>> =
        suite.iter().map(|test| paragraphs_of(&test.input).map(measure).collect()).collect();
    let mut shortfalls = Vec::new();
    for (index, Quantity { name, most, twice, .. }) in QUANTITIES.iter().enumerate() {
        let reached = largest(tests.iter().flatten().map(|paragraph| paragraph[index]));
        if reached < *most {
            shortfalls.push(format!("{name}: {reached} of {most}"));
        }
        let pairs = tests.iter().flat_map(|paragraphs| paragraphs.array_windows());
        let reached_twice = largest(pairs.map(|[first, second]| first[index].min(second[index])));
        if reached_twice < *twice {
            shortfalls.push(format!("{name}, twice: {reached_twice} of {twice}"));
        }
    }
    assert_eq!(shortfalls, [""; 0]);

    let longest_output = largest(suite.iter().map(|test| test.expected.len()));
    assert_eq!(longest_output, VERSION_4.max_bytes - "1\n".len());
    let fewest_words = |input| paragraphs_of(input).map(|text| words_of(text).count()).min();
    let full = suite.iter().filter(|test| paragraphs_of(&test.input).count() == MAX_PARAGRAPHS);
    assert!(full.filter_map(|test| fewest_words(&test.input)).any(|words| words >= 1_400));
}
