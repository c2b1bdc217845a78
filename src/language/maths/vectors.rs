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
    let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
    let options = GemmOptions { alpha, beta, ..GemmOptions::default() };
    GemmExecutor::<f32>::new().gemm(sum, left, right, options).expect("the shapes agree");
}

pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    // Separate sums, as one would not vectorise.
    let mut sums = [0.0; 8];
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    left_rest.iter().zip(right_rest).map(|(a, b)| a * b).chain(sums).sum()
}

pub fn add_scaled(sum: &mut [f32], addend: &[f32], factor: f32) {
    sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum += factor * addend);
}

/// Rounds to signed bytes in that unit, as a model file stores them.
pub fn to_bytes(values: &[f32], unit: f32) -> Vec<u8> {
    values.iter().map(|value| ((value / unit).round() as i8).cast_unsigned()).collect()
}
