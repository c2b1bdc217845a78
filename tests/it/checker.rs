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
            "wrong answer 1 of 3 right; case 2, line 2, column 1: expected \"anio\", found \"\u{fffd}\\u{1b}\"\n",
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
