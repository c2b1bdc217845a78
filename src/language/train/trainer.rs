//! An embedding network in training: Adam for the layers, Adagrad for the embeddings.

use super::layers::{BATCH, Layers};
use crate::language::binary::Writer;
use crate::language::maths::network::{EMBEDDING_UNIT, Input, Shape};
use crate::language::maths::softmax;
use crate::language::maths::vectors::{add_scaled, dot, to_bytes};
use crate::random::Random;

/// The initial learning rates, for the layers and for the embeddings.
const LAYER_RATE: f32 = 0.002;
const EMBEDDING_RATE: f32 = 0.15;
/// What a byte can store. A row that a batch uses many times would otherwise overshoot it.
const MAX_EMBEDDING: f32 = 127.0 * EMBEDDING_UNIT;
/// A smaller error is not worth the time of a step.
const MIN_ERROR: f32 = 1e-3;

/// The rows of one sampled softmax, each with an offset to its logit. The first is the target.
pub type Contrast = Vec<(u16, f32)>;

pub struct Trainer {
    slots: usize,
    embeddings: Embeddings,
    layers: Layers,
    /// The examples that wait for their batch to fill.
    batch: Vec<(Vec<Input>, Vec<Contrast>)>,
}

impl Trainer {
    pub fn new(shape: &Shape, random: &mut Random) -> Self {
        let values =
            (0..shape.rows * shape.width).map(|_| (random.fraction() - 0.5) * 0.3).collect();
        let embeddings = Embeddings { width: shape.width, values, squares: vec![0.01; shape.rows] };
        let layers = Layers::new(&shape.sizes(), random);
        Self { slots: shape.slots, embeddings, layers, batch: Vec::new() }
    }

    /// `rate_scale` decays the learning rates, from 1 to 0.
    pub fn learn(&mut self, inputs: Vec<Input>, contrasts: Vec<Contrast>, rate_scale: f32) {
        self.batch.push((inputs, contrasts));
        if self.batch.len() == BATCH {
            self.learn_batch(rate_scale);
            self.batch.clear();
        }
    }

    pub fn write(&self, writer: &mut Writer) {
        writer.block(&to_bytes(&self.embeddings.values, EMBEDDING_UNIT));
        self.layers.write(writer);
    }

    fn learn_batch(&mut self, rate_scale: f32) {
        let Self { slots, embeddings, layers, batch } = self;
        let width = embeddings.width;
        let mut windows = vec![0.0; BATCH * *slots * width];
        for (window, (inputs, _)) in windows.chunks_exact_mut(*slots * width).zip(&*batch) {
            for Input { slot, row, weight } in inputs {
                add_scaled(&mut window[slot * width..], embeddings.row(*row), *weight);
            }
        }
        let queries = layers.forward(windows);

        let mut gradients = vec![0.0; queries.len()];
        let rows = queries.chunks_exact(width).zip(gradients.chunks_exact_mut(width));
        for ((query, gradient), (_, contrasts)) in rows.zip(&*batch) {
            contrasts.iter().for_each(|contrast| {
                embeddings.learn_contrast(contrast, query, gradient, rate_scale)
            });
        }

        let gradients = layers.learn(gradients, LAYER_RATE * rate_scale);
        for (window, (inputs, _)) in gradients.chunks_exact(*slots * width).zip(&*batch) {
            for in_slot in inputs.chunk_by(|a, b| a.slot == b.slot) {
                let rows = in_slot.iter().map(|input| (input.row, input.weight));
                embeddings.learn(rows, &window[in_slot[0].slot * width..][..width], rate_scale);
            }
        }
    }
}

struct Embeddings {
    width: usize,
    values: Vec<f32>,
    /// For each row, the sum of its mean squared gradients: rare words take longer steps.
    squares: Vec<f32>,
}

impl Embeddings {
    fn row(&self, row: u16) -> &[f32] {
        &self.values[usize::from(row) * self.width..][..self.width]
    }

    /// One step on the cross-entropy of a contrast. Adds to the query's `gradient`.
    fn learn_contrast(
        &mut self,
        contrast: &Contrast,
        query: &[f32],
        gradient: &mut [f32],
        rate_scale: f32,
    ) {
        let score = |&(row, start): &(u16, f32)| start + dot(query, self.row(row));
        let mut errors: Vec<f32> = contrast.iter().map(score).collect();
        softmax(&mut errors);
        // The errors that are kept must still sum to zero, or scores drift.
        errors.iter_mut().filter(|error| **error < MIN_ERROR).for_each(|error| *error = 0.0);
        errors[0] = -errors[1..].iter().sum::<f32>();
        let wrong = contrast.iter().map(|pair| pair.0).zip(errors).filter(|pair| pair.1 != 0.0);
        wrong.clone().for_each(|(row, error)| add_scaled(gradient, self.row(row), error));
        self.learn(wrong, query, rate_scale);
    }

    /// Each row's gradient is `gradient` times the factor beside it.
    fn learn(&mut self, rows: impl Iterator<Item = (u16, f32)>, gradient: &[f32], rate_scale: f32) {
        let mean_square = dot(gradient, gradient) / self.width as f32;
        for (row, factor) in rows {
            let row = usize::from(row);
            self.squares[row] += factor * factor * mean_square;
            let step = -EMBEDDING_RATE * rate_scale * factor / self.squares[row].sqrt();
            for (value, gradient) in self.values[row * self.width..].iter_mut().zip(gradient) {
                *value = (*value + step * gradient).clamp(-MAX_EMBEDDING, MAX_EMBEDDING);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::binary::Reader;
    use crate::language::maths::network::Network;

    #[test]
    fn a_written_network_knows_what_it_learned() {
        const SHAPE: Shape = Shape { rows: 8, width: 8, slots: 2, hidden: [32, 16] };
        // The answer depends on which slot a row is in.
        let example = |number: u16| {
            let (left, right) = (number % 2, number / 2 % 2);
            ([Input::new(0, left), Input::new(1, right)], 4 + 2 * right + left)
        };
        let mut trainer = Trainer::new(&SHAPE, &mut Random::new(1));
        for (inputs, answer) in (0..300 * BATCH).map(|number| number as u16).map(example) {
            let rows = [answer].into_iter().chain((4..8).filter(|&row| row != answer));
            trainer.learn(inputs.to_vec(), vec![rows.map(|row| (row, 0.0)).collect()], 0.5);
        }

        let mut writer = Writer::default();
        trainer.write(&mut writer);
        let network = Network::read(&SHAPE, &mut Reader(&writer.0)).unwrap();
        for (inputs, answer) in (0..4).map(example) {
            let mut chances = [4, 5, 6, 7].map(network.scorer(&inputs));
            softmax(&mut chances);
            assert!(chances[usize::from(answer - 4)] > 0.9, "{answer}: {chances:?}");
        }
    }
}
