//! Paragraphs that a program with the right logic can still fail, for time, memory or a fixed size.
//!
//! In each, some words stand and some fall, at the far end of whatever could be cut short.

use super::small::stand_and_fall;
use crate::problems::wipe::bounds::{MAX_WIDTH, VERSION_4};
use crate::problems::wipe::generate::{input_bytes, longest_words, random_paragraph};
use crate::problems::wipe::words::{
    CAPITALS, SMALL_LETTERS, distinct_words, permute_letters, random_word,
};
use crate::random::Random;

/// So many words of three letters fill a line.
pub const SHORT_WORDS_IN_A_LINE: usize = MAX_WIDTH / "abc ".len();

/// Random paragraphs that grow through the first `steps` of seven sizes, and then shrink again.
pub fn medium(steps: usize, random: &mut Random) -> Vec<String> {
    let heights_and_widths =
        [(12, 40), (30, 90), (8, 300), (120, 120), (20, 1100), (1100, 20), (300, 300)];
    let sizes = &heights_and_widths[..steps];
    let there_and_back = sizes.iter().chain(sizes.iter().rev().skip(1));
    there_and_back.map(|&(height, width)| random_paragraph(height, width, random)).collect()
}

pub fn long_words(random: &mut Random) -> Vec<String> {
    // The Thue-Morse word and its opposite have one polynomial hash modulo 2^64, for any odd base.
    let thue_morse = |letters: [char; 2]| -> String {
        (0..2048u32).map(|place| letters[place.count_ones() as usize % 2]).collect()
    };
    let opposites = stand_and_fall(&thue_morse(['a', 'b']), &thue_morse(['b', 'a']));
    let head = random_word(5000, random);
    let tail = random_word(5000, random);
    let middles = stand_and_fall(&format!("{head}a{tail}"), &format!("{head}b{tail}"));
    vec![permute_letters(&opposites, random), middles, longest_words(random)]
}

pub fn long_copies(random: &mut Random) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for length in [12, 40, 130, 300, 1100, 5000, MAX_WIDTH - "a ".len()] {
        let word = random_word(length, random);
        paragraphs.push(format!("a\n{word}\n*\nb {word}\n*\n"));
    }
    paragraphs
}

/// A count of columns, or of words, wraps to 0 or below it. `supports` holds up so many columns.
pub fn counters(supports: fn(usize) -> String, random: &mut Random) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for columns in [1 << 7, 1 << 8, 1 << 15, 1 << 16] {
        paragraphs.push(format!("{}\n{}\n", random_word(columns, random), supports(columns)));
    }
    let piers = "a ".repeat(1 << 8);
    let top = random_word(piers.len() - 1, random);
    let floor = "*".repeat(top.len());
    paragraphs.push(format!("{top}\n{piers}\n{floor}\n"));
    paragraphs.push(format!("{top}\n{piers}\n"));
    paragraphs
}

/// This many columns of support. Most are letters, as a right program may keep an object for each asterisk.
pub fn few_asterisks(columns: usize) -> String {
    let asterisks = "*".repeat(columns.min(256));
    let letters = "x".repeat(columns - asterisks.len());
    format!("{asterisks}{letters}\n{asterisks}*")
}

/// A line of this width, which is blank up to `end`.
pub fn line_ending_in(end: &str, width: usize) -> String {
    " ".repeat(width - end.len()) + end + "\n"
}

/// Brings an input to the most bytes with lines of blanks at its top, which cost a right program little.
pub fn padded(mut paragraphs: Vec<String>) -> Vec<String> {
    let mut left = VERSION_4.max_bytes - input_bytes(&paragraphs);
    while left > 0 {
        let width = MAX_WIDTH.min(left - 1);
        // The asterisk keeps the blanks in the output.
        let end = if width == 0 { "" } else { "*" };
        paragraphs[0].insert_str(0, &line_ending_in(end, width));
        left -= width + 1;
    }
    paragraphs
}

/// A tower of one-letter words that stands, beside one that falls a line a round.
pub fn tallest(height: usize, random: &mut Random) -> String {
    let mut text = String::new();
    for falling in distinct_words(height - 1, 3, random) {
        let standing = &falling[..1];
        text.extend([standing, " ", &falling, "\n"]);
    }
    text + "*\n"
}

pub fn most_lines(random: &mut Random) -> [String; 2] {
    // The count and the two terminators take three.
    let second_height = VERSION_4.max_lines - VERSION_4.max_height - 3;
    let copies = "a b\n".repeat(second_height - 2) + "  *\n";
    let second = permute_letters(&copies, random) + &line_ending_in("end", MAX_WIDTH);
    [tallest(VERSION_4.max_height, random), second]
}

/// Capitals stand at the start of each line. The small letters after them fall, and most are one letter.
pub fn most_words(height: usize, per_line: usize, random: &mut Random) -> String {
    const STANDING: usize = 500;
    let common = *random.pick(SMALL_LETTERS);
    let mut text = String::new();
    for _ in 0..height {
        for index in 0..per_line {
            let letter = if index < STANDING {
                *random.pick(CAPITALS)
            } else if random.one_in(50) {
                *random.pick(SMALL_LETTERS)
            } else {
                common
            };
            text.extend([char::from(letter), ' ']);
        }
        text.push('\n');
    }
    text + &"*".repeat(2 * STANDING) + "\n"
}

/// Of each line, only the first word has anything under it.
pub fn avalanche(words: &[String]) -> String {
    words.chunks(1000).map(|line| line.join(" ") + "\n*\n").collect()
}

/// Words on one long word. Only the last of them has an asterisk under it.
pub fn shelf(count: usize, random: &mut Random) -> String {
    let words = distinct_words(count, 3, random).join(" ");
    let shelf = random_word(words.len() - 1, random);
    format!("{words}\n{shelf}*\n")
}

/// Every other line is indented by half a word, and only the left half has a floor.
pub fn bricks(count: usize, random: &mut Random) -> String {
    const PER_LINE: usize = 300;
    let words = distinct_words(count, 3, random);
    let mut text = String::new();
    for (line, indent) in words.chunks(PER_LINE).zip(["", "  "].into_iter().cycle()) {
        text.extend([indent, &line.join(" "), "\n"]);
    }
    text + &"*".repeat(2 * PER_LINE) + "\n"
}

/// Half of the words fall, so `count² / 4` pairs of them have a chance to show a hash collision.
pub fn birthday(count: usize, length: usize, random: &mut Random) -> String {
    const PER_LINE: usize = 100;
    let words = distinct_words(count, length, random);
    let wall: String = words.chunks(PER_LINE).map(|line| line.join(" ") + "\n").collect();
    let under_two_words = format!("{:width$}", "*", width = 2 * (length + 1));
    wall + &under_two_words.repeat(PER_LINE / 2) + "\n"
}
