//! Images, each after a line with its rows and columns, closed by `0 0`.

use super::shapes::Tracer;
use super::{HEIGHTS, Image, PlacedLetter, WIDTHS, blocks};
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

pub fn parse<'a>(
    source: &Source<'a>,
    notes: &mut Notes,
    cancel: &Cancel,
) -> Result<Vec<Image<'a>>, Diagnostic> {
    let images = match source {
        Source::Text(text) => split(text::lines(text), notes)?,
        Source::Cases(cases) => cases.iter().map(|rows| Rows::bare(rows)).collect(),
    };
    let (mut tracer, mut shapes) = (Tracer::default(), 0);
    each_case(images, notes, |image, notes| {
        let letters = image.read(&mut tracer, &mut shapes, notes, cancel)?;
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
        let (height, width) = read_size(header, case, notes)?;
        if (height, width) == (0, 0) {
            break;
        }
        CASES.check(case)?;
        let rows = take_rows(&mut lines, height);
        if rows.len() != height {
            let next = match lines.clone().next() {
                Some(line) if line.is_blank() => "a blank line".to_owned(),
                Some(line) => quote(line.text),
                None => "the end".to_owned(),
            };
            let (declared, found) = (counted(height, "row"), rows.len());
            let detail = format!("image {case} declares {declared} and has {found} before {next}");
            let line = header.number + 1 + found.min(height);
            notes.error(Code::WrongRowCount, |code| {
                Diagnostic::new(code, detail).at(line, 1).in_case(case)
            })?;
        }
        images.push(Rows { line: header.number, rows, width });
    }
    notes.skip_blank_lines(&mut lines);
    if let Some(line) = lines.next() {
        notes.error(Code::TrailingText, |code| {
            line.fault(0, code, "text follows the closing `0 0`")
        })?;
    }
    if images.is_empty() { Err(no_cases()) } else { Ok(images) }
}

fn read_size(header: &Line, case: usize, notes: &mut Notes) -> Result<(usize, usize), Diagnostic> {
    let mut numbers = header.text.split_whitespace().map(number);
    let (Some(Some(height)), Some(Some(width)), None) =
        (numbers.next(), numbers.next(), numbers.next())
    else {
        let detail =
            format!("expected the numbers of rows and columns, not {}", quote(header.text));
        return Err(header.fault(0, Code::InvalidSize, detail).in_case(case));
    };
    match LINES.check(height).and(PIXELS.check(height.max(1).saturating_mul(width))) {
        Err(fault) => notes.error(fault.code, |_| fault.at(header.number, 1).in_case(case))?,
        Ok(()) => notes.expect_exactly(header, &format!("{height} {width}")),
    }
    Ok((height, width))
}

/// The rows that are there decide what is read. The declared height only settles whether a garbled
/// line is a bad row or a bad size line.
fn take_rows<'a>(lines: &mut Lines<'a>, height: usize) -> Vec<Line<'a>> {
    let mut rows = Vec::new();
    let is_framing =
        |line: &Line| line.text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace());
    while let Some(row) = lines.next_if(|line| {
        line.text.starts_with(['.', '#']) || (rows.len() < height && !is_framing(line))
    }) {
        rows.push(row);
    }
    rows
}

impl<'a> Rows<'a> {
    fn bare(rows: &[Line<'a>]) -> Self {
        let width = rows.first().map_or(0, |row| row.trimmed().chars().count());
        Self { line: 1, rows: rows.to_vec(), width }
    }

    /// `shapes` counts them over the whole input.
    fn read(
        &self,
        tracer: &mut Tracer,
        shapes: &mut usize,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Vec<PlacedLetter>, Diagnostic> {
        // A declared width is believed only as far as the first row bears it out.
        tracer.clear(self.rows.first().map_or(0, |row| row.text.len().min(self.width)));
        let mut is_sound = true;
        for (index, row) in self.rows.iter().enumerate() {
            cancel.check()?;
            is_sound &= self.check_row(index, notes)?;
            if is_sound {
                PIXELS.check((index + 1).saturating_mul(self.width))?;
                tracer.add_row(row.trimmed().as_bytes(), LETTERS.most - *shapes);
                LETTERS.check(*shapes + tracer.count())?;
            }
        }
        *shapes += tracer.count();
        self.check_bounds(notes);
        if !is_sound {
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
        // A fold has no early exit, so it vectorises.
        if !pixels.bytes().fold(true, |all, byte| all & is_pixel(byte)) {
            let offset = pixels.bytes().take_while(|&byte| is_pixel(byte)).count();
            notes.error(Code::InvalidCharacter, |_| {
                row.invalid_character(offset, "a pixel is `.` or `#`")
            })?;
            return Ok(false);
        }
        if pixels.len() != self.width {
            notes.error(Code::WrongRowLength, |code| {
                let (found, width) = (counted(pixels.len(), "pixel"), self.width);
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
        let (height, width) = (self.rows.len(), self.width);
        if !HEIGHTS.contains(&height) || !WIDTHS.contains(&width) {
            notes.warn(Code::OutOfBounds, |code| {
                let (least, most) =
                    ((HEIGHTS.start(), WIDTHS.start()), (HEIGHTS.end(), WIDTHS.end()));
                let allowed = format!("{}x{} to {}x{}", least.0, least.1, most.0, most.1);
                let detail =
                    format!("the image is {height}x{width}, where the statement allows {allowed}");
                Diagnostic::new(code, detail).at(self.line, 1)
            });
        }
    }

    fn check_border(&self, notes: &mut Notes) {
        let ink = |(index, row): (usize, &Line<'a>)| {
            let column = if index == 0 || index + 1 == self.rows.len() {
                row.text.find('#')
            } else {
                [0, self.width - 1].into_iter().find(|&column| row.text.as_bytes()[column] == b'#')
            };
            column.map(|column| (*row, column))
        };
        if let Some((row, column)) = self.rows.iter().enumerate().find_map(ink) {
            notes.warn(Code::InkOnBorder, |code| {
                row.fault(column, code, "the border of the image is not blank")
            });
        }
    }
}
