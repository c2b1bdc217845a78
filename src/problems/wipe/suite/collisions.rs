//! Different words that a hash takes for one. Of each two, one stands and the other falls.

use super::small::stand_and_fall;
use crate::problems::wipe::bounds::MAX_PARAGRAPHS;
use crate::problems::wipe::words::random_word;
use crate::random::Random;

/// Each line names a hash, and has two words that share it. `tests/wrong/collide.py` finds them.
const PAIRS: &str = include_str!("collisions.txt");
/// More than a hash that samples a word would read, or than 8 bits can count.
const COLUMNS: usize = 260;

struct Collision {
    stands: &'static str,
    falls: &'static str,
}

pub fn known(random: &mut Random) -> Vec<String> {
    let mut collisions = Vec::new();
    for line in PAIRS.lines() {
        let mut words: Vec<&str> = line.split(' ').skip(1).collect();
        random.shuffle(&mut words);
        collisions.push(Collision { stands: words[0], falls: words[1] });
    }
    random.shuffle(&mut collisions);

    let paragraph = |collisions: &[Collision]| {
        let stand = both_ways(collisions.iter().map(|collision| collision.stands));
        let fall = both_ways(collisions.iter().map(|collision| collision.falls));
        stand_and_fall(&stand, &fall)
    };
    collisions.chunks(collisions.len().div_ceil(MAX_PARAGRAPHS)).map(paragraph).collect()
}

/// The words and then their reverses, since a polynomial may start from either end of a word.
fn both_ways(words: impl Iterator<Item = &'static str>) -> String {
    let forwards: String = words.flat_map(|word| [word, " "]).collect();
    forwards.chars().chain(forwards.chars().rev()).collect()
}

/// A word falls. For each column, its twin with a change there has its only support there.
pub fn each_column(random: &mut Random) -> Vec<String> {
    let word = random_word(COLUMNS, random).to_lowercase();
    let twins_on = |support: char| {
        let mut text = String::new();
        for column in 0..COLUMNS {
            let before = &word[..column];
            let after = &word[column + 1..];
            let indent = " ".repeat(column);
            text += &format!("{before}X{after}\n{indent}{support}\n\n");
        }
        format!("{text}{word}\n")
    };
    vec![twins_on('*'), twins_on('x')]
}
