//! Cascades that are as long as few words can make them. A right program takes each word once, and one
//! that rescans takes each in every round.

use super::WORDS;
use super::large::distinct_words;
use super::small::{LETTERS, random_word};
use crate::problems::wipe::generate::MAX_WIDTH;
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

const WORD_LENGTH: usize = 3;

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
                    text.extend([&"  "[..indent], &tower[level], &"   "[indent..]]);
                }
                text.push('\n');
            }
            text += &("  *   ".repeat(row.len()) + "\n");
        }
        text + &chain[0] + "\n"
    }
}

/// A line-long word on one-letter piers, which fall from the left. So a search for a support that is
/// left has ever further to go.
pub fn bridge(stands: bool, random: &mut Random) -> String {
    let mut letters = LETTERS.map(char::from);
    random.shuffle(&mut letters);
    let copies = (WORDS - 1) / letters.len() - 1;
    let piers: String = letters.iter().map(|pier| format!("{pier} ").repeat(copies)).collect();
    let (indent, floor) = (" ".repeat(MAX_WIDTH - piers.len() - 1), "* ".repeat(piers.len() / 2));
    let (bridge, end) = (random_word(MAX_WIDTH, random), if stands { "*" } else { "" });
    let tower: String = letters.iter().rev().flat_map(|&letter| [letter, '\n']).collect();
    format!("{bridge}\n{indent}{piers}{end}\n{indent}{floor}\n{tower}")
}
