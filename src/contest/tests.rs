//! What holds for every problem: its rules, its generators, and its estimates of memory.

use super::cost::{self, Cost};
use super::generate::{Recipe, Size, Test, generate, suite};
use super::input::Input;
use super::judge::{Judge, JuryData, Run, TestCache};
use super::{Problem, solve};
use crate::cancel::Cancel;
use crate::problems::{Puzzle, with_problem};
use crate::random::mix;
use crate::testing::{
    PROBLEMS, files, for_all, generated, image, judged, puzzle, sample, violations, violations_in,
};

#[track_caller]
fn check(problem: &str, input: impl AsRef<[u8]>, expected: &[&str]) {
    assert_eq!(violations(problem, input), expected);
}

#[test]
fn the_rules_of_every_problem() {
    for problem in PROBLEMS {
        let input = sample(problem).0;
        let (first, count) = (input.lines().next().unwrap().len(), input.lines().count());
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
    (0..5).for_each(|seed| Puzzle::ALL.iter().for_each(|&puzzle| check(puzzle, seed, Size::Max)));
}

#[test]
fn every_test_of_a_suite_is_valid_and_within_its_estimate_and_the_first_are_readable() {
    for (puzzle, version) in Puzzle::ALL.iter().flat_map(|puzzle| [(puzzle, 3), (puzzle, 5)]) {
        let mut is_readable = *puzzle != Puzzle::Fill;
        with_problem!(puzzle, P => for test in suite::<P>(11, version).unwrap() {
            let (name, recipe) = (test.name(), test.recipe(11, version));
            assert_within(&name, P::generating_cost(&recipe), |_| {
                serde_json::to_vec(&generate::<P>(&recipe).unwrap()).unwrap();
            });
            let Test { input, expected } = generate::<P>(&recipe).unwrap();
            assert_eq!(violations_in(P::NAME, version, &input), [""; 0]);
            is_readable &= !name.ends_with("medium");
            let text = Input::Text((*input).into());
            let cases = solve::cases::<P>(&text, &Cancel::default()).unwrap();
            let longest = cases.iter().map(|case| P::case_input(case).len()).max().unwrap();
            assert!(!is_readable || longest <= 200, "{name} has a case of {longest} bytes");
            assert_eq!(judged(P::NAME, &input, Some(&expected), &expected)["verdict"], "accepted");
            assert_judged_within::<P>(&name, &JuryData::Recipe(recipe), b"x");
        });
    }
}

#[track_caller]
fn assert_within(name: &str, estimate: Cost, work: impl FnOnce(&Cancel)) {
    let taken = allocation_counter::measure(|| work(&Cancel::default())).bytes_max;
    assert!(taken <= estimate.bytes, "{name} took {taken} bytes, of {}", estimate.bytes);
}

fn assert_judged_within<P: Problem>(name: &str, jury: &JuryData, output: &[u8]) {
    let (cache, run) = (&TestCache::default(), Run::Printed(output.into()));
    assert_within(
        name,
        cost::of_judging::<P>([(jury, run.bytes())].into_iter(), cache),
        |cancel| {
            Judge { cache, cancel, pass_at: None }.judge::<P>(jury, run, true).unwrap();
        },
    );
}

#[test]
fn the_estimates_of_memory_cover_the_worst_inputs() {
    let spell = |number: usize| {
        (0..4).map(move |at| char::from(b'a' + (number / 26usize.pow(at) % 26) as u8))
    };
    let words: String = (0..115_000).flat_map(|number| spell(number).chain([' '])).collect();
    // Nearly each run of these is new, and a book counts them all.
    let jumble = |count: u64, letters: usize, marks: &[u8]| -> String {
        let mark = |number: u64| char::from(marks[mix(!number) as usize % marks.len()]);
        let word = |number| spell(mix(number) as usize).take(letters).chain([mark(number)]);
        "a# ".chars().chain((0..count).flat_map(word)).collect()
    };
    let inputs = [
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
        ("fill", "# ".repeat(500)),
        ("fill", "a# ".repeat(6000)),
        ("fill", format!("a# {words}")),
        ("fill", jumble(470_000, 3, b" ")),
        ("fill", jumble(520_000, 2, b"!$%&'()*+,-./:;<=>?@[]^_{|}~0123456789")),
        ("fill", format!("a#{}", "\u{1}".repeat(1_050_000))),
        ("fill", "#####s ".repeat(50)),
        ("fill", format!("a#{}", ".".repeat(70_000))),
    ];
    for (problem, text) in inputs.into_iter().chain(PROBLEMS.map(|name| (name, sample(name).0))) {
        let name = format!("{problem} {:?}", &text[..12]);
        let input = Input::Text((*text).into());
        let expected = (problem == "fill").then(|| "e\n".repeat(text.matches('#').count()));
        let jury = files(&text, expected.as_deref());
        let output = vec![0xff; 700_000];
        with_problem!(puzzle(problem), P => {
            assert_within(&name, cost::of_solving::<P>(&input), |cancel| {
                let cases = solve::cases::<P>(&input, cancel).unwrap();
                let solved = solve::solve::<P>(cases, cancel).unwrap();
                serde_json::to_vec(&(solved.output, solved.answers)).unwrap();
            });
            assert_judged_within::<P>(&name, &jury, &output);
        });
    }
    for problem in PROBLEMS {
        for size in [Size::Small, Size::Edge, Size::Max] {
            let recipe = Recipe { seed: 0, size, test: None, version: 2, text: None };
            with_problem!(puzzle(problem), P => {
                assert_within(problem, P::generating_cost(&recipe), |_| {
                    serde_json::to_vec(&generate::<P>(&recipe).unwrap()).unwrap();
                });
                assert_judged_within::<P>(problem, &JuryData::Recipe(recipe), b"x");
            });
        }
    }
}
