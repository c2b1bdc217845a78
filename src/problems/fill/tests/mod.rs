//! What the embedded model restores, and fill's rows of the input table.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::contest::generate::{Size, Test};
use crate::testing::{assert_says, briefs, generated, judged, reason, sample, solved, violations};

fn answer(snippet: &str) -> Value {
    solved("fill", snippet)["answers"][0].take()
}

#[test]
fn the_sample_is_restored_however_it_is_typed() {
    let (input, letters) = sample("fill");
    let curly = input.replace('\'', "’").replace(" \"", " “").replace('"', "”");
    for variant in
        [input.to_uppercase(), input.to_lowercase(), input.replace(", ", ",\r\n"), curly, input]
    {
        assert_eq!(solved("fill", &variant)["output"], letters, "{variant}");
    }
}

#[test]
fn the_text_comes_back_in_its_proper_case() {
    for (snippet, text) in [
        ("#he capital of #rance is a large #ity.", "The capital of France is a large city."),
        ("Paul Mc#artney sang on the BB#.", "Paul McCartney sang on the BBC."),
        ("THE CAP#TAL OF #RANCE", "THE CAPITAL OF FRANCE"),
        ("the cap#tal of #rance", "the capital of france"),
        ("She read the book by the #ake.", "She read the book by the lake."),
        ("He climbed the steep #ill #nd slept.", "He climbed the steep hill and slept."),
        ("‘Go,’ she said, ‘#nd rest.’", "‘Go,’ she said, ‘and rest.’"),
        ("Chapter One\r\r#he night was dark.", "Chapter One\r\rThe night was dark."),
        ("They crossed the #iver at dawn.", "They crossed the river at dawn."),
        ("He swam in #ake Erie and the #hames.", "He swam in Lake Erie and the Thames."),
        ("“Where is it?” #he asked.", "“Where is it?” she asked."),
        ("She said, “#here is none.”", "She said, “There is none.”"),
        ("“Go,” she said, “#nd rest.”", "“Go,” she said, “and rest.”"),
        ("Chapter One\r\n\r\n* #he river rose.", "Chapter One\r\n\r\n* The river rose."),
    ] {
        assert_eq!(answer(snippet)["text"], text);
    }
}

#[test]
fn the_snippet_explains_its_own_names() {
    for (snippet, guess) in [
        ("Tom Zq#derxu is a painter. Z#yderxu lives in Leeds.", "yq"),
        ("The Xylqzvanese people live in Xylq#van.", "z"),
        ("It is run by the Ohio Valley Ferry Trust (O#FT).", "v"),
    ] {
        assert_eq!(answer(snippet)["guess"], guess, "{snippet}");
    }
}

#[test]
fn positions_count_characters_as_sent() {
    let blank = |snippet| answer(snippet)["blanks"][0].take();
    let composed = blank("\u{feff}José Mart#nez 😀");
    let decomposed = blank("Jose\u{301} Mart#nez 😀");
    assert_eq!((&composed["position"], &decomposed["position"]), (&json!(10), &json!(11)));
    assert_eq!((&composed["letter"], &decomposed["letter"]), (&json!("i"), &json!("i")));
    assert_eq!(composed["confidence"], decomposed["confidence"]);
}

#[test]
fn a_doubtful_blank_has_ranked_alternatives() {
    let blank = answer("It was a #at.")["blanks"][0].take();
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
    for snippet in
        ["#".repeat(2000), "# ".repeat(1000), "ж#日#\u{301}İ#ß 1#2 #'#".into(), "é#".repeat(500)]
    {
        let guess = answer(&snippet)["guess"].as_str().unwrap().to_owned();
        assert_eq!(guess.len(), snippet.matches('#').count());
        assert!(guess.bytes().all(|letter| letter.is_ascii_lowercase()));
    }
}

#[test]
fn no_blanks_give_no_output() {
    let reply = solved("fill", "C++ & 5% a=b");
    assert_eq!((&reply["output"], &reply["engine"]), (&json!(""), &json!("embedded")));
    assert_eq!(reply["answers"], json!([{"guess": "", "text": "C++ & 5% a=b", "blanks": []}]));
}

#[test]
fn a_long_text_is_not_warned_of_the_contests_bound() {
    let reply = solved("fill", "The cap#tal. ".repeat(160));
    assert_eq!(reply["output"], "i\n".repeat(160));
    assert_eq!(reply["warnings"], json!([]));
}

#[test]
fn text_that_was_probably_not_meant_gets_a_warning_and_stays_valid() {
    for (text, warning, phrase) in [
        ("text=The+old+br%23dge", "looks_encoded 1:1:1", "form"),
        ("'{input:The old br#dge}'", "looks_encoded 1:1:1", "quotes to the shell"),
        ("{\"input\": \"br#dge\"", "looks_encoded 1:1:1", "JSON"),
        ("[\"The old br#dge\"]", "looks_encoded 1:1:1", "JSON"),
        ("examples/fill.txt", "no_blanks 1:-:-", "a file's name"),
        ("C:\\tests\\1.in", "no_blanks 1:-:-", "a file's name"),
        ("The old caf\u{fffd}.", "no_blanks 1:-:-", "U+FFFD"),
        ("The old bridge.", "no_blanks 1:-:-", "nothing to restore"),
        ("The city&#39;s old br#dge", "suspect_blank 1:1:10", "no blank"),
        ("The city&#x2019;s old br#dge", "suspect_blank 1:1:10", "no blank"),
        ("The song reached #1 and was wr#tten in May.", "suspect_blank 1:1:18", "no blank"),
    ] {
        assert_says(&solved("fill", text)["warnings"][0], warning, phrase);
        assert_eq!(violations("fill", text), [""; 0]);
    }
    let several = solved("fill", "The old br#dge fell.\n\nShe was b#rn in Paris.");
    assert_says(&several["warnings"][0], "several_snippets 1:2:1", "`cases`");
    assert_eq!(several["output"], "i\no\n");
    for plain in ["E=mc2 is f#mous.", "[1] The br#dge", "\n\nbr#dge\n\n"] {
        assert_eq!(solved("fill", plain)["warnings"], json!([]), "{plain}");
    }
}

#[test]
fn a_wrong_letter_is_shown_in_its_word() {
    let input = "Long ago the café by the old br#dg# was a very sm#ll one";
    let letters = Some("i\ne\na\n");
    let why = r#"Blank 2 hides the "e" of "br#dge", in "by the old br#dg# was a very"."#;
    assert_eq!(reason("fill", input, letters, "i\nx\n"), why);
    let why = r#"Blank 3 hides the "a" of "small", in "was a very sm#ll one"."#;
    assert_eq!(reason("fill", input, letters, "i\ne\n"), why);
}

#[test]
fn the_practice_paragraphs_are_all_legal_and_all_drawn() {
    let drawn: BTreeSet<String> = (0..400)
        .map(|seed| generated("fill", seed, Size::Small, 2))
        .map(|test| super::unhide(&test.input, &test.expected).to_lowercase())
        .collect();
    assert_eq!(drawn.len(), 30);
    assert!(drawn.iter().all(|text| violations("fill", text).is_empty()));
}

/// Each mutant knows every hidden letter, but does not see every blank.
#[test]
fn version_2_exposes_programs_that_miss_a_blank_at_a_bound() {
    type Sees = fn(&str) -> String;
    let mutants: [(&str, Sees); 7] = [
        ("1999 characters", |text| text.chars().take(1999).collect()),
        ("2000 bytes", |text| text[..text.floor_char_boundary(2000)].into()),
        ("ASCII alone", |text| text.chars().take_while(char::is_ascii).collect()),
        ("50 blanks", |text| text.split_inclusive('#').take(50).collect()),
        ("200 words", |text| text.split_inclusive(' ').take(200).collect()),
        ("one blank in a row", |text| text.replace("##", "#")),
        ("a letter before each blank", |text| text[1..].into()),
    ];
    for seed in 0..50 {
        let Test { input, expected } = generated("fill", seed, Size::Max, 2);
        let score = |seen: &str| {
            let output = &expected[..2 * seen.matches('#').count()];
            judged("fill", &input, Some(&expected), output)["score"].take()
        };
        assert!(input.trim_end().chars().count() == 2000 && score(&input) == 1.0);
        for (name, sees) in mutants {
            assert_ne!(score(&sees(&input)), 1.0, "{name} on seed {seed}");
        }
    }
}

#[test]
fn validation_knows_each_rule() {
    let check = |input: &str, expected: &[&str]| assert_eq!(violations("fill", input), expected);
    check("######## é  ", &[]);
    check(&"é".repeat(2000), &[]);
    check(&"é".repeat(2001), &["out_of_bounds 1:1:2001"]);
    check("o#e\ntwo\n", &["wrapped_lines 1:2:1"]);
}

#[test]
fn a_mark_that_is_no_blank_is_kept_and_pointed_out_and_still_answered() {
    for marked in [
        "It is written in C|# for Windows.",
        "C|# is a language.",
        "> |# Title",
        "|## getting started with the command line tool and more",
        "|# Chapter One\nThe river rose.",
        "|#include <stdio.h>",
        "See https://example.org/guide|#install now.",
        "See example.org/guide|#install now.",
        "See [this](docs/api|#usage).",
        "See [this](|#install) or none.",
        "It was 19|#4.",
        "See issue |#42 now.",
        "The witness |######## left.",
        "Call |######### now.",
        "She wrote |#MeToo there.",
    ] {
        let text = marked.replace('|', "");
        let column = marked.find('|').unwrap() + 1;
        let reply = solved("fill", &text);
        assert_eq!(briefs(&reply["warnings"]), [format!("suspect_blank 1:1:{column}")], "{text}");
        assert_eq!(reply["answers"][0]["text"], text);
        assert_eq!(reply["output"].as_str().unwrap().lines().count(), text.matches('#').count());
    }
    for plain in ["# man was s#en in the gard#n.", "A# it was in the 1990#, o# the 19#h."] {
        assert_eq!(solved("fill", plain)["warnings"], json!([]), "{plain}");
    }
}

#[test]
fn old_and_scanned_print_is_read_as_plain() {
    assert_eq!(answer("The pro¬\npo#al was ac¬\nce#ted.")["guess"], "sp");
    assert_eq!(answer("The Houſ# ſhall aſſ#mble.")["text"], "The Houſe ſhall aſſemble.");
}

/// Paragraphs with no blanks, which are too long for a word to have an echo across them.
fn far_apart(first: &str, between: &str, last: &str) -> String {
    let numbered: String = (0..400).map(|number| format!("{between} {number}.\n\n")).collect();
    format!("{first}\n\n{numbered}{last}")
}

#[test]
fn a_long_text_explains_its_own_names_and_phrases_from_afar() {
    for (first, between, last, guess) in [
        ("Then Zqyderxu left, and Zqyderxu sang.", "It was the year", "He met Zq#derxu.", "y"),
        ("She came in.", "“I like my old vat,” said he, “you know,”", "It was my old #at.", "v"),
    ] {
        assert_ne!(answer(last)["guess"], guess);
        assert_eq!(answer(&far_apart(first, between, last))["guess"], guess);
    }
    let book = far_apart("It was dark.", "They spoke of the Watcher in", "He saw the #atcher.");
    assert!(answer(&book)["text"].as_str().unwrap().ends_with("the Watcher."));
}

#[test]
fn every_blank_of_a_long_text_gets_a_letter_wherever_it_is_cut() {
    for piece in [
        "日本語の文章ですa#",
        "unbrokenletter#",
        "The cap#-\ntal fell.\n\n\n",
        "\u{301}#\u{ad}        ",
    ] {
        let text = piece.repeat(700);
        assert_eq!(answer(&text)["blanks"].as_array().unwrap().len(), 700, "{piece}");
    }
}
