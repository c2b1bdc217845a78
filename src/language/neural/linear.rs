//! An int8 linear layer, which is where nearly all of a pass's time goes.
//!
//! Weights are quantized by row as they load, and activations by row as they come.

use pulp::bytemuck::{cast_slice, cast_slice_mut};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::MinMax;

type Kernel = GemmExecutor<u8, i8, i32>;

/// Seven bits, so that AVX2's `vpmaddubsw` cannot saturate. Other processors keep to it, to agree.
pub const MAX_WEIGHT: f32 = 63.0;

/// 1.5 * 2^23. Adding it leaves a float's nearest integer in its low bits, and unlike `round` is vectorised.
const ROUNDER: f32 = 12_582_912.0;

/// A matrix of int8, with a scale for each row.
pub struct QuantizedRows {
    values: Vec<u8>,
    scales: Vec<f32>,
}

impl QuantizedRows {
    pub fn with_capacity(rows: usize, width: usize) -> Self {
        Self { values: Vec::with_capacity(rows * width), scales: Vec::with_capacity(rows) }
    }

    pub fn push(&mut self, row: &[f32], max: f32) {
        let (low, high) = MinMax::new(row).dispatch();
        let scale = high.max(-low).max(f32::EPSILON) / max;
        round(row, scale, 0, &mut self.values);
        self.scales.push(scale);
    }

    pub fn row(&self, index: usize) -> impl Iterator<Item = f32> {
        let width = self.values.len() / self.scales.len();
        let values = self.values[index * width..][..width].iter();
        values.map(move |&value| f32::from(value.cast_signed()) * self.scales[index])
    }
}

pub struct Linear {
    weights: PackedBMatrix<i8>,
    scales: Vec<f32>,
}

impl Linear {
    /// A row for each output, with no number past [`MAX_WEIGHT`].
    pub fn new(QuantizedRows { values, scales }: QuantizedRows) -> Self {
        let weights = Matrix::from_data(
            [scales.len(), values.len() / scales.len()],
            cast_slice::<_, i8>(&values),
        );
        Self { weights: Kernel::new().prepack_b(weights.transposed()), scales }
    }

    /// A row of outputs for each row of `input`.
    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let width = self.weights.rows();
        let (mut bytes, mut row) = (Vec::with_capacity(input.len()), vec![0.0; width]);
        let quantize = |given: &[f32]| {
            row.copy_from_slice(given);
            hadamard(&mut row);
            let (low, high) = MinMax::new(&row).dispatch();
            // One step is spare, for rounding the zero point up.
            let scale = (high.max(0.0) - low.min(0.0)).max(f32::EPSILON) / 254.0;
            let zero = (-low / scale).ceil() as u8;
            round(&row, scale, zero, &mut bytes);
            (scale, zero)
        };
        let (scales, zeros): (Vec<f32>, Vec<u8>) = input.chunks(width).map(quantize).unzip();

        let kernel = Kernel::new();
        let bytes = Matrix::from_data([scales.len(), width], &bytes[..]);
        let mut output = vec![0f32; scales.len() * self.scales.len()];
        let product = kernel.prepack_a_quantized(bytes, QuantParams { zero_point: &zeros });
        let product = product.and_then(|bytes| {
            let (bytes, weights) = (GemmInputA::Packed(&bytes), GemmInputB::Packed(&self.weights));
            kernel.gemm(cast_slice_mut(&mut output), bytes, weights, GemmOptions::default())
        });
        product.expect("the shapes agree");
        pulp::Arch::new().dispatch(|| {
            for (row, scale) in output.chunks_mut(self.scales.len()).zip(scales) {
                for (sum, weight_scale) in row.iter_mut().zip(&self.scales) {
                    *sum = sum.to_bits() as i32 as f32 * weight_scale * scale;
                }
            }
        });
        output
    }
}

/// Appends the low byte of each `value / scale + zero`, to the nearest whole number.
fn round(row: &[f32], scale: f32, zero: u8, bytes: &mut Vec<u8>) {
    let (start, inverse, offset) = (bytes.len(), scale.recip(), ROUNDER + f32::from(zero));
    bytes.resize(start + row.len(), 0);
    pulp::Arch::new().dispatch(|| {
        for (byte, value) in bytes[start..].iter_mut().zip(row) {
            *byte = (value * inverse + offset).to_bits() as u8;
        }
    });
}

/// A Walsh-Hadamard rotation, which spreads outliers so that less is lost to quantization. Rotating
/// both weights and input leaves their product as it was.
pub fn hadamard(row: &mut [f32]) {
    let steps = row.len().trailing_zeros().min(6);
    let normaliser = 0.5f32.powf(steps as f32 / 2.0);
    pulp::Arch::new().dispatch(|| {
        for step in 1..=steps {
            let half = row.len() >> step;
            for part in row.chunks_exact_mut(2 * half) {
                let (first, second) = part.split_at_mut(half);
                for (a, b) in first.iter_mut().zip(second) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        row.iter_mut().for_each(|value| *value *= normaliser);
    });
}
