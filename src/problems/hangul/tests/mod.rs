//! The hangul reader on the sample, and hangul's rows of the input table.

mod maxima;
mod painting;

use serde_json::json;

use crate::cancel::Cancel;
use crate::contest::input::Input;
use crate::contest::solve;
use crate::diagnostic::Code;
use crate::testing::{
    assert_says, briefs, framed, image, judged, reason, sample, solved, violations,
};

#[test]
fn the_sample() {
    let (input, answer) = sample("hangul");
    let reply = solved("hangul", input);
    assert_eq!(reply["output"], answer);
    assert_eq!(reply["warnings"], json!([]));
    let last = json!({"sound": "i", "jamo": "ㅣ", "block": 3, "row": 12, "column": 24, "width": 1, "height": 4});
    assert_eq!(reply["answers"][2]["letters"][4], last);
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
fn a_reason_has_the_box_of_its_letter() {
    let input = framed("##..#/.#.##/....#");
    let place = &judged("hangul", &input, None, "gi")["first_difference"]["place"];
    assert_eq!(place, &json!({"line": 2, "column": 5, "lines": 3, "columns": 2}));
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
