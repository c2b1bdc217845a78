//! The hangul reader against painted words, and hangul's rows of the input table.

use std::collections::BTreeSet;

use proptest::collection::vec;
use serde_json::{Value, json};

use crate::cancel::Cancel;
use crate::contest::input::Input;
use crate::contest::solve;
use crate::diagnostic::Code;
use crate::testing::{
    assert_says, briefs, for_all, framed, image, reason, sample, solved, solved_case, violations,
};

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
    let reply = solved("hangul", input);
    assert_eq!((&reply["output"], &reply["warnings"]), (&json!(answer), &json!([])));
    let last = json!({"sound": "i", "jamo": "ㅣ", "block": 3, "row": 12, "column": 24, "width": 1, "height": 4});
    assert_eq!(reply["answers"][2]["letters"][4], last);
}

#[test]
fn painted_words_read_back_with_their_boxes() {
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
        let reply = solved_case("hangul", &rows(&pixels));
        let fields = |letter: &Value| {
            json!(["sound", "block", "row", "column", "width", "height"].map(|f| &letter[f]))
        };
        let found: Vec<Value> = reply["letters"].as_array().unwrap().iter().map(fields).collect();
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
            assert_eq!(crate::Puzzle::Hangul.solve(&image(&drawn)).ok(), expected, "{drawn}");
        }
    }
}

#[test]
fn lenient_inputs_are_solved() {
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
        let reply = solved("hangul", &input);
        assert_eq!(reply["output"], output, "{input}");
        assert_eq!(briefs(&reply["warnings"]), warnings, "{input}");
    }
}

#[test]
fn bad_input_is_named_and_placed() {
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
        (framed("#").replace('\n', ""), "invalid_size 1:1:1", "no line breaks"),
    ] {
        assert_says(&solved("hangul", input), error, phrase);
    }
}

#[test]
fn a_wrong_output_is_told_the_letter_and_its_box() {
    let input = framed("##..#/.#.##/....#");
    let second = r#"the ㅓ in rows 2 to 4 and columns 5 to 6 of the image, which sounds "eo"."#;
    assert_eq!(reason("hangul", &input, None, "ge"), format!("Letter 2 is {second}"));
    assert_eq!(
        reason("hangul", &input, None, "geoi"),
        format!("The word ends after 2 letters, with {second}")
    );
    assert!(reason("hangul", &input, None, "").as_str().unwrap().starts_with("Letter 1 is the ㄱ"));
}

#[test]
fn recognition_stops_when_it_is_cancelled() {
    let cancel = Cancel::default();
    drop(cancel.on_drop());
    let input = Input::Text(framed("#").into());
    let stopped = solve::cases::<super::Hangul>(&input, &cancel).err().unwrap();
    assert_eq!(stopped.code, Code::DeadlineExceeded);
}

#[test]
fn validation_knows_each_rule() {
    let check =
        |input: String, expected: &[&str]| assert_eq!(violations("hangul", input), expected);
    check(image("......./...#.../......./......."), &["out_of_bounds 1:1:1"]);
    check(image("....../..#.../....../....../......"), &["out_of_bounds 1:1:1"]);
    check(framed(&format!("#{}", ".".repeat(517))), &[]);
    check(framed(&format!("#{}", ".".repeat(518))), &["out_of_bounds 1:1:1"]);
    check(image("...#.../......./......./......./......."), &["ink_on_border 1:2:4"]);
    check(image("......./......./......./......./...#..."), &["ink_on_border 1:6:4"]);
    check(image("......./......./#....../......./......."), &["ink_on_border 1:4:1"]);
    check(framed("."), &["empty_image 1:1:1"]);
    check(framed("##/##"), &["unknown_shape 1:3:2"]);
    check(framed("#.#/###"), &["unknown_shape 1:3:2"]);
    check(framed("#/##/#/#"), &["even_stroke 1:3:2"]);
    check(framed(".#/.#/.#/##/.#"), &["stem_off_midpoint 1:3:3"]);
    check(framed("####/.#"), &["even_stroke 1:3:2"]);
    check(framed("...#/#####"), &["stem_off_midpoint 1:3:5"]);
    check(framed("#/#/.#"), &["misaligned_block 1:5:3"]);
    check(framed("#//#//#"), &["too_many_stacked 1:7:2"]);
    check(framed("##/.#/#"), &["crowded_block 1:5:2"]);
    check(framed("##/.#//#"), &[]);
    check(framed("#").replace("0 0\n", ""), &["missing_terminator -:7:1"]);
    check(
        framed("#").replacen(' ', "  ", 1).replacen(".\n", ". \n", 1),
        &["stray_whitespace -:1:3", "stray_whitespace 1:2:8"],
    );
    check(framed("###.####/......#"), &["unknown_shape 1:3:2", "even_stroke 1:3:6"]);
}
