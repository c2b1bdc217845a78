//! Rounds rows of weights or activations to int8, with a scale for each row.

use rten_simd::SimdOp;
use rten_vecmath::MinMax;

/// Kernels take one operand unsigned, with this added.
pub const ZERO_POINT: u8 = 128;
/// The most for which `vpmaddubsw` cannot saturate: 2 * (128 + 79) * 79 fits in 16 bits. Other
/// kernels keep to the same limits, so that they give the same sums.
const MAX_VALUE: f32 = 79.0;
/// Within each `GROUP` of a row, the AVX2 kernel adds up every pair of `LANES` in 16 bits.
pub const GROUP: usize = 256;
pub const LANES: usize = 32;
/// So the magnitudes of such a pair's weights may add up to this, which leaves room to round them.
const MAX_PAIR_SUM: f32 = i16::MAX as f32 / MAX_VALUE - (GROUP / LANES) as f32;
/// A Hadamard rotation spreads an outlier over 2^8 numbers, so that less is lost to rounding. Rotating
/// both weights and activations leaves their product as it was.
const HADAMARD_ROUNDS: usize = 8;
/// 1.5 * 2^23. Adding it leaves a float's nearest integer in its low bits, and unlike `round` is
/// vectorised.
const ROUNDER: f32 = 12_582_912.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Activations,
    Weights,
    /// They are looked up and not multiplied, so they are not rotated.
    Embeddings,
}

#[derive(Clone)]
pub struct Quantized {
    pub values: Vec<i8>,
    pub scales: Vec<f32>,
    /// The length of a row, with its padding.
    pub depth: usize,
}

impl Quantized {
    /// `fill` writes each row in turn, so a row is made, rotated and rounded in the nearest cache.
    pub fn new<R>(
        role: Role,
        width: usize,
        rows: impl ExactSizeIterator<Item = R>,
        mut fill: impl FnMut(R, &mut [f32]),
    ) -> Self {
        let depth = width.next_multiple_of(LANES);
        let mut values = vec![0; rows.len() * depth];
        let mut scales = vec![0.0; rows.len()];
        let mut row = vec![0.0; depth];
        let mut spare = vec![0.0; depth];
        for ((source, values), scale) in rows.zip(values.chunks_mut(depth)).zip(&mut scales) {
            fill(source, &mut row[..width]);
            row[width..].fill(0.0);
            *scale = vectorized(
                #[inline(always)]
                || round(role, &mut row, &mut spare, values),
            );
        }
        Self { values, scales, depth }
    }

    pub fn row(&self, index: usize) -> impl Iterator<Item = f32> {
        let values = self.values[index * self.depth..][..self.depth].iter();
        values.map(move |&value| f32::from(value) * self.scales[index])
    }
}

/// Compiles whatever `work` inlines for the processor's widest vectors. The `FnOnce` bound matters:
/// without it a closure is called through a shim, which is compiled without them.
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Gives the scale.
#[inline(always)]
fn round(role: Role, row: &mut [f32], spare: &mut [f32], values: &mut [i8]) -> f32 {
    let mut gain = 1.0;
    if role != Role::Embeddings {
        for _ in 0..HADAMARD_ROUNDS / 2 {
            butterflies(row, spare);
            butterflies(spare, row);
            gain *= 2.0;
        }
    }
    let (low, high) = MinMax::new(row).dispatch();
    let limit = if role == Role::Embeddings { i8::MAX.into() } else { MAX_VALUE };
    let mut scale = high.max(-low).max(f32::EPSILON) / limit;
    if role == Role::Weights {
        scale = scale.max(largest_pair_sum(row) / MAX_PAIR_SUM);
    }
    let inverse = scale.recip();
    for (value, number) in values.iter_mut().zip(row) {
        *value = (*number * inverse + ROUNDER).to_bits() as i8;
    }
    scale / gain
}

fn largest_pair_sum(row: &[f32]) -> f32 {
    let mut largest = 0f32;
    for group in row.chunks(GROUP) {
        let mut sums = [0.0; LANES];
        for step in group.as_chunks::<LANES>().0 {
            for (sum, weight) in sums.iter_mut().zip(step) {
                *sum += weight.abs();
            }
        }
        for pair in sums.chunks(2) {
            largest = largest.max(pair[0] + pair[1]);
        }
    }
    largest
}

/// One round of a fast Walsh-Hadamard transform, in its constant-geometry form: every round is this
/// same loop, which compilers vectorise. It is a rotation, and a scaling by the square root of 2.
#[inline(always)]
fn butterflies(input: &[f32], output: &mut [f32]) {
    let (first, second) = input.split_at(input.len() / 2);
    for (pair, (a, b)) in output.as_chunks_mut().0.iter_mut().zip(first.iter().zip(second)) {
        *pair = [a + b, a - b];
    }
}
