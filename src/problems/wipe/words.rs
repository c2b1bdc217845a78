//! Makes up words for the generators.

use hashbrown::HashSet;

use crate::random::Random;

pub const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const SMALL_LETTERS: &[u8] = LETTERS.split_at(26).0;
pub const CAPITALS: &[u8] = LETTERS.split_at(26).1;

pub fn random_word(length: usize, random: &mut Random) -> String {
    random_word_of(LETTERS, length, random)
}

pub fn random_word_of(alphabet: &[u8], length: usize, random: &mut Random) -> String {
    (0..length).map(|_| char::from(*random.pick(alphabet))).collect()
}

/// Random words of one length, which is from 3 to 8. No two are alike.
pub fn distinct_words(count: usize, length: usize, random: &mut Random) -> Vec<String> {
    // A word is drawn in two parts, so that no number is too wide for a 32-bit platform.
    const HEAD_LENGTH: usize = 3;
    let tail_length = length - HEAD_LENGTH;
    let mut seen = HashSet::with_capacity(count);
    let mut words = Vec::with_capacity(count);
    while words.len() < count {
        let head = random.below(words_of_length(HEAD_LENGTH));
        let tail = random.below(words_of_length(tail_length));
        if seen.insert([head as u32, tail as u32]) {
            let head = spell(head, LETTERS, HEAD_LENGTH);
            words.push(head.chain(spell(tail, LETTERS, tail_length)).collect());
        }
    }
    words
}

/// Different words that take the least room: all of one and of two letters, and then some of three.
pub fn shortest_words(count: usize, random: &mut Random) -> Vec<String> {
    let mut words: Vec<String> = Vec::with_capacity(count);
    for length in [1, 2] {
        let numbers = 0..words_of_length(length);
        words.extend(numbers.map(|number| spell(number, LETTERS, length).collect()));
    }
    words.extend(distinct_words(count - words.len(), 3, random));
    words
}

/// The first words of four small letters, in a random order.
pub fn four_letter_words(count: usize, random: &mut Random) -> Vec<String> {
    let word = |number| spell(number, SMALL_LETTERS, 4).collect();
    let mut words: Vec<String> = (0..count).map(word).collect();
    random.shuffle(&mut words);
    words
}

pub fn shuffled_letters(random: &mut Random) -> [char; 52] {
    let mut letters = LETTERS.map(char::from);
    random.shuffle(&mut letters);
    letters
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

fn words_of_length(length: usize) -> usize {
    LETTERS.len().pow(length as u32)
}

/// Writes a number with letters for digits, the lowest first.
fn spell(number: usize, alphabet: &[u8], length: usize) -> impl Iterator<Item = char> {
    let base = alphabet.len();
    (0..length as u32).map(move |place| char::from(alphabet[number / base.pow(place) % base]))
}
