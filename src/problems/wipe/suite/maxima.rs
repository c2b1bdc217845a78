//! Paragraphs in which something that the statement bounds only indirectly is as large as it can be.
//!
//! `tests/maxima.rs` lists those quantities, and works out the largest value of each.

use super::WORDS;
use super::cascades::push_blanks;
use crate::problems::wipe::bounds::{MAX_WIDTH, VERSION_4};
use crate::problems::wipe::words::{distinct_words, random_word, shortest_words, shuffled_letters};
use crate::random::Random;

/// Of the only paragraph of an input.
const PARAGRAPH_BYTES: usize = VERSION_4.max_bytes - "1\n#\n".len();
const HEIGHT: usize = VERSION_4.max_height;

/// The fewest words that take the most bytes. No two start alike, so a trie has a node for each letter.
pub fn most_letters(random: &mut Random) -> String {
    let height = PARAGRAPH_BYTES.div_ceil(MAX_WIDTH + 1);
    let mut text = String::new();
    for initial in shuffled_letters(random).into_iter().take(height) {
        let length = MAX_WIDTH.min(PARAGRAPH_BYTES - text.len() - 1);
        text.push(initial);
        text += &random_word(length - 1, random);
        text.push('\n');
    }
    text
}

/// A square of words on a floor, which has the most letters with something right under them.
pub fn solid_block(random: &mut Random) -> String {
    let width = PARAGRAPH_BYTES.isqrt();
    let full_lines = PARAGRAPH_BYTES / (width + 1);
    let odd_bytes = PARAGRAPH_BYTES % (width + 1);
    let mut text = String::new();
    if odd_bytes > 0 {
        text += &random_word(odd_bytes - 1, random);
        text.push('\n');
    }
    for _ in 1..full_lines {
        text += &random_word(width, random);
        text.push('\n');
    }
    text + &"*".repeat(width) + "\n"
}

/// Every word is a copy of one, and is in the last line.
pub fn most_copies(random: &mut Random) -> String {
    let word = random_word(2, random);
    vec![word.as_str(); WORDS].join(" ") + "\n"
}

/// Every word is different and falls at once. The first line has as many as a line can.
pub fn most_falls(random: &mut Random) -> String {
    let mut words = shortest_words(WORDS, random);
    let mut width = 0;
    let mut in_first_line = 0;
    while width + words[in_first_line].len() <= MAX_WIDTH {
        width += words[in_first_line].len() + 1;
        in_first_line += 1;
    }
    let (first, last) = words.split_at_mut(in_first_line);
    random.shuffle(first);
    format!("{}\n\n{}\n", first.join(" "), last.join(" "))
}

/// One-letter piers between two words that span them all.
pub fn most_contacts(words: usize, random: &mut Random) -> String {
    let count = words - 2;
    // The last pier has a letter of its own, so no copy of it makes up for a list that is cut short.
    let [last_letter, others @ ..] = shuffled_letters(random);
    let mut piers = String::new();
    for _ in 1..count {
        piers.push(*random.pick(&others));
        piers.push(' ');
    }
    piers.push(last_letter);
    let upper = random_word(piers.len(), random);
    let lower = random_word(piers.len(), random);
    format!("{upper}\n{piers}\n{lower}\n")
}

/// The tallest towers, which fall in turn. Each after the first stands on a copy of the last one's
/// top, and those copies are the only words that add no round.
pub fn most_rounds(random: &mut Random) -> String {
    const TOWER_WIDTH: usize = "abc ".len();
    // A copy and its asterisk take two lines.
    const LATER_HEIGHT: usize = HEIGHT - 2;
    let later_towers = (WORDS - HEIGHT).div_ceil(LATER_HEIGHT + 1);
    let chain = distinct_words(WORDS - later_towers, 3, random);

    // Each tower is listed from the last line upwards.
    let mut towers: Vec<Vec<&str>> = vec![chain[..HEIGHT].iter().map(String::as_str).collect()];
    let mut last_top = &chain[HEIGHT - 1];
    for words in chain[HEIGHT..].chunks(LATER_HEIGHT) {
        let mut tower = vec!["*", last_top.as_str()];
        tower.extend(words.iter().map(String::as_str));
        towers.push(tower);
        last_top = &words[words.len() - 1];
    }
    random.shuffle(&mut towers);

    let mut text = String::new();
    for level in (0..HEIGHT).rev() {
        for tower in &towers {
            let cell = tower.get(level).copied().unwrap_or_default();
            text += cell;
            push_blanks(&mut text, TOWER_WIDTH - cell.len());
        }
        text.push('\n');
    }
    text
}

/// More asterisks than a line has columns, each apart from the next. A word stands on the last one.
///
/// This alone stops short of what is legal. With twice as many, an ordinary program in Python or
/// JavaScript that keeps an object for each runs out of memory.
pub fn many_asterisks(random: &mut Random) -> String {
    const PER_LINE: usize = 500;
    let floor = "* ".repeat(PER_LINE) + "\n";
    let floors = floor.repeat(MAX_WIDTH / PER_LINE + 1);
    let [stands, falls, ..] = shuffled_letters(random);
    format!("{floors}{stands}\n*{falls}\n")
}
