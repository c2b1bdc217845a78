//! The reader against a painter that shares no code with it, or with the generators.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::Strategy;
use serde_json::{Value, json};

use crate::Puzzle;
use crate::testing::{for_all, image, solved_case};

const SOUNDS: [&str; 7] = ["g", "n", "a", "eo", "o", "u", "i"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pixel {
    row: usize,
    column: usize,
}

type Pixels = BTreeSet<Pixel>;

/// How far a letter's strokes reach from where they meet.
#[derive(Clone, Copy, Debug)]
struct Arms {
    /// Up or to the left, along the main stroke.
    before: usize,
    after: usize,
    stem: usize,
}

#[derive(Debug)]
struct Sketch {
    sound: &'static str,
    arms: Arms,
    /// Spare rows above it.
    drop: usize,
}

fn stroke(rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Pixels {
    rows.flat_map(|row| columns.clone().map(move |column| Pixel { row, column })).collect()
}

fn paint(sound: &str, Arms { before, after, stem }: Arms) -> Pixels {
    let main = before + after;
    let [first, second] = match sound {
        "g" => [stroke(0..=0, 0..=stem), stroke(0..=after, stem..=stem)],
        "n" => [stroke(0..=after, 0..=0), stroke(after..=after, 0..=stem)],
        "a" => [stroke(0..=main, 0..=0), stroke(before..=before, 0..=stem)],
        "eo" => [stroke(0..=main, stem..=stem), stroke(before..=before, 0..=stem)],
        "o" => [stroke(stem..=stem, 0..=main), stroke(0..=stem, before..=before)],
        "u" => [stroke(0..=0, 0..=main), stroke(0..=stem, before..=before)],
        _ => [stroke(0..=after - 1, 0..=0), Pixels::new()],
    };
    &first | &second
}

fn height(pixels: &Pixels) -> usize {
    pixels.iter().map(|pixel| pixel.row + 1).max().unwrap()
}

fn width(pixels: &Pixels) -> usize {
    pixels.iter().map(|pixel| pixel.column + 1).max().unwrap()
}

fn rows(pixels: &Pixels) -> Vec<String> {
    let mut rows = vec![vec!['.'; width(pixels)]; height(pixels)];
    for pixel in pixels {
        rows[pixel.row][pixel.column] = '#';
    }
    rows.into_iter().map(String::from_iter).collect()
}

fn sketches() -> impl Strategy<Value = Sketch> {
    let arms = (1..6usize, 1..6usize, 1..40usize);
    let arms = arms.prop_map(|(before, after, stem)| Arms { before, after, stem });
    let parts = (0..SOUNDS.len(), arms, 0..4usize);
    parts.prop_map(|(index, arms, drop)| Sketch { sound: SOUNDS[index], arms, drop })
}

#[test]
fn painted_words_read_back_with_their_boxes() {
    let stacks = vec(sketches(), 1..=2);
    let gaps = 1..4usize;
    for_all(vec((stacks, gaps), 1..9), |blocks| {
        let mut pixels = Pixels::new();
        let mut expected = Vec::new();
        let mut left = 0;
        for (block, (stack, gap)) in (1..).zip(blocks) {
            let mut top = 0;
            for Sketch { sound, arms, drop } in stack {
                let letter = paint(sound, arms);
                top += drop;
                for pixel in &letter {
                    pixels.insert(Pixel { row: top + pixel.row, column: left + pixel.column });
                }
                let size = [width(&letter), height(&letter)];
                expected.push(json!([sound, block, top + 1, left + 1, size[0], size[1]]));
                top += height(&letter) + 1;
            }
            left = width(&pixels) + gap;
        }

        let reply = solved_case("hangul", &rows(&pixels));
        let names = ["sound", "block", "row", "column", "width", "height"];
        let fields = |letter: &Value| json!(names.map(|name| &letter[name]));
        let found: Vec<Value> = reply["letters"].as_array().unwrap().iter().map(fields).collect();
        assert_eq!(found, expected);
    });
}

/// Every pattern of 3x4 and 4x3 pixels: what is read as one letter is exactly that letter.
#[test]
fn only_letters_are_read_as_letters() {
    const CELLS: usize = 12;
    let letters = small_letters();
    for columns in [3, 4] {
        for bits in 1..1 << CELLS {
            let inked = (0..CELLS).filter(|cell| bits >> cell & 1 == 1);
            let pixels: Pixels =
                inked.map(|cell| Pixel { row: cell / columns, column: cell % columns }).collect();
            if !is_in_corner(&pixels) || !is_connected(&pixels) {
                continue;
            }
            let letter = letters.iter().find(|(_, painted)| *painted == pixels);
            let expected = letter.map(|(sound, _)| format!("{sound}\n"));
            let drawn = rows(&pixels).join("/");
            assert_eq!(Puzzle::Hangul.solve(&image(&drawn)).ok(), expected, "{drawn}");
        }
    }
}

fn small_letters() -> Vec<(&'static str, Pixels)> {
    let mut letters = Vec::new();
    for before in 1..=3 {
        for after in 1..=4 {
            for stem in 1..=3 {
                let arms = Arms { before, after, stem };
                letters.extend(SOUNDS.map(|sound| (sound, paint(sound, arms))));
            }
        }
    }
    letters
}

fn is_in_corner(pixels: &Pixels) -> bool {
    pixels.iter().any(|pixel| pixel.row == 0) && pixels.iter().any(|pixel| pixel.column == 0)
}

fn is_connected(pixels: &Pixels) -> bool {
    let mut unreached = pixels.clone();
    let mut stack = Vec::from_iter(unreached.pop_first());
    while let Some(Pixel { row, column }) = stack.pop() {
        let is_beside =
            |other: &Pixel| other.row.abs_diff(row) + other.column.abs_diff(column) == 1;
        stack.extend(unreached.extract_if(.., is_beside));
    }
    unreached.is_empty()
}
