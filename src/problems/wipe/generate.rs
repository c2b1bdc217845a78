//! Paragraphs that are random, that probe one rule each, or that make a slow solution time out.

use super::Wipe;
use super::bounds::{MAX_PARAGRAPHS, MAX_WIDTH, VERSION_1};
use super::words::{SMALL_LETTERS, four_letter_words, permute_letters, random_word_of};
use crate::contest::generate::{Size, Test};
use crate::contest::solve;
use crate::diagnostic::Diagnostic;
use crate::random::Random;

/// The words in a [`relay`] of generators 1 to 3.
pub const RELAY_LENGTH: usize = 30_000;

/// Each is written out in a shuffled alphabet.
pub const CORNER_CASES: &[&str] = &[
    // No lines, blank lines alone, and asterisks alone.
    "",
    "\n \n\n",
    "* **\n   *\n",
    // The last line falls, and takes its words' other copies.
    "sun sea\n*   *\nsea\n",
    // Case matters.
    "Cat cat CAT\n*       *\n",
    // A word inside another is not that word.
    "at cats scat\n   *    *\n",
    // One column is enough, at either end, and a diagonal is not.
    "left right near\n*        **    *\n",
    // A blank line is no support, and is printed.
    "\ntop\n\nlow\n*\n\n",
    // An asterisk parts words.
    "in*side*in out\n   *       *\n",
    // A fall travels up, and through a copy comes down again.
    "a b\nc *\n\nd e\na b\n* *\nf\nd\n*\n",
    // A long word stands until its last support goes.
    "bridgework viaduct\na b c d e  a b c\n        *\n",
    // A word that rests on itself.
    "echo  hum\n echo  hum\n       *\n",
    // Leading and trailing blanks, over a short line.
    "   far away   \n   *\n   \n",
];

pub fn version_1(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    let mut paragraphs: Vec<String> = Vec::new();
    match size {
        Size::Small => paragraphs.resize_with(3, || random_paragraph(6, 30, random)),
        Size::Edge => {
            for corner in CORNER_CASES {
                paragraphs.push(permute_letters(corner, random));
            }
            paragraphs.resize_with(MAX_PARAGRAPHS, || random_paragraph(12, 10, random));
        }
        Size::Max => {
            paragraphs.push(tower(40_000, random));
            paragraphs.push(relay(RELAY_LENGTH, random));
            paragraphs.push(permute_letters(&CORNER_CASES.concat(), random));
            paragraphs.resize_with(MAX_PARAGRAPHS, || random_paragraph(100, 200, random));
        }
    }
    random.shuffle(&mut paragraphs);
    test_of(&paragraphs)
}

/// Its `max` test has the most bytes, the tallest paragraph and the widest line.
pub fn version_2(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    if size != Size::Max {
        return version_1(size, random);
    }
    let mut paragraphs = vec![
        tower(VERSION_1.max_height, random),
        relay(RELAY_LENGTH, random),
        longest_words(random),
        line_of_letters(random),
        permute_letters(&CORNER_CASES.concat(), random),
    ];
    paragraphs.resize_with(MAX_PARAGRAPHS - 1, || random_paragraph(100, 300, random));

    // The last has lines of up to about 2,000 bytes, on a floor that takes the bytes that are left.
    let room = VERSION_1.max_bytes - input_bytes(&paragraphs) - "#\n".len();
    let mut last = random_paragraph(room / 2100, 2000, random);
    last += &"*".repeat(room - last.len() - 1);
    last.push('\n');
    paragraphs.push(last);

    random.shuffle(&mut paragraphs);
    test_of(&paragraphs)
}

pub fn test_of(paragraphs: &[String]) -> Result<Test, Diagnostic> {
    let input = format!("{}\n{}#\n", paragraphs.len(), paragraphs.join("#\n"));
    let expected = solve::output::<Wipe>(&input)?;
    Ok(Test { input, expected })
}

/// The size of the input that has these paragraphs.
pub fn input_bytes(paragraphs: &[String]) -> usize {
    let count = format!("{}\n", paragraphs.len());
    let closed: usize = paragraphs.iter().map(|paragraph| paragraph.len() + "#\n".len()).sum();
    count.len() + closed
}

/// Words that repeat now and then, over a floor with gaps in it.
pub fn random_paragraph(height: usize, width: usize, random: &mut Random) -> String {
    const GAPS: [&str; 6] = [" ", " ", " ", "  ", "*", " * "];
    let mut text = String::new();
    let mut words: Vec<String> = Vec::new();
    for _ in 1..height {
        let end = text.len() + random.within(width * 3 / 4..=width);
        text += &" ".repeat(random.below(3));
        while text.len() < end {
            let word = match random.below(10) {
                0 if !words.is_empty() => random.pick(&words).clone(),
                1 if !words.is_empty() => random.pick(&words).to_ascii_uppercase(),
                _ => random_word_of(SMALL_LETTERS, random.within(1..=6), random),
            };
            text += &word;
            text += *random.pick(&GAPS);
            words.push(word);
        }
        text.push('\n');
    }
    for _ in 0..width {
        text.push(if random.one_in(4) { '*' } else { ' ' });
    }
    text + "\n"
}

/// Distinct words, one on another: a round for each.
fn tower(height: usize, random: &mut Random) -> String {
    four_letter_words(height, random).join("\n") + "\n"
}

/// Each word rests on a copy of the one that falls before it, and the pairs are shuffled. So sweeps
/// in either direction gain only a step or two each.
pub fn relay(length: usize, random: &mut Random) -> String {
    let words = four_letter_words(length, random);
    let mut piles: Vec<String> =
        words.array_windows().map(|[lower, upper]| format!("{upper}\n{lower}\n*\n")).collect();
    // The cascade stops short, so that wiping everything is wrong too.
    piles.remove(length - random.within(10..=100));
    random.shuffle(&mut piles);
    piles.concat() + &words[0] + "\n"
}

/// Two words as long as a line, which differ in their last letter alone. One stands on that letter.
pub fn longest_words(random: &mut Random) -> String {
    let stem = random_word_of(SMALL_LETTERS, MAX_WIDTH - 1, random);
    let indent = " ".repeat(stem.len());
    format!("{stem}a\n{indent}*\n{stem}b\n")
}

/// A full line of one-letter words. The last of them is the only one with nothing under it.
fn line_of_letters(random: &mut Random) -> String {
    let mut words = String::new();
    while words.len() < MAX_WIDTH {
        words.push(' ');
        words.push(char::from(*random.pick(SMALL_LETTERS)));
    }
    let floor = "*".repeat(MAX_WIDTH - 1);
    format!("{words}\n{floor}\n")
}
