//! The wipe solver against a literal reading of the rule, and wipe's rows of the input table.

mod maxima;

use std::collections::HashSet;

use proptest::collection::vec;
use serde_json::json;

use super::words::distinct_words;
use super::{Paragraph, Wipe};
use crate::cancel::Cancel;
use crate::contest::Problem;
use crate::diagnostic::Code;
use crate::random::Random;
use crate::testing::{
    assert_says, briefs, data_path, for_all, judged, reason, solved, solved_case, violations,
};

/// An occurrence of a word.
struct Written {
    row: usize,
    start: usize,
    word: String,
}

fn written_words(lines: &[String]) -> Vec<Written> {
    let mut words = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        let mut start = 0;
        for word in line.split([' ', '*']) {
            if !word.is_empty() {
                words.push(Written { row, start, word: word.to_owned() });
            }
            start += word.len() + 1;
        }
    }
    words
}

fn is_held_up(written: &Written, lines: &[String]) -> bool {
    let below = lines.get(written.row + 1).map_or("", String::as_str);
    let mut under = below.bytes().skip(written.start).take(written.word.len());
    under.any(|byte| byte != b' ')
}

/// The answer, by rereading the whole paragraph in each round.
fn wipe_literally(mut lines: Vec<String>) -> serde_json::Value {
    let mut wiped = Vec::new();
    loop {
        let words = written_words(&lines);
        let loose = words.iter().filter(|written| !is_held_up(written, &lines));
        let falling: HashSet<&String> = loose.map(|written| &written.word).collect();
        if falling.is_empty() {
            let left: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
            return json!({"lines": left, "wiped": wiped});
        }
        for Written { row, start, word } in &words {
            if !falling.contains(word) {
                continue;
            }
            lines[*row].replace_range(*start..start + word.len(), &" ".repeat(word.len()));
            if !wiped.contains(word) {
                wiped.push(word.clone());
            }
        }
    }
}

#[test]
fn the_samples() {
    for number in 1..=3 {
        let read = |extension| {
            std::fs::read_to_string(data_path(&format!("wipe-{number}.{extension}"))).unwrap()
        };
        assert_eq!(solved("wipe", read("in"))["output"], read("ans"));
    }
}

#[test]
fn agrees_with_the_literal_rule() {
    for_all(vec("[abA]{0,2}([ *]{1,2}[abcA]{0,3}){0,5}", 0..9), |lines| {
        assert_eq!(solved_case("wipe", &lines), wipe_literally(lines));
    });
}

/// The solver reads many bytes at a time, so its words and gaps must cross every kind of boundary.
#[test]
fn agrees_with_the_literal_rule_on_long_words_and_gaps() {
    let line = "(( {1,70}| |\\*)(a{1,70}|a{6,9}[bZ]|a{14,17}[bZ]|[abZ]{1,2})){0,8} {0,70}";
    for_all(vec(line, 0..9), |lines| {
        assert_eq!(solved_case("wipe", &lines), wipe_literally(lines));
    });
}

#[test]
fn a_round_lists_its_words_by_first_occurrence() {
    let reply = solved("wipe", "1\nb c a\n* d *\na   b\n#\n");
    assert_eq!(reply["answers"][0]["wiped"], json!(["b", "a", "d", "c"]));
}

#[test]
fn a_tower_of_half_a_million_words_falls_from_the_bottom() {
    let mut words = distinct_words(500_000, 5, &mut Random::new(1));
    let reply = solved("wipe", format!("1\n{}\n#\n", words.join("\n")));
    words.reverse();
    assert!(reply["output"] == "\n".repeat(500_000) + "#\n");
    assert!(reply["answers"][0]["wiped"] == json!(words));
}

#[test]
fn blank_lines_leading_blanks_and_empty_paragraphs_are_kept() {
    let reply = solved("wipe", "3\n\n  up\n  *\n\n#\n#\nup\n\n*\n#\n");
    assert_eq!(reply["output"], "\n  up\n  *\n\n#\n#\n\n\n*\n#\n");
}

#[test]
fn no_break_spaces_are_blanks_with_a_warning() {
    let reply = solved("wipe", "1\ngo\u{a0}home\u{a0}now\n*\u{a0}\u{a0}\u{a0}*\n#\n");
    assert_eq!(reply["output"], "go home\n*   *\n#\n");
    assert_eq!(briefs(&reply["warnings"]), ["no_break_space 1:2:3"]);
}

#[test]
fn over_twenty_cases_are_solved_with_a_warning() {
    let reply = solved("wipe", format!("21\n{}", "a\n#\n".repeat(21)));
    assert_eq!(reply["output"], "\n#\n".repeat(21));
    assert_eq!(briefs(&reply["warnings"]), ["out_of_bounds 21:-:-"]);
}

#[test]
fn bad_input_is_named_and_placed() {
    for (input, error, phrase) in [
        ("1\na\tb\n#\n", "invalid_character 1:2:2", "tab"),
        ("2\n#\nroute 66\n#\n", "invalid_character 2:3:7", "'6'"),
        ("1\n\u{a0}\u{a0}é\n#\n", "invalid_character 1:2:3", "'é'"),
        ("1\n #\n#\n", "invalid_character 1:2:2", "'#'"),
        ("3\na\n#\n", "count_mismatch -:1:1", "3 cases, and the text has 1 paragraph"),
        ("1\na\n#\nb\n#\n", "count_mismatch -:1:1", "1 case, and the text has 2 paragraphs"),
        ("2\na\n#\nb\n", "missing_terminator 2:4:2", "2 cases, and the text has 1 paragraph"),
        ("1\na\n#\n\nmore\n", "trailing_text -:5:1", "\"more\""),
        ("0\n", "empty_input -:1:1", "no cases"),
        ("cat\n*\n#\n", "invalid_count -:1:1", "\"cat\""),
        ("-1\n#\n", "invalid_count -:1:1", "\"-1\""),
        ("1cat*#", "invalid_count -:1:1", "no line breaks"),
        ("1 cat * #\r\n", "invalid_count -:1:1", "may have been dropped"),
        ("examples/wipe.txt", "invalid_count -:1:1", "a file's name"),
        ("'{input:1\\ncat}'", "invalid_count -:1:1", "quotes"),
    ] {
        assert_says(&solved("wipe", input), error, phrase);
    }
}

#[test]
fn a_wrong_output_is_told_what_becomes_of_the_word() {
    let input = "1\nyou are in*side\nthe world\n* \nworld\n#\n";
    for (output, why) in [
        (
            "You\n",
            r#"The word "you" stays at line 1, column 1 of the paragraph, and must be printed exactly, in its own case."#,
        ),
        (
            "you are   *\n",
            r#"The word "are" falls in round 2, when it loses its last support at line 1, column 5 of the paragraph."#,
        ),
        (
            "you       *side\n",
            r#"The word "side" falls in round 1, when it has nothing under it at line 1, column 12 of the paragraph."#,
        ),
        (
            "you       *\nthe\n*\nworld\n",
            r#"The word "world" falls in round 1, when it has nothing under it at line 4, column 1 of the paragraph."#,
        ),
        (
            "          *\n",
            r#"The word "you" never falls: no copy of it loses its support, and at line 1, column 1 of the paragraph it rests on a word that stays."#,
        ),
        (
            "you       *\nth\n",
            r#"The word "the" never falls: no copy of it loses its support, and at line 2, column 1 of the paragraph it rests on an asterisk."#,
        ),
        (
            "you\n",
            "An asterisk never falls, so the one at line 1, column 11 of the paragraph stays.",
        ),
        (
            "you       *\nthe\n*é\n",
            "There is nothing at line 3, column 2 of the paragraph, and words never move.",
        ),
        (
            "you       *\nthe\n#\n",
            "The paragraph has 4 lines, and each is printed even if it is left blank, but the output has only 2.",
        ),
        (
            "you       *\nthe\n*\n\n\n#\n",
            "The output has an empty line here that the answer does not have.",
        ),
        (
            "you       *\nthe\n*\n\nx\n#\n",
            "The paragraph has 4 lines, so its closing `#` belongs here.",
        ),
        (
            "you       *\nthe\n*\n\n#\n#\n",
            "The output goes on after the whole answer, which scores 0.",
        ),
    ] {
        assert_eq!(reason("wipe", input, None, output), why);
    }
}

#[test]
fn a_word_that_is_held_up_is_told_which_copy_takes_it_along() {
    let why = reason("wipe", "1\nup\n* up\n#\n", None, "up\n*\n#\n");
    let cause = "another copy of it has nothing under it at line 2, column 3";
    assert_eq!(why, format!("The word \"up\" falls in round 1, when {cause} of the paragraph."));
}

#[test]
fn a_word_past_what_the_judge_keeps_of_a_line_is_explained() {
    let far = format!("*{:>5002}\n#\n", "far");
    let why = reason("wipe", &format!("1\n{far}"), None, &far);
    let why = why.as_str().unwrap();
    assert!(why.starts_with("The word \"far\" falls") && why.contains("column 5001"), "{why}");
}

#[test]
fn a_reason_has_the_place_that_it_names() {
    let input = "1\nthe cat and\na\n*\n#\n";
    for (output, column, columns) in [("the cat\n", 5, 3), ("th\n", 1, 3), ("the?\n", 4, 1)] {
        let place = &judged("wipe", input, None, output)["first_difference"]["place"];
        assert_eq!(place, &json!({"line": 1, "column": column, "lines": 1, "columns": columns}));
    }
}

#[test]
fn solving_stops_when_it_is_cancelled() {
    let cancel = Cancel::default();
    drop(cancel.on_drop());
    let paragraph = Paragraph::new(b"a\n".into());
    let stopped = Wipe::solve(paragraph, &cancel).err().unwrap();
    assert_eq!(stopped.code, Code::DeadlineExceeded);
}

#[test]
fn validation_knows_each_rule() {
    let check = |input: &str, expected: &[&str]| assert_eq!(violations("wipe", input), expected);
    check("2\n cat  \n\n#\n#\n", &[]);
    check(&format!("21\n{}", "#\n".repeat(21)), &["out_of_bounds 21:-:-"]);
    check("01\n# \n", &["leading_zero -:1:1", "stray_whitespace -:2:2"]);
    check("1\ncat\t\na\u{a0}b\n#\n", &["invalid_character 1:2:4", "no_break_space 1:3:2"]);
    check(
        "3\na1\n#\n2\n#\n",
        &["count_mismatch -:1:1", "invalid_character 1:2:2", "invalid_character 2:4:1"],
    );
    check("1\ncat\n", &["missing_terminator 1:2:4"]);
}
