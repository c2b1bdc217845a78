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
/// Adam's guard against a division by zero.
const EPSILON: f32 = 1e-8;
/// Added to every gradient. An idle weight's moments would otherwise decay into subnormal numbers,
/// which are slow.
const TINY_GRADIENT: f32 = 1e-15;
/// The scale of a row whose weights are all zero, or nearly so.
const LEAST_MAGNITUDE: f32 = 1e-9;

#[derive(Clone)]
pub struct Layers {
    layers: Vec<Layer>,
    steps: usize,
}

#[derive(Clone)]
struct Layer {
    inputs: usize,
    outputs: usize,
    /// One row for each output.
    weights: Parameters,
    biases: Parameters,
    /// The batch that it was last given.
    batch: Vec<f32>,
}

impl Layers {
    /// Untrained layers, whose output is zero.
    pub fn new(sizes: &[usize], random: &mut Random) -> Self {
        let mut layers = Vec::new();
        for (index, &[inputs, outputs]) in sizes.array_windows().enumerate() {
            let is_last = index + 2 == sizes.len();
            // He's initialisation, which keeps values the same size from layer to layer.
            let limit = if is_last { 0.0 } else { (6.0 / inputs as f32).sqrt() };
            let weights = (0..inputs * outputs).map(|_| (2.0 * random.fraction() - 1.0) * limit);
            layers.push(Layer {
                inputs,
                outputs,
                weights: Parameters::new(weights.collect()),
                biases: Parameters::new(vec![0.0; outputs]),
                batch: Vec::new(),
            });
        }
        Self { layers, steps: 0 }
    }

    pub fn write(&self, writer: &mut Writer) {
        for layer in &self.layers {
            layer.write(writer);
        }
    }

    /// A row of output for each row of `batch`.
    pub fn forward(&mut self, mut batch: Vec<f32>) -> Vec<f32> {
        for (index, layer) in self.layers.iter_mut().enumerate() {
            // A ReLU stands between each two layers.
            if index > 0 {
                for value in &mut batch {
                    *value = value.max(0.0);
                }
            }
            batch = layer.forward(batch);
        }
        batch
    }

    /// Takes the gradient of the last [`Self::forward`]'s output, and gives that of its input.
    pub fn learn(&mut self, output_gradient: Vec<f32>, rate: f32) -> Vec<f32> {
        let input_gradient = self.backward(output_gradient);
        self.steps += 1;
        let warm_up = (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        for parameters in self.parameters() {
            parameters.step(rate * warm_up);
        }
        input_gradient
    }

    fn backward(&mut self, mut gradient: Vec<f32>) -> Vec<f32> {
        for (index, layer) in self.layers.iter_mut().enumerate().rev() {
            gradient = layer.backward(&gradient);
            // No gradient passes where the ReLU gave zero.
            if index > 0 {
                for (slope, &input) in gradient.iter_mut().zip(&layer.batch) {
                    *slope = if input > 0.0 { *slope } else { 0.0 };
                }
            }
        }
        gradient
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut Parameters> {
        self.layers.iter_mut().flat_map(|layer| [&mut layer.weights, &mut layer.biases])
    }
}

impl Layer {
    fn forward(&mut self, batch: Vec<f32>) -> Vec<f32> {
        self.batch = batch;
        let rows = self.batch.len() / self.inputs;
        let mut output = self.biases.values.repeat(rows);
        let weights = matrix(&self.weights.values, self.inputs);
        add_product(&mut output, matrix(&self.batch, self.inputs), weights.transposed());
        output
    }

    /// Adds to the parameters' gradients, and returns the gradient of the input.
    fn backward(&mut self, output_gradient: &[f32]) -> Vec<f32> {
        for row in output_gradient.chunks_exact(self.outputs) {
            add_scaled(&mut self.biases.gradients, row, 1.0);
        }
        let output_gradient = matrix(output_gradient, self.outputs);
        let batch = matrix(&self.batch, self.inputs);
        add_product(&mut self.weights.gradients, output_gradient.transposed(), batch);

        let mut input_gradient = vec![0.0; self.batch.len()];
        add_product(
            &mut input_gradient,
            output_gradient,
            matrix(&self.weights.values, self.inputs),
        );
        input_gradient
    }

    /// Rounds each row's weights to bytes, as [`crate::language::maths::layers`] reads them.
    fn write(&self, writer: &mut Writer) {
        let mut weights = Vec::new();
        let mut terms = Vec::new();
        for (row, bias) in self.weights.values.chunks_exact(self.inputs).zip(&self.biases.values) {
            let largest = row.iter().map(|weight| weight.abs()).fold(LEAST_MAGNITUDE, f32::max);
            let unit = largest / f32::from(i8::MAX);
            weights.extend(to_bytes(row, unit));
            terms.extend(unit.to_le_bytes());
            terms.extend(bias.to_le_bytes());
        }
        writer.block(&weights);
        writer.block(&terms);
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

    /// Moves the values against their gradients, and clears those.
    fn step(&mut self, rate: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in
            self.values.iter_mut().zip(&self.gradients).zip(moments)
        {
            let gradient = gradient + TINY_GRADIENT;
            *mean = BETA_1 * *mean + (1.0 - BETA_1) * gradient;
            *square = BETA_2 * *square + (1.0 - BETA_2) * gradient * gradient;
            *value -= rate * (*mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *value);
        }
        self.gradients.fill(0.0);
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

    fn random_layers() -> Layers {
        let mut random = Random::new(1);
        let mut layers = Layers::new(&SIZES, &mut random);
        for value in values(&mut layers) {
            *value = random.fraction() - 0.45;
        }
        layers
    }

    /// Two rows.
    fn random_batch() -> Vec<f32> {
        let mut random = Random::new(2);
        (0..2 * SIZES[0]).map(|_| 2.0 * random.fraction() - 1.0).collect()
    }

    fn values(layers: &mut Layers) -> impl Iterator<Item = &mut f32> {
        layers.parameters().flat_map(|parameters| &mut parameters.values)
    }

    /// Checks a gradient against the loss a small step to either side.
    fn assert_slope(gradient: f32, nudged: impl Fn(f32) -> Vec<f32>) {
        let [above, below] = [1e-3, -1e-3].map(|step| dot(&nudged(step), &OUTPUT_GRADIENT));
        let slope = (above - below) / 2e-3;
        assert!((gradient - slope).abs() < 2e-3, "{gradient} against {slope}");
    }

    #[test]
    fn gradients_match_finite_differences() {
        let mut layers = random_layers();
        let batch = random_batch();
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
        let parameter_gradients = layers.parameters().flat_map(|parameters| &parameters.gradients);
        for (at, &gradient) in parameter_gradients.enumerate() {
            assert_slope(gradient, |step| {
                let mut layers = untouched.clone();
                *values(&mut layers).nth(at).unwrap() += step;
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
        let mut layers = random_layers();
        let batch = random_batch();
        let mut writer = Writer::default();
        layers.write(&mut writer);
        let stored = maths::layers::Layers::read(&SIZES, &mut Reader::new(&writer.bytes)).unwrap();
        let rounded = stored.apply(&batch[..SIZES[0]]);
        for (rounded, exact) in rounded.into_iter().zip(layers.forward(batch)) {
            assert!(exact.abs() > 0.05 && (rounded - exact).abs() < 0.01, "{rounded}, {exact}");
        }
    }
}
