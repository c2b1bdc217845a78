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
/// Embeddings start at random, in a range this wide around zero.
const INITIAL_SPREAD: f32 = 0.3;
/// Where Adagrad's sum of squares starts, which bounds a row's first step.
const INITIAL_SQUARES: f32 = 0.01;

pub struct Example {
    pub inputs: Vec<Input>,
    pub contrasts: Vec<Contrast>,
}

/// The rows of one sampled softmax. The first is the right one.
pub type Contrast = Vec<Contender>;

#[derive(Clone, Copy)]
pub struct Contender {
    pub row: u16,
    /// Added to its logit.
    pub offset: f32,
}

impl Contender {
    pub fn new(row: u16) -> Self {
        Self { row, offset: 0.0 }
    }
}

pub struct Trainer {
    /// How many numbers the layers take in.
    window_size: usize,
    embeddings: Embeddings,
    layers: Layers,
    /// The examples that wait for their batch to fill.
    batch: Vec<Example>,
}

impl Trainer {
    pub fn new(shape: &Shape, random: &mut Random) -> Self {
        let embeddings = Embeddings::new(shape, random);
        let layers = Layers::new(&shape.sizes(), random);
        Self { window_size: shape.slots * shape.width, embeddings, layers, batch: Vec::new() }
    }

    /// `rate_scale` decays the learning rates, from 1 to 0.
    pub fn learn(&mut self, example: Example, rate_scale: f32) {
        self.batch.push(example);
        if self.batch.len() == BATCH {
            let queries = self.layers.forward(self.windows());
            let query_gradients = self.learn_contrasts(&queries, rate_scale);
            let window_gradients = self.layers.learn(query_gradients, LAYER_RATE * rate_scale);
            self.learn_inputs(&window_gradients, rate_scale);
            self.batch.clear();
        }
    }

    pub fn write(&self, writer: &mut Writer) {
        writer.block(&to_bytes(&self.embeddings.values, EMBEDDING_UNIT));
        self.layers.write(writer);
    }

    /// Each example's input to the layers.
    fn windows(&self) -> Vec<f32> {
        let mut windows = vec![0.0; BATCH * self.window_size];
        for (window, example) in windows.chunks_exact_mut(self.window_size).zip(&self.batch) {
            for input in &example.inputs {
                let slot = &mut window[input.slot * self.embeddings.width..];
                add_scaled(slot, self.embeddings.row(input.row), input.weight);
            }
        }
        windows
    }

    /// Updates the contenders' embeddings, and returns the gradients of the queries.
    fn learn_contrasts(&mut self, queries: &[f32], rate_scale: f32) -> Vec<f32> {
        let width = self.embeddings.width;
        let mut gradients = vec![0.0; queries.len()];
        for (index, example) in self.batch.iter().enumerate() {
            let query = &queries[index * width..][..width];
            let gradient = &mut gradients[index * width..][..width];
            for contrast in &example.contrasts {
                self.embeddings.learn_contrast(contrast, query, gradient, rate_scale);
            }
        }
        gradients
    }

    /// Updates the embeddings that were summed into the windows.
    fn learn_inputs(&mut self, window_gradients: &[f32], rate_scale: f32) {
        let width = self.embeddings.width;
        for (window, example) in window_gradients.chunks_exact(self.window_size).zip(&self.batch) {
            for in_slot in example.inputs.chunk_by(|left, right| left.slot == right.slot) {
                let gradient = Gradient::new(&window[in_slot[0].slot * width..][..width]);
                for input in in_slot {
                    self.embeddings.step(input.row, &gradient, input.weight, rate_scale);
                }
            }
        }
    }
}

/// A gradient that several rows share, each with a factor of its own.
struct Gradient<'a> {
    values: &'a [f32],
    mean_square: f32,
}

impl<'a> Gradient<'a> {
    fn new(values: &'a [f32]) -> Self {
        Self { values, mean_square: dot(values, values) / values.len() as f32 }
    }
}

struct Embeddings {
    width: usize,
    values: Vec<f32>,
    /// For each row, the sum of its mean squared gradients: rare words take longer steps.
    squares: Vec<f32>,
}

impl Embeddings {
    fn new(shape: &Shape, random: &mut Random) -> Self {
        let values =
            (0..shape.rows * shape.width).map(|_| (random.fraction() - 0.5) * INITIAL_SPREAD);
        Self {
            width: shape.width,
            values: values.collect(),
            squares: vec![INITIAL_SQUARES; shape.rows],
        }
    }

    fn row(&self, row: u16) -> &[f32] {
        &self.values[usize::from(row) * self.width..][..self.width]
    }

    /// One step on the cross-entropy of a contrast. It also adds to `query_gradient`.
    fn learn_contrast(
        &mut self,
        contrast: &Contrast,
        query: &[f32],
        query_gradient: &mut [f32],
        rate_scale: f32,
    ) {
        let errors = self.errors(contrast, query);
        let in_error = || contrast.iter().zip(&errors).filter(|(_, error)| **error != 0.0);
        // The query's gradient is for the rows as they were, and a row may be listed twice.
        for (contender, &error) in in_error() {
            add_scaled(query_gradient, self.row(contender.row), error);
        }
        let row_gradient = Gradient::new(query);
        for (contender, &error) in in_error() {
            self.step(contender.row, &row_gradient, error, rate_scale);
        }
    }

    /// Each contender's probability, less 1 for the right one. Small errors become zero.
    fn errors(&self, contrast: &Contrast, query: &[f32]) -> Vec<f32> {
        let logit = |contender: &Contender| contender.offset + dot(query, self.row(contender.row));
        let mut errors: Vec<f32> = contrast.iter().map(logit).collect();
        softmax(&mut errors);
        for error in &mut errors {
            if *error < MIN_ERROR {
                *error = 0.0;
            }
        }
        // The errors that are kept must still sum to zero, or scores drift.
        errors[0] = -errors[1..].iter().sum::<f32>();
        errors
    }

    /// One step of Adagrad, for a row whose gradient is `factor` times `gradient`.
    fn step(&mut self, row: u16, gradient: &Gradient, factor: f32, rate_scale: f32) {
        let row = usize::from(row);
        self.squares[row] += factor * factor * gradient.mean_square;
        let step = -EMBEDDING_RATE * rate_scale * factor / self.squares[row].sqrt();
        for (value, slope) in self.values[row * self.width..].iter_mut().zip(gradient.values) {
            *value = (*value + step * slope).clamp(-MAX_EMBEDDING, MAX_EMBEDDING);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::binary::Reader;
    use crate::language::maths::network::Network;

    const SHAPE: Shape = Shape { rows: 8, width: 8, slots: 2, hidden: [32, 16] };
    const ANSWERS: [u16; 4] = [4, 5, 6, 7];

    /// The two slots hold the two bits of `case`, so the answer depends on which slot a row is in.
    fn inputs(case: usize) -> Vec<Input> {
        vec![Input::new(0, case as u16 % 2), Input::new(1, case as u16 / 2)]
    }

    #[test]
    fn a_written_network_knows_what_it_learned() {
        let mut trainer = Trainer::new(&SHAPE, &mut Random::new(1));
        for case in (0..ANSWERS.len()).cycle().take(300 * BATCH) {
            let mut contrast = ANSWERS.map(Contender::new).to_vec();
            contrast.swap(0, case);
            trainer.learn(Example { inputs: inputs(case), contrasts: vec![contrast] }, 0.5);
        }

        let mut writer = Writer::default();
        trainer.write(&mut writer);
        let network = Network::read(&SHAPE, &mut Reader::new(&writer.bytes)).unwrap();
        for case in 0..ANSWERS.len() {
            let mut chances = ANSWERS.map(network.scorer(&inputs(case)));
            softmax(&mut chances);
            assert!(chances[case] > 0.9, "{case}: {chances:?}");
        }
    }
}
