//! Arithmetic on floats. A matrix is a slice of its rows, one after another.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::Matrix;

pub fn matrix(values: &[f32], columns: usize) -> Matrix<'_, f32> {
    Matrix::from_data([values.len() / columns, columns], values)
}

/// Adds `left × right` to `sum`.
pub fn add_product(sum: &mut [f32], left: Matrix<f32>, right: Matrix<f32>) {
    gemm(sum, left, right, 1.0, 1.0);
}

/// As in BLAS: `sum` becomes `alpha × left × right + beta × sum`.
pub fn gemm(sum: &mut [f32], left: Matrix<f32>, right: Matrix<f32>, alpha: f32, beta: f32) {
    let left = GemmInputA::Unpacked(left);
    let right = GemmInputB::Unpacked(right);
    let options = GemmOptions { alpha, beta, ..GemmOptions::default() };
    GemmExecutor::<f32>::new().gemm(sum, left, right, options).expect("the shapes agree");
}

pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    // A sum for each lane, since a single sum would not vectorise.
    const LANES: usize = 8;
    let mut sums = [0.0; LANES];
    let (left_chunks, left_rest) = left.as_chunks::<LANES>();
    let (right_chunks, right_rest) = right.as_chunks::<LANES>();
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let rest = left_rest.iter().zip(right_rest).map(|(left, right)| left * right);
    rest.chain(sums).sum()
}

/// Adds `factor × addend` to the start of `sum`.
pub fn add_scaled(sum: &mut [f32], addend: &[f32], factor: f32) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += factor * addend;
    }
}

/// Rounds to signed bytes in that unit, as a model file stores them.
pub fn to_bytes(values: &[f32], unit: f32) -> Vec<u8> {
    values.iter().map(|value| ((value / unit).round() as i8).cast_unsigned()).collect()
}
