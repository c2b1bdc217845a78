//! Which files `grade` takes for tests and for runs, and whom it blames for one that is missing.

use crate::judge::{CAT, CAT_ANSWER};
use crate::support::{Folder, Run, run};

/// Holds `tests`, with the one test `1`, and `out`, with its right output.
fn with_one_test() -> Folder {
    let folder = Folder::new();
    folder.write("tests/1.in", CAT);
    folder.write("out/1.out", CAT_ANSWER);
    folder
}

fn grade(problem: &str, folder: &Folder) -> Run {
    run(&["grade", problem, &folder.path("tests"), &folder.path("out")], "")
}

/// Each of the added files holds a wipe input.
fn grade_with(added: &[&str]) -> Run {
    let folder = with_one_test();
    for name in added {
        folder.write(name, CAT);
    }
    grade("wipe", &folder)
}

#[track_caller]
fn assert_jury_fault(graded: &Run, phrase: &str) {
    assert!(graded.code == 3 && graded.stderr.contains(phrase), "{graded:?}");
    assert_eq!(graded.stdout, "");
}

#[test]
fn each_test_gets_a_line_and_the_submission_the_last() {
    let graded = grade_with(&[]);
    assert_eq!(graded.code, 0);
    assert_eq!(graded.stdout, "1: accepted 1 of 1 right\naccepted: 1 of 1 tests passed, score 1\n");
}

#[test]
fn a_missing_output_is_the_contestants_fault() {
    let graded = grade_with(&["tests/2.in"]);
    assert!(graded.code == 1 && graded.stdout.contains("There is no file"), "{graded:?}");
}

#[test]
fn any_other_missing_file_is_the_jurys_fault() {
    assert_jury_fault(&grade_with(&["tests/2.ans"]), "2.in");
    assert_jury_fault(&grade("fill", &with_one_test()), "tests/1.ans");

    let folder = Folder::new();
    folder.write("tests/.keep", "");
    assert_jury_fault(&grade("wipe", &folder), "no NAME.in files");
    folder.write("tests/1.in", CAT);
    assert_jury_fault(&grade("wipe", &folder), "there is no folder");
}

#[test]
fn a_failure_counts_whatever_the_output_beside_it() {
    let folder = with_one_test();
    folder.write("out/1.failure", "\u{feff}time_limit_exceeded\r\n");
    let graded = grade("wipe", &folder);
    assert!(
        graded.code == 1 && graded.stdout.contains("\ntime_limit_exceeded: 0 of 1"),
        "{graded:?}"
    );
    folder.write("out/1.failure", "TLE");
    assert_jury_fault(&grade("wipe", &folder), "time_limit_exceeded");
}

#[test]
fn a_run_or_a_weight_in_the_wrong_folder_is_not_passed_over_in_silence() {
    for misplaced in ["tests/1.failure", "out/1.weight"] {
        let graded = grade_with(&[misplaced]);
        assert!(graded.stderr.contains(&format!("{misplaced} was not used")), "{graded:?}");
    }
}

#[test]
fn a_part_of_a_suite_is_never_graded() {
    let folder = Folder::new();
    let line = ["generate", "fill", "--practice", "--suite", "--out", &folder.path("tests/a")];
    assert_eq!(run(&line, "").code, 0);
    folder.write("out/.keep", "");
    assert_eq!(grade("fill", &folder).code, 1);

    for extension in ["in", "ans", "desc"] {
        std::fs::remove_file(folder.path(&format!("tests/a/07-practice.{extension}"))).unwrap();
        assert_jury_fault(&grade("fill", &folder), "07-practice.in");
    }
}

#[test]
fn a_package_lists_its_secret_tests_in_the_jurys_folder() {
    let folder = Folder::new();
    folder.write("tests/jury/seed.yaml", "seed: 1\ntests: [\"a\", \"b\"]\n");
    folder.write("tests/data/secret/a.in", CAT);
    folder.write("out/data/secret/a.out", CAT_ANSWER);
    assert_jury_fault(&grade("wipe", &folder), "data/secret/b.in");
}

#[test]
fn subfolders_count_and_numbers_go_by_their_value() {
    let graded = grade_with(&["tests/g1/10.in", "tests/g1/2.in", "out/g1/2.out"]);
    let names: Vec<_> = graded.stdout.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(names, ["g1/2", "g1/10", "1", "wrong_answer"]);
}

#[test]
fn a_test_under_another_name_is_refused() {
    let misnamed = "2.IN 2.Ans 2.in.txt g1/input2.txt 02 test2.txt in.2 1.2.IN 1.b.in.txt 1.in.2 \
                    Input/big.txt bigInput.txt test.02 wipe.2.txt 2.c.IN answered.i";
    for file in misnamed.split(' ') {
        assert_jury_fault(&grade_with(&[&format!("tests/{file}"), "out/answered.out"]), file);
    }
}

#[test]
fn any_other_file_gets_a_warning() {
    let harmless = "1.out 1.a 1.ANS 1.ans.txt 1.in.bak 1.in.bz2 1.ans.orig.bak 1.in.md5 README.md gen2.py \
                    gen_input.py all.bz2 answers.zip";
    for file in harmless.split(' ') {
        let warned = grade_with(&[&format!("tests/{file}")]);
        assert!(warned.code == 0 && warned.stderr.contains(file), "{warned:?}");
    }
}

#[test]
fn annotations_hidden_files_and_a_packages_fixtures_are_no_tests() {
    let quiet =
        grade_with(&["tests/1.desc", "tests/testdata.yaml", "tests/._2.in", "tests/.git/2.in"]);
    assert_eq!(quiet.code, 0);
    assert_eq!(quiet.stderr, "");
    for data in ["tests", "tests/data"] {
        let files = ["secret/2.in", "valid_output/a.in", "invalid_input/b.in"];
        let files = files.map(|file| format!("{data}/{file}"));
        let graded = grade_with(&files.each_ref().map(String::as_str));
        assert!(graded.stdout.contains("1 of 2 tests passed"), "{graded:?}");
    }
}
