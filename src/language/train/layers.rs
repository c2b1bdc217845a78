//! Dense layers in training: full precision, and gradient descent.

use super::vectors::{add_scaled, multiply};
use crate::language::file::Writer;
use crate::random::Random;

#[derive(Clone)]
pub struct Layers(Vec<Layer>);

/// The input, then each layer's output.
#[derive(Clone)]
pub struct Activations(Vec<Vec<f32>>);

impl Activations {
    pub fn input(&mut self) -> &mut [f32] {
        &mut self.0[0]
    }

    pub fn output(&mut self) -> &mut [f32] {
        self.0.last_mut().expect("there is always an input")
    }
}

#[derive(Clone)]
struct Layer {
    inputs: usize,
    /// One row for each output.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

impl Layers {
    /// Untrained layers, whose output is zero.
    pub fn new(sizes: &[usize], random: &mut Random) -> Self {
        let layer = |(index, pair): (usize, &[usize])| {
            let is_last = index + 2 == sizes.len();
            let reach = if is_last { 0.0 } else { (6.0 / pair[0] as f32).sqrt() };
            let weights = (0..pair[0] * pair[1]).map(|_| (2.0 * random.fraction() - 1.0) * reach);
            Layer { inputs: pair[0], weights: weights.collect(), biases: vec![0.0; pair[1]] }
        };
        Self(sizes.windows(2).enumerate().map(layer).collect())
    }

    /// Rounds each row's weights to bytes, as [`crate::language::layers`] reads them.
    pub fn write(&self, writer: &mut Writer) {
        for layer in &self.0 {
            let (mut weights, mut terms) = (Vec::new(), Vec::new());
            for (row, bias) in layer.weights.chunks_exact(layer.inputs).zip(&layer.biases) {
                let unit =
                    row.iter().fold(1e-9, |largest, weight| weight.abs().max(largest)) / 127.0;
                weights.extend(
                    row.iter().map(|weight| ((weight / unit).round() as i8).cast_unsigned()),
                );
                terms.extend([unit.to_le_bytes(), bias.to_le_bytes()].as_flattened());
            }
            writer.block(&weights);
            writer.block(&terms);
        }
    }

    pub fn activations(&self) -> Activations {
        let outputs = self.0.iter().map(|layer| layer.biases.len());
        Activations([self.0[0].inputs].into_iter().chain(outputs).map(|n| vec![0.0; n]).collect())
    }

    pub fn forward(&self, activations: &mut Activations) {
        for (index, layer) in self.0.iter().enumerate() {
            let (before, after) = activations.0.split_at_mut(index + 1);
            multiply(&layer.weights, &before[index], &mut after[0]);
            let floor = if index + 1 == self.0.len() { f32::MIN } else { 0.0 };
            for (output, bias) in after[0].iter_mut().zip(&layer.biases) {
                *output = (*output + bias).max(floor);
            }
        }
    }

    /// One step of gradient descent. Takes the gradient in `gradients.output()`, and leaves the
    /// input's in `gradients.input()`.
    pub fn learn(&mut self, activations: &Activations, gradients: &mut Activations, rate: f32) {
        let last = self.0.len() - 1;
        for (index, layer) in self.0.iter_mut().enumerate().rev() {
            let (before, after) = gradients.0.split_at_mut(index + 1);
            before[index].fill(0.0);
            for (unit, row) in layer.weights.chunks_exact_mut(layer.inputs).enumerate() {
                if index == last || activations.0[index + 1][unit] > 0.0 {
                    let gradient = after[0][unit];
                    add_scaled(&mut before[index], row, gradient);
                    add_scaled(row, &activations.0[index], -rate * gradient);
                    layer.biases[unit] -= rate * gradient;
                }
            }
        }
    }
}
