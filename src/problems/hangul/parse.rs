//! Images, each after a line with its rows and columns, closed by `0 0`.

use super::bounds::{HEIGHTS, MAX_HEIGHT, MAX_WIDTH, MIN_HEIGHT, MIN_WIDTH, WIDTHS};
use super::shapes::Tracer;
use super::{Image, PlacedLetter, blocks};
use crate::cancel::Cancel;
use crate::contest::input::{CASES, LINES, Limit, Source, each_case, no_cases, number};
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic, counted, quote};
use crate::text::{self, Line, Lines};

pub const LETTERS: Limit = Limit { code: Code::TooManyLetters, most: 100_000, of: "letters" };
const PIXELS: Limit = Limit { code: Code::TooManyPixels, most: 1 << 28, of: "pixels in an image" };

/// The rows of an image, before they are read.
struct Rows<'a> {
    /// The number of the size line, or of the first row if there is none.
    line: usize,
    rows: Vec<Line<'a>>,
    width: usize,
}

/// What the line before an image declares.
#[derive(PartialEq)]
struct DeclaredSize {
    height: usize,
    width: usize,
}

const TERMINATOR: DeclaredSize = DeclaredSize { height: 0, width: 0 };

pub fn parse<'a>(
    source: &Source<'a>,
    notes: &mut Notes,
    cancel: &Cancel,
) -> Result<Vec<Image<'a>>, Diagnostic> {
    let images = match source {
        Source::Text(text) => split(text::lines(text), notes)?,
        Source::Cases(cases) => cases.iter().map(|rows| Rows::bare(rows)).collect(),
    };
    let mut tracer = Tracer::default();
    let mut earlier_shapes = 0;
    each_case(images, notes, |image, notes| {
        let letters = image.read(&mut tracer, &mut earlier_shapes, notes, cancel)?;
        Ok(Image { rows: image.rows, letters })
    })
}

fn split<'a>(mut lines: Lines<'a>, notes: &mut Notes) -> Result<Vec<Rows<'a>>, Diagnostic> {
    let mut images = Vec::new();
    loop {
        notes.skip_blank_lines(&mut lines);
        let Some(header) = &lines.next() else {
            let detail = "the closing line `0 0` is missing";
            notes.warn(Code::MissingTerminator, |code| {
                Diagnostic::new(code, detail).at(lines.number, 1)
            });
            break;
        };
        let case = images.len() + 1;
        let size = read_size(header, case, notes)?;
        if size == TERMINATOR {
            break;
        }
        CASES.check(case)?;
        let rows = take_rows(&mut lines, size.height);
        if rows.len() != size.height {
            notes.error(Code::WrongRowCount, |code| {
                let declared = counted(size.height, "row");
                let found = rows.len();
                let next = describe_next(lines.clone());
                let detail =
                    format!("image {case} declares {declared} and has {found} before {next}");
                let line = header.number + 1 + found.min(size.height);
                Diagnostic::new(code, detail).at(line, 1).in_case(case)
            })?;
        }
        images.push(Rows { line: header.number, rows, width: size.width });
    }
    notes.skip_blank_lines(&mut lines);
    if let Some(line) = lines.next() {
        notes.error(Code::TrailingText, |code| {
            line.fault(0, code, "text follows the closing `0 0`")
        })?;
    }
    if images.is_empty() { Err(no_cases()) } else { Ok(images) }
}

fn describe_next(mut lines: Lines) -> String {
    match lines.next() {
        Some(line) if line.is_blank() => "a blank line".to_owned(),
        Some(line) => quote(line.text),
        None => "the end".to_owned(),
    }
}

fn read_size(header: &Line, case: usize, notes: &mut Notes) -> Result<DeclaredSize, Diagnostic> {
    let Some(size) = two_numbers(header.text) else {
        let detail =
            format!("expected the numbers of rows and columns, not {}", quote(header.text));
        return Err(header.fault(0, Code::InvalidSize, detail).in_case(case));
    };
    let pixels = size.height.max(1).saturating_mul(size.width);
    if let Err(fault) = LINES.check(size.height).and(PIXELS.check(pixels)) {
        notes.error(fault.code, |_| fault.at(header.number, 1).in_case(case))?;
    } else if notes.is_strict() {
        notes.expect_exactly(header, &format!("{} {}", size.height, size.width));
    }
    Ok(size)
}

fn two_numbers(text: &str) -> Option<DeclaredSize> {
    let mut words = text.split_whitespace();
    let height = number(words.next()?)?;
    let width = number(words.next()?)?;
    words.next().is_none().then_some(DeclaredSize { height, width })
}

/// The rows that are there decide what is read. The declared height only settles whether a garbled
/// line is a bad row or a bad size line.
fn take_rows<'a>(lines: &mut Lines<'a>, height: usize) -> Vec<Line<'a>> {
    let is_framing = |character: char| character.is_ascii_digit() || character.is_whitespace();
    let mut rows = Vec::new();
    loop {
        let is_row_due = rows.len() < height;
        let is_row = |line: &Line| {
            line.text.starts_with(['.', '#']) || (is_row_due && !line.text.chars().all(is_framing))
        };
        match lines.next_if(is_row) {
            Some(row) => rows.push(row),
            None => return rows,
        }
    }
}

impl<'a> Rows<'a> {
    fn bare(rows: &[Line<'a>]) -> Self {
        let width = rows.first().map_or(0, |row| row.trimmed().chars().count());
        Self { line: 1, rows: rows.to_vec(), width }
    }

    /// `earlier_shapes` counts those of the whole input, which has one limit.
    fn read(
        &self,
        tracer: &mut Tracer,
        earlier_shapes: &mut usize,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<PlacedLetter>, Diagnostic> {
        // A declared width is believed only as far as the first row bears it out.
        let first_row_bytes = self.rows.first().map_or(0, |row| row.text.len());
        tracer.clear(self.width.min(first_row_bytes));
        let mut can_trace = true;
        for (index, row) in self.rows.iter().enumerate() {
            cancel.check()?;
            can_trace &= self.check_row(index, notes)?;
            if can_trace {
                PIXELS.check((index + 1).saturating_mul(self.width))?;
                tracer.add_row(row.trimmed().as_bytes(), LETTERS.most - *earlier_shapes);
                LETTERS.check(*earlier_shapes + tracer.count())?;
            }
        }
        *earlier_shapes += tracer.count();
        self.check_bounds(notes);
        if !can_trace {
            return Ok(Vec::new());
        }
        if tracer.count() == 0 {
            let detail = "the image has no letter";
            notes.error(Code::EmptyImage, |code| Diagnostic::new(code, detail).at(self.line, 1))?;
            return Ok(Vec::new());
        }
        self.check_border(notes);
        blocks::read(tracer.finish(), self.rows[0].number, notes)
    }

    /// Whether the row can be traced.
    fn check_row(&self, index: usize, notes: &mut Notes) -> Result<bool, Diagnostic> {
        let row = &self.rows[index];
        let pixels = row.trimmed();
        let is_pixel = |byte: u8| (byte == b'.') | (byte == b'#');
        if !text::all_bytes(pixels.as_bytes(), is_pixel) {
            let offset = pixels.bytes().take_while(|&byte| is_pixel(byte)).count();
            notes.error(Code::InvalidCharacter, |_| {
                row.invalid_character(offset, "a pixel is `.` or `#`")
            })?;
            return Ok(false);
        }
        if pixels.len() != self.width {
            notes.error(Code::WrongRowLength, |code| {
                let found = counted(pixels.len(), "pixel");
                let width = self.width;
                let detail = format!("row {} of the image has {found}, not {width}", index + 1);
                row.fault(pixels.len().min(width), code, detail)
            })?;
            return Ok(false);
        }
        if pixels.len() != row.text.len() {
            notes.expect_exactly(row, pixels);
        }
        Ok(true)
    }

    fn check_bounds(&self, notes: &mut Notes) {
        let height = self.rows.len();
        let width = self.width;
        if !HEIGHTS.contains(&height) || !WIDTHS.contains(&width) {
            notes.warn(Code::OutOfBounds, |code| {
                let allowed = format!("{MIN_HEIGHT}x{MIN_WIDTH} to {MAX_HEIGHT}x{MAX_WIDTH}");
                let detail =
                    format!("the image is {height}x{width}, where the statement allows {allowed}");
                Diagnostic::new(code, detail).at(self.line, 1)
            });
        }
    }

    /// Notes the first ink on it.
    fn check_border(&self, notes: &mut Notes) {
        let sides = [0, self.width - 1];
        for (index, row) in self.rows.iter().enumerate() {
            let is_outermost = index == 0 || index + 1 == self.rows.len();
            let inked_column = if is_outermost {
                row.text.find('#')
            } else {
                sides.into_iter().find(|&column| row.text.as_bytes()[column] == b'#')
            };
            if let Some(column) = inked_column {
                notes.warn(Code::InkOnBorder, |code| {
                    row.fault(column, code, "the border of the image is not blank")
                });
                return;
            }
        }
    }
}
