//! The contracts of real judges: testlib's and the ICPC's.

use crate::support::{Folder, PROBLEMS, run, sample};

fn folder_with(problem: &str) -> (Folder, String, String) {
    let (folder, (input, answer)) = (Folder::new(), sample(problem));
    let (input, answer) = (folder.write("in", input), folder.write("ans", answer));
    (folder, input, answer)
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
        let (folder, input, answer) = folder_with(problem);
        let result = run(&["judge", problem, &input, &folder.write("out", output), &answer], "");
        assert!(result.code == code && result.stderr.starts_with(message), "{result:?}");
    }
}

#[test]
fn testlib_never_blames_the_contestant_for_the_jury() {
    let (folder, input, answer) = folder_with("wipe");
    let (bad, absent) = (folder.write("bad", "7"), folder.path("absent"));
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
    let (folder, input, answer) = folder_with("wipe");
    let (report, files) = (folder.path("report"), [&*input, &*answer, &*answer]);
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
    let (folder, input, answer) = folder_with("fill");
    let report = |output: &str, answer: &str, form: &[&str]| {
        let line = ["judge", "fill", &input, output, answer, &folder.path("report")];
        run(&[&line, form].concat(), "");
        folder.read("report").unwrap()
    };
    let (half, absent) = (folder.write("half", "r\nh\nn\nl\na\n"), folder.path("absent\u{1}"));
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
    let folder = Folder::new();
    let (input, answer) =
        (folder.write("in", "#".repeat(100)), folder.write("ans", "e\n".repeat(100)));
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
fn icpc_output_validator() {
    for (problem, output, code, score) in [
        ("wipe", sample("wipe").1, 42, None),
        ("wipe", "x".repeat(40_000_000), 43, None),
        ("fill", sample("fill").1, 42, Some("1\n")),
        ("fill", "r\n".into(), 42, Some("0.1\n")),
        ("fill", "x\n".into(), 43, None),
    ] {
        let (folder, input, answer) = folder_with(problem);
        let result = run(
            &[
                "judge",
                problem,
                "--protocol",
                "kattis",
                &input,
                &answer,
                &folder.path(""),
                "a_flag",
                "--another",
                "-1",
            ],
            output,
        );
        assert_eq!((result.code, folder.read("score.txt").as_deref()), (code, score), "{result:?}");
        assert!(folder.read("judgemessage.txt").unwrap().contains(" right"));
        assert_eq!(folder.read("teammessage.txt"), None);
    }
    let (folder, input, _) = folder_with("wipe");
    assert_eq!(
        run(&["judge", "wipe", "--protocol", "kattis", &input, &input, &folder.path("")], "").code,
        3
    );
    assert!(folder.read("judgemessage.txt").unwrap().contains("reference answer"));
}

#[test]
fn with_a_pass_mark_a_partial_output_is_accepted_or_wrong() {
    let (folder, input, answer) = folder_with("fill");
    let codes = ["0.2", "0.21"].map(|mark| {
        let line = [
            "judge",
            "fill",
            "--protocol",
            "kattis",
            "--pass-at",
            mark,
            &input,
            &answer,
            &folder.path(""),
        ];
        run(&line, "r\nh\n").code
    });
    assert_eq!((codes, folder.read("score.txt")), ([42, 43], None));
}

#[test]
fn input_validators() {
    for problem in PROBLEMS {
        let (valid, invalid) = (sample(problem).0, format!("\n{}", sample(problem).0));
        let codes = |flags: &[&str]| {
            [&valid, &invalid]
                .map(|input| run(&[&["validate", problem], flags].concat(), input).code)
        };
        assert_eq!((codes(&[]), codes(&["--protocol", "kattis"])), ([0, 3], [42, 43]));
    }
    assert!(
        run(&["validate", "wipe"], "1\nb4\n#\n")
            .stderr
            .starts_with("case 1, line 2, column 2: unexpected")
    );
}

#[test]
fn input_validators_take_their_judges_arguments() {
    let (folder, input, _) = folder_with("wipe");
    let (log, markup, valid) = (folder.path("log"), folder.path("markup"), sample("wipe").0);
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
