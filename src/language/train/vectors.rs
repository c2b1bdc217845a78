//! The arithmetic of training, on the widest vectors that the processor has.

use pulp::{Arch, Simd, WithSimd};

/// Sets each output to the dot product of `input` and the next row of `matrix`.
pub fn multiply(matrix: &[f32], input: &[f32], outputs: &mut [f32]) {
    Arch::new().dispatch(Multiply { matrix, input, outputs });
}

pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut product = [0.0];
    multiply(left, right, &mut product);
    product[0]
}

pub fn add_scaled(sum: &mut [f32], addend: &[f32], factor: f32) {
    Arch::new().dispatch(AddScaled { sum, addend, factor });
}

struct Multiply<'a> {
    matrix: &'a [f32],
    input: &'a [f32],
    outputs: &'a mut [f32],
}

impl WithSimd for Multiply<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let row = |index: usize| &self.matrix[index * self.input.len()..][..self.input.len()];
        // Four rows at a time share each load of the input, and hide each other's latency.
        let (fours, rest) = self.outputs.as_chunks_mut::<4>();
        for (index, outputs) in fours.iter_mut().enumerate() {
            *outputs = dots(simd, [0, 1, 2, 3].map(|at| row(4 * index + at)), self.input);
        }
        for (index, output) in rest.iter_mut().enumerate() {
            [*output] = dots(simd, [row(4 * fours.len() + index)], self.input);
        }
    }
}

/// Plain loops, as a closure would be compiled without the vector instructions.
#[inline(always)]
fn dots<S: Simd, const N: usize>(simd: S, rows: [&[f32]; N], input: &[f32]) -> [f32; N] {
    let (input, input_rest) = S::as_simd_f32s(input);
    let rows = rows.map(S::as_simd_f32s);
    let mut sums = [simd.splat_f32s(0.0); N];
    for (at, &value) in input.iter().enumerate() {
        for (sum, (row, _)) in sums.iter_mut().zip(rows) {
            *sum = simd.mul_add_e_f32s(row[at], value, *sum);
        }
    }
    let mut products = [0.0; N];
    for ((product, sum), (_, rest)) in products.iter_mut().zip(sums).zip(rows) {
        let rest: f32 = rest.iter().zip(input_rest).map(|(a, b)| a * b).sum();
        *product = simd.reduce_sum_f32s(sum) + rest;
    }
    products
}

struct AddScaled<'a> {
    sum: &'a mut [f32],
    addend: &'a [f32],
    factor: f32,
}

impl WithSimd for AddScaled<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (sums, sum_rest) = S::as_mut_simd_f32s(self.sum);
        let (addends, addend_rest) = S::as_simd_f32s(self.addend);
        for (sum, &addend) in sums.iter_mut().zip(addends) {
            *sum = simd.mul_add_e_f32s(simd.splat_f32s(self.factor), addend, *sum);
        }
        for (sum, addend) in sum_rest.iter_mut().zip(addend_rest) {
            *sum += self.factor * addend;
        }
    }
}
