//! Dense ReLU layers in training: full precision, minibatches and backpropagation.

use crate::language::binary::Writer;
use crate::language::maths::vectors::{add_product, add_scaled, matrix, to_bytes};
use crate::random::Random;

/// How many rows make a batch.
pub const BATCH: usize = 192;
/// Adam's decay rates, for the first and the second moment.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// The learning rate rises over this many steps, in place of bias correction.
const WARM_UP_STEPS: f32 = 200.0;
/// Decoupled, as in AdamW.
const WEIGHT_DECAY: f32 = 0.02;

#[derive(Clone)]
pub struct Layers {
    layers: Vec<Layer>,
    steps: usize,
}

#[derive(Clone)]
struct Layer {
    /// One row for each output.
    weights: Parameters,
    biases: Parameters,
    /// The batch that it was last given.
    input: Vec<f32>,
}

impl Layers {
    /// Untrained layers, whose output is zero.
    pub fn new(sizes: &[usize], random: &mut Random) -> Self {
        let layer = |(index, pair): (usize, &[usize])| {
            let is_last = index + 2 == sizes.len();
            // He's initialisation, which keeps values the same size from layer to layer.
            let limit = if is_last { 0.0 } else { (6.0 / pair[0] as f32).sqrt() };
            let weights = (0..pair[0] * pair[1]).map(|_| (2.0 * random.fraction() - 1.0) * limit);
            let [weights, biases] = [weights.collect(), vec![0.0; pair[1]]].map(Parameters::new);
            Layer { weights, biases, input: Vec::new() }
        };
        Self { layers: sizes.windows(2).enumerate().map(layer).collect(), steps: 0 }
    }

    /// Rounds each row's weights to bytes, as [`crate::language::maths::layers`] reads them.
    pub fn write(&self, writer: &mut Writer) {
        for layer in &self.layers {
            let (mut weights, mut terms) = (Vec::new(), Vec::new());
            let rows = layer.weights.values.chunks_exact(layer.sizes().0);
            for (row, bias) in rows.zip(&layer.biases.values) {
                let unit =
                    row.iter().fold(1e-9, |largest, weight| weight.abs().max(largest)) / 127.0;
                weights.extend(to_bytes(row, unit));
                terms.extend([unit.to_le_bytes(), bias.to_le_bytes()].as_flattened());
            }
            writer.block(&weights);
            writer.block(&terms);
        }
    }

    /// A row of output for each row of `batch`.
    pub fn forward(&mut self, mut batch: Vec<f32>) -> Vec<f32> {
        for (index, layer) in self.layers.iter_mut().enumerate() {
            if index > 0 {
                batch.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            let (inputs, _) = layer.sizes();
            layer.input = batch;
            batch = layer.biases.values.repeat(layer.input.len() / inputs);
            let weights = matrix(&layer.weights.values, inputs);
            add_product(&mut batch, matrix(&layer.input, inputs), weights.transposed());
        }
        batch
    }

    /// Takes the gradient of the last [`Self::forward`]'s output, and gives that of its input.
    pub fn learn(&mut self, output_gradient: Vec<f32>, rate: f32) -> Vec<f32> {
        let input_gradient = self.backward(output_gradient);
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        self.parameters().for_each(|parameters| parameters.step(rate));
        input_gradient
    }

    fn backward(&mut self, mut gradient: Vec<f32>) -> Vec<f32> {
        for (index, layer) in self.layers.iter_mut().enumerate().rev() {
            let (inputs, outputs) = layer.sizes();
            for row in gradient.chunks_exact(outputs) {
                add_scaled(&mut layer.biases.gradients, row, 1.0);
            }
            let by_row = matrix(&gradient, outputs);
            let input = matrix(&layer.input, inputs);
            add_product(&mut layer.weights.gradients, by_row.transposed(), input);
            let mut earlier = vec![0.0; layer.input.len()];
            add_product(&mut earlier, by_row, matrix(&layer.weights.values, inputs));
            if index > 0 {
                for (gradient, &input) in earlier.iter_mut().zip(&layer.input) {
                    *gradient = if input > 0.0 { *gradient } else { 0.0 };
                }
            }
            gradient = earlier;
        }
        gradient
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut Parameters> {
        self.layers.iter_mut().flat_map(|layer| [&mut layer.weights, &mut layer.biases])
    }
}

impl Layer {
    /// How many inputs and outputs it has.
    fn sizes(&self) -> (usize, usize) {
        (self.weights.values.len() / self.biases.values.len(), self.biases.values.len())
    }
}

/// Values with their gradients and the moments of Adam (Kingma and Ba, 2015).
#[derive(Clone)]
struct Parameters {
    values: Vec<f32>,
    gradients: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Parameters {
    fn new(values: Vec<f32>) -> Self {
        let zeros = vec![0.0; values.len()];
        Self { values, gradients: zeros.clone(), means: zeros.clone(), squares: zeros }
    }

    fn step(&mut self, rate: f32) {
        let history = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in
            self.values.iter_mut().zip(&mut self.gradients).zip(history)
        {
            // The tiny terms keep an idle weight's numbers normal, as subnormal ones are slow.
            let gradient = std::mem::take(gradient) + 1e-15;
            *mean = BETA_1 * *mean + (1.0 - BETA_1) * gradient;
            *square = BETA_2 * *square + (1.0 - BETA_2) * gradient * gradient;
            *value -= rate * (*mean / (square.sqrt() + 1e-8) + WEIGHT_DECAY * *value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::binary::Reader;
    use crate::language::maths;
    use crate::language::maths::vectors::dot;

    /// Odd sizes, so that the vector code's remainders are used too.
    const SIZES: [usize; 4] = [19, 9, 6, 2];
    /// The loss is the dot product of a batch's two outputs and this, which is therefore its gradient.
    const OUTPUT_GRADIENT: [f32; 4] = [1.0, -0.5, 0.3, 0.8];

    fn example() -> (Layers, Vec<f32>) {
        let mut random = Random::new(1);
        let mut layers = Layers::new(&SIZES, &mut random);
        let values = layers.parameters().flat_map(|parameters| &mut parameters.values);
        values.for_each(|value| *value = random.fraction() - 0.45);
        (layers, (0..2 * SIZES[0]).map(|_| 2.0 * random.fraction() - 1.0).collect())
    }

    /// Checks a gradient against the loss a small step to either side.
    fn assert_slope(gradient: f32, nudged: impl Fn(f32) -> Vec<f32>) {
        let [above, below] = [1e-3, -1e-3].map(|step| dot(&nudged(step), &OUTPUT_GRADIENT));
        let slope = (above - below) / 2e-3;
        assert!((gradient - slope).abs() < 2e-3, "{gradient} against {slope}");
    }

    #[test]
    fn gradients_match_finite_differences() {
        let (mut layers, batch) = example();
        let untouched = layers.clone();
        layers.forward(batch.clone());
        let gradients = layers.backward(OUTPUT_GRADIENT.to_vec());
        assert!(gradients.iter().any(|gradient| gradient.abs() > 0.05));

        for (at, gradient) in gradients.into_iter().enumerate() {
            assert_slope(gradient, |step| {
                let mut batch = batch.clone();
                batch[at] += step;
                untouched.clone().forward(batch)
            });
        }
        for (at, &gradient) in
            layers.parameters().flat_map(|parameters| &parameters.gradients).enumerate()
        {
            assert_slope(gradient, |step| {
                let mut layers = untouched.clone();
                *layers
                    .parameters()
                    .flat_map(|parameters| &mut parameters.values)
                    .nth(at)
                    .unwrap() += step;
                layers.forward(batch.clone())
            });
        }
    }

    #[test]
    fn adam_steps_by_the_rate_whatever_the_size_of_the_gradient() {
        let mut parameters = Parameters::new(vec![0.0; 3]);
        let mut before = Vec::new();
        for _ in 0..2000 {
            before.clone_from(&parameters.values);
            parameters.gradients = vec![1e-3, -1e3, 0.0];
            parameters.step(1e-5);
        }
        for ((after, before), way) in parameters.values.iter().zip(before).zip([-1.0, 1.0, 0.0]) {
            assert!(((after - before) / 1e-5 - way).abs() < 0.01, "from {before} to {after}");
        }
    }

    #[test]
    fn weights_rounded_to_bytes_give_nearly_the_same_output() {
        let (mut layers, batch) = example();
        let mut writer = Writer::default();
        layers.write(&mut writer);
        let stored = maths::layers::Layers::read(&SIZES, &mut Reader(&writer.0)).unwrap();
        let rounded = stored.apply(&batch[..SIZES[0]]);
        for (rounded, exact) in rounded.into_iter().zip(layers.forward(batch)) {
            assert!(exact.abs() > 0.05 && (rounded - exact).abs() < 0.01, "{rounded}, {exact}");
        }
    }
}
