//! Large paragraphs that follow others of their kind, for a program that clears too little between them.
//!
//! The statement bounds the whole input, so two paragraphs of half the size reach furthest.

use super::WORDS;
use super::cascades::{self, Fate, RELAYS, TOWERS, push_blanks};
use super::{large, maxima};
use crate::problems::wipe::bounds::{MAX_PARAGRAPHS, VERSION_4};
use crate::problems::wipe::words::{distinct_words, random_word};
use crate::random::Random;

const HALF_THE_WORDS: usize = WORDS / 2;
const HALF_THE_BYTES: usize = (VERSION_4.max_bytes - "2\n#\n#\n".len()) / 2;
const HALF_THE_LINES: usize = (VERSION_4.max_lines - "2##".len()) / 2;

/// Makes a paragraph of up to so many words. Most kinds have no choice of fate.
type Kind = fn(usize, Fate, &mut Random) -> String;

const KINDS: [Kind; MAX_PARAGRAPHS / 2] = [
    |words, _, random| large::most_words(1, words, random),
    // At half the words, its columns need more than 16 bits.
    |words, fate, random| cascades::bridge(words, words * 22 / 5, fate, random),
    |words, _, random| TOWERS.paragraph(words, random),
    |words, _, random| RELAYS[1].paragraph(words, random),
    |words, _, random| large::avalanche(&distinct_words(words, 3, random)),
    |words, _, random| large::shelf(words - 1, random),
    |words, _, random| large::bricks(words, random),
    |words, _, random| large::birthday(words, 6, random),
    |words, _, random| maxima::most_contacts(words, random),
    |words, _, random| large::tallest(words / 2, random),
];

/// The first kinds have the most copies, supports and rounds, and so each has a test to itself. Rubble
/// is as large as the others in all that they have.
pub const KINDS_AT_HALF_SIZE: usize = 3;

pub fn at_half_size(kind: usize, random: &mut Random) -> [String; 2] {
    pair(KINDS[kind], HALF_THE_WORDS, random)
}

/// The most paragraphs, which share the most words equally.
pub fn every_kind(random: &mut Random) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for kind in KINDS {
        paragraphs.extend(pair(kind, WORDS / MAX_PARAGRAPHS, random));
    }
    paragraphs
}

/// The first stands, and so leaves the most behind.
fn pair(kind: Kind, words: usize, random: &mut Random) -> [String; 2] {
    let first = kind(words, Fate::Stands, random);
    let second = kind(words, Fate::Falls, random);
    [first, second]
}

/// Words at random places, of which about half stand. So whatever is left over from one paragraph, at
/// any word's number, line or offset, is soon wrong in the next.
pub struct Rubble {
    height: usize,
    word_length: usize,
    widest_gap: usize,
    words_per_asterisk: usize,
}

pub const RUBBLES: [Rubble; 2] = [
    // The most lines.
    Rubble { height: HALF_THE_LINES, word_length: 5, widest_gap: 12, words_per_asterisk: 2 },
    // Most words rest on two others.
    Rubble { height: 10, word_length: 8, widest_gap: 1, words_per_asterisk: 8 },
];

impl Rubble {
    /// Both have the same words.
    pub fn twice(&self, random: &mut Random) -> [String; 2] {
        let per_line = HALF_THE_WORDS / self.height;
        let mut stock = distinct_words(self.height * per_line, self.word_length, random);
        let first = self.paragraph(&stock, random);
        random.shuffle(&mut stock);
        let second = self.paragraph(&stock, random);
        [first, second]
    }

    fn paragraph(&self, stock: &[String], random: &mut Random) -> String {
        const WORDS_PER_COPY: usize = 20;
        let mut text = String::new();
        for line in stock.chunks(stock.len() / self.height) {
            for word in line {
                push_blanks(&mut text, random.within(0..=self.widest_gap));
                let is_copy = random.one_in(WORDS_PER_COPY);
                let word = if is_copy { random.pick(stock) } else { word };
                text += word;
                let has_asterisk = random.one_in(self.words_per_asterisk);
                text.push(if has_asterisk { '*' } else { ' ' });
            }
            text.push('\n');
        }
        text
    }
}

/// The same words in the widest line, with an asterisk under a random half of them.
pub fn widest(random: &mut Random) -> [String; 2] {
    let mut stock = distinct_words(HALF_THE_WORDS, 4, random);
    let first = line_on_floor(&stock, random);
    random.shuffle(&mut stock);
    let second = line_on_floor(&stock, random);
    [first, second]
}

fn line_on_floor(words: &[String], random: &mut Random) -> String {
    const WIDTH: usize = HALF_THE_BYTES / 2 - "\n".len();
    const PLACES: [(&str, &str); 2] = [(" ", " "), ("  ", "")];
    const TILES: [&str; 2] = ["   *  ", "      "];
    let mut line = " ".repeat(WIDTH - words.len() * TILES[0].len());
    let mut floor = line.clone();
    for word in words {
        let (before, after) = *random.pick(&PLACES);
        line.extend([before, word, after]);
        floor += *random.pick(&TILES);
    }
    format!("{line}\n{floor}\n")
}

/// The most letters, in two towers of long words. The one that stands first falls next.
pub fn blocks(random: &mut Random) -> [String; 2] {
    const WORD_LENGTH: usize = 200;
    let left_floor = "*\n".to_owned();
    let right_floor = large::line_ending_in("*", 2 * WORD_LENGTH + 1);
    let height = HALF_THE_BYTES / right_floor.len() - 1;
    [left_floor, right_floor].map(|floor| {
        let mut text = String::new();
        for _ in 0..height {
            let left = random_word(WORD_LENGTH, random);
            let right = random_word(WORD_LENGTH, random);
            text += &format!("{left} {right}\n");
        }
        text + &floor
    })
}
