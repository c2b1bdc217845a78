//! Puts the engine's guesses back into the snippet.

use super::parse::{BLANKS, CHARACTERS};
use super::{Answer, Blank, Letter};
use crate::contest::cost::Cost;
use crate::contest::input::Input;
use crate::language::Guess;

/// Prose is quick. The time goes into words that are mostly blanks, which fit thousands of others.
pub fn cost(input: &Input) -> Cost {
    let is_in_word = |c: char| c.is_alphabetic() || c == '#';
    let words = input.pieces().flat_map(|snippet| snippet.split(move |c| !is_in_word(c)));
    let blanks = words.take(CHARACTERS.most).map(|word| word.matches('#').count());
    let crowded: usize = blanks.filter(|&blanks| blanks > 1).sum();
    // Past its limits a text is refused, and not solved.
    Cost::new(2000, 128 << 10)
        + Cost::new(500, 170).times(input.bytes().min(CHARACTERS.most))
        + Cost::new(20_000, 3000).times(input.count_byte(b'#').min(BLANKS.most))
        + Cost::new(200_000, 0).times(crowded.min(BLANKS.most))
}

/// `guesses` has one entry for each `#`.
pub fn answer(snippet: &str, guesses: Vec<Guess>) -> Answer {
    let text = String::with_capacity(snippet.len());
    let mut answer =
        Answer { guess: String::new(), text, blanks: Vec::with_capacity(guesses.len()) };
    let mut pieces = snippet.split('#');
    let mut position = 0;
    for (Guess { letters, is_capital }, before) in guesses.into_iter().zip(&mut pieces) {
        let best = rounded(letters[0]);
        let alternatives = letters[1..].iter().copied().map(rounded);
        let alternatives = alternatives.filter(|other| other.confidence > 0.0).collect();
        position += before.chars().count() + 1;
        answer.text.push_str(before);
        answer.text.push(if is_capital { best.letter.to_ascii_uppercase() } else { best.letter });
        answer.guess.push(best.letter);
        answer.blanks.push(Blank { position, best, alternatives });
    }
    answer.text.extend(pieces);
    answer
}

/// Down to three decimals, so that a blank's confidences never sum to more than 1.
fn rounded((letter, probability): (char, f32)) -> Letter {
    Letter { letter, confidence: (probability * 1000.0).floor() / 1000.0 }
}
