//! `--prose` and `/fill/suite`: secret tests and a training text, from running text.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::package::{Package, assert_refused, package};
use crate::support::{Folder, Server, data_path, run};

const WORDS: &str = "the old river road near a small town was built by her people and then used \
                     for trade with another country during winter";
const WORDS_IN_A_SENTENCE: usize = 11;

/// Sentences of everyday words. Each names its paragraph, so that a copy can be told anywhere.
fn paragraph(number: usize, sentences: usize) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    // The state of Knuth's linear congruential generator.
    let mut state = number as u64;
    let mut text = String::new();
    for _ in 0..sentences {
        text += &format!("In [{number}]");
        for _ in 0..WORDS_IN_A_SENTENCE {
            state = state.wrapping_mul(6_364_136_223_846_793_005);
            state = state.wrapping_add(1_442_695_040_888_963_407);
            text.extend([" ", words[(state >> 33) as usize % words.len()]]);
        }
        text += ". ";
    }
    text.trim_end().to_owned()
}

/// Each is long enough to be drawn first, and short enough to be a test as it is.
fn paragraphs(count: usize) -> Vec<String> {
    (0..count).map(|number| paragraph(number, 9)).collect()
}

fn wrapped(text: &str, width: usize) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        if lines.last().unwrap().len() + word.len() > width {
            lines.push(String::new());
        }
        lines.last_mut().unwrap().extend([word, " "]);
    }
    lines.join("\n")
}

/// Paragraphs of 1 to 60 sentences, under headings, with a `#` here and there.
fn book(width: usize) -> String {
    let chapter = |number: usize| {
        let mut text = paragraph(number, [1, 4, 8, 60, 9][number % 5]);
        if number.is_multiple_of(3) {
            text = text.replace("road", "C# road");
        }
        format!("## Chapter {number}\n{}\n\n", wrapped(&text, width))
    };
    (0..400).map(chapter).collect()
}

/// The paragraphs that a text has some of.
fn numbers(text: &str) -> BTreeSet<usize> {
    text.split('[').skip(1).map(|rest| rest.split(']').next().unwrap().parse().unwrap()).collect()
}

fn secret_inputs(package: &Package) -> Vec<&str> {
    package.files_in("data/secret/", ".in").into_values().collect()
}

fn hidden_numbers(package: &Package) -> BTreeSet<usize> {
    secret_inputs(package).into_iter().flat_map(numbers).collect()
}

fn training_text(package: &Package) -> &str {
    &package.files["attachments/training.txt"]
}

fn baseline(package: &Package) -> &str {
    package.files_in("submissions/", "/baseline.cpp").into_values().next().unwrap()
}

fn suite(server: &Server, prose: &str) -> Value {
    let reply = server.json("/fill/suite", json!({"prose": prose, "tests": 5, "seed": 1})).ok();
    json!({"tests": reply["tests"], "training_text": reply["training_text"]})
}

#[track_caller]
fn assert_same_suite(plain: &str, copies: &[String]) {
    let server = Server::start();
    let expected = suite(&server, plain);
    for (index, copy) in copies.iter().enumerate() {
        assert!(suite(&server, copy) == expected, "copy {index}");
    }
}

#[test]
fn no_paragraph_is_both_secret_and_for_training_though_it_is_repeated() {
    let folder = Folder::new();
    let first = folder.write("first", book(72));
    let again = folder.write("again", book(50).to_uppercase());
    let made = package("fill", &["--prose", &first, &again, "--seed", "0"]);
    assert_eq!(secret_inputs(&made).len(), 50);
    assert_eq!(hidden_numbers(&made).len(), 50);
    assert!(numbers(training_text(&made)).len() > 150);
    assert!(numbers(training_text(&made)).is_disjoint(&hidden_numbers(&made)));
    for test in secret_inputs(&made) {
        assert_eq!(run(&["validate", "fill"], test).code, 0, "{test}");
        assert!(test.len() > 400 && !test.contains("Chapter") && test.ends_with(".\n"), "{test}");
    }
    assert!(made.files["problem.txt"].contains("`training.txt`"));
    assert_eq!(made.warnings, "");
    assert!(made.report.contains("The baseline scores") && made.report.contains("noise of 50"));
}

#[test]
fn the_training_text_of_one_round_holds_no_test_of_another() {
    let folder = Folder::new();
    let first = folder.write("first", book(72));
    let rewrapped = folder.write("rewrapped", book(130));
    let more: Vec<_> = (400..500).map(|number| paragraph(number, 9)).collect();
    let more = folder.write("more", more.join("\n"));
    let rounds = [
        package("fill", &["--prose", &first, "--seed", "1", "--tests", "5"]),
        package("fill", &["--prose", &first, "--seed", "2"]),
        package("fill", &["--prose", &more, &rewrapped, "--seed", "3", "--tests", "80"]),
    ];
    let hidden: BTreeSet<_> = rounds.iter().flat_map(hidden_numbers).collect();
    for round in &rounds {
        assert!(numbers(training_text(round)).is_disjoint(&hidden));
    }
}

#[test]
fn the_seed_decides_the_tests_and_how_the_text_was_saved_does_not() {
    let folder = Folder::new();
    let make = |seed, content: &[u8]| {
        let prose = folder.write("book", content);
        package("fill", &["--prose", &prose, "--tests", "7", "--seed", seed])
    };
    let text = book(72);
    let plain = make("1", text.as_bytes());
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let sentence_on_each_line = book(9999).replace(". In", ".\nIn");
    for content in [
        utf_16,
        windows.into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        book(9999).into_bytes(),
        sentence_on_each_line.into_bytes(),
        text.replace("country", "coun\u{ad}try").into_bytes(),
    ] {
        assert!(make("1", &content).files == plain.files);
    }
    for seed in ["2", "9007199254740991"] {
        assert_ne!(secret_inputs(&make(seed, text.as_bytes())), secret_inputs(&plain));
    }
}

#[test]
fn text_with_no_paragraph_breaks_is_cut_and_no_sentence_is_on_both_sides() {
    let folder = Folder::new();
    let text = paragraph(0, 1500);
    for content in [wrapped(&text, 70), text] {
        let prose = folder.write("book", content);
        let made = package("fill", &["--prose", &prose, "--tests", "5", "--seed", "0"]);
        assert_eq!(secret_inputs(&made).len(), 5);
        assert!(training_text(&made).len() > 30_000);
        let sentences = secret_inputs(&made).into_iter().flat_map(|test| test.split(". "));
        let whole: Vec<_> = sentences.filter(|sentence| !sentence.contains('#')).collect();
        assert!(!whole.is_empty());
        assert!(whole.iter().all(|sentence| !training_text(&made).contains(sentence)));
    }
}

#[test]
fn the_baseline_knows_only_the_training_text() {
    let own_word = |number: usize| format!("zebra{}", "s".repeat(number));
    let with_own_word = |number| format!("{} A {}.", paragraph(number, 9), own_word(number));
    let prose = (0..20).map(with_own_word).collect::<Vec<_>>().join("\n\n");
    let folder = Folder::new();
    let made = package("fill", &["--prose", &folder.write("book", prose), "--tests", "1"]);
    let source = baseline(&made);
    let knows = |&number: &usize| source.split_whitespace().any(|word| word == own_word(number));
    assert_eq!((0..20).filter(knows).collect::<BTreeSet<_>>(), numbers(training_text(&made)));
    assert!(made.warnings.contains("training text is too short"));
}

#[test]
fn only_running_prose_is_taken() {
    let all = paragraphs(30);
    let markdown = |(number, text): (usize, &String)| {
        let other = paragraph(100 + number, 9);
        let text = match number % 3 {
            0 => text.replace("river", "*[river](https://a.org/9)*").replace("old", "<b>old</b>"),
            1 => format!("> {text}"),
            _ => format!("    {}", wrapped(text, 70)),
        };
        format!(
            "# {other}\n\n{text}\n\n- {other}\n\n1. {other}\n\n```\n{other}\n\n{other}\n```\n\n\
             | a |\n|---|\n| {other} |\n\n<div>\n{other}\n</div>\n\n    x = {other}\n\n"
        )
    };
    let markdown: String = all.iter().enumerate().map(markdown).collect();
    let others = (100..120).map(|number| paragraph(number, 9)).collect::<Vec<_>>().join("\n\n");
    let plain = all.join("\n\n");
    let copies = [
        format!("---\ntitle: {others}\n---\n{markdown}"),
        format!("+++\ntitle = '{others}'\n+++\n{plain}"),
        format!(
            "{others}\n\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\n\n{plain}\n\n\
             *** END OF THE PROJECT GUTENBERG EBOOK A ***\n\n{others}\n"
        ),
        format!("{others}\n*END THE SMALL PRINT!*\nProduced by Al.\n\n{plain}"),
        format!("{plain}\n\\*\\*\\* END OF THIS PROJECT GUTENBERG EBOOK\n{others}"),
    ];
    assert_same_suite(&plain, &copies);
}

#[test]
fn plain_text_that_looks_like_markdown_loses_no_paragraph_and_code_is_never_one() {
    let all: Vec<_> = paragraphs(30).iter().map(|text| format!("For $5, {text}")).collect();
    let plain = all.join("\n\n");
    let around = |between: &str, gap| [&all[..9].join(gap), between, &all[9..].join(gap)].concat();
    let code = "def total(orders, customers):\n    for order in orders:\n        yield order\n";
    let copies = [
        around("\n\n~~~\n\n", "\n\n"),
        around("\n\n```\n\n", "\n\n"),
        around("\n\n<!--\n\n", "\n\n"),
        around("\n<!--\n", "\n"),
        around("\n- Hello, he said.\n", "\n"),
        around("\n1. The Start\n", "\n"),
        around("\n\n---\n", "\n\n") + "\n\n---\n",
        format!("\t{}", all.join("\n\t")),
        plain.replace(" the ", "<br>the "),
        around(&format!("\n\n    {}\n\n", code.repeat(9).replace('\n', "\n    ")), "\n\n"),
        around(&format!("\n\n~~~\n{code}~~~\n\n$$\na + b\n$$\n\n{{% raw %}}\n\n"), "\n\n"),
    ];
    assert_same_suite(&plain, &copies);
}

#[test]
fn markup_of_any_size_gets_an_answer_or_a_refusal() {
    let server = Server::with(&["--timeout-ms", "600000"]);
    let ask_suite = |prose: &str| server.json("/fill/suite", json!({"prose": prose}));
    let nested = ">".repeat(250_000) + "a\n" + &"b\n".repeat(125_000);
    for reply in [ask_suite(&nested), server.post("/fill", &nested)] {
        let problem = reply.problem(413);
        assert_eq!(problem["code"], "nested_too_deeply");
        assert_eq!(problem["column"], 257);
    }
    for prose in ["[".repeat(2_000_000), "a\u{ad}\n".repeat(500_000)] {
        assert_eq!(ask_suite(&prose).problem(422)["code"], "invalid_text");
    }
    let emphasised = format!("{0}{1}{0} The cap#tal", "_".repeat(24_000), "a".repeat(400_000));
    assert_eq!(server.post("/fill", emphasised).output(), "i\n");
}

#[test]
fn the_route_gives_a_packages_tests_as_recipes_for_any_replica() {
    let folder = Folder::new();
    let prose = book(72);
    let file = folder.write("book", &prose);
    let made = package("fill", &["--prose", &file, "--tests", "5", "--seed", "1"]);
    let suite = suite(&Server::start(), &prose);
    assert_eq!(suite["training_text"], training_text(&made));
    let replica = Server::start();
    let input = |test: &Value| replica.json("/fill/generate?only=input", test["recipe"].clone());
    let inputs = suite["tests"].as_array().unwrap().iter().map(|test| input(test).text);
    assert!(inputs.eq(secret_inputs(&made)));
}

#[test]
fn the_practice_paragraphs_must_be_asked_for() {
    let practice = concat!(env!("CARGO_MANIFEST_DIR"), "/src/problems/fill/practice.txt");
    let out = Folder::new();
    for command in [&["package"][..], &["generate", "--suite"]] {
        for (flags, phrase) in [
            (&[][..], "--practice"),
            (&["--version", "2"], "--practice"),
            (&["--texts", practice], "public practice paragraph"),
            (&["--prose", practice, "--tests", "9"], "0 different paragraphs"),
        ] {
            let refused = run(&[command, &["fill", "--out", &out.path("p")], flags].concat(), "");
            assert!(refused.code == 1 && refused.stderr.contains(phrase), "{refused:?}");
            assert_eq!(out.count(), 0);
        }
    }
    let reply = Server::start().post("/fill/suite", "");
    reply.assert_error(422, "invalid_request -:-:-", "`practice`");
    assert!(package("fill", &[]).report.contains("are public"));
}

#[test]
fn the_default_pass_mark_is_the_same_for_every_seed() {
    let folder = Folder::new();
    let prose = folder.write("book", book(72));
    for seed in ["1", "2", "3"] {
        let made = package("fill", &["--prose", &prose, "--seed", seed]);
        assert!(made.report.contains("the pass mark is 0.5."), "{}", made.report);
        assert_eq!(made.warnings, "");
    }
}

#[test]
fn a_pass_mark_warns_just_when_the_solver_would_miss_it() {
    let folder = Folder::new();
    let texts = folder.write("texts", format!("{} Xqzj vkwpf gzxq.\n", paragraph(1, 2)).repeat(20));
    let with_mark =
        |mark: &str| package("fill", &["--texts", &texts, "--seed", "0", "--pass-at", mark]);
    let made = with_mark("1");
    let score = |(path, input): (&String, &String)| {
        let name = path.strip_prefix("data/secret/")?.strip_suffix(".in")?;
        let answer = &made.files[&format!("data/secret/{name}.ans")];
        let guess = run(&["solve", "fill"], input).stdout;
        let right = guess.lines().zip(answer.lines()).filter(|(guess, key)| guess == key).count();
        Some(right as f64 / answer.lines().count() as f64)
    };
    let scores: Vec<f64> = made.files.iter().filter_map(score).collect();
    assert!(made.warnings.contains("would miss the pass mark of 1"), "{}", made.warnings);
    let mean = 100.0 * scores.iter().sum::<f64>() / scores.len() as f64;
    assert!(made.report.contains(&format!("solver scores {mean:.1}%")), "{}", made.report);
    let lowest = scores.into_iter().fold(1.0, f64::min).to_string();
    assert_eq!(with_mark(&lowest).warnings, "");
}

#[test]
fn too_little_prose_is_refused_with_the_count() {
    let folder = Folder::new();
    let table = "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | a |\n".repeat(30);
    let twice = paragraphs(30).join("\n\n") + "\n\n";
    let text = format!("A heading\n\n{twice}{twice}{table}\n{}", "Всё тихо. ".repeat(50));
    let prose = folder.write("prose", &text);
    let out = folder.path("p.zip");
    let refused = run(&["package", "fill", "--out", &out, "--prose", &prose], "");
    let (before, _) = refused.stderr.split_once(" different paragraphs").unwrap();
    let count: usize = before.rsplit(' ').next().unwrap().parse().unwrap();
    let made = package("fill", &["--prose", &prose, "--tests", &count.to_string()]);
    assert_eq!(hidden_numbers(&made).len(), count);

    let one_more = (count + 1).to_string();
    assert_refused(&["fill", "--prose", &prose, "--tests", &one_more], 1, "`tests` needs");
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let prose = data_path("prose.txt");
    assert_refused(&["fill", "--prose", &prose, "--tests", "0"], 1, "1 or more");
    assert_refused(&["fill", "--prose", &prose, "--texts", &prose], 1, "one source");
    assert_refused(&["fill", "--tests", "3"], 1, "--prose");
    assert_refused(&["wipe", "--prose", &prose], 1, "prose");
}
