//! The arithmetic of training. A matrix is a slice of its rows, one after another.

use pulp::bytemuck::{cast_slice, cast_slice_mut};
use pulp::{Arch, Simd, WithSimd};

/// A product is made in tiles of so many rows by so many vectors, which fit in 16 registers.
const TILE_ROWS: usize = 6;
const TILE_VECTORS: usize = 2;

/// Adds `left × right` to `sum`, on the widest vectors that the processor has. `right` and `sum`
/// have `columns` columns.
pub fn add_product(sum: &mut [f32], left: &[f32], right: &[f32], columns: usize) {
    Arch::new().dispatch(Product { sum, left, right, columns });
}

pub fn transposed(matrix: &[f32], columns: usize) -> Vec<f32> {
    let rows = matrix.len() / columns;
    let mut result = vec![0.0; matrix.len()];
    // A band of rows at a time, so that each line of the cache is used whole.
    for (index, band) in matrix.chunks(16 * columns).enumerate() {
        for (column, to) in result.chunks_exact_mut(rows).enumerate() {
            for (to, row) in to[16 * index..].iter_mut().zip(band.chunks_exact(columns)) {
                *to = row[column];
            }
        }
    }
    result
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

struct Product<'a> {
    sum: &'a mut [f32],
    left: &'a [f32],
    right: &'a [f32],
    columns: usize,
}

impl WithSimd for Product<'_> {
    type Output = ();

    /// Plain loops, as a closure would be compiled without the vector instructions.
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { sum, left, right, columns } = self;
        let depth = right.len() / columns;
        // The columns of `right` that one tile needs, side by side.
        let mut strip = vec![[simd.splat_f32s(0.0); TILE_VECTORS]; depth];
        for start in (0..columns).step_by(TILE_VECTORS * S::F32_LANES) {
            let width = (columns - start).min(TILE_VECTORS * S::F32_LANES);
            for (to, row) in strip.iter_mut().zip(right.chunks_exact(columns)) {
                cast_slice_mut(to)[..width].copy_from_slice(&row[start..][..width]);
            }
            let bands = sum.chunks_mut(TILE_ROWS * columns).zip(left.chunks(TILE_ROWS * depth));
            for (sums, band) in bands {
                for (sums, row) in sums.chunks_exact_mut(columns).zip(&tile(simd, band, &strip)) {
                    for (sum, value) in sums[start..].iter_mut().zip(cast_slice::<_, f32>(row)) {
                        *sum += value;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn tile<S: Simd>(
    simd: S,
    band: &[f32],
    strip: &[[S::f32s; TILE_VECTORS]],
) -> [[S::f32s; TILE_VECTORS]; TILE_ROWS] {
    // A band that is short of rows is made up with its first.
    let mut rows = [&band[..strip.len()]; TILE_ROWS];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = &band[index * strip.len() % band.len()..][..strip.len()];
    }
    let mut sums = [[simd.splat_f32s(0.0); TILE_VECTORS]; TILE_ROWS];
    for (at, vectors) in strip.iter().enumerate() {
        for (sums, row) in sums.iter_mut().zip(&rows) {
            for (sum, &vector) in sums.iter_mut().zip(vectors) {
                *sum = simd.mul_add_e_f32s(simd.splat_f32s(row[at]), vector, *sum);
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small whole numbers, so that every order of adding gives the same bits.
    fn matrix(size: usize, step: usize) -> Vec<f32> {
        (0..size).map(|at| (at * step % 11) as f32 - 5.0).collect()
    }

    #[test]
    fn a_product_is_the_dot_products_of_rows_and_columns_at_any_size() {
        for (rows, depth, columns) in [(1, 1, 1), (6, 8, 32), (7, 19, 33), (20, 3, 70), (5, 40, 9)]
        {
            let (left, right) = (matrix(rows * depth, 3), matrix(depth * columns, 7));
            let mut sum = vec![1.0; rows * columns];
            add_product(&mut sum, &left, &right, columns);
            let by_column = transposed(&right, columns);
            for (at, &found) in sum.iter().enumerate() {
                let (row, column) = (&left[at / columns * depth..][..depth], at % columns);
                let plain: f32 = (0..depth).map(|k| row[k] * right[k * columns + column]).sum();
                assert_eq!(found, 1.0 + plain, "{rows} × {depth} × {columns}");
                assert_eq!(dot(row, &by_column[column * depth..][..depth]), plain);
            }
        }
    }
}
