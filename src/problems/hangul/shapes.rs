//! Finds the 4-connected shapes of an image in one pass from the top.
//!
//! A letter has exactly one run of black pixels in each of its rows: one long run, its horizontal
//! stroke, and otherwise single pixels in one column. So a shape is followed from run to run, and
//! whatever forks, merges or strays is no letter. That is a pixel-for-pixel check with no flood fill.

use std::ops::Range;

use super::bits::Bits;
use super::letters::{self, Letter, Side};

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
        if self.is_irregular {
            return None;
        }
        let vertical = Side::of(self.vertical? - self.left, self.width());
        let horizontal = self.horizontal.map(|row| Side::of(row - self.top, self.height()));
        letters::with_strokes(horizontal, vertical)
    }

    /// The row of the highest pixel in its leftmost column.
    pub fn left_edge_top(&self) -> usize {
        match self.horizontal {
            Some(row) if self.vertical != Some(self.left) => row,
            _ => self.top,
        }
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

    fn extend(&mut self, row: usize, run: Range<usize>) {
        let is_second_run_in_row = self.bottom > row;
        self.is_irregular |= is_second_run_in_row;
        if run.len() == 1 {
            self.is_irregular |= self.vertical.is_some_and(|column| column != run.start);
            self.vertical = Some(run.start);
        } else {
            self.is_irregular |= self.horizontal.is_some();
            self.horizontal = Some(row);
        }
        self.bottom = row + 1;
        self.left = self.left.min(run.start);
        self.right = self.right.max(run.end);
    }
}

#[derive(Default)]
pub struct Tracer {
    shapes: Vec<Shape>,
    above: Bits,
    current: Bits,
    /// For each column, the shape of its latest black pixel.
    owners: Vec<u32>,
    row: usize,
}

impl Tracer {
    /// Starts an image, in the memory of the last one.
    pub fn clear(&mut self, width: usize) {
        self.shapes.clear();
        self.above.clear(width);
        self.current.clear(width);
        self.owners.resize(self.owners.len().max(width), 0);
        self.row = 0;
    }

    /// Takes the next row, of `.` and `#` alone. Stops early once there are over `most` shapes.
    pub fn add_row(&mut self, pixels: &[u8], most: usize) {
        let Self { shapes, above, current, owners, row } = self;
        std::mem::swap(above, current);
        current.read(pixels);
        // Most ink is a vertical stroke going on, which changes nothing until it ends.
        above.ending_pixels(current, |column| shapes[owners[column] as usize].bottom = *row);
        current.new_runs(above, |run| {
            if shapes.len() > most {
                return;
            }
            let mut touched = None;
            above.runs_within(run.clone(), |column| {
                let owner = owners[column] as usize;
                touched = match touched {
                    Some(other) => Some(merge(shapes, other, owner)),
                    None => Some(owner),
                };
            });
            let shape = touched.unwrap_or(shapes.len());
            if touched.is_none() {
                shapes.push(Shape::new(*row, run.start));
            }
            shapes[shape].extend(*row, run.clone());
            owners[run].fill(shape as u32);
        });
        *row += 1;
    }

    pub fn count(&self) -> usize {
        self.shapes.len()
    }

    /// Ends the strokes that reach the last row.
    pub fn finish(&mut self) -> &[Shape] {
        let Self { shapes, above: white, current, owners, row } = self;
        white.erase();
        current.ending_pixels(white, |column| shapes[owners[column] as usize].bottom = *row);
        self.shapes.retain(|shape| !shape.is_absorbed);
        &self.shapes
    }
}

/// Two runs meet in one, so this is no letter. The earlier shape stands for the whole.
fn merge(shapes: &mut [Shape], one: usize, other: usize) -> usize {
    let earlier = one.min(other);
    let later = one.max(other);
    shapes[earlier].is_irregular = true;
    if later != earlier {
        shapes[later].is_absorbed = true;
    }
    earlier
}
