//! The hangul reader against painted words, and hangul's rows of the input table.

use std::collections::BTreeSet;

use proptest::collection::vec;
use serde_json::{Value, json};

use crate::support::{Server, briefs, for_all, framed, image, sample};

type Pixels = BTreeSet<(usize, usize)>;

const SOUNDS: [&str; 7] = ["g", "n", "a", "eo", "o", "u", "i"];

/// A letter's pixels, from the lengths of its arms. `up` and `down` also serve as left and right.
fn paint(sound: &str, (up, down, out): (usize, usize, usize)) -> Pixels {
    let line = |from: (usize, usize), to: (usize, usize)| {
        (from.0..=to.0).flat_map(move |row| (from.1..=to.1).map(move |column| (row, column)))
    };
    let long = up + down;
    let (first, second) = match sound {
        "g" => (line((0, 0), (0, out)), line((0, out), (down, out))),
        "n" => (line((0, 0), (down, 0)), line((down, 0), (down, out))),
        "a" => (line((0, 0), (long, 0)), line((up, 0), (up, out))),
        "eo" => (line((0, out), (long, out)), line((up, 0), (up, out))),
        "o" => (line((out, 0), (out, long)), line((0, up), (out, up))),
        "u" => (line((0, 0), (0, long)), line((0, up), (out, up))),
        _ => (line((0, 0), (0, 0)), line((0, 0), (down - 1, 0))),
    };
    first.chain(second).collect()
}

fn rows(pixels: &Pixels) -> Vec<String> {
    let (height, width) =
        pixels.iter().fold((0, 0), |(h, w), &(row, column)| (h.max(row + 1), w.max(column + 1)));
    let pixel = |row, column| if pixels.contains(&(row, column)) { '#' } else { '.' };
    (0..height).map(|row| (0..width).map(|column| pixel(row, column)).collect()).collect()
}

#[test]
fn the_sample() {
    let (input, answer) = sample("hangul");
    let reply = Server::start().post("/hangul", input).ok();
    assert_eq!((&reply["output"], &reply["warnings"]), (&json!(answer), &json!([])));
    let last = json!({"sound": "i", "jamo": "ㅣ", "block": 3, "row": 12, "column": 24, "width": 1, "height": 4});
    assert_eq!(reply["answers"][2]["letters"][4], last);
}

#[test]
fn painted_words_read_back_with_their_boxes() {
    let server = Server::start();
    let letter = (0..7usize, (1..6usize, 1..6usize, 1..40usize), 0..4usize);
    for_all(vec((vec(letter, 1..=2), 1..4usize), 1..9), |blocks| {
        let (mut pixels, mut expected, mut left) = (Pixels::new(), Vec::new(), 0);
        for (block, (letters, gap)) in (1..).zip(blocks) {
            let (mut top, mut right) = (0, 0);
            for (index, arms, drop) in letters {
                let letter = paint(SOUNDS[index], arms);
                let (height, width) = (rows(&letter).len(), rows(&letter)[0].len());
                top += drop;
                pixels.extend(letter.iter().map(|(row, column)| (top + row, left + column)));
                expected.push(json!([SOUNDS[index], block, top + 1, left + 1, width, height]));
                (top, right) = (top + height + 1, right.max(left + width));
            }
            left = right + gap;
        }
        let reply = server.json("/hangul", json!({"cases": [rows(&pixels)]})).ok();
        let fields = |letter: &Value| {
            json!(["sound", "block", "row", "column", "width", "height"].map(|f| &letter[f]))
        };
        let found: Vec<Value> =
            reply["answers"][0]["letters"].as_array().unwrap().iter().map(fields).collect();
        assert_eq!(found, expected);
    });
}

/// Every pattern of 3x4 and 4x3 pixels: what is read as one letter is exactly that letter.
#[test]
fn only_letters_are_read_as_letters() {
    let arms = || {
        (1..4).flat_map(|up| (1..5).flat_map(move |down| (1..4).map(move |out| (up, down, out))))
    };
    let letters: Vec<_> = SOUNDS
        .iter()
        .flat_map(|&sound| arms().map(move |arms| (paint(sound, arms), sound)))
        .collect();
    for (bits, width) in (1..1 << 12).flat_map(|bits| [(bits, 3), (bits, 4)]) {
        let pixels: Pixels =
            (0..12).filter(|at| bits >> at & 1 == 1).map(|at| (at / width, at % width)).collect();
        let mut shape = vec![*pixels.first().unwrap()];
        while let Some(&next) = pixels.iter().find(|pixel| {
            !shape.contains(pixel)
                && shape.iter().any(|(r, c)| r.abs_diff(pixel.0) + c.abs_diff(pixel.1) == 1)
        }) {
            shape.push(next);
        }
        if shape.len() == pixels.len() && shape[0].0 == 0 && shape.iter().any(|pixel| pixel.1 == 0)
        {
            let expected = letters
                .iter()
                .find(|letter| letter.0 == pixels)
                .map(|letter| format!("{}\n", letter.1));
            let drawn = rows(&pixels).join("/");
            assert_eq!(
                puzzle_judge::Puzzle::Hangul.solve(&image(&drawn)).ok(),
                expected,
                "{drawn}"
            );
        }
    }
}

#[test]
fn lenient_inputs_are_solved() {
    let server = Server::start();
    let two = framed("#").replace("0 0\n", "\n\n") + &framed("##/.#").replacen(' ', "   ", 1);
    let none: &[&str] = &[];
    for (input, output, warnings) in [
        (two, "i\ng\n", none),
        (framed("#").replace("0 0\n", ""), "i\n", &["missing_terminator -:7:1"]),
        (image("......./......./......#/......./......."), "i\n", &["ink_on_border 1:4:7"]),
        (framed("#/##/#/#/#"), "a\n", &["stem_off_midpoint 1:3:2"]),
        (framed(".#/####"), "o\n", &["even_stroke 1:3:3"]),
        (framed(&"#/".repeat(40)), "i\n", &["out_of_bounds 1:1:1"]),
        // Touching diagonally, sharing rows, and the lower letter reaching higher.
        (framed("##/.#/#"), "gi\n", none),
        (framed("###/..#/#.#/#"), "gi\n", none),
        (framed("..#/#.#/..#/###/..#/..#/..#"), "ieo\n", none),
    ] {
        let reply = server.post("/hangul", &input);
        assert_eq!(reply.output(), output, "{input}");
        assert_eq!(briefs(&reply.ok()["warnings"]), warnings, "{input}");
    }
}

#[test]
fn bad_input_is_named_and_placed() {
    let server = Server::start();
    let second = |rows| framed("#").replace("0 0\n", &framed(rows));
    for (input, error, phrase) in [
        (image("...../.#../....."), "wrong_row_length 1:3:5", "4 pixels, not 5"),
        (image(".../.#../..."), "wrong_row_length 1:3:4", "4 pixels, not 3"),
        (image(".../.o./..."), "invalid_character 1:3:2", "'o'"),
        ("3 3\n...\n.#.\n0 0\n".into(), "wrong_row_count 1:4:1", "3 rows and has 2"),
        ("1 3\n...\n.#.\n0 0\n".into(), "wrong_row_count 1:3:1", "1 row and has 2"),
        (framed("#").replace("0 0", "0 O"), "invalid_size 2:7:1", "\"0 O\""),
        ("1 3\n\n.#.\n0 0\n".into(), "wrong_row_count 1:2:1", "a blank line"),
        (second("#.##/..##"), "unknown_shape 2:9:4", "row 2, column 4"),
        (framed("###"), "unknown_shape 1:3:2", "no letter"),
        (framed("#//#//#"), "too_many_stacked 1:7:2", "third"),
        (framed("###/.#//.#"), "misaligned_block 1:6:3", "left edge"),
        (framed("#/.#"), "misaligned_block 1:4:3", "left edge"),
        (second("."), "empty_image 2:7:1", "no letter"),
        (framed("#") + "5 7\n", "trailing_text -:8:1", "0 0"),
        ("0 0\n".into(), "empty_input -:-:-", "no cases"),
        ("five 7\n.\n".into(), "invalid_size 1:1:1", "five"),
        (framed("#").replace('\n', ""), "invalid_size 1:1:1", "--data-binary"),
    ] {
        server.post("/hangul", input).assert_error(422, error, phrase);
    }
}
