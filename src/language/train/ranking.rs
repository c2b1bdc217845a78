//! Trains the ranker on blanks drawn in the held-aside text, which no other part has seen.

use super::layers::{Activations, Layers};
use crate::cancel::Cancel;
use crate::language::layers::softmax;
use crate::language::ranker::Row;
use crate::language::tokens::Snippet;
use crate::language::{Model, decode};
use crate::random::Random;

const MAX_EXAMPLES: usize = 1_500_000;
/// How many times at most each paragraph gets fresh blanks.
const DRAWS: usize = 20;
const EPOCHS: usize = 5;
const RATE: f32 = 0.003;

struct Example {
    rows: Vec<Row>,
    right: usize,
}

pub fn train(model: &Model, paragraphs: &[String], mut layers: Layers) -> Layers {
    let mut random = Random::new(0);
    let mut examples = Vec::new();
    for paragraph in paragraphs.iter().cycle().take(DRAWS * paragraphs.len()) {
        if examples.len() < MAX_EXAMPLES {
            draw(model, paragraph, &mut random, &mut examples);
        }
    }

    let mut gradients = layers.activations();
    let mut activations = Vec::new();
    let steps = EPOCHS * examples.len();
    for step in 0..steps {
        if step % examples.len() == 0 {
            random.shuffle(&mut examples);
        }
        let Example { rows, right } = &examples[step % examples.len()];
        activations.resize_with(activations.len().max(rows.len()), || layers.activations());
        let score = |(row, own): (&Row, &mut Activations)| {
            own.input().copy_from_slice(&row.features);
            layers.forward(own);
            row.base + own.output()[0]
        };
        let mut errors: Vec<f32> = rows.iter().zip(&mut activations).map(score).collect();
        softmax(&mut errors);
        errors[*right] -= 1.0;
        for (&error, activations) in errors.iter().zip(&activations) {
            if error.abs() > 1e-4 {
                gradients.output()[0] = error;
                layers.learn(
                    activations,
                    &mut gradients,
                    RATE * (1.0 - step as f32 / steps as f32),
                );
            }
        }
    }
    layers
}

fn draw(model: &Model, paragraph: &str, random: &mut Random, examples: &mut Vec<Example>) {
    let mut truth = Snippet::new(paragraph);
    if random.one_in(12) {
        truth = Snippet::new(&truth.text.to_ascii_lowercase());
    }
    let odds = *random.pick(&[20, 20, 20, 14, 8]);
    let hide = |c: char| if c.is_ascii_alphabetic() && random.one_in(odds) { '#' } else { c };
    let snippet = Snippet::new(&truth.text.chars().map(hide).collect::<String>());
    if snippet.tokens.len() != truth.tokens.len() {
        return;
    }
    let decoded = decode::decode(model, &snippet, &Cancel::default(), |gap, rows| {
        let right = gap.candidates.iter().position(|found| *found.word == *truth.word(gap.index));
        examples.push(Example { rows, right: right.unwrap_or(gap.candidates.len()) });
    });
    decoded.expect("nothing cancels training");
}
