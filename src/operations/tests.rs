//! No operation takes more memory than its estimate, on the inputs that are worst for it.

use serde_json::json;

use super::{Generate, JudgeOutput, Operation, Requests, read, run_alone};
use crate::contest::Problem;
use crate::contest::generate::{newest, suite};
use crate::contest::judge::TestCache;
use crate::cores;
use crate::fields::Field;
use crate::problems::fill::Fill;
use crate::problems::{Puzzle, with_problem};
use crate::random::mix;
use crate::testing::{PROBLEMS, field, image, puzzle, sample};

type Restore = <Fill as Requests>::Solve;
type DrawSuite = <Fill as Requests>::ListSuite;

/// A refusal is a reply too, so the operation may fail.
#[track_caller]
fn assert_within_estimate<O: Operation>(name: &str, sent: Vec<Field>) {
    // Only this thread's memory is counted.
    cores::limit_to(1);
    let operation: O = read(sent, &Default::default()).unwrap();
    let estimate = operation.estimate(&TestCache::default()).cost.bytes;
    let answer = || {
        if let Ok(reply) = run_alone(operation)
            && reply.plain_text.is_none()
        {
            serde_json::to_vec(&reply).unwrap();
        }
    };
    let taken = allocation_counter::measure(answer).bytes_max;
    assert!(taken <= estimate, "{} of {name} took {taken} bytes, of {estimate}", O::NAME);
}

fn spelled(number: usize, letters: u32) -> impl Iterator<Item = char> {
    (0..letters).map(move |place| char::from(b'a' + (number / 26usize.pow(place) % 26) as u8))
}

fn distinct_words(count: usize) -> String {
    (0..count).flat_map(|number| spelled(number, 4).chain([' '])).collect()
}

/// Nearly each run of these words is new, and a book counts them all.
fn jumble(words: u64, letters: u32, separators: &[u8]) -> String {
    let mut text = String::new();
    for number in 0..words {
        text.extend(spelled(mix(number) as usize, letters));
        text.push(separators[mix(!number) as usize % separators.len()].into());
    }
    text
}

fn shown(problem: &str, text: &str) -> String {
    format!("{problem} {:?}", &text[..text.floor_char_boundary(16)])
}

#[test]
fn solving_validating_and_judging_the_largest_inputs() {
    let words = distinct_words(115_000);
    let signs = b"!$%&'()*+,-./:;<=>?@[]^_{|}~0123456789";
    let mut inputs = vec![
        ("wipe", format!("1\r\n{}\r\n#", "a ".repeat(300_000))),
        ("wipe", format!("1\r\n{words}\r\n#")),
        ("wipe", format!("1\r\n{}\r\n#", "*".repeat(600_000))),
        ("wipe", format!("2\r\n{}\r\n#\r\na\r\n#", "a".repeat(600_000))),
        ("wipe", format!("9000\n{}", "a\n#\n".repeat(9000))),
        ("wipe", format!("1\n{}\n#", "a\u{a0}".repeat(300_000))),
        ("wipe", format!("1\n{}#", "\n".repeat(600_000))),
        ("hangul", image(&"#.".repeat(66_000))),
        ("hangul", image(&format!("#{}", ".".repeat(600_000)))),
        ("hangul", image(&format!("#{}", "/.".repeat(270_000)))),
        ("hangul", "1 1\n#\n".repeat(9000)),
        ("fill", "a# ".repeat(6000)),
        ("fill", format!("a# {words}")),
        ("fill", format!("a# {}", jumble(470_000, 3, b" "))),
        ("fill", format!("a# {}", jumble(520_000, 2, signs))),
        ("fill", format!("a#{}", "\u{1}".repeat(1_050_000))),
        ("fill", format!("a#{}", ".".repeat(70_000))),
        ("fill", format!("a#{}", "[".repeat(300_000))),
    ];
    inputs.extend(PROBLEMS.map(|problem| (problem, sample(problem).0)));
    let output = vec![0xff; 700_000];
    for (problem, text) in inputs {
        let name = shown(problem, &text);
        let input = || field("input", &text);
        let letters = "e\n".repeat(text.matches('#').count());
        let mut run = vec![input(), field("output", &output)];
        if problem == "fill" {
            run.push(field("expected", &letters));
        }
        with_problem!(puzzle(problem), P => {
            assert_within_estimate::<<P as Requests>::Solve>(&name, vec![input()]);
            assert_within_estimate::<<P as Requests>::Validate>(&name, vec![input()]);
            assert_within_estimate::<JudgeOutput<P>>(&name, run);
        });
    }
}

#[test]
fn restoring_with_each_kind_of_mark_and_in_each_format() {
    let some_marks = jumble(6000, 2, b"  |");
    let runs = jumble(500, 2, b" |").replace('|', "|||");
    let texts = [
        "| ".repeat(3000),
        "|||||s ".repeat(50),
        "a|".repeat(40),
        "a|".repeat(1500),
        some_marks,
        runs,
    ];
    for text in texts {
        for (mark, format) in
            [("#", "json"), ("_", "text"), ("?", "restored"), ("\u{fffd}", "json")]
        {
            let text = text.replace('|', mark);
            let sent = vec![
                field("input", &text),
                field("blank", mark),
                field("format", format),
                field("min_confidence", "0.5"),
            ];
            assert_within_estimate::<Restore>(&shown(format, &text), sent);
        }
    }
}

#[test]
fn solving_many_small_cases() {
    let cases = |case| json!(vec![case; 5000]).to_string();
    for (problem, cases) in [
        ("wipe", cases(json!(["a", "*"]))),
        ("hangul", cases(json!(["#"]))),
        ("fill", cases(json!("a#d"))),
        ("fill", cases(json!(""))),
    ] {
        let sent = vec![field("cases", &cases)];
        let name = shown(problem, &cases);
        with_problem!(puzzle(problem), P => assert_within_estimate::<<P as Requests>::Solve>(&name, sent));
    }
}

#[test]
fn drawing_a_suite_from_prose_or_texts() {
    let sentences = jumble(200_000, 4, b"           ,.").replace('.', ". It is ");
    let paragraphs = sentences.replace("a. It", "a.\n\nIt");
    for prose in [
        paragraphs.clone(),
        sentences,
        jumble(400_000, 1, b" "),
        "[".repeat(500_000),
        "\"\u{1}\n".repeat(200_000),
        "It is so\u{ad}\n".repeat(50_000),
    ] {
        let sent = vec![field("prose", &prose), field("tests", "20")];
        assert_within_estimate::<DrawSuite>(&shown("prose", &prose), sent);
    }
    let lines = paragraphs.lines().filter(|line| (100..2000).contains(&line.len()));
    let texts = lines.take(200).collect::<Vec<_>>().join("\n");
    assert_within_estimate::<DrawSuite>("texts", vec![field("texts", &texts)]);
    assert_within_estimate::<DrawSuite>("practice", vec![field("practice", "true")]);
}

#[test]
fn making_and_judging_any_test_of_a_generator() {
    for &puzzle in Puzzle::ALL {
        with_problem!(puzzle, P => {
            for size in ["small", "edge", "max"] {
                assert_made_within_estimate::<P>(2, "size", size);
            }
            for version in [3, newest::<P>()] {
                for test in suite::<P>(11, version).unwrap() {
                    assert_made_within_estimate::<P>(version, "test", &test.name());
                }
            }
        });
    }
}

/// `key` and `value` say which test of the generator.
fn assert_made_within_estimate<P: Problem>(version: u32, key: &str, value: &str) {
    let name = format!("{} {value}", P::NAME);
    let recipe = json!({"seed": 11, "version": version, key: value}).to_string();
    let version = version.to_string();
    let options = vec![field("seed", "11"), field("version", &version), field(key, value)];
    assert_within_estimate::<Generate<P>>(&name, options);
    let run = vec![field("recipe", &recipe), field("output", "x")];
    assert_within_estimate::<JudgeOutput<P>>(&name, run);
}
