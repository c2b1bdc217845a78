//! What holds for every problem: its rules and its generators.

use super::generate::{Size, Test, generate, suite};
use super::input::Input;
use super::{Problem, solve};
use crate::cancel::Cancel;
use crate::problems::{Puzzle, with_problem};
use crate::testing::{PROBLEMS, for_all, generated, judged, sample, violations, violations_in};

#[track_caller]
fn check(problem: &str, input: impl AsRef<[u8]>, expected: &[&str]) {
    assert_eq!(violations(problem, input), expected);
}

#[test]
fn the_rules_of_every_problem() {
    for problem in PROBLEMS {
        let input = sample(problem).0;
        let first = input.lines().next().unwrap().len();
        let count = input.lines().count();
        let case = if problem == "fill" { "1" } else { "-" };
        check(problem, &input, &[]);
        check(problem, input.trim_end(), &[]);
        check(problem, format!("\u{feff}{input}"), &["byte_order_mark -:1:1"]);
        check(
            problem,
            input.replace('\n', "\r\n"),
            &[&format!("carriage_return -:1:{}", first + 1)],
        );
        check(problem, format!("\n{input}"), &[&format!("blank_line {case}:1:1")]);
        check(problem, format!("{input}\n"), &[&format!("blank_line {case}:{}:1", count + 1)]);
        check(problem, b"a\xff", &["invalid_encoding -:1:2"]);
        check(problem, "", &["empty_input -:-:-"]);
        let utf16: Vec<u8> =
            format!("\u{feff}{input}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        check(problem, utf16, &["not_utf8 -:1:1", "byte_order_mark -:1:1"]);
    }
}

#[test]
fn every_sample_is_valid() {
    for puzzle in Puzzle::ALL {
        with_problem!(puzzle, P => check(P::NAME, P::SAMPLE, &[]));
    }
}

#[test]
fn every_generated_test_is_valid_and_its_answer_is_accepted() {
    let check = |puzzle: Puzzle, seed, size| {
        let (problem, newest) = with_problem!(puzzle, P => (P::NAME, P::GENERATORS.len() as u32));
        for version in 1..=newest {
            let Test { input, expected } = generated(problem, seed, size, version);
            assert_eq!(violations_in(problem, version, &input), [""; 0]);
            assert_eq!(judged(problem, &input, Some(&expected), &expected)["verdict"], "accepted");
        }
    };
    for_all((0..Puzzle::ALL.len(), 0..1u64 << 53, 0..2usize), |(puzzle, seed, size)| {
        check(Puzzle::ALL[puzzle], seed, [Size::Small, Size::Edge][size]);
    });
    for seed in 0..5 {
        for &puzzle in Puzzle::ALL {
            check(puzzle, seed, Size::Max);
        }
    }
}

#[test]
fn every_test_of_a_suite_is_valid_and_the_first_are_readable() {
    for (puzzle, version) in Puzzle::ALL.iter().flat_map(|puzzle| [(puzzle, 3), (puzzle, 5)]) {
        let mut is_readable = *puzzle != Puzzle::Fill;
        with_problem!(puzzle, P => for test in suite::<P>(11, version).unwrap() {
            let name = test.name();
            let recipe = test.recipe(11, version);
            let Test { input, expected } = generate::<P>(&recipe).unwrap();
            assert_eq!(violations_in(P::NAME, version, &input), [""; 0]);
            is_readable &= !name.ends_with("medium");
            let text = Input::Text((*input).into());
            let cases = solve::cases::<P>(&text, &Cancel::default()).unwrap();
            let longest = cases.iter().map(|case| P::case_input(case).len()).max().unwrap();
            assert!(!is_readable || longest <= 200, "{name} has a case of {longest} bytes");
            assert_eq!(judged(P::NAME, &input, Some(&expected), &expected)["verdict"], "accepted");
        });
    }
}
