//! Paragraphs that are random, that probe one rule each, or that make a slow solution time out.

use super::bounds::VERSION_1;
use super::{MAX_PARAGRAPHS, Wipe};
use crate::contest::generate::{Size, Test};
use crate::contest::solve;
use crate::diagnostic::Diagnostic;
use crate::random::Random;

/// The bounds of generators 1 to 3. Generator 4 keeps the width.
pub const MAX_BYTES: usize = VERSION_1.max_bytes;
pub const MAX_HEIGHT: usize = VERSION_1.max_height;
pub const MAX_WIDTH: usize = VERSION_1.max_width;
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
    let (count, height, width) = match size {
        Size::Small => (3, 6, 30),
        Size::Edge => {
            paragraphs.extend(CORNER_CASES.iter().map(|corner| permute_letters(corner, random)));
            (MAX_PARAGRAPHS, 12, 10)
        }
        Size::Max => {
            paragraphs.extend([tower(40_000, random), relay(RELAY_LENGTH, random)]);
            paragraphs.push(permute_letters(&CORNER_CASES.concat(), random));
            (MAX_PARAGRAPHS, 100, 200)
        }
    };
    paragraphs.resize_with(count, || random_paragraph(height, width, random));
    shuffled_test(paragraphs, random)
}

/// Its `max` test has the most bytes, the tallest paragraph and the widest line.
pub fn version_2(size: Size, random: &mut Random) -> Result<Test, Diagnostic> {
    if size != Size::Max {
        return version_1(size, random);
    }
    let mut paragraphs = vec![
        tower(MAX_HEIGHT, random),
        relay(RELAY_LENGTH, random),
        longest_words(random),
        most_words(random),
        permute_letters(&CORNER_CASES.concat(), random),
    ];
    paragraphs.resize_with(MAX_PARAGRAPHS - 1, || random_paragraph(100, 300, random));
    let framing = format!("{MAX_PARAGRAPHS}\n").len() + "#\n".len() * MAX_PARAGRAPHS;
    let room = MAX_BYTES - framing - paragraphs.iter().map(String::len).sum::<usize>();
    // Lines of up to about 2,000 bytes, on a floor that makes up the rest.
    let mut last = random_paragraph(room / 2100, 2000, random);
    last += &("*".repeat(room - last.len() - 1) + "\n");
    paragraphs.push(last);
    shuffled_test(paragraphs, random)
}

fn shuffled_test(mut paragraphs: Vec<String>, random: &mut Random) -> Result<Test, Diagnostic> {
    random.shuffle(&mut paragraphs);
    test_of(&paragraphs)
}

pub fn test_of(paragraphs: &[String]) -> Result<Test, Diagnostic> {
    let input = format!("{}\n{}#\n", paragraphs.len(), paragraphs.join("#\n"));
    let expected = solve::output::<Wipe>(&input)?;
    Ok(Test { input, expected })
}

/// Words that repeat now and then, over a floor with gaps in it.
pub fn random_paragraph(height: usize, width: usize, random: &mut Random) -> String {
    let mut text = String::new();
    let mut words: Vec<String> = Vec::new();
    for _ in 1..height {
        let end = text.len() + random.within(width * 3 / 4..=width);
        text.push_str(&" ".repeat(random.below(3)));
        while text.len() < end {
            let word = match random.below(10) {
                0 if !words.is_empty() => random.pick(&words).clone(),
                1 if !words.is_empty() => random.pick(&words).to_ascii_uppercase(),
                _ => (0..random.within(1..=6)).map(|_| letter(random.below(26))).collect(),
            };
            text.push_str(&word);
            text.push_str(random.pick::<&str>(&[" ", " ", " ", "  ", "*", " * "]));
            words.push(word);
        }
        text.push('\n');
    }
    text.extend((0..width).map(|_| if random.one_in(4) { '*' } else { ' ' }));
    text + "\n"
}

/// Distinct words, one on another: a round for each.
fn tower(height: usize, random: &mut Random) -> String {
    four_letter_words(height, random).iter().flat_map(|word| [word, "\n"]).collect()
}

/// Each word rests on a copy of the one that falls before it, and the pairs are shuffled. So sweeps
/// in either direction gain only a step or two each.
pub fn relay(length: usize, random: &mut Random) -> String {
    let words = four_letter_words(length, random);
    let mut piles: Vec<_> =
        words.windows(2).map(|pair| format!("{}\n{}\n*\n", pair[1], pair[0])).collect();
    // The cascade stops short, so that wiping everything is wrong too.
    piles.remove(length - random.within(10..=100));
    random.shuffle(&mut piles);
    piles.concat() + &words[0] + "\n"
}

/// Two words as long as a line, which differ in their last letter alone. One stands on that letter.
pub fn longest_words(random: &mut Random) -> String {
    let stem: String = (1..MAX_WIDTH).map(|_| letter(random.below(26))).collect();
    format!("{stem}a\n{}*\n{stem}b\n", " ".repeat(stem.len()))
}

/// A full line of one-letter words. The last of them is the only one with nothing under it.
fn most_words(random: &mut Random) -> String {
    let words: String = (0..MAX_WIDTH / 2).flat_map(|_| [' ', letter(random.below(26))]).collect();
    format!("{words}\n{}\n", "*".repeat(MAX_WIDTH - 1))
}

fn four_letter_words(count: usize, random: &mut Random) -> Vec<String> {
    let spell =
        |number: usize| (0..4).map(|place| letter(number / 26usize.pow(place) % 26)).collect();
    let mut words: Vec<String> = (0..count).map(spell).collect();
    random.shuffle(&mut words);
    words
}

/// Applies a random substitution cipher, which keeps each letter's case.
pub fn permute_letters(text: &str, random: &mut Random) -> String {
    let mut alphabet: Vec<char> = ('a'..='z').collect();
    random.shuffle(&mut alphabet);
    let swap = |byte: u8| match byte {
        b'a'..=b'z' => alphabet[usize::from(byte - b'a')],
        b'A'..=b'Z' => alphabet[usize::from(byte - b'A')].to_ascii_uppercase(),
        _ => char::from(byte),
    };
    text.bytes().map(swap).collect()
}

fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}
