//! Verdicts, reasons and the cache, for every problem.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::{JuryData, TestCache};
use crate::contest::generate::{Recipe, Size, Test};
use crate::testing::{
    PROBLEMS, assert_says, files, for_all, generated, judged, judged_with, reason, sample, solved,
    violations,
};

fn judge(problem: &str, output: &[u8]) -> Value {
    let (input, expected) = sample(problem);
    judged(problem, &input, Some(&expected), output)
}

/// `[verdict, score, correct, total, [case, line, column, expected, found]]`
fn summary(reply: &Value) -> Value {
    let difference = reply["first_difference"]
        .as_object()
        .map(|fields| fields.values().take(5).collect::<Vec<_>>());
    json!([reply["verdict"], reply["score"], reply["correct"], reply["total"], difference])
}

#[test]
fn line_ends_and_trailing_whitespace_are_ignored() {
    for problem in PROBLEMS {
        let answer = sample(problem).1;
        let padded = answer.replace('\n', &format!("{}\n", " ".repeat(5000)));
        for output in [
            format!("\u{feff}{}\n \n", answer.replace('\n', " \t\r\n")),
            answer.trim_end().into(),
            padded,
        ] {
            let reply = judge(problem, output.as_bytes());
            assert_eq!(
                summary(&reply),
                json!(["accepted", 1.0, reply["total"], reply["total"], null])
            );
        }
    }
}

#[test]
fn the_first_difference_is_located() {
    let [wipe, hangul, fill] = PROBLEMS.map(|problem| sample(problem).1);
    let wrong = "wrong_answer";
    for (problem, output, expected) in [
        ("wipe", wipe.replace("the", "thE"), json!([wrong, 0.0, 1, 2, [2, 6, 3, "the", "thE"]])),
        ("wipe", wipe.replace("ACM\n", ""), json!([wrong, 0.0, 1, 2, [1, 1, 1, "ACM", "**"]])),
        ("wipe", format!(" {wipe}"), json!([wrong, 0.0, 1, 2, [1, 1, 1, "ACM", " ACM"]])),
        ("wipe", format!("{wipe}\nx"), json!([wrong, 0.0, 2, 2, [2, 10, 1, null, "x"]])),
        ("wipe", "\n\n".into(), json!([wrong, 0.0, 0, 2, [1, 1, 1, "ACM", null]])),
        ("hangul", format!("\n{hangul}"), json!([wrong, 0.0, 0, 3, [1, 1, 1, "gangnan", ""]])),
        (
            "hangul",
            hangul.replace("anio", "ani"),
            json!([wrong, 0.0, 2, 3, [2, 2, 4, "anio", "ani"]]),
        ),
        ("fill", fill.to_uppercase(), json!(["accepted", 1.0, 10, 10, null])),
        (
            "fill",
            fill.replace('h', ""),
            json!(["partially_accepted", 0.9, 9, 10, [1, 2, 1, "h", ""]]),
        ),
        (
            "fill",
            "r\nHh\nn".into(),
            json!(["partially_accepted", 0.2, 2, 10, [1, 2, 2, "h", "Hh"]]),
        ),
        ("fill", format!("{fill}e\n"), json!([wrong, 0.0, 10, 10, [1, 11, 1, null, "e"]])),
    ] {
        assert_eq!(summary(&judge(problem, output.as_bytes())), expected, "{output}");
    }
}

#[test]
fn with_no_blanks_only_empty_output_scores() {
    let score = |output| judged("fill", "Whole.", Some(""), output)["score"].take();
    assert_eq!((score("\n"), score("e")), (json!(1.0), json!(0.0)));
}

#[test]
fn a_long_line_is_quoted_around_its_difference() {
    let stars = "*".repeat(1000);
    let output = format!("{}{}", &stars[..700], "é".repeat(1 << 20));
    let difference =
        judged("wipe", &format!("1\n{stars}\n#\n"), None, output)["first_difference"].take();
    assert_eq!(difference["column"], 701);
    assert_eq!(difference["found"], format!("…{}{}…", &stars[..100], "é".repeat(98)));
}

#[test]
fn any_output_gets_a_verdict() {
    let pieces: [&[u8]; 9] =
        [b"\n", b"#\n", b"\0", b"\xff", b"\xef\xbb\xbf", "😀".as_bytes(), b" ", b"\r", b"ACM"];
    let piece = prop_oneof![
        prop::sample::select(pieces.to_vec()).prop_map(<[u8]>::to_vec),
        vec(any::<u8>(), 0..4)
    ];
    for_all(
        (0..3usize, vec((piece, prop_oneof![1..3usize, 190..210usize]), 0..8)),
        |(problem, runs)| {
            let output: Vec<u8> =
                runs.iter().flat_map(|(piece, count)| piece.repeat(*count)).collect();
            let reply = judge(PROBLEMS[problem], &output);
            assert_ne!(reply["verdict"], "accepted");
            assert!(
                reply["first_difference"]["found"].as_str().unwrap_or("").chars().count() <= 200
            );
        },
    );
}

#[test]
fn any_single_real_change_is_caught() {
    for_all(
        (0..3usize, any::<Index>(), 0..2usize, "[a-cA*# \n]?"),
        |(problem, at, removed, added)| {
            let (problem, answer) = (PROBLEMS[problem], sample(PROBLEMS[problem]).1);
            let (mut output, at) = (answer.clone(), at.index(answer.len()));
            output.replace_range(at..at + removed, &added);
            let tidy = |text: &str| {
                let text = if problem == "fill" { text.to_lowercase() } else { text.to_owned() };
                text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
            };
            let is_accepted = judge(problem, output.as_bytes())["verdict"] == "accepted";
            assert_eq!(is_accepted, tidy(&output) == tidy(&answer), "{output:?}");
        },
    );
}

#[test]
fn the_jurys_faults_are_errors_and_never_verdicts() {
    for (problem, input, expected, error, phrase) in [
        ("wipe", "1\n7\n#\n", None, "invalid_character 1:2:1", "input: "),
        ("wipe", "1\ncat\n*\n#\n", Some("\n*\n#\n"), "jury_mismatch 1:1:1", "\"cat\""),
        ("hangul", "1 1\n#\n0 0\n", Some("i\ni\n"), "jury_mismatch 1:2:1", "the end"),
        ("fill", "a#d", None, "missing_expected -:-:-", "hidden letters"),
        ("fill", "a#d", Some("n\nn\n"), "invalid_expected -:2:1", "2 letters for 1 blank"),
        ("fill", "a#d t#e", Some("n\n7\n"), "invalid_expected -:2:1", "\"7\""),
    ] {
        assert_says(&judged(problem, input, expected, "anything"), error, phrase);
    }
}

#[test]
fn the_failing_case_is_a_valid_input_with_the_same_answer() {
    let size = prop_oneof![4 => Just(Size::Small), 1 => Just(Size::Edge)];
    for_all((0..3usize, 0..1u64 << 53, size, any::<Index>()), |(problem, seed, size, at)| {
        let problem = PROBLEMS[problem];
        let Test { input, expected } = generated(problem, seed, size, 2);
        let (mut output, at) = (expected.clone(), at.index(expected.len()));
        output.insert(at, '?');
        let difference =
            judged(problem, &input, Some(&expected), &output)["first_difference"].take();
        let (alone, reason) =
            (difference["case_input"].as_str().unwrap(), difference["reason"].as_str().unwrap());
        assert!(reason.ends_with('.') && !reason.contains('\n'), "{reason}");
        assert_eq!(violations(problem, alone), [""; 0]);
        let case = difference["case"].as_u64().unwrap() as usize - 1;
        assert_eq!(
            solved(problem, alone)["answers"],
            json!([solved(problem, &input)["answers"][case]])
        );
    });
}

#[test]
fn a_failing_case_over_64_kib_is_left_out() {
    let has_case = |bytes: usize| {
        let input = format!("1\n{}\n#\n", "*".repeat(bytes - 5));
        judged("wipe", &input, None, "")["first_difference"]["case_input"] == input
    };
    assert!(has_case(65_536) && !has_case(65_537));
}

/// Many threads judge few tests, so that they race to make, find and evict the same keys.
#[test]
fn no_verdict_depends_on_the_cache() {
    let judge = |number: usize, keys: &TestCache| {
        let (problem, seed, version) =
            (PROBLEMS[number % 3], number as u64 % 5, 1 + number as u32 % 2);
        let size = if number.is_multiple_of(11) { Size::Edge } else { Size::Small };
        let Test { input, expected } = generated(problem, seed, size, version);
        let jury = match number % 4 {
            0 | 1 => JuryData::Recipe(Recipe { seed, size, test: None, version, text: None }),
            2 => files(&input, Some(&expected)),
            _ => files(&input, number.is_multiple_of(5).then_some("")),
        };
        judged_with(problem, &jury, &expected.as_bytes()[number % 7 / 5..], keys)
    };
    let uncached: Vec<Value> =
        (0..200).map(|number| judge(number, &TestCache::default())).collect();
    for most_bytes in [0, 100, 2000, 4 << 20] {
        let keys = TestCache::new(most_bytes);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    (0..200).for_each(|number| assert_eq!(judge(number, &keys), uncached[number]))
                });
            }
        });
        let usage = keys.usage();
        assert!(usage.bytes <= most_bytes as u64 && (most_bytes < 4 << 20 || usage.hits > 300));
    }
}

#[test]
fn a_right_answer_that_is_saved_wrongly_is_told_so() {
    for (problem, input, expected) in [
        ("wipe", "1\ncat\n*\n#\n", "cat\n*\n#\n"),
        ("wipe", "1\ncat\n#\n", "\n#\n"),
        ("hangul", "1 1\n#\n1 1\n#\n0 0\n", "i\ni\n"),
        ("fill", "c#t #n", "a\no\n"),
    ] {
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            [mark, expected].concat().encode_utf16().flat_map(bytes).collect()
        };
        for (output, cause) in [
            (utf16("\u{feff}", u16::to_le_bytes), "UTF-16"),
            (utf16("\u{feff}", u16::to_be_bytes), "UTF-16"),
            (utf16("", u16::to_le_bytes), "UTF-16"),
            (expected.replace('\n', "\r").into_bytes(), "line ends"),
        ] {
            let difference =
                judged(problem, input, Some(expected), output)["first_difference"].take();
            let reason = difference["reason"].as_str().unwrap();
            assert!(reason.contains(cause) && difference["place"].is_null(), "{difference}");
        }
    }
}

#[test]
fn a_right_answer_with_a_slip_of_form_is_told_the_slip() {
    let (wipe, hangul) = ("1\n\n  a\n  *\n#\n", "1 1\n#\n2 2\n##\n.#\n0 0\n");
    for (problem, input, output, slip) in [
        ("wipe", wipe, "\n\n  a\n  *\n#\n", "an empty line here that"),
        ("wipe", "1\ncat\n#\n", "\n\n#\n", "an empty line here that"),
        ("wipe", wipe, "  a\n  *\n#\n", "leaves out"),
        ("wipe", wipe, "\na\n*\n#\n", "number of blanks"),
        ("wipe", wipe, "1\n\n  a\n  *\n#\n", "extra line"),
        ("hangul", hangul, "i\n\ng\n", "an empty line here that"),
        ("hangul", hangul, "i g\n", "on one line"),
        ("hangul", hangul, "Case 1: i\nCase 2: g\n", "a label"),
        ("fill", "c#t #n", "ao\n", "on one line"),
        ("fill", "c#t #n", "A, O\n", "on one line"),
        ("fill", "c#t #n", "\na\no\n", "an empty line here that"),
        ("fill", "c#t #n", "cat\non\n", "its letter alone"),
        ("fill", "c#t #n", "u\no\n", "Blank 1"),
        ("wipe", wipe, "Output:\n\n  a\n  *\n#\n", "extra line"),
        ("hangul", hangul, "I\nG\n", "in capitals"),
    ] {
        let reason = reason(problem, input, (problem == "fill").then_some("a\no"), output);
        assert!(reason.as_str().unwrap().contains(slip), "{output:?}: {reason}");
    }
}

#[test]
fn the_place_is_the_box_that_the_reason_speaks_of() {
    let place = |problem, input, expected, output: &str| {
        let place = judged(problem, input, expected, output)["first_difference"]["place"].take();
        place
            .as_object()
            .map(|place| place.values().map(|at| at.as_u64().unwrap()).collect::<Vec<_>>())
    };
    let wipe = |output| place("wipe", "2\n#\nup sun\n*  *\n sun\n#\n", None, output);
    assert_eq!(wipe("#\nup sun\n*  *\n\n#"), Some(vec![3, 2, 1, 3]));
    assert_eq!(wipe("#\n\n*  *\n\n#"), Some(vec![1, 1, 1, 2]));
    assert_eq!(wipe("#\nuP\n*  *\n\n#"), Some(vec![1, 1, 1, 2]));
    assert_eq!(wipe("#\nup\n*\n\n#"), Some(vec![2, 4, 1, 1]));
    assert_eq!(wipe("#\nup\n#"), None);
    let image = "2 5\n#.###\n....#\n0 0\n";
    assert_eq!(place("hangul", image, None, "in"), Some(vec![1, 3, 2, 3]));
    assert_eq!(place("fill", "é c#t #n", Some("a\no"), "a\ni"), Some(vec![1, 7, 1, 1]));
}
