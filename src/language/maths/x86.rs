//! A layer's sums with x86's multiply-and-add instruction, which the compiler uses badly by itself.

use pulp::bytemuck::cast;
use pulp::x86::{V3, V4};

/// Sums as many of the rows as it can, which may be none.
#[inline(always)]
pub fn sum_rows(weights: &[u8], input: &[i16], sums: &mut Vec<i32>) {
    if let (Some(simd), (input, [])) = (V4::try_new(), input.as_chunks()) {
        sum_in_fours::<32, _>(simd, weights, input, sums);
    } else if let (Some(simd), (input, [])) = (V3::try_new(), input.as_chunks()) {
        sum_in_fours::<16, _>(simd, weights, input, sums);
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
    for band in weights.as_chunks().0.chunks_exact(4 * input.len()) {
        let mut lanes = [S::ZERO; 4];
        for (at, &piece) in input.iter().enumerate() {
            for (row, lanes) in lanes.iter_mut().enumerate() {
                *lanes = simd.add_products(*lanes, band[row * input.len() + at], piece);
            }
        }
        sums.extend(simd.totals(lanes));
    }
}

/// An instruction set that multiplies `N` pairs at once.
trait Vectors<const N: usize>: Copy {
    type Lanes: Copy;
    const ZERO: Self::Lanes;

    fn add_products(self, lanes: Self::Lanes, weights: [u8; N], input: [i16; N]) -> Self::Lanes;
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
        let (avx2, [a, b, c, d]) = (self.avx2, cast(lanes));
        let halves =
            avx2._mm256_hadd_epi32(avx2._mm256_hadd_epi32(a, b), avx2._mm256_hadd_epi32(c, d));
        let [low, high] = cast(halves);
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
