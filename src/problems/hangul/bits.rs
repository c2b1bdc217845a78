//! A row of pixels as bits, so that 64 columns are looked at in one step.

use std::ops::Range;

#[derive(Default)]
pub struct Bits {
    black: Vec<u64>,
    /// The black pixels with white on both sides.
    lone: Vec<u64>,
}

impl Bits {
    pub fn clear(&mut self) {
        self.black.clear();
        self.lone.clear();
    }

    /// `pixels` are `.` and `#` alone.
    pub fn read(&mut self, pixels: &[u8]) {
        self.clear();
        let (whole, rest) = pixels.as_chunks::<64>();
        self.black.extend(whole.iter().map(|pixels| pack(pixels)));
        // Even if it is empty, so that a run at the right edge ends.
        self.black.push(pack(rest));
        let black = |index: usize| self.black.get(index).copied().unwrap_or(0);
        self.lone.extend((0..self.black.len()).map(|at| {
            let left = black(at) << 1 | black(at.wrapping_sub(1)) >> 63;
            let right = black(at) >> 1 | black(at + 1) << 63;
            black(at) & !left & !right
        }));
    }

    pub fn get(&self, column: usize) -> bool {
        self.black.get(column / 64).is_some_and(|bits| bits >> (column % 64) & 1 == 1)
    }

    /// Visits each run of black pixels, except a lone pixel that `other` has too.
    pub fn runs_unless_steady(&self, other: &Self, mut visit: impl FnMut(Range<usize>)) {
        let (mut start, mut is_black) = (0, false);
        for (at, (black, lone)) in self.black.iter().zip(&self.lone).enumerate() {
            let bits = black & !(lone & other.lone.get(at).unwrap_or(&0));
            let mut edges = bits ^ (bits << 1 | u64::from(is_black));
            while edges != 0 {
                let column = 64 * at + edges.trailing_zeros() as usize;
                edges &= edges - 1;
                if is_black {
                    visit(start..column);
                }
                (start, is_black) = (column, !is_black);
            }
        }
    }
}

/// A bit for each of up to 64 pixels. Of `#` and `.` only `#` is odd, and one multiplication
/// gathers the low bits of eight bytes.
#[inline]
fn pack(pixels: &[u8]) -> u64 {
    let (eights, rest) = pixels.as_chunks::<8>();
    let bits = rest.iter().rev().fold(0, |bits, pixel| bits << 1 | u64::from(pixel & 1));
    eights.iter().rev().fold(bits, |bits, eight| {
        let low_bits = u64::from_le_bytes(*eight) & 0x0101_0101_0101_0101;
        bits << 8 | low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
