//! The wipe solver against a literal reading of the rule, and wipe's rows of the input table.

use std::collections::HashSet;

use proptest::collection::vec;
use serde_json::json;

use crate::testing::{
    assert_says, briefs, data_path, for_all, reason, solved, solved_case, violations,
};

/// The lines left and the words wiped, by rereading the whole paragraph in each round.
fn wipe_literally(mut lines: Vec<String>) -> (Vec<String>, Vec<String>) {
    let mut wiped = Vec::new();
    loop {
        let (mut words, mut falling) = (Vec::new(), HashSet::new());
        for (row, line) in lines.iter().enumerate() {
            let below = lines.get(row + 1).map_or("", String::as_str);
            for word in line.split([' ', '*']).filter(|word| !word.is_empty()) {
                let start = word.as_ptr() as usize - line.as_ptr() as usize;
                if below.bytes().skip(start).take(word.len()).all(|byte| byte == b' ') {
                    falling.insert(word.to_owned());
                }
                words.push((row, start, word.to_owned()));
            }
        }
        if falling.is_empty() {
            return (lines.iter().map(|line| line.trim_end().to_owned()).collect(), wiped);
        }
        for (row, start, word) in words.into_iter().filter(|(.., word)| falling.contains(word)) {
            lines[row].replace_range(start..start + word.len(), &" ".repeat(word.len()));
            if !wiped.contains(&word) {
                wiped.push(word);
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
        let (left, wiped) = wipe_literally(lines.clone());
        assert_eq!(solved_case("wipe", &lines), json!({"lines": left, "wiped": wiped}));
    });
}

#[test]
fn a_round_lists_its_words_by_first_occurrence() {
    let reply = solved("wipe", "1\nb c a\n* d *\na   b\n#\n");
    assert_eq!(reply["answers"][0]["wiped"], json!(["b", "a", "d", "c"]));
}

#[test]
fn a_tower_of_half_a_million_words_falls_from_the_bottom() {
    let spell = |number: usize| {
        (0..5).map(|at| (b'a' + (number / 26usize.pow(at) % 26) as u8) as char).collect()
    };
    let mut words: Vec<String> = (0..500_000).map(spell).collect();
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
            r#"The word "world" falls in round 1, when another copy of it has nothing under it at line 2, column 5 of the paragraph."#,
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
    let far = format!("*{:>5002}\n#\n", "far");
    let why = reason("wipe", &format!("1\n{far}"), None, &far);
    let why = why.as_str().unwrap();
    assert!(why.starts_with("The word \"far\" falls") && why.contains("column 5001"), "{why}");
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
