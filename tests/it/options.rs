//! An option works in the query, in JSON and as a part, or is an error that names it.

use serde_json::{Value, json};

use crate::support::{Folder, PROBLEMS, Reply, Server, run};

const CAT: &str = "1\ncat\n*\n#\n";

fn as_text(value: &Value) -> String {
    value.as_str().map_or(value.to_string(), str::to_owned)
}

/// With `option` in the query, in the JSON and in a form.
fn each_way(
    server: &Server,
    path: &str,
    rest: &Value,
    (name, value): (&str, &Value),
) -> [Reply; 3] {
    let mut whole = rest.clone();
    whole[name] = value.clone();
    let parts: Vec<_> = whole.as_object().unwrap().iter().map(|it| (it.0, as_text(it.1))).collect();
    let parts: Vec<_> = parts.iter().map(|(name, value)| (&***name, value.as_bytes())).collect();
    [
        server.json(&format!("{path}?{name}={}", as_text(value)), rest.clone()),
        server.json(path, whole.clone()),
        server.form(path, &parts),
    ]
}

fn comparable(reply: &Reply) -> String {
    assert_eq!(reply.status, 200, "{}", reply.text);
    reply.text.split("\"timing\"").next().unwrap().to_owned()
}

#[test]
fn an_option_has_the_same_effect_however_it_is_sent() {
    let server = Server::start();
    let half = json!({"input": "##", "expected": "a\nb", "output": "a"});
    let wide = format!("1\n{}\n#\n", "*\n".repeat(50_000));
    for (path, rest, name, value) in [
        ("/fill/judge", half.clone(), "pass_at", json!(0.5)),
        ("/fill/grade", json!({"tests": [half]}), "pass_at", json!(0.5)),
        ("/fill", json!({"input": "wr_tten in C#"}), "blank", json!("_")),
        ("/fill", json!({"input": "wr#tten"}), "format", json!("restored")),
        ("/wipe", json!({"input": CAT}), "format", json!("text")),
        ("/wipe/validate", json!({"input": wide}), "version", json!(1)),
        ("/wipe/generate", json!({"seed": 1}), "only", json!("input")),
        ("/wipe/generate", json!({"seed": 1}), "size", json!("edge")),
        ("/wipe/generate", json!({"seed": 1}), "test", json!("01-tiny")),
        ("/fill/generate", json!({"seed": 1}), "text", json!("Lisbon")),
        ("/wipe/suite", json!({"seed": 1}), "version", json!(3)),
        ("/fill/suite", json!({"practice": true}), "seed", json!(1)),
    ] {
        let [query, body, form] =
            each_way(&server, path, &rest, (name, &value)).map(|it| comparable(&it));
        assert!(query == body && body == form, "{path} {name}");
        assert_ne!(query, comparable(&server.json(path, rest)), "{path} {name}");
    }
    for reply in each_way(&server, "/fill", &json!({"input": "a#d"}), ("engine", &json!("neural")))
    {
        reply.assert_error(422, "engine_unavailable -:-:-", "--neural-model");
    }
}

#[test]
fn an_unknown_option_is_refused_with_the_nearest_name() {
    let server = Server::start();
    let judged = json!({"input": CAT, "output": ""});
    for (path, rest, name, nearest) in [
        ("/fill", json!({"input": "wr_tten"}), "blanks", Some("blank")),
        ("/fill", json!({}), "Input", Some("input")),
        ("/fill", json!({"input": "a#d"}), "pass_at", None),
        ("/fill/validate", json!({"input": "a#d"}), "engine", None),
        ("/wipe", json!({"input": CAT}), "fromat", Some("format")),
        ("/wipe", json!({"input": CAT}), "blank", None),
        ("/hangul", json!({"input": CAT}), "engine", None),
        ("/wipe/judge", json!({"input": CAT}), "outptu", Some("output")),
        ("/wipe/judge", judged.clone(), "passAt", Some("pass_at")),
        ("/wipe/grade", json!({"tests": [judged]}), "submit", None),
        ("/wipe/generate", json!({}), "sede", Some("seed")),
        ("/wipe/suite", json!({}), "practice", None),
    ] {
        for reply in each_way(&server, path, &rest, (name, &json!("_"))) {
            let detail = as_text(&reply.problem(422)["detail"]);
            let suggested =
                detail.split_once("nearest is ").map(|(_, name)| name.trim_matches('`'));
            assert!(detail.contains(name), "{detail}");
            assert_eq!(suggested, nearest, "{detail}");
        }
    }
    assert_eq!(run(&["solve", "wipe", "--engine", "embedded"], CAT).code, 2);
    server.get("/problems?verison=3").assert_error(422, "invalid_query -:-:-", "`version`");
}

#[test]
fn an_option_that_is_repeated_is_refused_and_one_that_is_overruled_is_still_checked() {
    let server = Server::start();
    server.post("/wipe/suite?seed=1&seed=2", "").assert_error(422, "invalid_query -:-:-", "twice");
    server.post("/wipe/suite", r#"{"seed":1,"seed":2}"#).assert_error(
        422,
        "invalid_request -:1:18",
        "twice",
    );
    server.json("/wipe/suite?seed=x", json!({"seed": 1})).assert_error(
        422,
        "invalid_query -:-:-",
        "seed",
    );
}

#[test]
fn a_recipe_goes_back_as_it_is_and_a_seed_alone_gets_no_verdict() {
    let server = Server::start();
    let own = [("fill", json!({"text": "My own line."})), ("hangul", json!({"test": "01-tiny"}))];
    for (problem, request) in PROBLEMS.map(|problem| (problem, json!({}))).into_iter().chain(own) {
        let post = |route: &str, body| server.json(&format!("/{problem}/{route}"), body);
        let test = post("generate", request).ok();
        assert_ne!(test["size"].is_string(), test["test"].is_string());
        let attempt = json!({"recipe": test["recipe"], "output": test["expected"]});
        for again in [test["recipe"].clone(), json!({"recipe": test["recipe"]})] {
            assert_eq!(post("generate", again).ok()["input"], test["input"]);
        }
        assert_eq!(post("judge", attempt.clone()).ok()["verdict"], "accepted");
        assert_eq!(post("grade", json!({"tests": [attempt]})).ok()["verdict"], "accepted");
        let guess = json!({"recipe": {"seed": test["seed"]}, "output": test["expected"]});
        for reply in [post("judge", guess.clone()), post("grade", json!({"tests": [guess]}))] {
            reply.assert_error(422, "unknown_version -:-:-", "`version`");
        }
    }
}

#[test]
fn solve_reads_the_charset_that_it_is_told() {
    let folder = Folder::new();
    let file = folder.write("old.txt", b"caf\xe9 ow#er");
    assert!(run(&["solve", "fill", &file], "").stderr.contains("--charset"));
    let restored = run(&["solve", "fill", &file, "--restored", "--charset", "windows-1252"], "");
    assert_eq!(restored.stdout, "café owner");
    assert_eq!(run(&["solve", "fill", &file, "--charset", "klingon"], "").code, 2);
}

#[test]
fn the_engine_that_answered_is_in_a_header_too() {
    let reply = Server::start().post("/fill?format=text", "a#d");
    assert_eq!(reply.header("puzzle-judge-engine"), Some("embedded"));
}

#[test]
fn what_clients_send_for_a_number_or_for_nothing_is_understood() {
    let server = Server::start();
    let by_query = comparable(&server.post("/wipe/suite?seed=12", ""));
    assert_eq!(comparable(&server.json("/wipe/suite", json!({"seed": "12"}))), by_query);
    for nothing in [json!(null), json!([]), json!({"seed": null})] {
        assert_eq!(comparable(&server.json("/wipe/suite?seed=12", nothing)), by_query);
    }
    let solved = server.json("/wipe", json!({"input": CAT, "engine": null}));
    assert_eq!(solved.output(), "cat\n*\n#\n");
}

#[test]
fn a_seed_beside_a_recipe_is_refused_for_that_reason() {
    let request = json!({"recipe": {"seed": 1, "size": "small", "version": 4}, "seed": 2});
    let reply = Server::start().json("/wipe/generate", request);
    reply.assert_error(422, "invalid_request -:-:-", "no `seed` beside it");
}

#[test]
fn a_part_past_the_limit_is_refused_and_not_dropped() {
    let mut parts = vec![("prose", &b"A line."[..]); 8200];
    parts.push(("seed", b"1"));
    Server::start().form("/fill/suite", &parts).assert_error(413, "too_many_parts -:-:-", "8192");
}
