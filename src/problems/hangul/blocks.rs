//! Puts an image's shapes in reading order, and checks the statement's rules for them.

use std::hint::select_unpredictable;

use super::PlacedLetter;
use super::letters::{Letter, Side};
use super::shapes::Shape;
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic};

/// A shape that is a letter.
#[derive(Clone, Copy)]
struct Found<'a> {
    shape: &'a Shape,
    letter: &'static Letter,
}

/// A stroke, and how far along it the letter's other stroke meets it.
struct Junction {
    length: usize,
    offset: usize,
}

/// `first_line` is the line number of the image's first row.
pub fn read(
    shapes: &[Shape],
    first_line: usize,
    notes: &mut Notes,
) -> Result<Vec<PlacedLetter>, Diagnostic> {
    let mut rules = Rules { first_line, notes };
    let mut letters = Vec::with_capacity(shapes.len());
    for shape in shapes {
        match shape.letter() {
            Some(letter) => letters.push(Found { shape, letter }),
            None => rules.unknown(shape)?,
        }
    }
    let letters = in_reading_order(&letters);

    let mut placed = Vec::with_capacity(letters.len());
    let mut unread = &letters[..];
    let mut block = 0;
    while !unread.is_empty() {
        let (stacked, after) = split_first_block(unread);
        unread = after;
        block += 1;
        rules.check_block(stacked)?;
        for &found in stacked {
            rules.check_midpoint(found);
            placed.push(found.placed_in(block));
        }
    }
    Ok(placed)
}

/// By left edge, and then from the top.
fn in_reading_order<'a>(letters: &[Found<'a>]) -> Vec<Found<'a>> {
    // Plain numbers sort fastest, so each letter's place and index are packed into one. The limits
    // on pixels and on letters keep both within 32 bits.
    let height = letters.iter().map(|found| found.shape.bottom).max().unwrap_or(0);
    let mut keys = Vec::with_capacity(letters.len());
    for (index, Found { shape, .. }) in letters.iter().enumerate() {
        let place = shape.left * height + shape.left_edge_top();
        keys.push((place as u64) << u32::BITS | index as u64);
    }
    keys.sort_unstable();
    let index_in = |key: u64| key as u32 as usize;
    keys.into_iter().map(|key| letters[index_in(key)]).collect()
}

/// The letters before the first blank column, and the others.
fn split_first_block<'a, 'b>(letters: &'a [Found<'b>]) -> (&'a [Found<'b>], &'a [Found<'b>]) {
    let mut right = letters[0].shape.right;
    let mut count = 1;
    while let Some(next) = letters.get(count)
        && next.shape.left <= right
    {
        right = right.max(next.shape.right);
        count += 1;
    }
    letters.split_at(count)
}

impl Found<'_> {
    /// The limit on pixels keeps its box within 32 bits.
    fn placed_in(self, block: u32) -> PlacedLetter {
        PlacedLetter {
            letter: self.letter,
            block,
            row: self.shape.top as u32 + 1,
            column: self.shape.left as u32 + 1,
            width: self.shape.width() as u32,
            height: self.shape.height() as u32,
        }
    }
}

/// Notes the rules that an image breaks.
struct Rules<'a> {
    first_line: usize,
    notes: &'a mut Notes,
}

impl Rules<'_> {
    fn unknown(&mut self, shape: &Shape) -> Result<(), Diagnostic> {
        let detail = "the shape is no letter";
        self.notes.error(Code::UnknownShape, fault(self.first_line, shape, detail))
    }

    fn check_block(&mut self, stacked: &[Found]) -> Result<(), Diagnostic> {
        let first_line = self.first_line;
        match stacked {
            [_, _, third, ..] => {
                let detail = "a third letter shares these columns, but a block holds two at most";
                self.notes.error(Code::TooManyStacked, fault(first_line, third.shape, detail))?;
            }
            [first, second] if first.shape.left != second.shape.left => {
                let detail =
                    "two letters with no blank column between them must have the same left edge";
                self.notes.error(Code::MisalignedBlock, fault(first_line, second.shape, detail))?;
            }
            [upper, lower] if lower.shape.top <= upper.shape.bottom => {
                let detail = "a blank row must part the two letters of a block";
                self.notes.violation(Code::CrowdedBlock, fault(first_line, lower.shape, detail));
            }
            _ => {}
        }
        Ok(())
    }

    /// A right letter passes with one branch, since a random word would mispredict any other.
    fn check_midpoint(&mut self, Found { shape, letter }: Found) {
        let on_vertical = Junction {
            length: shape.height(),
            offset: shape.horizontal.unwrap_or(shape.top) - shape.top,
        };
        let on_horizontal = Junction {
            length: shape.width(),
            offset: shape.vertical.unwrap_or(shape.left) - shape.left,
        };
        let has_horizontal_stem = letter.horizontal == Some(Side::Middle);
        let has_stem = has_horizontal_stem | (letter.vertical == Side::Middle);
        let main = select_unpredictable(has_horizontal_stem, on_vertical, on_horizontal);
        if !has_stem | (main.length == 2 * main.offset + 1) {
            return;
        }
        if main.length.is_multiple_of(2) {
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
        let row = shape.top + 1;
        let column = shape.first_column + 1;
        let detail = format!("{detail} (row {row}, column {column} of the image)");
        Diagnostic::new(code, detail).at(first_line + shape.top, column)
    }
}
