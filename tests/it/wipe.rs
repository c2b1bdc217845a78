//! The wipe solver against a literal reading of the rule, and wipe's rows of the input table.

use proptest::collection::vec;
use serde_json::json;

use crate::mutants::{WipeRule, wipe_literally};
use crate::support::{Server, briefs, data_path, for_all};

#[test]
fn the_samples() {
    let server = Server::start();
    for number in 1..=3 {
        let read = |extension| {
            std::fs::read_to_string(data_path(&format!("wipe-{number}.{extension}"))).unwrap()
        };
        assert_eq!(server.post("/wipe", read("in")).output(), read("ans"));
    }
}

#[test]
fn agrees_with_the_literal_rule() {
    let server = Server::start();
    for_all(vec("[abA]{0,2}([ *]{1,2}[abcA]{0,3}){0,5}", 0..9), |lines| {
        let (left, wiped) = wipe_literally(&lines, WipeRule::Right);
        let reply = server.json("/wipe", json!({"cases": [lines]})).ok();
        assert_eq!(reply["answers"], json!([{"lines": left, "wiped": wiped}]));
    });
}

#[test]
fn a_round_lists_its_words_by_first_occurrence() {
    let reply = Server::start().post("/wipe", "1\nb c a\n* d *\na   b\n#\n").ok();
    assert_eq!(reply["answers"][0]["wiped"], json!(["b", "a", "d", "c"]));
}

#[test]
fn a_tower_of_half_a_million_words_falls_from_the_bottom() {
    let spell = |number: usize| {
        (0..5).map(|at| (b'a' + (number / 26usize.pow(at) % 26) as u8) as char).collect()
    };
    let mut words: Vec<String> = (0..500_000).map(spell).collect();
    let reply = Server::start().post("/wipe", format!("1\n{}\n#\n", words.join("\n"))).ok();
    words.reverse();
    assert!(reply["output"] == "\n".repeat(500_000) + "#\n");
    assert!(reply["answers"][0]["wiped"] == json!(words));
}

#[test]
fn blank_lines_leading_blanks_and_empty_paragraphs_are_kept() {
    let reply = Server::start().post("/wipe", "3\n\n  up\n  *\n\n#\n#\nup\n\n*\n#\n");
    assert_eq!(reply.output(), "\n  up\n  *\n\n#\n#\n\n\n*\n#\n");
}

#[test]
fn no_break_spaces_are_blanks_with_a_warning() {
    let reply =
        Server::start().post("/wipe", "1\ngo\u{a0}home\u{a0}now\n*\u{a0}\u{a0}\u{a0}*\n#\n");
    assert_eq!(reply.output(), "go home\n*   *\n#\n");
    assert_eq!(briefs(&reply.ok()["warnings"]), ["no_break_space 1:2:3"]);
}

#[test]
fn over_twenty_cases_are_solved_with_a_warning() {
    let reply = Server::start().post("/wipe", format!("21\n{}", "a\n#\n".repeat(21)));
    assert_eq!(reply.output(), "\n#\n".repeat(21));
    assert_eq!(briefs(&reply.ok()["warnings"]), ["out_of_bounds 21:-:-"]);
}

#[test]
fn bad_input_is_named_and_placed() {
    let server = Server::start();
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
        ("1cat*#", "invalid_count -:1:1", "--data-binary"),
    ] {
        server.post("/wipe", input).assert_error(422, error, phrase);
    }
}
