//! Cascades that are as long as few words can make them. A right program takes each word once, and one
//! that rescans takes each in every round.

use crate::problems::wipe::words::{distinct_words, random_word, shuffled_letters};
use crate::random::Random;

/// Towers that fall in turn, as each stands on a copy of the last one's top word.
pub struct Relay {
    /// The words in a tower, not counting that copy.
    height: usize,
    /// The rows of towers. The cascade goes down through them, and then starts from the top again.
    rows: usize,
}

pub const RELAYS: [Relay; 3] = [
    // A sweep from the bottom wipes one word.
    Relay { height: 1, rows: 50 },
    // So do sweeps up and down in turn.
    Relay { height: 2, rows: 50 },
    // Each fall changes the widest lines.
    Relay { height: 2, rows: 1 },
];
/// A sweep from the top wipes one word, and a recursion goes deepest.
pub const TOWERS: Relay = Relay { height: 50, rows: 1 };

/// At any indent, a word of this length covers its tower's middle column.
const WORD_LENGTH: usize = 3;
const TOWER_FLOOR: &str = "  *   ";

#[derive(Clone, Copy)]
pub enum Fate {
    Stands,
    Falls,
}

impl Relay {
    pub fn paragraph(&self, words: usize, random: &mut Random) -> String {
        let count = (words - 1) / (self.height + 1);
        let chain = distinct_words(count * self.height + 1, WORD_LENGTH, random);
        let mut towers: Vec<_> = chain.windows(self.height + 1).step_by(self.height).collect();
        // The cascade stops short, so that wiping everything is wrong too.
        towers.remove(count - random.within(2..=10));
        let mut text = String::new();
        for first in 0..self.rows {
            // Random places and indents leave a rescan no branch that the processor can predict.
            let mut row: Vec<_> = towers.iter().skip(first).step_by(self.rows).collect();
            random.shuffle(&mut row);
            for level in (0..=self.height).rev() {
                for tower in &row {
                    let indent = random.below(WORD_LENGTH);
                    push_blanks(&mut text, indent);
                    text += &tower[level];
                    push_blanks(&mut text, TOWER_FLOOR.len() - WORD_LENGTH - indent);
                }
                text.push('\n');
            }
            text += &TOWER_FLOOR.repeat(row.len());
            text.push('\n');
        }
        text + &chain[0] + "\n"
    }
}

pub fn push_blanks(text: &mut String, count: usize) {
    text.extend(std::iter::repeat_n(' ', count));
}

/// A word of this width on one-letter piers, which fall from the left. So a search for a support that
/// is left has ever further to go.
pub fn bridge(words: usize, width: usize, fate: Fate, random: &mut Random) -> String {
    let letters = shuffled_letters(random);
    let piers_of_each = (words - 1) / letters.len() - 1;
    let piers: String =
        letters.iter().map(|letter| format!("{letter} ").repeat(piers_of_each)).collect();
    let indent = " ".repeat(width - piers.len() - 1);
    let floor = "* ".repeat(piers.len() / 2);
    let bridge = random_word(width, random);
    let last_pier = match fate {
        Fate::Stands => "*",
        Fate::Falls => "",
    };
    // It takes the piers' letters down one after another.
    let tower: String = letters.iter().rev().flat_map(|&letter| [letter, '\n']).collect();
    format!("{bridge}\n{indent}{piers}{last_pier}\n{indent}{floor}\n{tower}")
}
