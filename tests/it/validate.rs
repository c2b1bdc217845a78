//! Each rule of each statement, broken alone.

use serde_json::json;

use crate::support::{PROBLEMS, Server, briefs, framed, image, sample};

#[track_caller]
fn check(server: &Server, problem: &str, input: impl AsRef<[u8]>, violations: &[&str]) {
    let reply = server.post(&format!("/{problem}/validate"), input).ok();
    assert_eq!(briefs(&reply["violations"]), violations);
    assert_eq!(reply["valid"], violations.is_empty());
}

#[test]
fn the_rules_of_every_problem() {
    let server = Server::start();
    for problem in PROBLEMS {
        let input = sample(problem).0;
        let (first, count) = (input.lines().next().unwrap().len(), input.lines().count());
        let case = if problem == "fill" { "1" } else { "-" };
        check(&server, problem, &input, &[]);
        check(&server, problem, input.trim_end(), &[]);
        check(&server, problem, format!("\u{feff}{input}"), &["byte_order_mark -:1:1"]);
        check(
            &server,
            problem,
            input.replace('\n', "\r\n"),
            &[&format!("carriage_return -:1:{}", first + 1)],
        );
        check(&server, problem, format!("\n{input}"), &[&format!("blank_line {case}:1:1")]);
        check(
            &server,
            problem,
            format!("{input}\n"),
            &[&format!("blank_line {case}:{}:1", count + 1)],
        );
        check(&server, problem, b"a\xff", &["invalid_encoding -:1:2"]);
        check(&server, problem, "", &["empty_input -:-:-"]);
        let utf16: Vec<u8> =
            format!("\u{feff}{input}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        check(&server, problem, utf16, &["not_utf8 -:1:1", "byte_order_mark -:1:1"]);
    }
}

#[test]
fn the_rules_of_wipe() {
    let server = Server::start();
    check(&server, "wipe", "2\n cat  \n\n#\n#\n", &[]);
    check(&server, "wipe", format!("21\n{}", "#\n".repeat(21)), &["out_of_bounds 21:-:-"]);
    check(&server, "wipe", "01\n# \n", &["leading_zero -:1:1", "stray_whitespace -:2:2"]);
    check(
        &server,
        "wipe",
        "1\ncat\t\na\u{a0}b\n#\n",
        &["invalid_character 1:2:4", "no_break_space 1:3:2"],
    );
    check(
        &server,
        "wipe",
        "3\na1\n#\n2\n#\n",
        &["count_mismatch -:1:1", "invalid_character 1:2:2", "invalid_character 2:4:1"],
    );
    check(&server, "wipe", "1\ncat\n", &["missing_terminator 1:2:4"]);
}

#[test]
fn the_rules_of_hangul() {
    let server = Server::start();
    let check = |input: String, violations: &[&str]| check(&server, "hangul", input, violations);
    check(image("......./...#.../......./......."), &["out_of_bounds 1:1:1"]);
    check(image("....../..#.../....../....../......"), &["out_of_bounds 1:1:1"]);
    check(framed(&format!("#{}", ".".repeat(517))), &[]);
    check(framed(&format!("#{}", ".".repeat(518))), &["out_of_bounds 1:1:1"]);
    check(image("...#.../......./......./......./......."), &["ink_on_border 1:2:4"]);
    check(image("......./......./......./......./...#..."), &["ink_on_border 1:6:4"]);
    check(image("......./......./#....../......./......."), &["ink_on_border 1:4:1"]);
    check(framed("."), &["empty_image 1:1:1"]);
    check(framed("##/##"), &["unknown_shape 1:3:2"]);
    check(framed("#.#/###"), &["unknown_shape 1:3:2"]);
    check(framed("#/##/#/#"), &["even_stroke 1:3:2"]);
    check(framed(".#/.#/.#/##/.#"), &["stem_off_midpoint 1:3:3"]);
    check(framed("####/.#"), &["even_stroke 1:3:2"]);
    check(framed("...#/#####"), &["stem_off_midpoint 1:3:5"]);
    check(framed("#/#/.#"), &["misaligned_block 1:5:3"]);
    check(framed("#//#//#"), &["too_many_stacked 1:7:2"]);
    check(framed("##/.#/#"), &["crowded_block 1:5:2"]);
    check(framed("##/.#//#"), &[]);
    check(framed("#").replace("0 0\n", ""), &["missing_terminator -:7:1"]);
    check(
        framed("#").replacen(' ', "  ", 1).replacen(".\n", ". \n", 1),
        &["stray_whitespace -:1:3", "stray_whitespace 1:2:8"],
    );
    check(framed("###.####/......#"), &["unknown_shape 1:3:2", "even_stroke 1:3:6"]);
}

#[test]
fn the_rules_of_fill() {
    let server = Server::start();
    check(&server, "fill", "######## é  ", &[]);
    check(&server, "fill", "é".repeat(2000), &[]);
    check(&server, "fill", "é".repeat(2001), &["out_of_bounds 1:1:2001"]);
    check(&server, "fill", "o#e\ntwo\n", &["wrapped_lines 1:2:1"]);
}

#[test]
fn cases_are_validated_too() {
    let reply = Server::start().json("/wipe/validate", json!({"cases": [["ok"], ["", "n0"]]})).ok();
    assert_eq!(briefs(&reply["violations"]), ["invalid_character 2:2:2"]);
}
