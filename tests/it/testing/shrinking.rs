//! What a failure is shrunk to.

use serde_json::json;

use super::{Contestant, assert_has};
use crate::support::run;

#[test]
fn a_wrong_answer_is_shown_with_its_reason_and_its_place() {
    let run = Contestant::new("wipe", "tail -n +2").test(&[]);
    assert_eq!((run.code, run.stderr.as_str()), (1, ""));
    assert_has(&run.stdout, "--- input\n1\na\n#\n--- right output\n\n#\n--- your output\na\n#\n");
    assert_has(&run.stdout, "The word \"a\" falls in round 1");
    assert_has(&run.stdout, "  2 | a\n    | ^\n");
}

#[test]
fn a_letter_is_shrunk_to_its_smallest_in_the_smallest_image() {
    let found = Contestant::new("hangul", "solve | tr u o").counterexample(&[]);
    let input = found["input"].as_str().unwrap();
    assert!(input.starts_with("5 7\n"), "{input}");
    assert_eq!(input.matches('#').count(), 4, "{input}");
    assert_eq!((&found["expected"], &found["output"]), (&json!("u\n"), &json!("o\n")));
    assert_eq!(found["flaky"], json!(null));
}

#[test]
fn a_failure_that_needs_two_cases_keeps_two() {
    let report = Contestant::new("hangul", "solve | sed '2s/.*/x/'").test(&[]).stdout;
    assert_eq!(report.matches("5 7\n").count(), 2, "{report}");
    assert_has(&report, "--- your output\ni\nx\n");
    let mut marked = report.lines().skip_while(|line| !line.contains(" | "));
    let (number, row) = marked.next().unwrap().split_once(" | ").unwrap();
    let (_, carets) = marked.next().unwrap().split_once(" | ").unwrap();
    assert!(number.trim().parse::<usize>().unwrap() > 8, "{report}");
    assert_eq!(row.find('#'), carets.find('^'), "{report}");
}

#[test]
fn a_crash_stays_the_same_crash() {
    // Each fails otherwise on an input with no asterisk.
    for (script, ending) in [
        ("grep -q '[*]' && kill -SEGV $$; kill -ABRT $$", json!({"signal": "SIGSEGV"})),
        ("grep -q '[*]' && exit 5; exit 6", json!({"exit_code": 5})),
        ("grep -q '[*]' && echo KeyError >&2; exit 1", json!({"exit_code": 1})),
    ] {
        let found = Contestant::new("wipe", script).counterexample(&[]);
        assert_eq!(found["input"], "1\n*\n#\n");
        assert_eq!(found["ending"], ending);
    }
}

#[test]
fn a_failure_that_needs_a_large_input_says_what_is_large_and_where_it_is() {
    let contestant =
        Contestant::new("hangul", "cat > in; grep -q '.\\{300\\}' in && exit 1; solve in");
    let report = contestant.test(&[]).stdout;
    assert_has(&report, "needs a large input. Shrinking left 300 columns in an image.");
    let saved = report.lines().find_map(|line| line.strip_prefix("The input is saved as "));
    assert!(std::fs::read_to_string(saved.unwrap()).unwrap().starts_with("5 300\n"));
    assert!(!report.contains("--- input"), "{report}");
}

#[test]
fn a_failure_that_comes_and_goes_at_its_edge_is_given_where_it_always_comes() {
    // It always crashes on 100 bytes or more. On less, it does so only the first time that it sees them.
    let script = "cat > in; [ $(wc -c < in) -ge 100 ] && exit 1; \
                  seen=$(cksum < in); [ -e \"$seen\" ] || { : > \"$seen\"; exit 1; }";
    let found = Contestant::new("hangul", script).counterexample(&[]);
    assert!(found["input"].as_str().unwrap().len() >= 100, "{found}");
    assert_eq!(found["flaky"]["failures"], 1);
}

#[test]
fn a_crash_on_a_snippet_is_shrunk_too() {
    let found = Contestant::new("fill", "grep -q '#,' && exit 1; exit 0").counterexample(&[]);
    assert_eq!(found["input"], "#,\n");
    assert_eq!(found["expected"].as_str().unwrap().len(), 2);
}

#[test]
fn the_program_is_given_only_legal_inputs() {
    for (problem, pattern) in [("wipe", "[a-z] [a-z]"), ("hangul", "###"), ("fill", " #")] {
        let script = format!("cat > $$.in; grep -q '{pattern}' $$.in && exit 1; solve $$.in");
        let contestant = Contestant::new(problem, &script);
        let found = &contestant.test(&["--json"]).stdout;
        assert_has(found, r#""end":"finished""#);
        assert!(contestant.folder.count() > 10);
        for entry in std::fs::read_dir(contestant.folder.path("")).unwrap() {
            let path = entry.unwrap().path();
            let validated = run(&["validate", problem, path.to_str().unwrap()], "");
            assert_eq!(validated.code, 0, "{validated:?}");
        }
    }
}
