//! An int8 matrix product for x86 processors that have AVX2 and no VNNI.
//!
//! `vpmaddubsw` gives 16-bit sums, and widening them takes a second multiplication. rten-gemm widens
//! each one, as it must for any input. Our [weights](super::quantize) are scaled so that a whole
//! `GROUP` adds up within 16 bits, which takes 9 multiplications in place of 16.

use std::arch::x86_64::__m256i as Vector;

use pulp::bytemuck::{cast, cast_slice};
use pulp::x86::V3;

use super::quantize::{GROUP, LANES, ZERO_POINT, vectorized};

pub const TILE_ROWS: usize = 2;
const TILE_COLUMNS: usize = 4;
const STEPS: usize = GROUP / LANES;

/// One row of the input.
#[derive(Clone, Copy)]
struct Row<'a> {
    steps: &'a [[i8; LANES]],
    /// The [`offset`] of each group.
    offsets: &'a [Vector],
}

/// `weights` has a row of `depth` for each column of `sums`, with [`ZERO_POINT`] added.
pub fn multiply(simd: V3, input: &[i8], weights: &[u8], depth: usize, sums: &mut [i32]) {
    vectorized(
        #[inline(always)]
        || {
            let steps = depth / LANES;
            let groups = steps.div_ceil(STEPS);
            let columns = weights.len() / depth;
            let inputs: Vec<&[[i8; LANES]]> = cast_slice(input).chunks(steps).collect();
            let mut offsets = Vec::with_capacity(inputs.len() * groups);
            for group in inputs.iter().flat_map(|row| row.chunks(STEPS)) {
                offsets.push(offset(simd, group));
            }
            let rows = inputs.into_iter().zip(offsets.chunks(groups));
            let rows: Vec<_> = rows.map(|(steps, offsets)| Row { steps, offsets }).collect();

            let tiles = cast_slice(weights).chunks(TILE_COLUMNS * steps);
            for (column, weights) in (0..).step_by(TILE_COLUMNS).zip(tiles) {
                // A tile at the edge repeats its last row or column.
                let used = weights.len() / steps;
                let weights = [0, 1, 2, 3].map(|at| &weights[at.min(used - 1) * steps..][..steps]);
                let outputs = sums.chunks_mut(TILE_ROWS * columns);
                for (rows, outputs) in rows.chunks(TILE_ROWS).zip(outputs) {
                    let tile = tile(simd, [rows[0], rows[rows.len() - 1]], weights);
                    for (output, tile_row) in outputs.chunks_mut(columns).zip(tile) {
                        match output[column..].first_chunk_mut() {
                            Some(whole) => *whole = tile_row,
                            None => output[column..].copy_from_slice(&tile_row[..used]),
                        }
                    }
                }
            }
        },
    );
}

/// What cancels the weights' zero point in one group. Sums wrap on the way, and end in range.
#[inline(always)]
fn offset(V3 { avx2, .. }: V3, group: &[[i8; LANES]]) -> Vector {
    let mut sum = cast([0i16; 16]);
    for &input in group {
        let products = avx2._mm256_maddubs_epi16(cast([ZERO_POINT; LANES]), cast(input));
        sum = avx2._mm256_sub_epi16(sum, products);
    }
    sum
}

#[inline(always)]
fn tile(
    V3 { avx2, sse2, .. }: V3,
    rows: [Row; TILE_ROWS],
    weights: [&[[u8; LANES]]; TILE_COLUMNS],
) -> [[i32; TILE_COLUMNS]; TILE_ROWS] {
    let steps = weights[0].len();
    let inputs = [&rows[0].steps[..steps], &rows[1].steps[..steps]];
    // This spares the inner loop its bounds checks.
    assert!(weights[1].len() == steps && weights[2].len() == steps && weights[3].len() == steps);
    let mut wide = [[cast([0i32; 8]); TILE_COLUMNS]; TILE_ROWS];
    for group in 0..steps.div_ceil(STEPS) {
        let mut narrow =
            [[rows[0].offsets[group]; TILE_COLUMNS], [rows[1].offsets[group]; TILE_COLUMNS]];
        for step in group * STEPS..steps.min((group + 1) * STEPS) {
            for (narrow, input) in narrow.iter_mut().zip(inputs) {
                for (sum, weights) in narrow.iter_mut().zip(weights) {
                    let products =
                        avx2._mm256_maddubs_epi16(cast(weights[step]), cast(input[step]));
                    *sum = avx2._mm256_add_epi16(*sum, products);
                }
            }
        }
        for (wide, &narrow) in wide.as_flattened_mut().iter_mut().zip(narrow.as_flattened()) {
            *wide = avx2._mm256_add_epi32(*wide, avx2._mm256_madd_epi16(narrow, cast([1i16; 16])));
        }
    }
    let mut sums = [[0; TILE_COLUMNS]; TILE_ROWS];
    for (sums, columns) in sums.iter_mut().zip(wide) {
        let left = avx2._mm256_hadd_epi32(columns[0], columns[1]);
        let right = avx2._mm256_hadd_epi32(columns[2], columns[3]);
        let [low, high] = cast(avx2._mm256_hadd_epi32(left, right));
        *sums = cast(sse2._mm_add_epi32(low, high));
    }
    sums
}
