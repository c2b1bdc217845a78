//! Finds the 4-connected shapes of an image in one pass from the top.
//!
//! A letter has exactly one run of black pixels in each of its rows: one long run, its horizontal
//! stroke, and otherwise single pixels in one column. So a shape is followed from run to run, and
//! whatever forks, merges or strays is no letter. That is a pixel-for-pixel check with no flood fill.

use super::letters::{ALPHABET, Letter, Side};

/// Rows and columns count from 0, and the ends are exclusive.
pub struct Shape {
    pub top: usize,
    pub bottom: usize,
    pub left: usize,
    pub right: usize,
    /// The column of its first pixel.
    pub first_column: usize,
    /// The row of its long run.
    pub horizontal: Option<usize>,
    /// The column of its single pixels.
    pub vertical: Option<usize>,
    is_irregular: bool,
    /// Whether it turned out to be part of an earlier shape.
    is_absorbed: bool,
}

impl Shape {
    pub fn width(&self) -> usize {
        self.right - self.left
    }

    pub fn height(&self) -> usize {
        self.bottom - self.top
    }

    pub fn letter(&self) -> Option<&'static Letter> {
        let vertical =
            Side::of(self.vertical.filter(|_| !self.is_irregular)? - self.left, self.width());
        let horizontal = self.horizontal.map(|row| Side::of(row - self.top, self.height()));
        ALPHABET
            .iter()
            .find(|letter| letter.vertical == vertical && letter.horizontal == horizontal)
    }

    /// The row of the highest pixel in its leftmost column.
    pub fn left_edge_top(&self) -> usize {
        self.horizontal.filter(|_| self.vertical != Some(self.left)).unwrap_or(self.top)
    }

    fn new(row: usize, column: usize) -> Self {
        Self {
            top: row,
            bottom: row,
            left: column,
            right: column,
            first_column: column,
            horizontal: None,
            vertical: None,
            is_irregular: false,
            is_absorbed: false,
        }
    }

    fn extend(&mut self, row: usize, start: usize, end: usize) {
        let strays = if end - start == 1 {
            self.vertical.replace(start).is_some_and(|column| column != start)
        } else {
            self.horizontal.replace(row).is_some()
        };
        self.is_irregular |= strays || self.bottom > row;
        (self.bottom, self.left, self.right) = (row + 1, self.left.min(start), self.right.max(end));
    }
}

#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    shape: usize,
}

#[derive(Default)]
pub struct Tracer {
    shapes: Vec<Shape>,
    above: Vec<Run>,
    current: Vec<Run>,
    row: usize,
}

impl Tracer {
    /// Takes the next row, of `.` and `#` alone. Stops early once there are over `most` shapes.
    pub fn add_row(&mut self, pixels: &[u8], most: usize) {
        let (mut start, mut is_black, mut next_above) = (0, false, 0);
        // One word more than the pixels fill, so that a run at the right edge ends.
        for base in (0..=pixels.len()).step_by(64) {
            let bits = black_bits(&pixels[base..pixels.len().min(base + 64)]);
            let mut edges = bits ^ (bits << 1 | u64::from(is_black));
            while edges != 0 {
                let column = base + edges.trailing_zeros() as usize;
                edges &= edges - 1;
                if is_black {
                    self.add_run(start, column, &mut next_above);
                }
                (start, is_black) = (column, !is_black);
            }
            if self.shapes.len() > most {
                break;
            }
        }
        std::mem::swap(&mut self.above, &mut self.current);
        self.current.clear();
        self.row += 1;
    }

    pub fn count(&self) -> usize {
        self.shapes.len()
    }

    pub fn into_shapes(mut self) -> Vec<Shape> {
        self.shapes.retain(|shape| !shape.is_absorbed);
        self.shapes
    }

    fn add_run(&mut self, start: usize, end: usize, next_above: &mut usize) {
        while self.above.get(*next_above).is_some_and(|run| run.end <= start) {
            *next_above += 1;
        }
        let mut touching = self.above[*next_above..].iter().take_while(|run| run.start < end);
        let mut shape = touching.next().map_or(self.shapes.len(), |run| run.shape);
        if shape == self.shapes.len() {
            self.shapes.push(Shape::new(self.row, start));
        }
        for other in touching {
            let (earlier, later) = (shape.min(other.shape), shape.max(other.shape));
            self.shapes[earlier].is_irregular = true;
            self.shapes[later].is_absorbed |= later != earlier;
            shape = earlier;
        }
        self.shapes[shape].extend(self.row, start, end);
        self.current.push(Run { start, end, shape });
    }
}

/// A bit for each of up to 64 pixels. Of `#` and `.` only `#` is odd, and one multiplication
/// gathers the low bits of eight bytes.
fn black_bits(pixels: &[u8]) -> u64 {
    let (eights, rest) = pixels.as_chunks::<8>();
    let bits = rest.iter().rev().fold(0, |bits, pixel| bits << 1 | u64::from(pixel & 1));
    eights.iter().rev().fold(bits, |bits, eight| {
        let low_bits = u64::from_le_bytes(*eight) & 0x0101_0101_0101_0101;
        bits << 8 | low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
