//! A row of pixels as bits, so that 64 columns are looked at in one step.

use std::ops::Range;

use wide::u8x16;

#[derive(Default)]
pub struct Bits(Vec<Word>);

#[derive(Clone, Copy, Default)]
struct Word {
    black: u64,
    /// The first pixel of each black run.
    starts: u64,
    /// The black pixels with white on both sides.
    lone: u64,
}

impl Bits {
    /// Makes it a white row. There is always a white column past the end, so that every run ends.
    pub fn clear(&mut self, width: usize) {
        self.0.clear();
        self.0.resize(width / 64 + 1, Word::default());
    }

    pub fn erase(&mut self) {
        self.0.fill(Word::default());
    }

    /// `pixels` are `.` and `#` alone, and as many as the row is wide.
    pub fn read(&mut self, pixels: &[u8]) {
        let (whole, rest) = pixels.as_chunks::<64>();
        self.0.iter_mut().zip(whole).for_each(|(word, pixels)| word.black = pack(pixels));
        self.0[whole.len()].black = pack(rest);
        let mut before = 0;
        for at in 0..self.0.len() {
            let (black, after) =
                (self.0[at].black, self.0.get(at + 1).map_or(0, |word| word.black));
            let starts = black & !(black << 1 | before >> 63);
            self.0[at] = Word { black, starts, lone: starts & !(black >> 1 | after << 63) };
            before = black;
        }
    }

    /// Visits each lone pixel that `below` does not have too.
    pub fn ending_pixels(&self, below: &Self, visit: impl FnMut(usize)) {
        each_bit(self.0.iter().zip(&below.0).map(|(own, below)| own.lone & !below.lone), visit);
    }

    /// Visits each run of black pixels, except a lone pixel that `above` has too.
    pub fn new_runs(&self, above: &Self, mut visit: impl FnMut(Range<usize>)) {
        let starts =
            self.0.iter().zip(&above.0).map(|(own, above)| own.starts & !(own.lone & above.lone));
        each_bit(starts, |start| visit(start..self.find(start, usize::MAX, |word| !word.black)));
    }

    /// Visits a column of each run that has a pixel in `columns`.
    #[inline(always)]
    pub fn runs_within(&self, columns: Range<usize>, mut visit: impl FnMut(usize)) {
        let mut column = self.find(columns.start, columns.end, |word| word.black);
        while column < columns.end {
            visit(column);
            column = self.find(column + 1, columns.end, |word| word.starts);
        }
    }

    /// The first column from `start` on that has its bit set. The search may stop once past `end`.
    #[inline(always)]
    fn find(&self, start: usize, end: usize, bits: impl Fn(&Word) -> u64) -> usize {
        let mut column = start;
        while column < end {
            match bits(&self.0[column / 64]) >> (column % 64) {
                0 => column = (column | 63) + 1,
                rest => return column + rest.trailing_zeros() as usize,
            }
        }
        column
    }
}

/// Most words are empty, in no pattern. Listing the others first spares a mispredicted branch for each.
#[inline(always)]
fn each_bit(words: impl Iterator<Item = u64>, mut visit: impl FnMut(usize)) {
    let mut words = words.enumerate().peekable();
    while words.peek().is_some() {
        let (mut filled, mut count) = ([(0, 0); 16], 0);
        for (at, bits) in words.by_ref().take(filled.len()) {
            filled[count % 16] = (64 * at, bits);
            count += usize::from(bits != 0);
        }
        let mut next = 0;
        while next < count {
            let (first, bits) = &mut filled[next % 16];
            visit(*first + bits.trailing_zeros() as usize);
            *bits &= *bits - 1;
            next += usize::from(*bits == 0);
        }
    }
}

/// A bit for each of up to 64 pixels.
#[inline]
fn pack(pixels: &[u8]) -> u64 {
    let (sixteens, rest) = pixels.as_chunks::<16>();
    let bits = rest.iter().rev().fold(0, |bits, &pixel| bits << 1 | u64::from(pixel == b'#'));
    sixteens.iter().rev().fold(bits, |bits, &sixteen| {
        bits << 16 | u64::from(u8x16::from_array(sixteen).simd_eq(b'#').to_bitmask())
    })
}
