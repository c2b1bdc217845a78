//! Fill outside a contest: other marks for a blank, the restored text itself, and whole books.

use proptest::collection::vec;
use proptest::sample::select;
use serde_json::json;

use crate::support::{Server, briefs, for_all, run};

#[test]
fn another_mark_leaves_a_hash_alone_however_it_is_named() {
    let server = Server::start();
    for (mark, escaped) in
        [("_", "_"), ("?", "%3F"), ("\u{fffd}", "%EF%BF%BD"), ("😀", "%F0%9F%98%80")]
    {
        let text = "It is wr|tten in C# for Win|ows.".replace('|', mark);
        let reply = server.post(&format!("/fill?blank={escaped}"), &text).ok();
        assert_eq!((&reply["output"], &reply["warnings"]), (&json!("i\nd\n"), &json!([])));
        assert_eq!(reply["answers"][0]["text"], "It is written in C# for Windows.");
        assert_eq!(reply["answers"][0]["blanks"][1]["position"], 28);
        for same in [
            server.json("/fill", json!({"input": text, "blank": mark})),
            server.json("/fill?blank=*", json!({"cases": [text], "blank": mark})),
            server.form("/fill", &[("input", text.as_bytes()), ("blank", mark.as_bytes())]),
        ] {
            assert_eq!(same.ok()["answers"], reply["answers"]);
        }
        assert_eq!(run(&["solve", "fill", "--blank", mark], &text).stdout, "i\nd\n");
    }
    assert_eq!(server.post("/fill?blank=%23", "The cap#tal").output(), "i\n");
    let unmarked = server.post("/fill?blank=_", "The cap#tal").ok();
    assert_eq!(briefs(&unmarked["warnings"]), ["no_blanks 1:-:-"]);
}

#[test]
fn a_real_question_mark_is_pointed_out_where_it_is_the_blank() {
    let server = Server::start();
    for (text, expected) in [
        ("‘Who is it?’ she asked. Why not? Nob?dy knew.", &[11, 32][..]),
        ("It is so?", &[9]),
        ("Who knows. He came t? Paris.", &[]),
    ] {
        let reply = server.post("/fill?blank=%3F", text).ok();
        let expected = expected.iter().map(|column| format!("suspect_blank 1:1:{column}"));
        assert_eq!(briefs(&reply["warnings"]), expected.collect::<Vec<_>>());
    }
}

/// `|` stands for a blank, and the mark itself for a real one.
fn assert_restored(server: &Server, mark: &str, damaged: &str, letters: &str) {
    let mut letters = letters.split(' ');
    let expected: String = damaged
        .chars()
        .map(|c| if c == '|' { letters.next().unwrap().into() } else { c.to_string() })
        .collect();
    let request = json!({"input": damaged.replace('|', mark), "blank": mark, "format": "restored"});
    assert_eq!(server.json("/fill", request).text, expected);
}

#[test]
fn a_document_keeps_its_real_marks() {
    let server = Server::start();
    for (mark, damaged, letters) in [
        ("#", "# Widget\n\nIt is wr|tten in C#.", "i"),
        ("#", "I knew that\\N|ou would come.", "y"),
        (
            "#",
            "Ins|all `a#d` fi|st:\n\n```sh\nth# cat\n```\n\n    x = 1 # one\n\nIt w|rks.\n",
            "t r o",
        ),
        ("#", "<a href=\"#top\">The cap|tal</a>&#39;s m|yor<style>p{color:#fade}</style>", "i a"),
        ("#", "`Go h|me,' he s|id. `It is l|te.'", "o a a"),
        ("#", "A letter.\n\n    I shall c|me to the house (or the g|rden) at noon.\n", "o a"),
        ("#", "Use the <code> t|g for pr|grams.", "a o"),
        ("#", "#!/bin/sh\n#ifdef DEBUG\n#include <a.h>\n#endif\nThe colour #ff0000 is r|d.", "e"),
        ("#", "# wide\n\nIt is wri|ten in C# and F#, as issue#42 s|ys.", "t a"),
        ("#", "Lines that begin with \"#\" are ign|red.", "o"),
        ("#", "<h2>Sec|rity<a href=\"#security\">#</a></h2>", "u"),
        ("_", "Use size_t, user_id and EVP_PKEY_CTX_new_from_name in the sec|nd file.", "o"),
        ("_", "It is __bold text__ in file_01.\n\n___\n\nThe sec|nd part.", "o"),
        ("_", "Set max_len and num_rows f|rst.", "i"),
        ("_", "He said _no_ and read _Pride and Prejudice_ tw|ce. |he cat sa| still.", "i T t"),
        ("_", "Name: ________ Date: ______ (in c|pitals)", "a"),
        ("?", "What else do you want?... I did n|t know.", "o"),
        ("_", "Call read_file on the sec|nd line.", "o"),
        ("_", "Define __init__ in the sec|nd line.", "o"),
        ("_", "It was _very_ g|od.", "o"),
        ("_", "<span>O</span>n|e more time", "c"),
        ("?", "Are you sure? I am n|t.", "o"),
        ("?", "1\n00:00:01,000 --> 00:00:02,000\n{\\i1}Wh|re are you?\n", "e"),
        ("`", "It is wr|tten in the sec|nd line.", "i o"),
    ] {
        assert_restored(&server, mark, damaged, letters);
    }
    let table = "| # | Name |\n|---|---|\n| 1 | Alice |\n";
    assert_eq!(server.post("/fill?format=restored", table).text, table);
    for (mark, length) in ["#", "_", "?"].into_iter().flat_map(|it| [(it, 12), (it, 48), (it, 80)])
    {
        let ruled = format!("The fi|st part.\n\n{}\n\nThe sec|nd part.", mark.repeat(length));
        assert_restored(&server, mark, &ruled, "r o");
    }
}

#[test]
fn characters_that_a_wrong_decoding_lost_come_back() {
    let server = Server::start();
    for (damaged, letters) in [
        ("A f|te on the Rh|ne.", "ê ô"),
        ("|Come in,| said the doctor|s wife.", "“ ” ’"),
        ("The o|ce was on the |rst |oor.", "ffi fi fl"),
        ("|mile Zola (1840|1902) paid |5 when it was 30 |C.", "É – £ °"),
    ] {
        assert_restored(&server, "\u{fffd}", damaged, letters);
    }
    let reply = server.post("/fill?blank=%EF%BF%BD", "The o\u{fffd}ce caf\u{fffd} is open.");
    assert_eq!(reply.output(), "ffi\né\n");
}

#[test]
fn a_clean_text_comes_back_as_it_was() {
    let server = Server::start();
    let page =
        "The river rose in the night, and the town woke to find its streets under water.\n\n";
    let heading = format!("{0}Why not use a dam?\n\n{0}", page.repeat(30));
    for (mark, text) in [
        ("#", "We are #1 and love #rust"),
        ("#", "She joined the #metoo movement. Then press the # key."),
        ("#", "Just finished my run #fitness #health"),
        ("_", "Ask Jack_Smith or sam_ about it."),
        ("_", "Set self._count to zero."),
        ("?", "Who? Me? Why?"),
        ("?", &heading),
    ] {
        assert_restored(&server, mark, text, "");
    }
}

#[test]
fn a_text_is_read_by_what_happened_to_it() {
    let server = Server::start();
    for (mark, damaged, letters) in [
        ("?", "I don|t think it|s ready.", "’ ’"),
        ("?", "We met at a caf| in Z|rich.", "é ü"),
        ("\u{fffd}", "We didn|||t hear the bell.", "’  "),
        ("?", "We didn|||t hear the bell. Did you?", "’  "),
        ("\u{fffd}", "set to |1| when it fails", "“ ”"),
        ("\u{fffd}", "It was denied under 12 U.S.C. | 340.", "§"),
        ("\u{fffd}", "| first item\n| second item", "• •"),
        ("\u{fffd}", "She sent a le|er a|er the mee|ng.", "tt ft ti"),
        ("˛", "The |rst |eld was empty.", "fi fi"),
        ("\0", "The |rst |eld was empty.", "fi fi"),
        ("#", "# Row the b|at across the bay #", "o"),
        ("#", "Look <!-- the r|ver ro|e", "i s"),
        ("#", "If x<y the val|e is sm|ll, and when a=b or c>d", "u a"),
        ("#", "<a`> it is l|te\n<b> is it t|me\n<c> not y|t\n<a`> go|d", "a i e o"),
    ] {
        assert_restored(&server, mark, damaged, letters);
    }
}

#[test]
fn a_lost_character_with_no_sure_reading_keeps_its_mark_and_is_counted() {
    let server = Server::start();
    for text in ["<td>|</td>", "The old|mill stands", "Love you all |", "Lech Wa||sa"] {
        let marks = text.matches('|').count();
        let text = text.replace('|', "\u{fffd}");
        let reply = server.post("/fill?blank=%EF%BF%BD&format=restored", &text);
        assert_eq!(reply.text, text);
        let counts = format!("filled=0, kept={marks}, unsure={marks}");
        assert_eq!(reply.header("puzzle-judge-marks"), Some(counts.as_str()), "{text}");
    }
}

#[test]
fn a_line_whose_spaces_were_lost_gets_no_dashes() {
    let text = "If?you?are?building?a?binary?package?of?it?for?distribution,?please?read?this.\n\
                Here?are?some?examples?of?what?will?be?built.\n";
    assert_eq!(run(&["solve", "fill", "--restored", "--blank", "?"], text).stdout, text);
}

#[test]
fn a_run_that_is_one_character_has_it_in_its_first_mark_and_a_quotes_style_is_never_sure() {
    let reply =
        Server::start().post("/fill?blank=%3F", "He said ???we didn???t go??? and left.").ok();
    let blanks = reply["answers"][0]["blanks"].as_array().unwrap();
    let letters: Vec<_> = blanks.iter().map(|blank| &blank["letter"]).collect();
    assert_eq!(json!(letters), json!(["“", "", "", "’", "", "", "”", "", ""]));
    assert!(blanks[0]["confidence"].as_f64().unwrap() < 0.9);
}

#[test]
fn a_damaged_sentence_is_mended_however_often_it_is_copied() {
    let server = Server::start();
    assert_restored(
        &server,
        "#",
        &"They would never f|rget it.\n\n".repeat(300),
        &"o ".repeat(300),
    );
}

#[test]
fn a_document_gets_no_warning_about_the_contest() {
    let document = "The cap#tal of France is a large city, with a song at #1.\n\n".repeat(100);
    let reply = Server::start().post("/fill?format=restored", &document);
    assert_eq!(reply.header("puzzle-judge-warnings"), None);
    let counts = "marks: 100 filled, 100 kept, 0 unsure (confidence under 0.9)\n";
    assert_eq!(run(&["solve", "fill", "--restored"], &document).stderr, counts);
}

#[test]
fn each_blank_says_where_it_is_and_whether_it_was_kept() {
    let reply = Server::start().post("/fill", "é\r\nIt didn'# w#rk\rin C#.").ok();
    let blanks = reply["answers"][0]["blanks"].as_array().unwrap().iter();
    let found: Vec<_> =
        blanks.map(|blank| ["line", "column", "word", "kept"].map(|name| &blank[name])).collect();
    let expected = json!([[2, 9, "didn't", false], [2, 12, "work", false], [3, 5, "C#", true]]);
    assert_eq!(json!(found), expected);
}

#[test]
fn copies_of_a_damaged_sentence_are_no_sign_that_its_marks_are_real() {
    let text = "The c#t sat on the m#t. ".repeat(50);
    let restored = run(&["solve", "fill", "--restored"], &text).stdout;
    assert!(restored.starts_with("The cat sat") && !restored.contains('#'), "{restored}");
}

#[test]
fn min_confidence_leaves_doubtful_marks_and_solve_counts_them() {
    let server = Server::start();
    let text = "The cap#tal had a b#t in it, written in C#.";
    let reply = server.post("/fill?min_confidence=0.9", text).ok();
    assert_eq!(reply["answers"][0]["text"], text.replace("p#t", "pit"));
    assert_eq!(reply["output"], server.post("/fill", text).ok()["output"]);
    let result = run(&["solve", "fill", "--restored", "--min-confidence", "0.9"], text);
    assert_eq!(reply["answers"][0]["text"], result.stdout);
    assert_eq!(result.stderr, "marks: 1 filled, 2 kept, 1 unsure (confidence under 0.9)\n");
    for bad in ["-0.1", "90"] {
        let reply = server.post(&format!("/fill?min_confidence={bad}"), text);
        reply.assert_error(422, "invalid_request -:-:-", "from 0 to 1");
    }
}

#[test]
fn fuzz_a_document_changes_only_at_its_marks() {
    let pieces = "| || a Word é ` ``` < > </code> <code> <b> <!-- &amp; & ; \\ {\\ } [x]( ) # 1 . ? ' \
                  http://a.b/ a@b.cd --> \u{301} 日 abcdefghijklmnopqrstuvwxyz";
    let pieces: Vec<&str> = pieces.split(' ').chain([" ", "\n", "\n\n", "    ", "-\r\n"]).collect();
    let server = Server::start();
    let marks = select(vec!['#', '_', '?', '<', '`', '\u{fffd}']);
    for_all((vec(select(pieces), 1..30), marks), |(pieces, mark)| {
        let text = (pieces.concat() + ".").replace('|', &mark.to_string());
        let answer =
            server.json("/fill", json!({"input": text, "blank": mark})).ok()["answers"][0].take();
        let mut between = text.split(mark);
        let mut expected = String::new();
        for blank in answer["blanks"].as_array().unwrap() {
            expected += between.next().unwrap();
            let put = if blank["kept"] == true { &json!(mark) } else { &blank["letter"] };
            expected += put.as_str().unwrap();
        }
        expected += between.next().unwrap();
        assert_eq!(between.next(), None, "{text:?}");
        assert_eq!(answer["text"].as_str().unwrap().to_lowercase(), expected.to_lowercase());
    });
}

#[test]
fn a_mark_is_one_character_that_no_word_has() {
    let server = Server::start();
    for (mark, escaped) in
        [("x", "x"), ("é", "%C3%A9"), ("7", "7"), (" ", "+"), ("", ""), ("__", "__")]
    {
        let phrase = "one character that is no letter";
        let query = server.post(&format!("/fill?blank={escaped}"), "a#d");
        query.assert_error(422, "invalid_query -:-:-", phrase);
        let body = server.json("/fill", json!({"input": "a#d", "blank": mark})).problem(422);
        assert!(body["detail"].as_str().unwrap().contains(phrase), "{body}");
        let result = run(&["solve", "fill", "--blank", mark], "a#d");
        assert!(result.code == 2 && result.stderr.contains(phrase), "{result:?}");
    }
}

#[test]
fn only_fill_has_blanks() {
    let server = Server::start();
    let cat = "1\ncat\n*\n#\n";
    server.post("/wipe?format=restored", cat).assert_error(
        422,
        "invalid_query -:-:-",
        "`json` or `text`",
    );
    for flag in ["--restored", "--blank=_"] {
        assert_eq!(run(&["solve", "wipe", flag], cat).code, 2);
    }
}

#[test]
fn the_restored_text_is_as_it_was_sent_but_for_its_blanks() {
    let server = Server::start();
    for frame in ["{}", "{}\n", "\u{feff}{}\r\n", "\n\t{}  \r\n\r\n \n", "{}\rﬁn\u{301}\u{ad}"] {
        let sent = frame.replace("{}", "#he  cap#-\r\ntal of #rance is Paris.");
        let restored = frame.replace("{}", "The  capi-\r\ntal of France is Paris.");
        let reply = server.post("/fill?format=restored", &sent);
        assert_eq!(reply.header("content-type"), Some("text/plain; charset=utf-8"));
        assert_eq!(reply.text, restored);
        assert_eq!(run(&["solve", "fill", "--restored"], &sent).stdout, restored);
    }
    let cases = json!({"cases": ["The cap_tal", "", "of Fra_ce\r\n", "in C#"], "blank": "_"});
    let reply = server.json("/fill?format=restored", cases);
    assert_eq!(reply.text, "The capital\n\nof France\r\nin C#\n");
    assert_eq!(reply.header("puzzle-judge-warnings"), Some("no_blanks"));
}

#[test]
fn text_past_the_first_releases_limits_is_restored_whole_or_as_cases() {
    let server = Server::with(&["--timeout-ms", "600000"]);
    let cases = vec!["The cap#tal of Fra#ce is a large city."; 10_000];
    let book = cases.join("\n\n") + " It is beaut#ful.";
    assert_eq!(server.post("/fill", book).output(), "i\nn\n".repeat(10_000) + "i\n");
    assert_eq!(server.json("/fill", json!({"cases": cases})).output(), "i\nn\n".repeat(10_000));
}

#[test]
fn text_that_could_not_finish_is_refused_with_advice() {
    let server = Server::with(&["--timeout-ms", "10000"]);
    let many = server.json("/fill", json!({"cases": vec![""; 10_001]})).problem(413);
    assert!(many["hint"].as_str().unwrap().contains("several parts"));
    for (text, code) in
        [("#a ".repeat(250_001), "too_many_blanks"), ("a".repeat(4_000_001), "too_many_characters")]
    {
        let problem = server.post("/fill", &text).problem(413);
        assert!(problem["code"] == code && problem["hint"].as_str().unwrap().contains("split"));
        assert!(run(&["solve", "fill"], &text).stderr.contains("split the text"));
    }
}
