//! Recipes, as the route and the command take them.

use serde_json::json;

use crate::support::{PROBLEMS, Server, run};

#[test]
fn fill_hides_at_least_one_letter_and_expects_what_it_hid() {
    let server = Server::start();
    for seed in 0..20 {
        let test = server.json("/fill/generate", json!({"seed": seed, "text": "é Q 1"})).ok();
        assert_eq!(json!([test["input"], test["expected"]]), json!(["é # 1\n", "q\n"]));
    }
}

#[test]
fn bad_recipes_are_refused() {
    let server = Server::start();
    for (problem, recipe, code, phrase) in [
        ("wipe", json!({"seed": 1, "size": {"max": null}}), "invalid_request", "a single value"),
        ("wipe", json!({"seed": -1}), "invalid_request", "-1"),
        ("wipe", json!({"seed": 1, "size": "huge"}), "invalid_request", "edge"),
        ("wipe", json!({"seed": 1u64 << 53}), "invalid_seed", "9007199254740991"),
        ("wipe", json!({"seed": 1, "version": 99}), "unknown_version", "99"),
        ("wipe", json!({"test": "01-tiny", "size": "max"}), "invalid_test", "`size`"),
        ("fill", json!({"test": "01-practice", "text": "a"}), "invalid_test", "`text`"),
        ("wipe", json!({"test": "tiny"}), "invalid_test", "tiny"),
        ("wipe", json!({"test": "01-tiny", "version": 1}), "unknown_version", "no suite"),
        ("wipe", json!({"recipe": {"seed": 1}, "seed": 2}), "invalid_request", "no `seed` beside"),
        ("wipe", json!({"seed": 1, "text": "a"}), "invalid_text", "no text"),
        ("fill", json!({"seed": 1, "text": "C# code"}), "invalid_text", "#"),
        ("fill", json!({"seed": 1, "text": "a\nb"}), "invalid_text", "one line"),
        ("fill", json!({"seed": 1, "text": "é 12"}), "invalid_text", "no letter"),
        ("fill", json!({"seed": 1, "text": "a".repeat(2001)}), "invalid_text", "2000"),
    ] {
        let problem = server.json(&format!("/{problem}/generate"), recipe).problem(422);
        assert!(
            problem["code"] == code && problem["detail"].as_str().unwrap().contains(phrase),
            "{problem}"
        );
    }
}

#[test]
fn with_no_set_up_each_test_is_fresh_and_can_be_had_again() {
    let server = Server::start();
    for problem in PROBLEMS {
        let generate = |query: &str| server.post(&format!("/{problem}/generate?{query}"), "");
        let fresh = generate("only=input");
        let other = generate("").ok();
        assert!(other["version"] == 5 && other["input"] != fresh.text);
        let recipe = fresh.header("puzzle-judge-recipe").unwrap();
        let again = generate(recipe).ok();
        assert_eq!(again["input"], fresh.text);
        assert_eq!(again["expected"], generate(&format!("{recipe}&only=expected")).text);
        assert_eq!(generate("seed=1").ok()["version"], other["version"]);

        let printed = run(&["generate", problem], "");
        let flags = printed.stderr.split_once("add ").unwrap().1.split_whitespace();
        let mut repeated = vec!["generate", problem];
        repeated.extend(flags);
        assert_eq!(run(&repeated, "").stdout, printed.stdout);
    }
}

#[test]
fn a_recipe_may_be_in_the_query_in_whole_or_in_part() {
    let server = Server::start();
    let mixed = server.json("/fill/generate?seed=5&text=no", json!({"text": "Q"})).ok();
    assert_eq!(json!([mixed["seed"], mixed["expected"]]), json!([5, "q\n"]));
    server.post("/fill/generate?text=caf%E9", "").assert_error(422, "invalid_query -:-:-", "UTF-8");
    // The header alone must not name some other test.
    let own = server.post("/fill/generate?text=Mine&only=input", "");
    let path = format!("/fill/generate?{}", own.header("puzzle-judge-recipe").unwrap());
    assert_eq!(server.post(&path, "").status, 422);
    assert_eq!(server.post(&format!("{path}Mine"), "").ok()["input"], own.text);
    server.post("/wipe/generate?seed=x", "").assert_error(422, "invalid_query -:-:-", "seed");
}
