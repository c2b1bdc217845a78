//! What a wrong output is told: its reason, the place, and the failing case.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::contest::generate::{Size, Test};
use crate::testing::{PROBLEMS, for_all, generated, judged, solved, violations};

struct Puzzle {
    problem: &'static str,
    input: &'static str,
    answer: &'static str,
}

const WIPE: Puzzle = wipe("1\n\n  a\n  *\n#\n", "\n  a\n  *\n#\n");
const HANGUL: Puzzle = hangul("1 1\n#\n2 2\n##\n.#\n0 0\n", "i\ng\n");
const FILL: Puzzle = Puzzle { problem: "fill", input: "c#t #n #t", answer: "a\no\ni\n" };

const fn wipe(input: &'static str, answer: &'static str) -> Puzzle {
    Puzzle { problem: "wipe", input, answer }
}

const fn hangul(input: &'static str, answer: &'static str) -> Puzzle {
    Puzzle { problem: "hangul", input, answer }
}

impl Puzzle {
    fn difference(&self, output: impl AsRef<[u8]>) -> Value {
        judged(self.problem, self.input, Some(self.answer), output)["first_difference"].take()
    }

    #[track_caller]
    fn assert_slip(&self, output: impl AsRef<[u8]>, phrase: &str) {
        let difference = self.difference(output);
        assert!(difference["reason"].as_str().unwrap().contains(phrase), "{difference}");
        assert_eq!(difference["place"], Value::Null);
    }

    /// `[line, column, lines, columns]`, which only the puzzle's own reason has.
    fn place(&self, output: &str) -> Value {
        let place = &self.difference(output)["place"];
        json!([place["line"], place["column"], place["lines"], place["columns"]])
    }
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn a_right_answer_that_is_saved_wrongly_is_told_so() {
    for puzzle in [wipe("1\ncat\n*\n#\n", "cat\n*\n#\n"), WIPE, HANGUL, FILL] {
        let marked = format!("\u{feff}{}", puzzle.answer);
        puzzle.assert_slip(utf16(&marked, u16::to_le_bytes), "UTF-16");
        puzzle.assert_slip(utf16(&marked, u16::to_be_bytes), "UTF-16");
        puzzle.assert_slip(utf16(puzzle.answer, u16::to_le_bytes), "UTF-16");
        puzzle.assert_slip(puzzle.answer.replace('\n', "\r"), "line ends");
    }
}

#[test]
fn a_right_answer_with_a_slip_of_form_is_told_the_slip() {
    for (puzzle, output, slip) in [
        (WIPE, "\n\n  a\n  *\n#\n", "an empty line here that"),
        (WIPE, "\n\n  a\n\n  *\n\n#\n\n", "an empty line here that"),
        (wipe("1\ncat\n#\n", "\n#\n"), "\n\n#\n", "an empty line here that"),
        (WIPE, "  a\n  *\n#\n", "leaves out"),
        (WIPE, "\na\n*\n#\n", "number of blanks"),
        (WIPE, "1\n\n  a\n  *\n#\n", "extra line"),
        (WIPE, "Output:\n\n  a\n  *\n#\n", "extra line"),
        (WIPE, "Case 1:\n  a\n  *\n#\n", "a label"),
        (WIPE, "  a  *#", "on one line"),
        (HANGUL, "i\n\ng\n", "an empty line here that"),
        (HANGUL, "i g\n", "on one line"),
        (HANGUL, "ig", "on one line"),
        (HANGUL, "Case 1: i\nCase 2: g\n", "a label"),
        (HANGUL, "Case 1:\ni\nCase 2:\ng\n", "extra line"),
        (HANGUL, "I\nG\n", "in capitals"),
        (FILL, "aoi\n", "on one line"),
        (FILL, "A, O, I\n", "on one line"),
        (FILL, "\na\no\ni\n", "an empty line here that"),
        (FILL, "cat\non\nit\n", "its letter alone"),
    ] {
        puzzle.assert_slip(output, slip);
    }
}

#[test]
fn a_mistake_in_a_later_case_does_not_hide_a_slip() {
    HANGUL.assert_slip("Case 1: i\nCase 2: n\n", "a label");
    FILL.assert_slip("aii\n", "on one line");
}

#[test]
fn an_ordinary_mistake_is_never_called_a_slip() {
    let left_standing = wipe("1\nthe cat and\na\n*\n#\n", "the\na\n*\n#\n");
    assert_eq!(left_standing.place("the     and\na\n*\n#\n"), json!([1, 9, 1, 3]));
    let wrongly_wiped = wipe("1\n*\n*\n#\n", "*\n*\n#\n");
    assert_eq!(wrongly_wiped.place("\n*\n#\n"), json!([1, 1, 1, 1]));
    let lone_letters = hangul("1 1\n#\n1 1\n#\n0 0\n", "i\ni\n");
    assert_eq!(lone_letters.place("\ni\n"), json!([1, 1, 1, 1]));
    assert_eq!(lone_letters.place("ii\ni\n"), json!([1, 1, 1, 1]));
    assert_eq!(HANGUL.place("Case 1: gi\nCase 2: g\n"), json!([1, 1, 1, 1]));
    assert_eq!(FILL.place("cut\non\nit\n"), json!([1, 2, 1, 1]));
    assert_eq!(FILL.place("u\no\ni\n"), json!([1, 2, 1, 1]));
}

#[test]
fn the_place_is_the_box_that_the_reason_speaks_of() {
    let paragraphs = wipe("2\n#\nup sun\n*  *\n sun\n#\n", "#\nup\n*  *\n\n#\n");
    assert_eq!(paragraphs.place("#\nup sun\n*  *\n\n#"), json!([3, 2, 1, 3]));
    assert_eq!(paragraphs.place("#\n\n*  *\n\n#"), json!([1, 1, 1, 2]));
    assert_eq!(paragraphs.place("#\nuP\n*  *\n\n#"), json!([1, 1, 1, 2]));
    assert_eq!(paragraphs.place("#\nup\n*\n\n#"), json!([2, 4, 1, 1]));
    assert_eq!(paragraphs.difference("#\nup\n#")["place"], Value::Null);
    assert_eq!(hangul("2 5\n#.###\n....#\n0 0\n", "ig\n").place("in"), json!([1, 3, 2, 3]));
    let accented = Puzzle { problem: "fill", input: "é c#t #n", answer: "a\no" };
    assert_eq!(accented.place("a\ni"), json!([1, 7, 1, 1]));
}

#[test]
fn the_failing_case_is_a_valid_input_with_the_same_answer() {
    let size = prop_oneof![4 => Just(Size::Small), 1 => Just(Size::Edge)];
    let tests = (select(&PROBLEMS), 0..1u64 << 53, size, any::<Index>());
    for_all(tests, |(problem, seed, size, place)| {
        let Test { input, expected } = generated(problem, seed, size, 2);
        let mut output = expected.clone();
        output.insert(place.index(expected.len()), '?');
        let reply = judged(problem, &input, Some(&expected), &output);
        let difference = &reply["first_difference"];

        let reason = difference["reason"].as_str().unwrap();
        assert!(reason.ends_with('.') && !reason.contains('\n'), "{reason}");
        let alone = difference["case_input"].as_str().unwrap();
        assert_eq!(violations(problem, alone), Vec::<String>::new());
        let case = difference["case"].as_u64().unwrap() as usize;
        let its_answer = &solved(problem, &input)["answers"][case - 1];
        assert_eq!(solved(problem, alone)["answers"], json!([its_answer]));
    });
}

#[test]
fn a_case_after_the_first_says_so() {
    assert_eq!(HANGUL.difference("n\ng\n").get("case_note"), None);
    let later = HANGUL.difference("i\nn\n");
    assert!(later["case_note"].as_str().unwrap().contains("case 2 of its test"), "{later}");
}

#[test]
fn a_failing_case_over_64_kib_is_left_out() {
    for (bytes, is_sent) in [(65_536, true), (65_537, false)] {
        let input = format!("1\n{}\n#\n", "*".repeat(bytes - "1\n\n#\n".len()));
        let reply = judged("wipe", &input, None, "");
        assert_eq!(reply["first_difference"]["case_input"] == input, is_sent);
    }
}
