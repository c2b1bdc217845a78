//! Finds the lines and the words in a paragraph's text, many bytes at a time.

use std::ops::Range;

use wide::u8x16;

/// A `u64` has a bit for each byte of a block.
const BLOCK: usize = 64;
/// A `u8` can count the words that end within this many bytes.
const SHORT_RUN: usize = 256;

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Each without its newline.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let mut ends = memchr::memchr_iter(b'\n', text);
    std::iter::from_fn(move || {
        let end = ends.next()?;
        let line = &text[start..end];
        start = end + 1;
        Some(line)
    })
}

/// Of the first line, or 0 if it has no newline. A call of `memchr` costs more than a short line does.
#[inline]
pub fn line_length(text: &[u8]) -> usize {
    let newlines = u8x16::from_array(padded(text)).simd_eq(u8x16::splat(b'\n')).to_bitmask();
    if newlines != 0 {
        return newlines.trailing_zeros() as usize;
    }
    memchr::memchr(b'\n', text).unwrap_or(0)
}

/// Where each word is.
pub fn spans(text: &[u8]) -> Spans<'_> {
    let letters = letter_bits(text);
    Spans { text, block_start: 0, letters, edges: letters ^ (letters << 1) }
}

/// How many words a text has, counting each copy. It may have any bytes.
pub fn count_occurrences(text: &[u8]) -> usize {
    let mut count = usize::from(text.last().is_some_and(u8::is_ascii_alphabetic));
    // Sums of bytes vectorise well, so the text is counted in short runs.
    for start in (0..text.len()).step_by(SHORT_RUN) {
        let end = text.len().min(start + SHORT_RUN + 1);
        let word_ends = text[start..end]
            .array_windows()
            .map(|[byte, next]| u8::from(byte.is_ascii_alphabetic() & !next.is_ascii_alphabetic()));
        count += usize::from(word_ends.sum::<u8>());
    }
    count
}

/// A loop over the bytes would mispredict a branch at the end of each word. This reads the ends off
/// a block's bits.
pub struct Spans<'a> {
    text: &'a [u8],
    block_start: usize,
    /// The letters of the current block.
    letters: u64,
    /// Its places where a word starts or ends, less those that have been given out.
    edges: u64,
}

impl Iterator for Spans<'_> {
    type Item = Span;

    #[inline]
    fn next(&mut self) -> Option<Span> {
        let start = self.next_edge()?;
        let end = self.next_edge()?;
        Some(Span { start: start as u32, end: end as u32 })
    }
}

impl Spans<'_> {
    #[inline]
    fn next_edge(&mut self) -> Option<usize> {
        while self.edges == 0 {
            self.block_start += BLOCK;
            let letter_before = self.letters >> (BLOCK - 1);
            self.letters = letter_bits(self.text.get(self.block_start..)?);
            self.edges = self.letters ^ (self.letters << 1 | letter_before);
        }
        let edge = self.block_start + self.edges.trailing_zeros() as usize;
        self.edges &= self.edges - 1;
        Some(edge)
    }
}

/// The first bytes of `text`, which goes on as blanks if it is shorter.
#[inline]
pub fn padded<const LENGTH: usize>(text: &[u8]) -> [u8; LENGTH] {
    text.first_chunk().copied().unwrap_or_else(|| {
        let mut bytes = [b' '; LENGTH];
        bytes[..text.len()].copy_from_slice(text);
        bytes
    })
}

/// A bit for each letter in the first block of `text`.
fn letter_bits(text: &[u8]) -> u64 {
    let block = padded::<BLOCK>(text);
    let mut bits = 0;
    for (index, &sixteen) in block.as_chunks::<16>().0.iter().enumerate() {
        // A paragraph's other bytes all sort before the letters.
        let bytes = u8x16::from_array(sixteen);
        let is_letter = bytes.max(u8x16::splat(b'A')).simd_eq(bytes);
        bits |= u64::from(is_letter.to_bitmask()) << (16 * index);
    }
    bits
}
