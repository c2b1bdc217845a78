//! Puts the engine's guesses back into the snippet.

use super::parse::without_final_lines;
use super::{Answer, Blank, Letter, Options};
use crate::cancel::{Cancel, Cancelled};
use crate::contest::input::Input;
use crate::language::Guess;

pub fn solve(text: &str, options: &Options, cancel: &Cancel) -> Result<Answer, Cancelled> {
    let (engine, blank) = (&options.engine, options.blank.get());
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
    if matches!(input, Input::Text(text) if text.had_bom) {
        whole.push('\u{feff}');
    }
    for (sent, answer) in input.pieces().zip(answers) {
        whole.extend([&answer.text, &sent[without_final_lines(sent).len()..]]);
        if matches!(input, Input::Cases(_)) && !sent.ends_with(['\n', '\r']) {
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
