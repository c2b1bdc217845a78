//! An int8 linear layer, which is where nearly all of a pass's time goes.

use pulp::bytemuck::cast_slice_mut;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_tensor::Matrix;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::quantize::{Quantized, ZERO_POINT, vectorized};

type Gemm = GemmExecutor<u8, i8, i32>;

/// rten-gemm's kernels for VNNI and for Arm have tiles of so many rows, or of half as many.
const GEMM_TILE_ROWS: usize = 8;

pub struct Linear {
    weights: Weights,
    scales: Vec<f32>,
}

/// Laid out for the fastest kernel that the processor has.
enum Weights {
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3, Vec<u8>),
    Gemm(PackedBMatrix<i8>),
}

impl Linear {
    /// `weights` has a row for each output.
    pub fn new(weights: Quantized) -> Self {
        // Only a kernel without VNNI can saturate.
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V3::try_new().filter(|_| Gemm::new().may_saturate()) {
            let values = weights.values.into_iter().map(unsigned).collect();
            return Self { weights: Weights::Avx2(simd, values), scales: weights.scales };
        }
        Self::portable(weights)
    }

    pub fn portable(Quantized { values, scales, depth }: Quantized) -> Self {
        let values = Matrix::from_data([scales.len(), depth], &values[..]);
        Self { weights: Weights::Gemm(Gemm::new().prepack_b(values.transposed())), scales }
    }

    /// The kernel is at its best with a multiple of this many rows.
    pub fn tile_rows(&self) -> usize {
        match self.weights {
            #[cfg(target_arch = "x86_64")]
            Weights::Avx2(..) => avx2::TILE_ROWS,
            Weights::Gemm(_) => GEMM_TILE_ROWS,
        }
    }

    /// Writes a row of outputs for each row of `input` to the start of `buffer`, and gives that part.
    pub fn apply<'a>(&self, input: &Quantized, buffer: &'a mut [f32]) -> &'a mut [f32] {
        let output = &mut buffer[..input.scales.len() * self.scales.len()];
        // The integer sums go where the outputs will be, and are scaled in place.
        let sums = cast_slice_mut(output);
        match &self.weights {
            #[cfg(target_arch = "x86_64")]
            Weights::Avx2(simd, weights) => {
                avx2::multiply(*simd, &input.values, weights, input.depth, sums);
            }
            Weights::Gemm(weights) => multiply(input, weights, sums),
        }
        vectorized(|| {
            for (row, scale) in output.chunks_mut(self.scales.len()).zip(&input.scales) {
                for (sum, weight_scale) in row.iter_mut().zip(&self.scales) {
                    *sum = sum.to_bits() as i32 as f32 * weight_scale * scale;
                }
            }
        });
        output
    }
}

fn multiply(input: &Quantized, weights: &PackedBMatrix<i8>, sums: &mut [i32]) {
    let gemm = Gemm::new();
    let zero_point = &vec![ZERO_POINT; input.scales.len()];
    let values: Vec<_> = input.values.iter().copied().map(unsigned).collect();
    let values = Matrix::from_data([zero_point.len(), input.depth], &values[..]);
    let packed = gemm.prepack_a_quantized(values, QuantParams { zero_point });
    let packed = packed.expect("each row has a zero point");
    gemm.gemm(
        sums,
        GemmInputA::Packed(&packed),
        GemmInputB::Packed(weights),
        GemmOptions::default(),
    )
    .expect("the shapes agree");
}

fn unsigned(value: i8) -> u8 {
    ZERO_POINT.wrapping_add_signed(value)
}
