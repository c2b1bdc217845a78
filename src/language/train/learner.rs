//! A window network in training: gradient descent for the layers, Adagrad for the embeddings.

use super::layers::{Activations, Layers};
use super::vectors::{add_scaled, dot};
use crate::language::file::Writer;
use crate::language::layers::softmax;
use crate::language::network::{EMBEDDING_UNIT, Input, Shape};
use crate::random::Random;

const LAYER_RATE: f32 = 0.003;
const EMBEDDING_RATE: f32 = 0.12;
/// A longer gradient is shortened to this, so that one odd example cannot wreck the layers.
const MAX_GRADIENT: f32 = 4.0;

/// Rows that compete, each with a head start in nats. The first is the right one.
pub type Contest = Vec<(u16, f32)>;

pub struct Learner {
    embeddings: Embeddings,
    layers: Layers,
    activations: Activations,
    gradients: Activations,
}

impl Learner {
    pub fn new(shape: &Shape, random: &mut Random) -> Self {
        let values =
            (0..shape.rows * shape.width).map(|_| (random.fraction() - 0.5) * 0.3).collect();
        let embeddings = Embeddings { width: shape.width, values, squares: vec![0.01; shape.rows] };
        let layers = Layers::new(&shape.sizes(), random);
        Self {
            embeddings,
            activations: layers.activations(),
            gradients: layers.activations(),
            layers,
        }
    }

    /// `pace` falls from 1 to 0 over the course of training.
    pub fn learn(&mut self, inputs: &[Input], contests: &[Contest], pace: f32) {
        let Self { embeddings, layers, activations, gradients } = self;
        let slot =
            |input: &Input| input.slot * embeddings.width..(input.slot + 1) * embeddings.width;
        let slots: Vec<_> = inputs.iter().map(slot).collect();
        activations.input().fill(0.0);
        for (input, slot) in inputs.iter().zip(&slots) {
            add_scaled(
                &mut activations.input()[slot.clone()],
                embeddings.row(input.row),
                input.weight,
            );
        }
        layers.forward(activations);

        let (query, gradient) = (activations.output(), gradients.output());
        gradient.fill(0.0);
        for contest in contests {
            let score = |&(row, start): &(u16, f32)| start + dot(query, embeddings.row(row));
            let mut errors: Vec<f32> = contest.iter().map(score).collect();
            softmax(&mut errors);
            // Tiny errors are not worth a step. The rest must still sum to zero, or scores drift.
            errors.iter_mut().filter(|error| **error < 1e-3).for_each(|error| *error = 0.0);
            errors[0] = -errors[1..].iter().sum::<f32>();
            for (&(row, _), error) in contest.iter().zip(errors).filter(|pair| pair.1 != 0.0) {
                add_scaled(gradient, embeddings.row(row), error);
                embeddings.learn(row, query, error, pace);
            }
        }
        let length = dot(gradient, gradient).sqrt();
        if length < 0.01 {
            return;
        }
        layers.learn(activations, gradients, LAYER_RATE * pace * (MAX_GRADIENT / length).min(1.0));
        for (input, slot) in inputs.iter().zip(slots) {
            embeddings.learn(input.row, &gradients.input()[slot], input.weight, pace);
        }
    }

    pub fn write(&self, writer: &mut Writer) {
        let byte = |value: &f32| ((value / EMBEDDING_UNIT).round() as i8).cast_unsigned();
        writer.block(&self.embeddings.values.iter().map(byte).collect::<Vec<_>>());
        self.layers.write(writer);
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

    fn learn(&mut self, row: u16, gradient: &[f32], factor: f32, pace: f32) {
        let row = usize::from(row);
        self.squares[row] += factor * factor * dot(gradient, gradient) / self.width as f32;
        let step = -EMBEDDING_RATE * pace * factor / self.squares[row].sqrt();
        add_scaled(&mut self.values[row * self.width..][..self.width], gradient, step);
    }
}
