//! Trains the ranker on blanks drawn in the held-aside text, which no other part has seen.

use super::layers::{BATCH, Layers};
use super::networks::CASELESS_ODDS;
use crate::cancel::Cancel;
use crate::language::decode::decode_with;
use crate::language::decode::features::FeatureVector;
use crate::language::formats::FORMAT_2;
use crate::language::maths::softmax;
use crate::language::tables::Tables;
use crate::language::text::Snippet;
use crate::random::Random;

/// Bounds the memory: an example takes about 260 bytes for each finalist.
const MAX_EXAMPLES: usize = 1_500_000;
/// How many times at most each paragraph gets fresh blanks.
const DRAWS: usize = 20;
/// A paragraph loses one letter in so many: mostly the statement's 20, and sometimes more.
const BLANK_ODDS: [usize; 5] = [20, 20, 20, 14, 8];
const EPOCHS: usize = 3;
/// The learning rate falls from this to zero.
const RATE: f32 = 0.002;
/// A batch has this many examples, of about six finalists each.
const EXAMPLES_IN_BATCH: usize = BATCH / 3;

struct Example {
    /// The last is "none of these".
    finalists: Vec<FeatureVector>,
    /// Which of them is the truth.
    right: usize,
}

pub fn train(tables: &Tables, paragraphs: &[String]) -> Layers {
    let mut random = Random::new(0);
    let mut examples = Vec::new();
    for paragraph in paragraphs.iter().cycle().take(DRAWS * paragraphs.len()) {
        if examples.len() >= MAX_EXAMPLES {
            break;
        }
        draw(tables, paragraph, &mut random, &mut examples);
    }
    fit(examples, &mut random)
}

fn fit(mut examples: Vec<Example>, random: &mut Random) -> Layers {
    let mut layers = Layers::new(&FORMAT_2.ranker_sizes(), &mut Random::new(0));
    let total = EPOCHS * examples.len();
    let mut left = total;
    for _ in 0..EPOCHS {
        random.shuffle(&mut examples);
        for batch in examples.chunks(EXAMPLES_IN_BATCH) {
            let finalists = batch.iter().flat_map(|example| &example.finalists);
            let corrections =
                layers.forward(finalists.flat_map(|finalist| finalist.features).collect());
            layers.learn(loss_gradient(batch, &corrections), RATE * left as f32 / total as f32);
            left -= batch.len();
        }
    }
    layers
}

/// The gradient of the cross-entropy, for each finalist of the batch: its probability, less 1 if it is
/// the truth. `corrections` are the ranker's outputs for them.
fn loss_gradient(batch: &[Example], corrections: &[f32]) -> Vec<f32> {
    let mut gradient = corrections.to_vec();
    let mut start = 0;
    for example in batch {
        let scores = &mut gradient[start..][..example.finalists.len()];
        for (score, finalist) in scores.iter_mut().zip(&example.finalists) {
            *score += finalist.base;
        }
        softmax(scores);
        scores[example.right] -= 1.0;
        start += example.finalists.len();
    }
    gradient
}

/// Hides letters of the paragraph, and keeps an example for each word that reaches the ranker.
fn draw(tables: &Tables, paragraph: &str, random: &mut Random, examples: &mut Vec<Example>) {
    let mut truth = Snippet::new(paragraph);
    if random.one_in(CASELESS_ODDS) {
        truth = Snippet::new(&truth.text.to_ascii_lowercase());
    }
    let odds = *random.pick(&BLANK_ODDS);
    let mut text = String::with_capacity(truth.text.len());
    for character in truth.text.chars() {
        let is_hidden = character.is_ascii_alphabetic() && random.one_in(odds);
        text.push(if is_hidden { '#' } else { character });
    }
    let snippet = Snippet::new(&text);
    // The truth is found by a token's index, so the tokens must line up.
    if snippet.tokens.len() != truth.tokens.len() {
        return;
    }
    let decoded = decode_with(tables, &snippet, &Cancel::default(), |word, finalists| {
        let uncorrected = finalists.iter().map(|finalist| finalist.base).collect();
        let right = word.candidates.iter().position(|found| *found.word == *truth.word(word.index));
        let none_of_these = word.candidates.len();
        examples.push(Example { finalists, right: right.unwrap_or(none_of_these) });
        uncorrected
    });
    decoded.expect("nothing cancels training");
}
