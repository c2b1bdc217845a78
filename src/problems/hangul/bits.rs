//! A row of pixels as bits, so that 64 columns are looked at in one step.

use std::ops::Range;

use wide::u8x16;

/// The columns in a [`Chunk`].
const CHUNK: usize = u64::BITS as usize;

#[derive(Default)]
pub struct Bits {
    chunks: Vec<Chunk>,
}

/// The lowest bit of each field is the leftmost column.
#[derive(Clone, Copy, Default)]
struct Chunk {
    black: u64,
    /// The first pixel of each black run.
    starts: u64,
    /// The black pixels with white on both sides.
    lone: u64,
}

impl Bits {
    /// Makes it a white row. There is always a white column past the end, so that every run ends.
    pub fn clear(&mut self, width: usize) {
        self.chunks.clear();
        self.chunks.resize(width / CHUNK + 1, Chunk::default());
    }

    pub fn erase(&mut self) {
        self.chunks.fill(Chunk::default());
    }

    /// `pixels` are `.` and `#` alone, and as many as the row is wide.
    pub fn read(&mut self, pixels: &[u8]) {
        let (whole, rest) = pixels.as_chunks::<CHUNK>();
        for (chunk, pixels) in self.chunks.iter_mut().zip(whole) {
            chunk.black = pack(pixels);
        }
        self.chunks[whole.len()].black = pack(rest);

        let mut before = 0;
        for index in 0..self.chunks.len() {
            let black = self.chunks[index].black;
            let after = self.chunks.get(index + 1).map_or(0, |chunk| chunk.black);
            let black_on_left = black << 1 | before >> (CHUNK - 1);
            let black_on_right = black >> 1 | after << (CHUNK - 1);
            let starts = black & !black_on_left;
            self.chunks[index] = Chunk { black, starts, lone: starts & !black_on_right };
            before = black;
        }
    }

    /// Visits each lone pixel that `below` does not have too.
    pub fn ending_pixels(&self, below: &Self, visit: impl FnMut(usize)) {
        let pairs = self.chunks.iter().zip(&below.chunks);
        each_column(pairs.map(|(own, below)| own.lone & !below.lone), visit);
    }

    /// Visits each run of black pixels, except a lone pixel that `above` has too.
    pub fn new_runs(&self, above: &Self, mut visit: impl FnMut(Range<usize>)) {
        let pairs = self.chunks.iter().zip(&above.chunks);
        let starts = pairs.map(|(own, above)| own.starts & !(own.lone & above.lone));
        each_column(starts, |start| {
            let end = self.find(start..usize::MAX, |chunk| !chunk.black);
            visit(start..end);
        });
    }

    /// Visits a column of each run that has a pixel in `columns`.
    #[inline(always)]
    pub fn runs_within(&self, columns: Range<usize>, mut visit: impl FnMut(usize)) {
        let mut column = self.find(columns.clone(), |chunk| chunk.black);
        while column < columns.end {
            visit(column);
            column = self.find(column + 1..columns.end, |chunk| chunk.starts);
        }
    }

    /// The first of `columns` that has its bit set, or else some column past them.
    #[inline(always)]
    fn find(&self, columns: Range<usize>, bits: impl Fn(&Chunk) -> u64) -> usize {
        let mut column = columns.start;
        while column < columns.end {
            let from_here = bits(&self.chunks[column / CHUNK]) >> (column % CHUNK);
            if from_here != 0 {
                return column + from_here.trailing_zeros() as usize;
            }
            column += CHUNK - column % CHUNK;
        }
        column
    }
}

/// The set bits of a chunk that are still to be visited.
#[derive(Clone, Copy, Default)]
struct Pending {
    first_column: usize,
    bits: u64,
}

/// Visits the column of each set bit.
///
/// Most chunks have none, in no pattern. Listing the others first spares a mispredicted branch for
/// each.
#[inline(always)]
fn each_column(chunks: impl Iterator<Item = u64>, mut visit: impl FnMut(usize)) {
    const BATCH: usize = 16;
    let mut chunks = chunks.enumerate().peekable();
    while chunks.peek().is_some() {
        let mut list = [Pending::default(); BATCH];
        let mut count = 0;
        for (index, bits) in chunks.by_ref().take(BATCH) {
            // An empty chunk is written too, and the next one takes its place.
            list[count] = Pending { first_column: index * CHUNK, bits };
            count += usize::from(bits != 0);
        }
        let mut next = 0;
        while next < count {
            let pending = &mut list[next];
            visit(pending.first_column + pending.bits.trailing_zeros() as usize);
            pending.bits &= pending.bits - 1;
            next += usize::from(pending.bits == 0);
        }
    }
}

/// A bit for each of up to 64 pixels.
#[inline]
fn pack(pixels: &[u8]) -> u64 {
    let (sixteens, rest) = pixels.as_chunks::<16>();
    let mut bits = 0;
    for &pixel in rest.iter().rev() {
        bits = bits << 1 | u64::from(pixel == b'#');
    }
    for &sixteen in sixteens.iter().rev() {
        let is_black = u8x16::from_array(sixteen).simd_eq(b'#');
        bits = bits << 16 | u64::from(is_black.to_bitmask());
    }
    bits
}
