//! The contracts of real judges: testlib's and the ICPC's.

use crate::support::{Folder, PROBLEMS, Run, run, sample};

/// The paths of a test's files, in a folder that has room for more.
struct Test {
    folder: Folder,
    input: String,
    answer: String,
}

impl Test {
    fn new(input: &str, answer: &str) -> Self {
        let folder = Folder::new();
        let input = folder.write("in", input);
        let answer = folder.write("ans", answer);
        Self { folder, input, answer }
    }

    fn sample(problem: &str) -> Self {
        let (input, answer) = sample(problem);
        Self::new(&input, &answer)
    }

    /// Each hides an `e`.
    fn of_100_blanks() -> Self {
        Self::new(&"#".repeat(100), &"e\n".repeat(100))
    }

    /// As an ICPC judge calls it. The folder gets the feedback.
    fn validate_output(&self, problem: &str, flags: &[&str], output: &str) -> Run {
        let feedback = self.folder.path("");
        let line = ["judge", problem, "--protocol", "kattis", &self.input, &self.answer, &feedback];
        run(&[&line, flags].concat(), output)
    }
}

#[test]
fn testlib_checker() {
    for (problem, output, code, message) in [
        ("wipe", sample("wipe").1.into_bytes(), 0, "ok 2 of 2 right\n"),
        (
            "hangul",
            b"gangnan\n\xff\x1b\n".into(),
            1,
            "wrong answer 1 of 3 right; case 2, line 2, column 1: expected \"anio\", found \"\u{fffd}\\u{1b}\". Letter 1 is",
        ),
        ("fill", b"r\nh\nn\nl\na\n".into(), 7, "points 0.5 5 of 10 right;"),
        ("fill", b"".into(), 1, "wrong answer 0 of 10 right;"),
    ] {
        let Test { folder, input, answer } = Test::sample(problem);
        let result = run(&["judge", problem, &input, &folder.write("out", output), &answer], "");
        assert!(result.code == code && result.stderr.starts_with(message), "{result:?}");
    }
}

#[test]
fn testlib_never_blames_the_contestant_for_the_jury() {
    let Test { folder, input, answer } = Test::sample("wipe");
    let bad = folder.write("bad", "7");
    let absent = folder.path("absent");
    for (args, code) in [
        (vec!["wipe", &input, &answer], 0),
        (vec!["wipe", &input, &absent], 2),
        (vec!["wipe", &bad, &absent], 3),
        (vec!["wipe", &absent, &answer], 3),
        (vec!["wipe", &input, &answer, &bad], 3),
        (vec!["wipe", &input, &answer, &absent], 3),
        (vec!["fill", &input, &answer], 3),
        (vec!["wipe", &input], 3),
        (vec!["wipe", "-", "-"], 3),
        (vec!["sudoku", &input, &answer], 3),
    ] {
        assert_eq!(run(&[&["judge"], &args[..]].concat(), "").code, code, "{args:?}");
    }
}

#[test]
fn testlib_flags_go_anywhere_and_a_stray_one_is_a_fault() {
    let Test { folder, input, answer } = Test::sample("wipe");
    let report = folder.path("report");
    let files = [input.as_str(), &answer, &answer];
    let line = [&["wipe"], &files[..], &[&report, "-APPES"]].concat();
    for at in 0..=line.len() {
        let flags = ["--testset", "tests", "--group", "", "--group", "-1"];
        let result = run(&[&["judge"], &line[..at], &flags, &line[at..]].concat(), "");
        assert_eq!((result.code, &*result.stderr), (0, "ok 2 of 2 right\n"), "{at}");
    }
    for more in [&["--bogus"][..], &["-appes"], &["--group"], &[&report, "x"], &[&folder.path("")]]
    {
        let result = run(&[&["judge", "wipe"], &files[..], more].concat(), "");
        assert_eq!(result.code, 3, "{more:?}");
    }
}

#[test]
fn a_report_gets_the_message_as_text_or_as_xml() {
    let Test { folder, input, answer } = Test::sample("fill");
    let report = |output: &str, answer: &str, form: &[&str]| {
        let line = ["judge", "fill", &input, output, answer, &folder.path("report")];
        run(&[&line, form].concat(), "");
        folder.read("report").unwrap()
    };
    let half = folder.write("half", "r\nh\nn\nl\na\n");
    let absent = folder.path("absent\u{1}");
    assert_eq!(report(&answer, &answer, &[]), "10 of 10 right\n");
    assert!(report(&half, &answer, &[]).starts_with("0.5 5 of 10 right; "));
    for (output, answer, start, part) in [
        (&answer, &answer, r#""accepted">"#, "10 of 10 right"),
        (&half, &answer, r#""points" points = "0.5">"#, "0.5 5 of 10 right"),
        (&folder.write("odd", "<&é>"), &answer, r#""wrong-answer">"#, "&quot;&lt;&amp;&#233;&gt;"),
        (&absent, &answer, r#""presentation-error">"#, "absent."),
        (&answer, &half, r#""fail">"#, "5 letters for 10 blanks"),
    ] {
        let xml = report(output, answer, &["-appes"]);
        let head = format!(r#"<?xml version="1.0" encoding="UTF-8"?><result outcome = {start}"#);
        assert!(
            xml.starts_with(&head) && xml.contains(part) && xml.ends_with("</result>\n"),
            "{xml}"
        );
    }
}

#[test]
fn dmoj_gets_whole_points_and_full_marks_only_for_a_perfect_output() {
    let Test { folder: _folder, input, answer } = Test::of_100_blanks();
    for (right, worth, code, start) in [
        (100, "10", 0, "ok "),
        (99, "10", 7, "points 9\n99 of 100"),
        (29, "100", 7, "points 29\n"),
        (99, "2.5", 7, "points 2\n"),
        (1, "10", 7, "points 0\n"),
        (0, "10", 1, "wrong answer "),
        (100, "0", 0, "ok "),
        (99, "0", 1, "wrong answer "),
        (99, "-1", 3, "error: --points"),
        (99, "1e300", 3, "error: --points"),
    ] {
        let line = ["judge", "fill", &input, "-", &answer, "--protocol", "dmoj", "--points", worth];
        let result = run(&line, "e\n".repeat(right));
        assert!(result.code == code && result.stderr.starts_with(start), "{result:?}");
    }
}

#[test]
fn points_are_printed_as_a_person_would_write_them() {
    for (right, worth, points) in
        [(29, "100", "29"), (57, "100", "57"), (7, "10", "0.7"), (33, "0.1", "0.033")]
    {
        let test = Test::of_100_blanks();
        let output = "e\n".repeat(right);
        let line = ["judge", "fill", &test.input, "-", &test.answer, "--points", worth];
        let result = run(&line, &output);
        assert!(result.stderr.starts_with(&format!("points {points} ")), "{result:?}");
        test.validate_output("fill", &["scored", "--points", worth], &output);
        assert_eq!(test.folder.read("score.txt").unwrap(), format!("{points}\n"));
    }
}

#[cfg(unix)]
#[test]
fn an_output_without_end_is_a_wrong_answer() {
    let Test { folder: _folder, input, .. } = Test::sample("wipe");
    let result = run(&["judge", "wipe", &input, "/dev/zero"], "");
    assert!(result.code == 1 && result.stderr.starts_with("wrong answer"), "{result:?}");
}

#[test]
fn icpc_output_validator() {
    for (output, code) in [(sample("wipe").1, 42), ("x".repeat(40_000_000), 43)] {
        let test = Test::sample("wipe");
        let result = test.validate_output("wipe", &["a_flag", "--another", "-1"], &output);
        assert_eq!(result.code, code, "{result:?}");
        assert!(test.folder.read("judgemessage.txt").unwrap().contains(" right"));
        assert_eq!(test.folder.read("score.txt"), None);
        assert_eq!(test.folder.read("teammessage.txt"), None);
    }
    let muddled = Test::new("1\n#\n", "1\n#\n");
    assert_eq!(muddled.validate_output("wipe", &[], "").code, 3);
    assert!(muddled.folder.read("judgemessage.txt").unwrap().contains("reference answer"));
}

#[test]
fn an_icpc_judge_is_told_that_a_part_is_solved_only_if_it_reads_scores() {
    for (flags, right, code, score) in [
        ([].as_slice(), 100, 42, Some("1\n")),
        (&[], 99, 43, None),
        (&["scored"], 10, 42, Some("0.1\n")),
        (&["scored"], 0, 43, None),
        (&["scored", "no_points"], 10, 42, None),
        (&["--pass-at", "0.2"], 20, 42, None),
        (&["--pass-at", "0.2"], 19, 43, None),
        (&["scored", "--pass-at", "0.2"], 19, 43, None),
    ] {
        let test = Test::of_100_blanks();
        let result = test.validate_output("fill", flags, &"e\n".repeat(right));
        assert_eq!(result.code, code, "{flags:?} {result:?}");
        assert_eq!(test.folder.read("score.txt").as_deref(), score, "{flags:?} {result:?}");
    }
}

#[test]
fn input_validators() {
    for problem in PROBLEMS {
        let valid = sample(problem).0;
        let invalid = format!("\n{valid}");
        let code =
            |protocol, input| run(&["validate", problem, "--protocol", protocol], input).code;
        assert_eq!([code("testlib", &valid), code("testlib", &invalid)], [0, 3]);
        assert_eq!([code("kattis", &valid), code("kattis", &invalid)], [42, 43]);
    }
    let violations = run(&["validate", "wipe"], "1\nb4\n#\n").stderr;
    assert!(violations.starts_with("case 1, line 2, column 2: unexpected"), "{violations}");
}

#[test]
fn input_validators_take_their_judges_arguments() {
    let Test { folder, input, .. } = Test::sample("wipe");
    let log = folder.path("log");
    let markup = folder.path("markup");
    let valid = sample("wipe").0;
    for (args, stdin, code) in [
        (vec!["--testset", "tests", "--group", "", "--testOverviewLogFileName", &log], &*valid, 0),
        (vec!["--testMarkupFileName", &markup, "--testOverviewLogFileName", "stderr"], &valid, 0),
        (vec!["--group", "1", "--protocol", "dmoj"], "7", 3),
        (vec!["--bogus"], &valid, 3),
        (vec![&input, "more"], "", 3),
        (vec!["--protocol", "kattis", "strict", "--max_n", "5", "-x", "--group"], &valid, 42),
        (vec!["strict", "--protocol", "kattis"], "7", 43),
        (vec!["--protocol", "kattis", "--max_n=5"], "", 43),
        (vec!["--protocol", "kattis", &input, "--max_n", "5"], "7", 42),
        (vec!["--protocol", "kattis", "absent.in"], "", 3),
    ] {
        assert_eq!(run(&[&["validate", "wipe"], &args[..]].concat(), stdin).code, code, "{args:?}");
    }
    assert_eq!(["log", "markup"].map(|name| folder.read(name).unwrap()), ["", ""]);
}
