//! Dense ReLU layers: the body of all three small networks.
//!
//! Weights are signed bytes, read in place. Integer sums give the same bits on every processor.

use pulp::{Arch, Simd, WithSimd};

#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::language::binary::{ModelError, Reader, ensure};

/// Inputs are scaled up to this. With weights of up to 127, 4,000 products then fit an `i32`.
const INPUT_RANGE: f32 = 4095.0;
/// The scale of inputs that are all zero, or nearly so.
const LEAST_MAGNITUDE: f32 = 1e-6;

pub struct Layers<'a>(Vec<Layer<'a>>);

/// The bytes of an `f32`, which a file may hold at any alignment.
type StoredFloat = [u8; 4];

struct Layer<'a> {
    /// One row for each output.
    weights: &'a [u8],
    /// For each output, the unit of its weights and its bias.
    terms: &'a [[StoredFloat; 2]],
}

impl<'a> Layers<'a> {
    /// `sizes` are those of the input, and then of each layer's output.
    pub fn read(sizes: &[usize], reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let mut layers = Vec::new();
        for &[inputs, outputs] in sizes.array_windows() {
            let weights = reader.block()?;
            let (floats, _) = reader.block()?.as_chunks();
            let (terms, _) = floats.as_chunks();
            let has_right_size = weights.len() == inputs * outputs && terms.len() == outputs;
            ensure(has_right_size, "a network has the wrong size")?;
            layers.push(Layer { weights, terms });
        }
        Ok(Self(layers))
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        Arch::new().dispatch(ForwardPass { layers: &self.0, input })
    }
}

/// Plain loops, which `pulp` has compiled for the widest vectors that the processor has.
struct ForwardPass<'a> {
    layers: &'a [Layer<'a>],
    input: &'a [f32],
}

impl WithSimd for ForwardPass<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Vec<f32> {
        let widest = self.layers.iter().map(|layer| layer.terms.len()).max().unwrap_or(0);
        let mut values = Vec::with_capacity(widest);
        let mut sums = Vec::with_capacity(widest);
        let mut quantised = Vec::with_capacity(widest.max(self.input.len()));
        for (index, layer) in self.layers.iter().enumerate() {
            let input = if index == 0 { self.input } else { &values };
            let input_unit = quantise(input, &mut quantised);
            sum_rows(layer.weights, &quantised, &mut sums);

            // ReLU is a floor of zero, which the last layer does not have.
            let is_last = index + 1 == self.layers.len();
            let floor = if is_last { f32::MIN } else { 0.0 };
            values.resize(sums.len(), 0.0);
            for ((value, &sum), terms) in values.iter_mut().zip(&sums).zip(layer.terms) {
                let [weight_unit, bias] = terms.map(f32::from_le_bytes);
                *value = (sum as f32 * input_unit * weight_unit + bias).max(floor);
            }
        }
        values
    }
}

/// Sets `sums` to the dot product of each row of `weights` with `input`.
#[inline(always)]
fn sum_rows(weights: &[u8], input: &[i16], sums: &mut Vec<i32>) {
    sums.clear();
    #[cfg(target_arch = "x86_64")]
    x86::sum_rows(weights, input, sums);
    let rows_done = sums.len();
    for row in weights.chunks_exact(input.len()).skip(rows_done) {
        let mut sum = 0i32;
        for (weight, &value) in row.iter().zip(input) {
            sum = sum.wrapping_add(i32::from(weight.cast_signed()) * i32::from(value));
        }
        sums.push(sum);
    }
}

/// Scales `values` to [`INPUT_RANGE`] and rounds them into `quantised`. Returns what 1 stands for there.
#[inline(always)]
fn quantise(values: &[f32], quantised: &mut Vec<i16>) -> f32 {
    // Adding 1.5 × 2^23 leaves the nearest integer in the low bits. Unlike a cast, it vectorises.
    const ROUNDER: f32 = 12_582_912.0;
    // Positive floats are in the order of their bits, and a maximum of integers vectorises too.
    let mut largest_bits = LEAST_MAGNITUDE.to_bits();
    for value in values {
        largest_bits = largest_bits.max(value.abs().to_bits());
    }
    let factor = INPUT_RANGE / f32::from_bits(largest_bits);
    quantised.resize(values.len(), 0);
    for (rounded, value) in quantised.iter_mut().zip(values) {
        *rounded = (value * factor + ROUNDER).to_bits() as i16;
    }
    factor.recip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_gives_the_exact_sums_at_any_size() {
        for (inputs, outputs) in [(16, 4), (48, 7), (64, 1), (96, 9), (19, 9)] {
            let weights: Vec<u8> = (0..inputs * outputs).map(|at| (at * 37) as u8).collect();
            let terms = vec![[1f32, 0.0].map(f32::to_le_bytes); outputs];
            // With 4,095 as the largest, whole numbers stay as they are.
            let mut input: Vec<f32> = (0..inputs).map(|at| (at * 11 % 29) as f32 - 14.0).collect();
            input[0] = INPUT_RANGE;
            let sum = |row: &[u8]| -> f32 {
                row.iter()
                    .zip(&input)
                    .map(|(weight, value)| f32::from(weight.cast_signed()) * value)
                    .sum()
            };
            let found = Layers(vec![Layer { weights: &weights, terms: &terms }]).apply(&input);
            assert_eq!(found, weights.chunks(inputs).map(sum).collect::<Vec<_>>());
        }
    }

    #[test]
    fn quantising_rounds_to_the_nearest_unit_at_any_scale() {
        for scale in [1e-4, 1.0, 1e6] {
            let values: Vec<f32> = (-70..=50).map(|step| step as f32 * 0.37 * scale).collect();
            let mut quantised = Vec::new();
            let unit = quantise(&values, &mut quantised);
            assert_eq!((quantised[0], quantised[70]), (-4095, 0));
            for (value, quantised) in values.iter().zip(quantised) {
                assert!(
                    (f32::from(quantised) - value / unit).abs() <= 0.501,
                    "{value} became {quantised}"
                );
            }
        }
    }
}
