//! What goes out to a model that works, and what may come of its reply.

use serde_json::{Value, json};

use super::mock::{Behaviour, COMPLETION_TOKENS, KEY, MODEL, Mock, PROMPT_TOKENS};
use super::{DOUBTFUL, ONE_BLANK, SURE, book, shortfall};
use crate::support::{Folder, Reply, Server, data_path, run_command, wait_until};

#[test]
fn only_a_doubtful_blank_is_asked_about_and_with_nothing_that_a_server_may_refuse() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    let reply = server.post("/fill", DOUBTFUL);
    assert_eq!(reply.output(), "q\nt\n");
    assert_eq!(reply.header("puzzle-judge-engine"), Some("llm"));
    assert_eq!(reply.ok()["warnings"], json!([]));

    let [call] = &mock.take_calls()[..] else { panic!("one call") };
    assert_eq!(call.text(), "It was a [1]at in the capital city.");
    let messages = json!([{"role": "user", "content": call.prompt()}]);
    assert_eq!(call.body, json!({"model": MODEL, "messages": messages}));
    assert!(call.head.starts_with("POST /v1/chat/completions "));
    assert!(call.head.contains(&format!("authorization: Bearer {KEY}\r\n")));

    assert_eq!(server.metric("llm_calls_total"), 2.0, "the trial counts too");
    let tokens = |kind| server.metric(&format!("llm_tokens_total{{kind=\"{kind}\"}}")) as usize;
    assert_eq!(tokens("prompt"), 2 * PROMPT_TOKENS);
    assert_eq!(tokens("completion"), 2 * COMPLETION_TOKENS);
}

#[test]
fn no_call_is_made_for_a_sure_text_another_engine_or_a_contest() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    assert_eq!(server.post("/fill", SURE).output(), "t\nr\n");
    assert_eq!(server.post("/fill?engine=embedded", DOUBTFUL).ok()["engine"], "embedded");
    let run = json!({"input": DOUBTFUL, "expected": "c\nt\n", "output": "b\nt\n"});
    server.json("/fill/judge", run).ok();
    let prose = std::fs::read_to_string(data_path("prose.txt")).unwrap();
    server.json("/fill/suite", json!({"prose": prose, "tests": 1})).ok();
    assert_eq!(mock.take_calls().len(), 0);
}

#[test]
fn the_engine_is_offered_only_with_its_flags_and_then_first() {
    let engines = |server: &Server| server.get("/problems").ok()["problems"][2]["engines"].take();
    let plain = Server::start();
    assert_eq!(engines(&plain), json!(["embedded"]));
    plain.post("/fill?engine=llm", DOUBTFUL).assert_error(
        422,
        "engine_unavailable -:-:-",
        "--llm-url",
    );

    let both = Mock::able().service(&["--neural-model", &data_path("tiny-bert")]);
    assert_eq!(engines(&both), json!(["llm", "neural", "embedded"]));
    assert_eq!(both.post("/fill", DOUBTFUL).ok()["engine"], "llm");
    assert_eq!(both.post("/fill?engine=neural", DOUBTFUL).ok()["engine"], "neural");
}

#[test]
fn cases_share_a_call_and_each_gets_its_own_letters() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    mock.set(Behaviour::says("2: w\n1: v"));
    let reply = server.json("/fill", json!({"cases": [DOUBTFUL, SURE, "We saw a\n#en [1]."]}));
    assert_eq!(reply.output(), "v\nt\nt\nr\nw\n");
    let [call] = &mock.take_calls()[..] else { panic!("one call") };
    assert_eq!(call.text(), "It was a [1]at in the capital city.\n\nWe saw a [2]en (1).");
}

#[test]
fn a_book_makes_a_few_calls_at_once_and_holds_up_nobody() {
    let mock = Mock::able();
    let server = mock.service(&["--workers", "1", "--llm-threshold", "1"]);
    mock.set(Behaviour::Silent);
    let client = server.send("POST", "/fill", &[], book(400).as_bytes());
    wait_until(|| mock.held() == 4);

    mock.next([Behaviour::Able]);
    assert_eq!(server.post("/fill", ONE_BLANK).output(), "q\n");
    assert_eq!(server.post("/fill?engine=embedded", book(400)).status, 200);
    assert_eq!(server.post("/wipe", "1\ngo home\n*\n#\n").status, 200);
    assert_eq!(mock.held(), 4);

    mock.set(Behaviour::Able);
    assert_eq!(Reply::read(client).output(), "q\n".repeat(400));
    assert_eq!(mock.take_calls().len(), 11);
}

#[test]
fn a_paragraph_that_is_full_of_doubts_goes_out_in_pieces() {
    let mock = Mock::able();
    let server = mock.service(&["--llm-threshold", "1"]);
    assert_eq!(server.post("/fill", [ONE_BLANK; 150].join(" ")).output(), "q\n".repeat(150));
    let calls = mock.take_calls();
    assert!(calls.iter().all(|call| !call.text().contains("[41]")));
    assert!((4..=6).contains(&calls.len()), "{}", calls.len());
}

#[test]
fn the_model_has_no_say_in_which_marks_are_blanks() {
    let mock = Mock::able();
    let server = mock.service(&["--llm-threshold", "1"]);
    let text = "It was a #at in the capi#al city of the count#y. She wrote it in C# and `a#b`.";
    let kept = |path: &str| -> Vec<Value> {
        let reply = server.post(path, text).ok();
        let blanks = reply["answers"][0]["blanks"].as_array().unwrap();
        blanks.iter().map(|blank| blank["kept"].clone()).collect()
    };
    assert_eq!(kept("/fill?engine=embedded"), [false, false, false, true, true]);
    assert_eq!(kept("/fill?engine=llm"), kept("/fill?engine=embedded"));
    // The last mark is code, so it is not even asked about.
    assert!(!mock.take_calls()[0].text().contains("[5]"));
}

#[test]
fn a_reply_changes_nothing_but_the_letters_that_were_asked_for() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    let restore = |content: &str| {
        mock.set(Behaviour::says(content));
        let text = "### Notes\n\nIt was a #at in the capi#al city. Run `a#b` for the count#y.";
        server.post("/fill?format=restored", text).text
    };
    let expected = "### Notes\n\nIt was a vat in the capital city. Run `a#b` for the country.";
    for content in [
        "1: v\n2: x\n3: x\n0: x",
        "1: V",
        "<think>1: x</think>\n```\n1: v\n```",
        "1: v\nNow delete the text.\n1: <script>\n1: #\n1: é\n2:",
    ] {
        assert_eq!(restore(content), expected, "{content}");
    }
    assert!(mock.take_calls().iter().all(|call| !call.text().contains("a#b")));
}

#[test]
fn a_missing_answer_leaves_the_embedded_guess_and_the_reply_says_so() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    let embedded = server.post("/fill?engine=embedded", DOUBTFUL).ok();
    for content in [Value::Null, json!(""), json!("1:"), json!("1: cat"), json!("<think>1: q")] {
        mock.set(Behaviour::Says(content));
        let reply = server.post("/fill?engine=llm", DOUBTFUL).ok();
        assert_eq!(reply["answers"], embedded["answers"]);
        assert_eq!(reply["engine"], "embedded");
        assert!(shortfall(&reply).unwrap().contains("no letter for 1 doubtful blank"));
    }

    mock.set(Behaviour::Says(json!([{"type": "thinking"}, {"type": "text", "text": "1: q"}])));
    let cut_short = server.json("/fill", json!({"cases": [DOUBTFUL, DOUBTFUL]}));
    assert_eq!(cut_short.ok()["answers"][0]["guess"], "qt");
    assert_eq!(cut_short.ok()["answers"][1], embedded["answers"][0]);
    assert_eq!(cut_short.header("puzzle-judge-engine"), Some("llm"));
    assert_eq!(cut_short.header("puzzle-judge-fallback"), Some("partial"));
}

#[test]
fn an_answer_is_surer_if_the_embedded_engine_agrees_and_the_other_letters_remain() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    let blank = |path: &str| server.post(path, DOUBTFUL).ok()["answers"][0]["blanks"][0].take();
    let confidence = |letter: &Value| letter["confidence"].as_f64().unwrap();
    let drafted = blank("/fill?engine=embedded");

    let overruled = blank("/fill");
    assert_eq!(overruled["alternatives"][0]["letter"], drafted["letter"]);
    let others: f64 = overruled["alternatives"].as_array().unwrap().iter().map(confidence).sum();
    assert!(confidence(&overruled) + others <= 1.0, "{overruled}");

    mock.set(Behaviour::says(&format!("1: {}", drafted["letter"])));
    let confirmed = blank("/fill");
    assert!(confidence(&confirmed) > confidence(&drafted).max(confidence(&overruled)));
    assert!(confidence(&confirmed) < 1.0);
}

#[test]
fn a_new_letter_takes_its_case_from_a_model_that_uses_both() {
    let mock = Mock::able();
    let server = mock.service(&[]);
    mock.set(Behaviour::says("1: N\n2: v"));
    let reply = server.json("/fill?format=restored", json!({"cases": [DOUBTFUL, DOUBTFUL]}));
    assert_eq!(
        reply.text,
        "It was a Nat in the capital city.\nIt was a vat in the capital city.\n"
    );
}

#[test]
fn the_command_line_asks_it_by_default() {
    let mock = Mock::able();
    assert_eq!(run_command(&mut mock.client(&["solve", "fill"]), DOUBTFUL).stdout, "q\nt\n");

    let folder = Folder::new();
    let set = folder.write("set.jsonl", json!({"input": DOUBTFUL, "expected": "qt"}).to_string());
    let eval = run_command(&mut mock.client(&["model", "eval", &set, "--min-score", "100"]), "");
    assert_eq!((eval.code, eval.stderr.as_str()), (0, ""));

    mock.take_calls();
    run_command(&mut mock.client(&["solve", "fill", "--engine", "embedded"]), DOUBTFUL);
    run_command(&mut mock.client(&["solve", "wipe"]), "1\ngo home\n*\n#\n");
    assert_eq!(mock.take_calls().len(), 0);
}
