//! `package fill --prose`: secret tests and a training text, from running text.

use std::collections::BTreeSet;

use serde_json::json;

use crate::package::{Package, package};
use crate::support::{Folder, Server, run};

/// Sentences of everyday words. Each names its paragraph, so that a copy can be told anywhere.
fn paragraph(number: usize, sentences: usize) -> String {
    let words: Vec<_> = "the old river road near a small town was built by her people and then \
        used for trade with another country during winter"
        .split(' ')
        .collect();
    let mut state = number as u64;
    let mut word = || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        words[(state >> 33) as usize % words.len()]
    };
    let sentence = |_| format!("In [{number}] {}.", [(); 11].map(|()| word()).join(" "));
    (0..sentences).map(sentence).collect::<Vec<_>>().join(" ")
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

/// The paragraphs that a text has some of.
fn numbers(text: &str) -> BTreeSet<usize> {
    text.split('[').skip(1).map(|rest| rest.split(']').next().unwrap().parse().unwrap()).collect()
}

fn secret(package: &Package) -> Vec<&String> {
    let is_secret = |path: &str| path.starts_with("data/secret/") && path.ends_with(".in");
    package.files.iter().filter(|(path, _)| is_secret(path)).map(|(_, input)| input).collect()
}

/// Paragraphs of 1 to 60 sentences, under headings, with a `#` here and there.
fn book(width: usize) -> String {
    let chapter = |number| {
        let text = paragraph(number, [1, 4, 8, 60, 9][number % 5]);
        let text = if number % 3 == 0 { text.replace("road", "C# road") } else { text };
        format!("## Chapter {number}\n{}\n\n", wrapped(&text, width))
    };
    (0..100).map(chapter).collect()
}

#[test]
fn no_paragraph_is_both_secret_and_for_training_though_it_is_repeated() {
    let folder = Folder::new();
    let (first, again) =
        (folder.write("first", book(72)), folder.write("again", book(50).to_uppercase()));
    let made = package("fill", &["--prose", &first, &again, "--pass-at", "0.5", "--seed", "0"]);
    let (tests, training) = (secret(&made), &made.files["attachments/training.txt"]);
    let hidden: BTreeSet<_> = tests.iter().flat_map(|test| numbers(test)).collect();
    assert_eq!((tests.len(), hidden.len()), (50, 50));
    assert_eq!(numbers(training), &(0..100).collect() - &hidden);
    for test in tests {
        assert_eq!(run(&["validate", "fill"], test).code, 0, "{test}");
        assert!(test.len() > 400 && !test.contains("Chapter") && test.ends_with(".\n"), "{test}");
    }
    assert!(made.files["problem.txt"].contains("`training.txt`"));
    assert_eq!(made.warnings, "");
    assert!(made.report.contains("The baseline scores") && made.report.contains("noise of 50"));
}

#[test]
fn the_seed_decides_the_tests_and_how_the_text_was_saved_does_not() {
    let (folder, text) = (Folder::new(), book(72));
    let utf_16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let make = |seed, content: &[u8]| {
        package(
            "fill",
            &["--prose", &folder.write("book", content), "--tests", "7", "--seed", seed],
        )
    };
    let plain = make("1", text.as_bytes());
    let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    for content in
        [windows.as_bytes(), text.replace('\n', "\r").as_bytes(), book(9999).as_bytes(), &utf_16]
    {
        assert!(make("1", content).files == plain.files);
    }
    for seed in ["2", "9007199254740991"] {
        assert_ne!(secret(&make(seed, text.as_bytes())), secret(&plain));
    }
}

#[test]
fn text_with_no_paragraph_breaks_is_cut_and_no_sentence_is_on_both_sides() {
    let (folder, text) = (Folder::new(), paragraph(0, 1500));
    for content in [wrapped(&text, 70), text] {
        let made = package(
            "fill",
            &["--prose", &folder.write("book", content), "--tests", "5", "--seed", "0"],
        );
        let training = &made.files["attachments/training.txt"];
        assert!(secret(&made).len() == 5 && training.len() > 80_000);
        let sentences = secret(&made).into_iter().flat_map(|test| test.split(". "));
        let whole: Vec<_> = sentences.filter(|sentence| !sentence.contains('#')).collect();
        assert!(whole.len() > 3 && whole.iter().all(|sentence| !training.contains(sentence)));
    }
}

#[test]
fn the_baseline_knows_only_the_training_text() {
    let folder = Folder::new();
    let [one, other] =
        [(1, "zebra"), (2, "walrus")].map(|(n, word)| format!("{word} {}", paragraph(n, 9)));
    let made = package(
        "fill",
        &["--prose", &folder.write("two", format!("{one}\n\n{other}")), "--tests", "1"],
    );
    let (_, source) = made.files.iter().find(|(path, _)| path.ends_with("/baseline.cpp")).unwrap();
    let is_first_secret = numbers(secret(&made)[0]).contains(&1);
    assert_eq!(
        (source.contains("zebra"), source.contains("walrus")),
        (!is_first_secret, is_first_secret)
    );
    assert!(made.warnings.contains("training text is too short"));
}

#[test]
fn only_running_prose_is_taken() {
    let [first, second, third, other] = [1, 2, 3, 9].map(|number| paragraph(number, 9));
    let markdown = format!(
        "---\ntitle: {other}\n---\n# {other}\n\n{}\n\n- {other}\n\n1. {other}\n\n```\n{other}\n\n{other}\n```\n\n\
         | a |\n|---|\n| {other} |\n\n<div>\n{other}\n</div>\n\n    x = {other}\n\n> {second}\n\n    {}\n",
        first.replace("river", "*[river](https://example.org/9)*").replace("old", "<b>old</b>"),
        wrapped(&third, 70),
    );
    let gutenberg = format!(
        "{other}\r\n\r\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\r\n\r\n{first}\r\n\r\n{second}\r\n\r\n\
         {third}\r\n\r\n*** END OF THE PROJECT GUTENBERG EBOOK A ***\r\n\r\n{other}\r\n"
    );
    let server = Server::start();
    for prose in [markdown, gutenberg] {
        let suite = server.json("/fill/suite", json!({"prose": prose, "tests": 1})).ok();
        let texts = [&suite["training_text"], &suite["tests"][0]["recipe"]["text"]];
        let taken: BTreeSet<_> =
            texts.iter().flat_map(|text| text.as_str().unwrap().lines()).collect();
        assert_eq!(taken, BTreeSet::from([&*first, &*second, &*third]));
    }
}

#[test]
fn plain_text_that_looks_like_markdown_loses_no_paragraph_and_code_is_never_one() {
    let mut all: Vec<_> = (0..6).map(|number| paragraph(number, 9)).collect();
    all[4] = all[4].replacen("In", "For $5 in", 1);
    let (server, [first, rest]) = (Server::start(), [&all[..2], &all[2..]]);
    let around = |between: &str, gap: &str| [&first.join(gap), between, &rest.join(gap)].concat();
    let code = "def total(orders, customers):\n    for order in orders:\n        yield order\n";
    let licence = paragraph(9, 9);
    for prose in [
        around("\n\n~~~\n\n", "\n\n"),
        around("\n- Hello, he said.\n", "\n"),
        around("\n1. The Start\n", "\n"),
        around("\n\n---\n", "\n\n") + "\n\n---\n",
        format!("\t{}", all.join("\n\t")),
        around("\n\n", "\n\n").replace(" the ", "<br>the "),
        around(&format!("\n\n    {}\n\n", code.repeat(9).replace('\n', "\n    ")), "\n\n"),
        around(&format!("\n\n~~~\n{code}~~~\n\n$$\na + b\n$$\n\n{{% raw %}}\n\n"), "\n\n"),
        format!("+++\ntitle = '{licence}'\n+++\n{}", all.join("\n\n")),
        format!("{licence}\n*END THE SMALL PRINT!*\nProduced by Al.\n\n{}", all.join("\n\n")),
        format!("{}\n\\*\\*\\* END OF THIS PROJECT GUTENBERG EBOOK\n{licence}", all.join("\n\n")),
    ] {
        let suite = server.json("/fill/suite", json!({"prose": prose, "tests": 1})).ok();
        let texts = [&suite["training_text"], &suite["tests"][0]["recipe"]["text"]];
        let taken: BTreeSet<_> = texts.iter().flat_map(|it| it.as_str().unwrap().lines()).collect();
        assert_eq!(taken, all.iter().map(String::as_str).collect(), "{prose}");
    }
}

#[test]
fn the_route_gives_a_packages_tests_as_recipes_for_any_replica() {
    let (folder, prose) = (Folder::new(), book(72));
    let made =
        package("fill", &["--prose", &folder.write("book", &prose), "--tests", "9", "--seed", "5"]);
    let suite =
        Server::start().json("/fill/suite", json!({"prose": prose, "tests": 9, "seed": 5})).ok();
    assert_eq!(suite["training_text"], made.files["attachments/training.txt"]);
    let (replica, tests) = (Server::start(), suite["tests"].as_array().unwrap());
    let inputs = tests
        .iter()
        .map(|test| replica.json("/fill/generate?only=input", test["recipe"].clone()).text);
    assert!(inputs.eq(secret(&made).into_iter().cloned()));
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
            assert!(
                refused.code == 1 && refused.stderr.contains(phrase) && out.count() == 0,
                "{refused:?}"
            );
        }
    }
    Server::start().post("/fill/suite", "").assert_error(
        422,
        "invalid_request -:-:-",
        "`practice`",
    );
    assert!(package("fill", &[]).report.contains("are public"));
}

#[test]
fn a_pass_mark_warns_just_when_the_solver_would_miss_it() {
    let folder = Folder::new();
    let texts = folder.write("texts", format!("{} Xqzj vkwpf gzxq.\n", paragraph(1, 2)).repeat(20));
    let with_mark =
        |mark: &str| package("fill", &["--texts", &texts, "--seed", "0", "--pass-at", mark]);
    let made = with_mark("1");
    let score = |(path, input): (&String, &String)| {
        let answer = &made.files
            [&format!("{}.ans", path.strip_prefix("data/secret/").and(path.strip_suffix(".in"))?)];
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
fn a_drawn_seed_gives_tests_that_the_solver_passes() {
    // With two seeds in five, one of these hides only a letter that nothing can tell.
    let folder = Folder::new();
    let texts = folder.write("texts", "Government statements by Q Z.\n".repeat(10));
    for _ in 0..10 {
        assert_eq!(package("fill", &["--texts", &texts]).warnings, "");
    }
}

#[test]
fn too_little_prose_is_refused_with_the_count() {
    let folder = Folder::new();
    let table = "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | a |\n".repeat(30);
    let text = format!(
        "A heading\n\n{0}\n\n{0}\n\n{table}\n{1}",
        paragraph(1, 3),
        "Всё тихо. ".repeat(50)
    );
    let (prose, out) = (folder.write("prose", text), folder.path("p.zip"));
    for (args, code, phrase) in [
        (
            &["fill", "--prose", &prose][..],
            1,
            "1 different paragraph of English sentences, and `tests` needs 50",
        ),
        (&["fill", "--prose", &prose, "--tests", "0"], 2, "1..=1000"),
        (&["fill", "--prose", &prose, "--texts", &prose], 2, "cannot be used with"),
        (&["fill", "--tests", "3"], 2, "--prose"),
        (&["wipe", "--prose", &prose], 1, "no option \"prose\""),
    ] {
        let result = run(&[&["package", "--out", &out], args].concat(), "");
        assert!(result.code == code && result.stderr.contains(phrase), "{result:?}");
        assert_eq!(folder.count(), 1);
    }
}
