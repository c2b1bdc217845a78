//! A layer's sums with x86's multiply-and-add instruction, which the compiler uses badly by itself.

use pulp::bytemuck::cast;
use pulp::x86::{V3, V4};

/// Appends to `sums` the dot products of `input` with the first rows of `weights`. The caller does the
/// rows that are left, which are all of them if the processor or the input's length does not suit.
#[inline(always)]
pub fn sum_rows(weights: &[u8], input: &[i16], sums: &mut Vec<i32>) {
    if let Some(avx512) = V4::try_new()
        && let (pieces, []) = input.as_chunks::<32>()
    {
        sum_in_fours(avx512, weights, pieces, sums);
    } else if let Some(avx2) = V3::try_new()
        && let (pieces, []) = input.as_chunks::<16>()
    {
        sum_in_fours(avx2, weights, pieces, sums);
    }
}

/// Four rows share each load of the input.
#[inline(always)]
fn sum_in_fours<const N: usize, S: Vectors<N>>(
    simd: S,
    weights: &[u8],
    input: &[[i16; N]],
    sums: &mut Vec<i32>,
) {
    let (weights, _) = weights.as_chunks::<N>();
    for four_rows in weights.chunks_exact(4 * input.len()) {
        let mut row_lanes = [S::ZERO; 4];
        for (column, &piece) in input.iter().enumerate() {
            for (row, lanes) in row_lanes.iter_mut().enumerate() {
                *lanes = simd.add_products(*lanes, four_rows[row * input.len() + column], piece);
            }
        }
        sums.extend(simd.totals(row_lanes));
    }
}

/// An instruction set that multiplies `N` pairs at once.
trait Vectors<const N: usize>: Copy {
    /// One row's running sum, spread over a register.
    type Lanes: Copy;
    const ZERO: Self::Lanes;

    fn add_products(self, lanes: Self::Lanes, weights: [u8; N], input: [i16; N]) -> Self::Lanes;
    /// The sum of each row's lanes.
    fn totals(self, lanes: [Self::Lanes; 4]) -> [i32; 4];
}

impl Vectors<16> for V3 {
    type Lanes = [i32; 8];
    const ZERO: [i32; 8] = [0; 8];

    #[inline(always)]
    fn add_products(self, lanes: [i32; 8], weights: [u8; 16], input: [i16; 16]) -> [i32; 8] {
        let weights = self.avx2._mm256_cvtepi8_epi16(cast(weights));
        let products = self.avx2._mm256_madd_epi16(weights, cast(input));
        cast(self.avx2._mm256_add_epi32(cast(lanes), products))
    }

    #[inline(always)]
    fn totals(self, lanes: [[i32; 8]; 4]) -> [i32; 4] {
        let [first, second, third, fourth] = cast(lanes);
        let front = self.avx2._mm256_hadd_epi32(first, second);
        let back = self.avx2._mm256_hadd_epi32(third, fourth);
        let [low, high] = cast(self.avx2._mm256_hadd_epi32(front, back));
        cast(self.sse2._mm_add_epi32(low, high))
    }
}

impl Vectors<32> for V4 {
    type Lanes = [i32; 16];
    const ZERO: [i32; 16] = [0; 16];

    #[inline(always)]
    fn add_products(self, lanes: [i32; 16], weights: [u8; 32], input: [i16; 32]) -> [i32; 16] {
        let weights = self.avx512bw._mm512_cvtepi8_epi16(cast(weights));
        let products = self.avx512bw._mm512_madd_epi16(weights, cast(input));
        cast(self.avx512f._mm512_add_epi32(cast(lanes), products))
    }

    #[inline(always)]
    fn totals(self, lanes: [[i32; 16]; 4]) -> [i32; 4] {
        let mut narrow = [[0; 8]; 4];
        for (narrow, lanes) in narrow.iter_mut().zip(lanes) {
            let [low, high] = cast(lanes);
            *narrow = cast(self.avx2._mm256_add_epi32(low, high));
        }
        V3::totals(*self, narrow)
    }
}
