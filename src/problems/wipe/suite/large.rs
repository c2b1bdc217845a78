//! Paragraphs that a program with the right logic can still fail, for time, memory or a fixed size.
//!
//! In each, some words stand and some fall, at the far end of whatever could be cut short.

use hashbrown::HashSet;

use super::small::{LETTERS, random_word, stand_and_fall};
use crate::problems::wipe::bounds::VERSION_4;
use crate::problems::wipe::generate::{
    MAX_BYTES, MAX_HEIGHT, MAX_WIDTH, RELAY_LENGTH, longest_words, permute_letters,
    random_paragraph, relay,
};
use crate::random::Random;

/// Heights and widths.
pub const MEDIUM_SIZES: [(usize, usize); 7] =
    [(12, 40), (30, 90), (8, 300), (120, 120), (20, 1100), (1100, 20), (300, 300)];

pub fn medium(sizes: &[(usize, usize)], random: &mut Random) -> Vec<String> {
    let there_and_back = sizes.iter().chain(sizes.iter().rev().skip(1));
    there_and_back.map(|&(height, width)| random_paragraph(height, width, random)).collect()
}

pub fn long_words(random: &mut Random) -> Vec<String> {
    // The Thue-Morse word and its opposite have one polynomial hash modulo 2^64, for any odd base.
    let thue_morse = |letters: [char; 2]| {
        (0..2048u32).map(|at| letters[at.count_ones() as usize % 2]).collect::<String>()
    };
    let opposites = stand_and_fall(&thue_morse(['a', 'b']), &thue_morse(['b', 'a']));
    let (head, tail) = (random_word(5000, random), random_word(5000, random));
    let middles = stand_and_fall(&format!("{head}a{tail}"), &format!("{head}b{tail}"));
    vec![permute_letters(&opposites, random), middles, longest_words(random)]
}

pub fn long_copies(random: &mut Random) -> Vec<String> {
    let lengths = [12, 40, 130, 300, 1100, 5000, MAX_WIDTH - "a ".len()];
    let words = lengths.map(|length| random_word(length, random));
    words.map(|word| format!("a\n{word}\n*\nb {word}\n*\n")).to_vec()
}

/// A count of columns, or of words, wraps to 0 or below it.
pub fn counters(supports: fn(usize) -> String, random: &mut Random) -> Vec<String> {
    let on_columns = |count| format!("{}\n{}\n", random_word(count, random), supports(count));
    let mut paragraphs = [128, 256, 32_768, 65_536].map(on_columns).to_vec();
    let (top, floor) = (random_word(511, random), "*".repeat(511));
    paragraphs.push(format!("{top}\n{}\n{floor}\n", "a ".repeat(256)));
    paragraphs.push(format!("{top}\n{}\n", "a ".repeat(256)));
    paragraphs
}

/// This many columns of support. Most are letters, as a right program may keep an object for each asterisk.
pub fn few_asterisks(columns: usize) -> String {
    let asterisks = "*".repeat(columns.min(256));
    format!("{asterisks}{}\n{asterisks}*", "x".repeat(columns - asterisks.len()))
}

fn widest_line(end: &str) -> String {
    " ".repeat(MAX_WIDTH - end.len()) + end + "\n"
}

/// Brings an input to the most bytes with lines of blanks at its top, which cost a right program little.
pub fn padded(mut paragraphs: Vec<String>) -> Vec<String> {
    let framed: usize = paragraphs.iter().map(|paragraph| paragraph.len() + "#\n".len()).sum();
    let mut left = VERSION_4.max_bytes - format!("{}\n", paragraphs.len()).len() - framed;
    while left > 0 {
        let width = MAX_WIDTH.min(left - 1);
        paragraphs[0].insert_str(0, &widest_line("*")[MAX_WIDTH - width..]);
        left -= width + 1;
    }
    paragraphs
}

pub fn ragged(random: &mut Random) -> String {
    let mut short_lines = |letters: &[u8]| -> String {
        (1..MAX_HEIGHT / 2).flat_map(|_| [char::from(*random.pick(letters)), '\n']).collect()
    };
    let (upper, lower) = (short_lines(&LETTERS[..26]), short_lines(&LETTERS[26..]));
    format!("{upper}{} end\n{lower}\n", "*".repeat(MAX_WIDTH - " end".len()))
}

pub fn tallest(height: usize, random: &mut Random) -> String {
    let words = distinct_words(height - 1, 3, random);
    let towers = words.iter().flat_map(|falling| [&falling[..1], " ", falling, "\n"]);
    towers.chain(["*\n"]).collect()
}

pub fn most_lines(random: &mut Random) -> [String; 2] {
    // The count and the two terminators take three.
    let rest = VERSION_4.max_lines - VERSION_4.max_height - 3;
    let copies = permute_letters(&("a b\n".repeat(rest - 2) + "  *\n"), random);
    [tallest(VERSION_4.max_height, random), copies + &widest_line("end")]
}

/// One chain runs through shuffled lines, and one through shuffled columns.
pub fn relays(random: &mut Random) -> String {
    let words = distinct_words(MAX_WIDTH / 4, 3, random);
    let mut links: Vec<_> = words.windows(2).collect();
    links.remove(links.len() - random.within(10..=100));
    random.shuffle(&mut links);
    let row = |level: usize| links.iter().flat_map(|link| [&link[level], " "]).collect::<String>();
    let (floor, first) = ("*".repeat(4 * links.len()), &words[0]);
    format!("{}\n{}\n{floor}\n{}{first}\n", row(1), row(0), relay(RELAY_LENGTH, random))
}

/// A search for any support that is left, from either end, has ever further to go.
pub fn bridges(random: &mut Random) -> String {
    let piers = distinct_words(MAX_WIDTH / 4 - 1, 3, random);
    let forwards = piers.join(" ");
    let backwards = piers.iter().rev().map(String::as_str).collect::<Vec<_>>().join(" ");
    // The top bridge has nothing but piers, and falls with the last of them.
    let mut text = format!("{}\n{forwards}\n", random_word(MAX_WIDTH, random));
    for _ in 0..3 {
        text += &format!("{}\n{forwards}    *\n", random_word(MAX_WIDTH, random));
        text += &format!("{}\n*    {backwards}\n", random_word(MAX_WIDTH, random));
    }
    // Each pier rests on a copy of the one before it, so they fall in order.
    let (last, floor) = (random_word(MAX_WIDTH, random), "*".repeat(MAX_WIDTH));
    text + &format!("{last}\n{forwards}    *\n    {forwards}\n{floor}\n")
}

pub fn most_words(height: usize, per_line: usize, random: &mut Random) -> String {
    let standing = 500;
    let common = *random.pick(&LETTERS[..26]);
    let mut text = String::new();
    for _ in 0..height {
        for column in 0..per_line {
            let letter = match column < standing {
                true => *random.pick(&LETTERS[26..]),
                false if random.one_in(50) => *random.pick(&LETTERS[..26]),
                false => common,
            };
            text.extend([char::from(letter), ' ']);
        }
        text.push('\n');
    }
    text + &"*".repeat(2 * standing) + "\n"
}

/// Of each line, only the first word has anything under it.
pub fn avalanche(counts_and_lengths: &[(usize, usize)], random: &mut Random) -> String {
    let of_length = |&(count, length): &_| distinct_words(count, length, random);
    let words: Vec<_> = counts_and_lengths.iter().flat_map(of_length).collect();
    words.chunks(1000).map(|line| line.join(" ") + "\n*\n").collect()
}

/// Only the last word has an asterisk under it.
pub fn shelf(random: &mut Random) -> String {
    let words = distinct_words(MAX_WIDTH / 4, 3, random).join(" ");
    format!("{words}\n{}*\n", random_word(words.len() - 1, random))
}

/// Every other line is indented by half a word, and only the left half has a floor.
pub fn bricks(count: usize, random: &mut Random) -> String {
    let (words, per_line) = (distinct_words(count, 3, random), 300);
    let lines = words.chunks(per_line).zip(["", "  "].iter().cycle());
    let wall: String =
        lines.map(|(line, indent)| format!("{indent}{}\n", line.join(" "))).collect();
    wall + &"*".repeat(2 * per_line) + "\n"
}

/// Half of the words fall, so `count² / 4` pairs of them have a chance to show a hash collision.
pub fn birthday(count: usize, length: usize, random: &mut Random) -> String {
    let per_line = 100;
    let words = distinct_words(count, length, random);
    let lines = words.chunks(per_line).map(|line| line.join(" ") + "\n");
    let floor = (0..per_line).map(|column| format!("{:length$} ", ["*", ""][column % 2]));
    lines.chain(floor).collect::<String>() + "\n"
}

/// Towers side by side, of words as short as can be. Each starts from a copy of the last one's top.
pub fn deepest(random: &mut Random) -> String {
    let (height, short_towers, long_towers) = (20, 6900, 12_600);
    let mut words = distinct_words(height * short_towers, 3, random);
    words.extend(distinct_words(height * long_towers, 4, random));
    let towers: Vec<_> = words.chunks(height).collect();
    let mut text = String::new();
    for level in (0..height).rev() {
        text += &towers.iter().map(|tower| &*tower[level]).collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    // The first tower has no base, and the last has one that never falls.
    let mut bases = " ".repeat(4);
    for pair in towers[..towers.len() - 1].windows(2) {
        bases += &format!("{:1$} ", pair[0][height - 1], pair[1][0].len());
    }
    text += &format!("{bases}*\n{}\n", "*".repeat(bases.len()));
    let rest = "*".repeat(MAX_BYTES - "1\n\n#\n".len() - text.len());
    text + &rest + "\n"
}

/// Random words of one length, no two alike.
pub fn distinct_words(count: usize, length: usize, random: &mut Random) -> Vec<String> {
    let (possible, mut seen) = (LETTERS.len().pow(3), HashSet::with_capacity(count));
    // In two halves, so that no number is too wide for a 32-bit platform.
    let halves = [possible, LETTERS.len().pow(length as u32 - 3)];
    let draws = std::iter::repeat_with(|| halves.map(|bound| random.below(bound) as u32));
    let spell = |number: u32, length: usize| {
        (0..length as u32)
            .map(move |at| char::from(LETTERS[(number / 52u32.pow(at) % 52) as usize]))
    };
    let new = draws.filter(|&draw| seen.insert(draw)).take(count);
    new.map(|[head, tail]| spell(head, 3).chain(spell(tail, length - 3)).collect()).collect()
}
