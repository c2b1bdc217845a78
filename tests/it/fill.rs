//! What the embedded model restores, and fill's rows of the input table.

use serde_json::{Value, json};

use crate::support::{Server, briefs, sample};

fn answer(server: &Server, snippet: &str) -> Value {
    server.post("/fill", snippet).ok()["answers"][0].take()
}

#[test]
fn the_sample_is_restored_however_it_is_typed() {
    let (server, (input, letters)) = (Server::start(), sample("fill"));
    let curly = input.replace('\'', "’").replace(" \"", " “").replace('"', "”");
    for variant in
        [input.to_uppercase(), input.to_lowercase(), input.replace(", ", ",\r\n"), curly, input]
    {
        assert_eq!(server.post("/fill", &variant).output(), letters, "{variant}");
    }
}

#[test]
fn the_text_comes_back_in_its_proper_case() {
    let server = Server::start();
    for (snippet, text) in [
        ("#he capital of #rance is a large #ity.", "The capital of France is a large city."),
        ("Paul Mc#artney sang on the BB#.", "Paul McCartney sang on the BBC."),
        ("THE CAP#TAL OF #RANCE", "THE CAPITAL OF FRANCE"),
        ("the cap#tal of #rance", "the capital of france"),
    ] {
        assert_eq!(answer(&server, snippet)["text"], text);
    }
}

#[test]
fn the_snippet_explains_its_own_names() {
    let server = Server::start();
    for (snippet, guess) in [
        ("Tom Zq#derxu is a painter. Z#yderxu lives in Leeds.", "yq"),
        ("The Xylqzvanese people live in Xylq#van.", "z"),
        ("It is run by the Ohio Valley Ferry Trust (O#FT).", "v"),
    ] {
        assert_eq!(answer(&server, snippet)["guess"], guess, "{snippet}");
    }
}

#[test]
fn positions_count_characters_as_sent() {
    let server = Server::start();
    let blank = |snippet| answer(&server, snippet)["blanks"][0].take();
    let (composed, decomposed) =
        (blank("\u{feff}José Mart#nez 😀"), blank("Jose\u{301} Mart#nez 😀"));
    assert_eq!((&composed["position"], &decomposed["position"]), (&json!(10), &json!(11)));
    assert_eq!((&composed["letter"], &decomposed["letter"]), (&json!("i"), &json!("i")));
    assert_eq!(composed["confidence"], decomposed["confidence"]);
}

#[test]
fn a_doubtful_blank_has_ranked_alternatives() {
    let blank = answer(&Server::start(), "It was a #at.")["blanks"][0].take();
    let letters = [&blank].into_iter().chain(blank["alternatives"].as_array().unwrap());
    let confidences: Vec<f64> =
        letters.map(|letter| letter["confidence"].as_f64().unwrap()).collect();
    assert_eq!(confidences.len(), 4);
    assert!(
        confidences.is_sorted_by(|a, b| a >= b) && confidences.iter().sum::<f64>() <= 1.0,
        "{blank}"
    );
}

#[test]
fn every_blank_gets_a_letter() {
    let server = Server::start();
    for snippet in
        ["#".repeat(2000), "# ".repeat(1000), "ж#日#\u{301}İ#ß 1#2 #'#".into(), "é#".repeat(500)]
    {
        let guess = answer(&server, &snippet)["guess"].as_str().unwrap().to_owned();
        assert_eq!(guess.len(), snippet.matches('#').count());
        assert!(guess.bytes().all(|letter| letter.is_ascii_lowercase()));
    }
}

#[test]
fn no_blanks_give_no_output() {
    let reply = Server::start().post("/fill", "C++ & 5% a=b").ok();
    assert_eq!((&reply["output"], &reply["engine"]), (&json!(""), &json!("embedded")));
    assert_eq!(reply["answers"], json!([{"guess": "", "text": "C++ & 5% a=b", "blanks": []}]));
}

#[test]
fn a_long_snippet_is_solved_with_a_warning() {
    let reply = Server::start().post("/fill", "The cap#tal. ".repeat(160));
    assert_eq!(reply.output(), "i\n".repeat(160));
    assert_eq!(briefs(&reply.ok()["warnings"]), ["out_of_bounds 1:1:2001"]);
}

#[test]
fn an_engine_that_is_not_loaded_says_how_to_load_it() {
    let reply = Server::start().post("/fill?engine=neural", "a#d");
    reply.assert_error(422, "engine_unavailable -:-:-", "--neural-model");
}
