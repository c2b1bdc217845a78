//! Which outputs are right, and where a wrong one first differs.

use std::io::{self, BufReader, Read};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::contest::judge::compare::AnswerKey;
use crate::contest::judge::{Scoring, Verdict};
use crate::testing::{PROBLEMS, assert_says, for_all, judged, sample};

const WRONG: &str = "wrong_answer";
const PARTIAL: &str = "partially_accepted";

fn judge_on_sample(problem: &str, output: impl AsRef<[u8]>) -> Value {
    let (input, expected) = sample(problem);
    judged(problem, &input, Some(&expected), output)
}

fn answer(problem: &str) -> String {
    sample(problem).1
}

/// `[verdict, score, correct, total, [case, line, column, expected, found]]`
fn summary(reply: &Value) -> Value {
    let difference = &reply["first_difference"];
    let place = ["case", "line", "column", "expected", "found"].map(|field| &difference[field]);
    let place = if difference.is_null() { None } else { Some(place) };
    json!([reply["verdict"], reply["score"], reply["correct"], reply["total"], place])
}

#[test]
fn line_ends_and_trailing_whitespace_are_ignored() {
    for problem in PROBLEMS {
        let answer = answer(problem);
        let untidy = format!("\u{feff}{}\n \n", answer.replace('\n', " \t\r\n"));
        let unended = answer.trim_end().to_owned();
        let padded = answer.replace('\n', &format!("{}\n", " ".repeat(5000)));
        for output in [untidy, unended, padded] {
            let reply = judge_on_sample(problem, output);
            let total = &reply["total"];
            assert_eq!(summary(&reply), json!(["accepted", 1.0, total, total, null]));
        }
    }
}

#[test]
fn the_first_difference_is_located() {
    let wipe = answer("wipe");
    let hangul = answer("hangul");
    let fill = answer("fill");
    for (problem, output, expected) in [
        ("wipe", wipe.replace("the", "thE"), json!([WRONG, 0.0, 1, 2, [2, 6, 3, "the", "thE"]])),
        ("wipe", wipe.replace("ACM\n", ""), json!([WRONG, 0.0, 1, 2, [1, 1, 1, "ACM", "**"]])),
        ("wipe", format!(" {wipe}"), json!([WRONG, 0.0, 1, 2, [1, 1, 1, "ACM", " ACM"]])),
        ("wipe", format!("{wipe}\nx"), json!([WRONG, 0.0, 2, 2, [2, 10, 1, null, "x"]])),
        ("wipe", "\n\n".into(), json!([WRONG, 0.0, 0, 2, [1, 1, 1, "ACM", null]])),
        ("hangul", format!("\n{hangul}"), json!([WRONG, 0.0, 0, 3, [1, 1, 1, "gangnan", ""]])),
        ("hangul", hangul.replace("io", "i"), json!([WRONG, 0.0, 2, 3, [2, 2, 4, "anio", "ani"]])),
        ("fill", fill.to_uppercase(), json!(["accepted", 1.0, 10, 10, null])),
        ("fill", fill.replace('h', ""), json!([PARTIAL, 0.9, 9, 10, [1, 2, 1, "h", ""]])),
        ("fill", "r\nHh\nn".into(), json!([PARTIAL, 0.2, 2, 10, [1, 2, 2, "h", "Hh"]])),
        ("fill", format!("{fill}e\n"), json!([WRONG, 0.0, 10, 10, [1, 11, 1, null, "e"]])),
    ] {
        assert_eq!(summary(&judge_on_sample(problem, &output)), expected, "{output}");
    }
}

#[test]
fn a_difference_is_never_on_a_blank_that_is_ignored() {
    for blanks in [1, 45, 799, 800, 801, 1700, 90_000] {
        let gap = " ".repeat(blanks);
        let paragraph = format!("go{gap}home\n*\n#\n");
        let reply = judged("wipe", &format!("1\n{paragraph}"), None, &paragraph);
        let left_standing = &reply["first_difference"];
        assert_eq!(left_standing["column"], blanks + 3);
        assert!(left_standing["found"].as_str().unwrap().ends_with(" home"), "{left_standing}");

        let reply = judged("wipe", &format!("1\n*{gap}*\n#\n"), None, "*\n#\n");
        assert_eq!(reply["first_difference"]["column"], blanks + 2);
    }
    let reply = judged("wipe", "1\n*\n#\n", None, "* \t x\n#\n");
    assert_eq!(reply["first_difference"]["column"], 5);
}

#[test]
fn with_no_blanks_only_empty_output_scores() {
    assert_eq!(judged("fill", "Whole.", Some(""), "\n")["score"], 1.0);
    assert_eq!(judged("fill", "Whole.", Some(""), "e")["score"], 0.0);
}

#[test]
fn a_long_line_is_quoted_around_its_difference() {
    let stars = "*".repeat(1000);
    let output = format!("{}{}", &stars[..700], "é".repeat(1 << 20));
    let reply = judged("wipe", &format!("1\n{stars}\n#\n"), None, output);
    let difference = &reply["first_difference"];
    assert_eq!(difference["column"], 701);
    assert_eq!(difference["found"], format!("…{}{}…", &stars[..100], "é".repeat(98)));
}

#[test]
fn an_output_without_end_is_a_wrong_answer() {
    let wipe = AnswerKey::new("*\n#\n".into(), Scoring::Exact { terminator: Some("#") });
    let fill = AnswerKey::new("a\nb\n".into(), Scoring::ByLine);
    for (key, start, byte) in [(&wipe, "", 0), (&wipe, "*\n#\n", b'x'), (&fill, "a\n", b'b')] {
        let output = BufReader::new(start.as_bytes().chain(io::repeat(byte)));
        assert_eq!(key.compare(output).unwrap().judgement.verdict, Verdict::WrongAnswer);
    }
}

#[test]
fn any_output_gets_a_verdict() {
    let known = ["\n", "#\n", "\0", "\u{feff}", "😀", " ", "\r", "ACM", "1: ", "r"];
    let piece = prop_oneof![select(known.map(Vec::from).to_vec()), vec(any::<u8>(), 0..4)];
    let repeats = prop_oneof![1..3usize, 190..210usize, 790..820usize];
    for_all((select(&PROBLEMS), vec((piece, repeats), 0..8)), |(problem, runs)| {
        let output: Vec<u8> = runs.iter().flat_map(|(piece, count)| piece.repeat(*count)).collect();
        let reply = judge_on_sample(problem, &output);
        assert!(reply["verdict"] == WRONG || reply["verdict"] == PARTIAL, "{reply}");
        let found = reply["first_difference"]["found"].as_str().unwrap_or_default();
        assert!(found.chars().count() <= 200);
    });
}

/// The lines without what the judge ignores.
fn tidy(problem: &str, text: &str) -> Vec<String> {
    let text = if problem == "fill" { text.to_lowercase() } else { text.to_owned() };
    text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect()
}

#[test]
fn any_single_real_change_is_caught() {
    let changes = (select(&PROBLEMS), any::<Index>(), 0..2usize, "[a-cA*# \n]?");
    for_all(changes, |(problem, place, removed, added)| {
        let answer = answer(problem);
        let start = place.index(answer.len());
        let mut output = answer.clone();
        output.replace_range(start..start + removed, &added);
        let is_accepted = judge_on_sample(problem, &output)["verdict"] == "accepted";
        assert_eq!(is_accepted, tidy(problem, &output) == tidy(problem, &answer), "{output:?}");
    });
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
