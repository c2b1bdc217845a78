//! The ways to shrink a failing input of hangul. They move and resize letters, and never edit pixels,
//! so nearly every result is legal.

use std::ops::Range;

use super::bounds::{HEIGHTS, WIDTHS};
use super::canvas::{Canvas, Stretch};
use super::glyph::{Glyph, Lengths};
use super::letters::Letter;
use super::{Hangul, Image};
use crate::contest::generate::Test;
use crate::contest::shrink::{Cuts, Measure, Pass, Sites};

/// An image, as its size and its letters in reading order.
#[derive(Clone)]
pub struct Layout {
    height: usize,
    width: usize,
    glyphs: Vec<LetterBox>,
}

/// A letter and its box, counted from 0.
#[derive(Clone)]
struct LetterBox {
    letter: &'static Letter,
    rows: Range<usize>,
    columns: Range<usize>,
}

#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Columns,
}

impl Cuts for Hangul {
    type Draft = Layout;

    const PASSES: &[Pass<Layout>] = &[
        drop_letters,
        |images, sites| drop_spare_lines(images, Axis::Columns, sites),
        |images, sites| drop_spare_lines(images, Axis::Rows, sites),
        |images, sites| shorten_strokes(images, Axis::Columns, sites),
        |images, sites| shorten_strokes(images, Axis::Rows, sites),
        |images, sites| respell(images, "i", sites),
        |images, sites| respell(images, "g", sites),
        raise_letters,
        |images, sites| drop_lines(images, Axis::Columns, sites),
        |images, sites| drop_lines(images, Axis::Rows, sites),
        |images, sites| drop_shared_lines(images, Axis::Columns, sites),
        |images, sites| drop_shared_lines(images, Axis::Rows, sites),
    ];

    fn draft(image: &Image, _: &str) -> Layout {
        let span = |first: u32, length: u32| first as usize - 1..(first + length) as usize - 1;
        let glyphs = image.letters.iter().map(|placed| LetterBox {
            letter: placed.letter,
            rows: span(placed.row, placed.height),
            columns: span(placed.column, placed.width),
        });
        let width = image.rows[0].trimmed().len();
        Layout { height: image.rows.len(), width, glyphs: glyphs.collect() }
    }

    fn input(images: &[Layout]) -> String {
        let mut test = Test::default();
        for image in images {
            let mut canvas = Canvas::new(image.height, image.width, Stretch::Least);
            for LetterBox { letter, rows, columns } in &image.glyphs {
                let glyph = Glyph { letter, height: rows.len(), width: columns.len() };
                canvas.paint(glyph.at(rows.start - 1, columns.start - 1));
            }
            canvas.write(&mut test);
        }
        test.input + "0 0\n"
    }

    fn line_after(earlier: &[Layout]) -> usize {
        2 + earlier.iter().map(|image| image.height + 1).sum::<usize>()
    }

    fn measures(images: &[Layout]) -> Vec<Measure> {
        let glyphs = || images.iter().flat_map(|image| &image.glyphs);
        vec![
            Measure { count: images.len(), of: "images" },
            Measure::most(images.iter().map(|image| image.height), "rows in an image"),
            Measure::most(images.iter().map(|image| image.width), "columns in an image"),
            Measure::most(images.iter().map(|image| image.glyphs.len()), "letters in an image"),
            Measure::most(glyphs().map(|glyph| glyph.rows.len()), "rows in a letter"),
            Measure::most(glyphs().map(|glyph| glyph.columns.len()), "columns in a letter"),
        ]
    }
}

/// An image keeps at least one.
fn drop_letters(images: &mut [Layout], sites: &mut Sites) {
    for image in images {
        let mut dropped = sites.choose(image.glyphs.len());
        if dropped.len() == image.glyphs.len() {
            dropped.start += 1;
        }
        image.glyphs.drain(dropped);
    }
}

/// A blank row or column is spare if the one before it is blank too.
fn drop_spare_lines(images: &mut [Layout], axis: Axis, sites: &mut Sites) {
    for image in images {
        let mut has_ink = vec![false; image.length(axis)];
        for glyph in &image.glyphs {
            has_ink[glyph.span(axis)].fill(true);
        }
        let is_spare = |&line: &usize| !has_ink[line - 1] && !has_ink[line];
        let spare: Vec<usize> = (1..has_ink.len()).filter(is_spare).collect();
        image.remove_lines(axis, &spare[sites.choose(spare.len())]);
    }
}

/// Any rows or columns inside the border, with the ink that they have.
fn drop_lines(images: &mut [Layout], axis: Axis, sites: &mut Sites) {
    for image in images {
        let chosen = sites.choose(image.length(axis) - 2);
        image.remove_inner_lines(axis, chosen);
    }
}

/// The same lines of every image, for a program that sees one image through another.
fn drop_shared_lines(images: &mut [Layout], axis: Axis, sites: &mut Sites) {
    let longest = images.iter().map(|image| image.length(axis)).max().unwrap_or(0);
    let chosen = sites.choose(longest.saturating_sub(2));
    for image in images {
        image.remove_inner_lines(axis, chosen.clone());
    }
}

/// A site is a step by which a stroke can be shorter.
fn shorten_strokes(images: &mut [Layout], axis: Axis, sites: &mut Sites) {
    for glyph in images.iter_mut().flat_map(|image| &mut image.glyphs) {
        let Lengths { least, step } = lengths(glyph.letter, axis);
        let span = glyph.span_mut(axis);
        let steps = sites.choose((span.len() - least) / step).len();
        span.end -= steps * step;
    }
}

/// Puts the smallest letter of this sound in place of larger ones.
fn respell(images: &mut [Layout], sound: &str, sites: &mut Sites) {
    let letter = Letter::sounding(sound);
    let height = lengths(letter, Axis::Rows).least;
    let width = lengths(letter, Axis::Columns).least;
    for glyph in images.iter_mut().flat_map(|image| &mut image.glyphs) {
        let fits = glyph.rows.len() >= height && glyph.columns.len() >= width;
        if fits && glyph.letter.sound != sound && sites.choose_one() {
            glyph.letter = letter;
            glyph.rows.end = glyph.rows.start + height;
            glyph.columns.end = glyph.columns.start + width;
        }
    }
}

/// A site is a row by which a letter can rise. That leaves spare rows at the bottom.
fn raise_letters(images: &mut [Layout], sites: &mut Sites) {
    for image in images {
        for block in
            image.glyphs.chunk_by_mut(|upper, lower| upper.columns.start == lower.columns.start)
        {
            let mut highest = 1;
            for LetterBox { rows, .. } in block {
                let rise = sites.choose(rows.start - highest).len();
                highest = rows.end + 1;
                *rows = rows.start - rise..rows.end - rise;
            }
        }
    }
}

impl Layout {
    fn length(&self, axis: Axis) -> usize {
        match axis {
            Axis::Rows => self.height,
            Axis::Columns => self.width,
        }
    }

    /// Line 0 is the first inside the border. Any past the last are ignored.
    fn remove_inner_lines(&mut self, axis: Axis, inner: Range<usize>) {
        let border = self.length(axis) - 1;
        let lines: Vec<usize> = (inner.start + 1..border.min(inner.end + 1)).collect();
        self.remove_lines(axis, &lines);
    }

    /// `lines` are in order. A letter that gets too small goes, and an image that does is padded.
    fn remove_lines(&mut self, axis: Axis, lines: &[usize]) {
        let moved = |line: usize| line - lines.partition_point(|&removed| removed < line);
        match axis {
            Axis::Rows => self.height = moved(self.height).max(*HEIGHTS.start()),
            Axis::Columns => self.width = moved(self.width).max(*WIDTHS.start()),
        }
        for glyph in &mut self.glyphs {
            let Lengths { least, step } = lengths(glyph.letter, axis);
            let span = glyph.span_mut(axis);
            *span = moved(span.start)..moved(span.end);
            span.end -= span.len().saturating_sub(least) % step;
        }
        self.glyphs.retain(|glyph| glyph.span(axis).len() >= lengths(glyph.letter, axis).least);
    }
}

impl LetterBox {
    fn span(&self, axis: Axis) -> Range<usize> {
        match axis {
            Axis::Rows => self.rows.clone(),
            Axis::Columns => self.columns.clone(),
        }
    }

    fn span_mut(&mut self, axis: Axis) -> &mut Range<usize> {
        match axis {
            Axis::Rows => &mut self.rows,
            Axis::Columns => &mut self.columns,
        }
    }
}

fn lengths(letter: &Letter, axis: Axis) -> Lengths {
    match axis {
        Axis::Rows => Lengths::of_heights(letter),
        Axis::Columns => Lengths::of_widths(letter),
    }
}
