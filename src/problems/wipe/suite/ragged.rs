//! Small random paragraphs, chosen for having many rounds.

use crate::cancel::{Cancel, Cancelled};
use crate::problems::wipe::Paragraph;
use crate::problems::wipe::bounds::MAX_PARAGRAPHS;
use crate::problems::wipe::collapse::Collapse;
use crate::problems::wipe::wall::Wall;
use crate::problems::wipe::words::random_word;
use crate::random::Random;

/// With the count and the terminator, this makes an input of 200 bytes.
const READABLE_BYTES: usize = 196;
/// How many random paragraphs a cascade is the best of.
const CANDIDATES: usize = 12;
const GAPS: [&str; 6] = [" ", " ", " ", " ", "  ", "*"];
const FLOOR_PIECES: [&str; 6] = ["*", "*", "**", "***", " ", "  "];

pub fn cascades(random: &mut Random) -> Vec<String> {
    let mut paragraphs: Vec<String> = (0..MAX_PARAGRAPHS).map(|_| cascade(random)).collect();
    paragraphs.sort_by_key(String::len);
    paragraphs
}

/// Most random paragraphs lose all their words or none, which shows few mistakes. This takes the one
/// of several with the most rounds that still leaves words standing.
pub fn cascade(random: &mut Random) -> String {
    let height = random.within(3..=14);
    let width = random.within(6..=(READABLE_BYTES - 1) / height - 1);
    let candidates = (0..CANDIDATES).map(|_| ragged_paragraph(height, width, random));
    candidates.max_by_key(|text| score(text).ok()).unwrap_or_default()
}

/// The lesser of the rounds of falls and the occurrences left standing.
fn score(text: &str) -> Result<usize, Cancelled> {
    let paragraph = Paragraph::new(text.as_bytes().into());
    let cancel = Cancel::default();
    let wall = Wall::build(&paragraph, &cancel)?;
    let collapse = Collapse::of(&wall, &cancel)?;
    let last_round = collapse.fallen.last().and_then(|&word| collapse.round_of(word));
    let rounds = last_round.map_or(0, |round| round.get() as usize);
    let standing = wall.occurrences.iter().filter(|occurrence| collapse.stands(occurrence.word));
    Ok(rounds.min(standing.count()))
}

/// Ragged lines from a small stock of words, on a floor with gaps.
fn ragged_paragraph(height: usize, width: usize, random: &mut Random) -> String {
    let longest = random.within(1..=6);
    let stock_size = random.within(3..=3 + height * width / (longest + 1));
    let stock: Vec<String> =
        (0..stock_size).map(|_| random_word(random.within(1..=longest), random)).collect();
    let mut text = String::new();
    for row in 1..=height {
        let is_floor = row == height;
        let mut line = " ".repeat(random.below(2));
        while line.len() < width {
            if !is_floor || random.one_in(12) {
                line += random.pick(&stock).as_str();
            }
            line += *random.pick(if is_floor { &FLOOR_PIECES } else { &GAPS });
        }
        line.truncate(width - random.below(3));
        text += &line;
        text.push('\n');
    }
    text
}
