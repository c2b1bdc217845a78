//! Finds [`Weights::fitted`]. Run it again when the embedded model changes, with the text that
//! trained that model:
//!
//! ```sh
//! xzcat corpus/part-*.txt.xz |
//!     cargo test --release --lib fit:: -- --ignored --nocapture
//! ```

use super::Rescorer;
use super::blend::{ChoiceScore, Weights};
use crate::cancel::Cancel;
use crate::language::decode::reading::Reading;
use crate::language::engine::EMBEDDED;
use crate::language::text::Snippet;
use crate::language::train::Corpus;
use crate::random::Random;

const MODEL: &str = "answerdotai/ModernBERT-base";
const EXAMPLES: usize = 2000;
/// The lengths of the snippets that the engine is scored on.
const BYTES: std::ops::RangeInclusive<usize> = 200..=1500;

/// An unsure word.
struct Example {
    reading: Reading,
    scores: Vec<ChoiceScore>,
    /// Which score is of the truth.
    right: usize,
}

#[test]
#[ignore = "needs the training text on standard input"]
fn the_weights_are_the_best_for_held_aside_text() {
    let mut corpus = Corpus::default();
    std::io::stdin().lines().for_each(|line| corpus.add_line(&line.unwrap()));
    let rescorer = Rescorer::load(MODEL, |_| Ok(())).unwrap();
    let mut random = Random::new(1);
    let paragraphs = corpus.held_aside.iter().filter(|text| BYTES.contains(&text.len()));
    let examples: Vec<_> =
        paragraphs.flat_map(|text| draw(&rescorer, text, &mut random)).take(EXAMPLES).collect();
    assert_eq!(examples.len(), EXAMPLES, "the text is too short");

    let excess = [true, false].map(|is_common| {
        let is_of_kind = |word: &&Example| word.reading.choices[0].is_common == is_common;
        let examples: Vec<_> = examples.iter().filter(is_of_kind).collect();
        let best = minimise(|weights| loss(weights, &examples));
        println!("{is_common} => {best:.2?}");
        (loss(&Weights::fitted(is_common), &examples) - loss(&best, &examples))
            * examples.len() as f32
    });
    assert!(excess[0] + excess[1] < 0.005 * EXAMPLES as f32, "those are better by {excess:?} nats");
}

/// Hides 5% of the letters, and keeps each unsure word whose truth was scored.
fn draw(rescorer: &Rescorer, text: &str, random: &mut Random) -> Vec<Example> {
    let (truth, cancel) = (Snippet::new(text), Cancel::default());
    let hide = |c: char| if c.is_ascii_alphabetic() && random.one_in(20) { '#' } else { c };
    let snippet = Snippet::new(&text.chars().map(hide).collect::<String>());
    if snippet.tokens.len() != truth.tokens.len() {
        return Vec::new();
    }
    let readings = EMBEDDED.decode(&snippet, &cancel).unwrap();
    let passages = [(snippet, readings)];
    let scores = rescorer.scores(&passages, &cancel).unwrap();
    let [(_, readings)] = passages;
    let mut readings: Vec<_> = readings.into_iter().map(Some).collect();
    let example = |(_, reading, scores): (usize, usize, Vec<ChoiceScore>)| {
        let reading = readings[reading].take()?;
        let is_right =
            |score: &ChoiceScore| *reading.choices[score.choice].word == *truth.word(reading.index);
        Some(Example { right: scores.iter().position(is_right)?, reading, scores })
    };
    scores.into_iter().filter_map(example).collect()
}

/// The cross-entropy, in nats.
fn loss(weights: &Weights, examples: &[&Example]) -> f32 {
    let log_loss = |word: &&Example| -weights.shares(&word.reading, &word.scores)[word.right].ln();
    examples.iter().map(log_loss).sum::<f32>() / examples.len() as f32
}

/// Coordinate descent: moves one weight at a time while that helps, and then halves the step.
fn minimise(loss: impl Fn(&Weights) -> f32) -> Weights {
    let weights =
        |[embedded, neural, token_bonus]: [f32; 3]| Weights { embedded, neural, token_bonus };
    // It starts from trusting the embedded model alone, so no earlier fit has a say.
    let (mut best, mut step) = ([1.0, 0.0, 0.0], 1.0);
    while step > 0.001 {
        let moved = |(index, change): (usize, f32)| {
            let mut values = best;
            values[index] += change;
            values
        };
        let mut moves = (0..3).flat_map(|index| [(index, step), (index, -step)]).map(moved);
        let least = loss(&weights(best));
        match moves.find(|&values| loss(&weights(values)) < least) {
            Some(better) => best = better,
            None => step /= 2.0,
        }
    }
    weights(best)
}
