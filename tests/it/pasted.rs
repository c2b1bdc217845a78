//! Text as people paste it into fill: from a PDF, from another keyboard, with units and addresses.

use proptest::collection::vec;
use proptest::sample::select;
use puzzle_judge::Puzzle;
use serde_json::{Value, json};

use crate::support::{Server, data_path, for_all};

fn letters(text: &str) -> String {
    Puzzle::Fill.solve(text).unwrap().replace('\n', "")
}

/// The first answer, whole.
fn answer(server: &Server, text: &str) -> Value {
    server.post("/fill", text).ok()["answers"][0].take()
}

#[test]
fn a_word_that_is_broken_at_a_line_end_is_read_whole() {
    for line_end in ["-\n", "-\r\n", "-\r", "- \n  ", "\u{ad}\n", "\u{2010}\n"] {
        let text = "a new uni|v#rsity near the har|bo#r, for the gov|#rn|ment of Mc|#onald";
        assert_eq!(letters(&text.replace('|', line_end)), "eued", "{line_end:?}");
    }
}

#[test]
fn a_words_own_hyphen_survives_a_line_end() {
    let server = Server::start();
    for text in [
        "He was a well-|#nown man.",
        "The doctor took an X-|#ay.",
        "It is a two-|#ay street.",
        "They held anti-|Am#rican views.",
        "It ran in 1990-|#r so.",
    ] {
        let [broken, whole] = ["\n", ""].map(|end| answer(&server, &text.replace('|', end)));
        assert_eq!(broken["blanks"][0]["confidence"], whole["blanks"][0]["confidence"], "{text}");
        assert_eq!(broken["guess"], whole["guess"], "{text}");
    }
}

#[test]
fn ligatures_and_other_apostrophes_are_read_as_plain_ones() {
    assert_eq!(letters("The ﬁ#st oﬃ#ial ﬂ#ght left after a diﬃcu#t start."), "rcil");
    for apostrophe in ["'", "’", "\u{2bc}", "\u{b4}", "`", "\u{2032}", "\u{ff07}"] {
        let text = "She didn'# know, and they couldn'# say.".replace('\'', apostrophe);
        assert_eq!(letters(&text), "tt", "{text}");
    }
}

#[test]
fn typesetting_changes_no_guess_in_whole_paragraphs() {
    for line in std::fs::read_to_string(data_path("fill.jsonl")).unwrap().lines() {
        let labelled: Value = serde_json::from_str(line).unwrap();
        let text = labelled["input"].as_str().unwrap();
        let typeset = text.replace("fi", "ﬁ").replace("fl", "ﬂ").replace('\'', "´");
        let break_word = |word: &str| match word.split_at_checked(3) {
            Some((start, end)) if word.len() > 7 && word.chars().all(char::is_alphabetic) => {
                format!("{start}-\n{end}")
            }
            _ => word.to_owned(),
        };
        let typeset = typeset.split(' ').map(break_word).collect::<Vec<_>>().join(" ");
        assert!(typeset.contains("-\n"));
        assert_eq!(letters(&typeset), letters(text), "{typeset}");
    }
}

#[test]
fn positions_and_the_restored_text_are_those_of_the_text_as_sent() {
    let answer = answer(&Server::start(), "The ﬁ#st uni-\r\nv#rsity didn´# last.");
    assert_eq!(answer["text"], "The ﬁrst uni-\r\nversity didn´t last.");
    let positions = answer["blanks"].as_array().unwrap().iter().map(|blank| &blank["position"]);
    assert_eq!(json!(positions.collect::<Vec<_>>()), json!([6, 17, 29]));
}

#[test]
fn a_restored_letter_takes_the_case_of_its_place() {
    let server = Server::start();
    for marked in [
        "It runs at 160 km/[h], says example.[o]rg today.",
        "It moves 5 MB a sec[o]nd with TCP/[I]P.",
        "See Amazon.[c]om now.",
        "It was the 21[s]t day, at 5 p.[m]. in the U.[S]. [s]tate of Ohio.",
        "He sold fruit, e.g. [a]pples, in the U.S. [T]he shop closed.",
        "The war ended.[T]he king died in the 1990s. [H]e was old.",
        "I'[m] sure that O'[B]rien didn'[t] go.",
        "An anti-[A]merican town in east-[c]entral Poland.",
    ] {
        let blank = |part: &str| part.split_once(']').map_or(part.into(), |(_, s)| format!("#{s}"));
        let text: String = marked.split('[').map(blank).collect();
        assert_eq!(answer(&server, &text)["text"], marked.replace(['[', ']'], ""));
    }
}

#[test]
fn fuzz_every_blank_gets_a_letter() {
    let pieces = [
        "#",
        "##",
        "a",
        "Word",
        "é",
        "\u{301}",
        "İ",
        "ﬃ",
        "´",
        "\u{2bc}",
        "-",
        "\u{ad}",
        "-\n",
        "\u{2010}\r\n",
        "\n",
        " ",
        ".",
        "/",
        "@",
        "1",
        "abcdefghijklmnopqrstuvw",
    ];
    for_all(vec(select(pieces.to_vec()), 1..30), |pieces| {
        let text = pieces.concat();
        assert_eq!(letters(&text).len(), text.matches('#').count(), "{text:?}");
    });
}
