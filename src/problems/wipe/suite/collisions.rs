//! Different words that a hash takes for one. Of each two, one stands and the other falls.

use super::small::{random_word, stand_and_fall};
use crate::problems::wipe::MAX_PARAGRAPHS;
use crate::random::Random;

/// Each line names a hash, and has two words that share it. `tests/wrong/collide.py` finds them.
const PAIRS: &str = include_str!("collisions.txt");
/// More than a hash that samples a word would read, or than 8 bits can count.
const COLUMNS: usize = 260;

pub fn known(random: &mut Random) -> Vec<String> {
    let mut pairs: Vec<Vec<_>> =
        PAIRS.lines().map(|line| line.split(' ').skip(1).collect()).collect();
    pairs.iter_mut().for_each(|pair| random.shuffle(pair));
    random.shuffle(&mut pairs);
    let paragraph = |pairs: &[Vec<&str>]| {
        // A polynomial may start from either end of the word.
        let [stand, fall] = [0, 1].map(|side| {
            let words: String = pairs.iter().flat_map(|pair| [pair[side], " "]).collect();
            words.chars().chain(words.chars().rev()).collect::<String>()
        });
        stand_and_fall(&stand, &fall)
    };
    pairs.chunks(pairs.len().div_ceil(MAX_PARAGRAPHS)).map(paragraph).collect()
}

/// A word falls. For each column, its twin with a change there has its only support there.
pub fn each_column(random: &mut Random) -> Vec<String> {
    let word = random_word(COLUMNS, random).to_lowercase();
    let on = |support| {
        let twin = |at| format!("{}X{}\n{:at$}{support}\n\n", &word[..at], &word[at + 1..], "");
        (0..COLUMNS).map(twin).collect::<String>() + &word + "\n"
    };
    vec![on("*"), on("x")]
}
