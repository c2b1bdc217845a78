//! Puts the engine's guesses back into the snippet.

use super::parse::{BLANKS, CHARACTERS, without_final_lines};
use super::{Answer, Blank, Letter, Snippet};
use crate::cancel::{Cancel, Cancelled};
use crate::contest::cost::Cost;
use crate::contest::input::{Form, Input};
use crate::language::{Engine, Guess};

/// Prose is quick. The time goes into words that are mostly blanks, which fit thousands of others.
pub fn cost(input: &Input) -> Cost {
    let blank = input.blank.get();
    let is_in_word = |c: char| c.is_alphabetic() || c == blank;
    let words = input.pieces().flat_map(|snippet| snippet.split(move |c| !is_in_word(c)));
    let blanks = words.take(CHARACTERS.most).map(|word| word.matches(blank).count());
    let crowded: usize = blanks.filter(|&blanks| blanks > 1).sum();
    // Past its limits a text is refused, and not solved.
    Cost::new(2000, 128 << 10)
        + Cost::new(500, 170).times(input.bytes().min(CHARACTERS.most))
        + Cost::new(20_000, 3000)
            .times(input.pieces().flat_map(|text| text.matches(blank)).count().min(BLANKS.most))
        + Cost::new(200_000, 0).times(crowded.min(BLANKS.most))
}

pub fn solve(snippet: &Snippet, engine: &Engine, cancel: &Cancel) -> Result<Answer, Cancelled> {
    let (text, blank) = (snippet.text, snippet.blank.get());
    // To an engine `#` is the blank, and its training read a real one as a space.
    let guesses = match blank {
        '#' => engine.restore(text, cancel)?,
        _ => engine.restore(&text.replace('#', " ").replace(blank, "#"), cancel)?,
    };
    Ok(answer(text, blank, guesses))
}

/// The text with all that an answer's own leaves out. Bare cases follow each other, each on new lines.
pub fn restored(input: &Input, answers: &[Answer]) -> String {
    let mut whole = String::with_capacity(input.bytes() + answers.len() + 3);
    if matches!(&input.form, Form::Text(text) if text.had_bom) {
        whole.push('\u{feff}');
    }
    for (sent, answer) in input.pieces().zip(answers) {
        whole.extend([&answer.text, &sent[without_final_lines(sent).len()..]]);
        if matches!(input.form, Form::Cases(_)) && !sent.ends_with(['\n', '\r']) {
            whole.push('\n');
        }
    }
    whole
}

/// `guesses` has one entry for each blank.
fn answer(snippet: &str, blank: char, guesses: Vec<Guess>) -> Answer {
    let text = String::with_capacity(snippet.len());
    let mut answer =
        Answer { guess: String::new(), text, blanks: Vec::with_capacity(guesses.len()) };
    let mut pieces = snippet.split(blank);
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
