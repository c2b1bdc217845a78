//! Puts an image's shapes in reading order, and checks the statement's rules for them.

use super::PlacedLetter;
use super::letters::{Letter, Side};
use super::shapes::Shape;
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic};

/// `first_line` is the line number of the image's first row.
pub fn read(
    shapes: &[Shape],
    first_line: usize,
    notes: &mut Notes,
) -> Result<Vec<PlacedLetter>, Diagnostic> {
    let mut reader = Reader { first_line, notes };
    let mut letters = Vec::with_capacity(shapes.len());
    for shape in shapes {
        match shape.letter() {
            Some(letter) => letters.push((shape, letter)),
            None => reader.unknown(shape)?,
        }
    }
    // Plain numbers sort fastest, so each letter's place and index are packed into one. The limits
    // on pixels and on letters keep both within 32 bits.
    let height = shapes.iter().map(|shape| shape.bottom).max().unwrap_or(0);
    let key = |(index, (shape, _)): (u64, &(&Shape, _))| {
        ((shape.left * height + shape.left_edge_top()) as u64) << 32 | index
    };
    let mut order: Vec<u64> = (0..).zip(&letters).map(key).collect();
    order.sort_unstable();
    let letters: Vec<_> = order.iter().map(|&key| letters[key as u32 as usize]).collect();

    let mut placed = Vec::with_capacity(letters.len());
    let mut right = 0;
    let blocks = letters.chunk_by(|(before, _), (after, _)| {
        right = right.max(before.right);
        after.left <= right
    });
    for (block, stacked) in (1..).zip(blocks) {
        reader.check_block(stacked)?;
        for &(shape, letter) in stacked {
            reader.check_midpoint(shape, letter);
            // The limit on pixels keeps these within 32 bits.
            let [row, column, width, height] =
                [shape.top + 1, shape.left + 1, shape.width(), shape.height()].map(|n| n as u32);
            placed.push(PlacedLetter { letter, block, row, column, width, height });
        }
    }
    Ok(placed)
}

struct Reader<'a> {
    first_line: usize,
    notes: &'a mut Notes,
}

impl Reader<'_> {
    fn unknown(&mut self, shape: &Shape) -> Result<(), Diagnostic> {
        self.notes
            .error(Code::UnknownShape, fault(self.first_line, shape, "the shape is no letter"))
    }

    fn check_block(&mut self, stacked: &[(&Shape, &Letter)]) -> Result<(), Diagnostic> {
        let first_line = self.first_line;
        match *stacked {
            [_, _, (third, _), ..] => {
                let detail = "a third letter shares these columns, but a block holds two at most";
                self.notes.error(Code::TooManyStacked, fault(first_line, third, detail))?;
            }
            [(first, _), (second, _)] if first.left != second.left => {
                let detail =
                    "two letters with no blank column between them must have the same left edge";
                self.notes.error(Code::MisalignedBlock, fault(first_line, second, detail))?;
            }
            [(upper, _), (lower, _)] if lower.top <= upper.bottom => {
                let detail = "a blank row must part the two letters of a block";
                self.notes.violation(Code::CrowdedBlock, fault(first_line, lower, detail));
            }
            _ => {}
        }
        Ok(())
    }

    fn check_midpoint(&mut self, shape: &Shape, letter: &Letter) {
        let across = (shape.height(), shape.horizontal.unwrap_or(shape.top) - shape.top);
        let down = (shape.width(), shape.vertical.unwrap_or(shape.left) - shape.left);
        let (is_across, is_down) =
            (letter.horizontal == Some(Side::Middle), letter.vertical == Side::Middle);
        let (length, crossing) = std::hint::select_unpredictable(is_across, across, down);
        if !(is_across | is_down) | (length == 2 * crossing + 1) {
            return;
        }
        if length % 2 == 0 {
            let detail =
                "the letter's main stroke has an even length, so its stem is off the midpoint";
            self.notes.warn(Code::EvenStroke, fault(self.first_line, shape, detail));
        } else {
            let detail = "the letter's stem is off the midpoint of its main stroke";
            self.notes.warn(Code::StemOffMidpoint, fault(self.first_line, shape, detail));
        }
    }
}

/// Points at the shape's first pixel.
fn fault(first_line: usize, shape: &Shape, detail: &str) -> impl FnOnce(Code) -> Diagnostic {
    move |code| {
        let (row, column) = (shape.top + 1, shape.first_column + 1);
        let detail = format!("{detail} (row {row}, column {column} of the image)");
        Diagnostic::new(code, detail).at(first_line + shape.top, column)
    }
}
