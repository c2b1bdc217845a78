//! Slow, literal solutions, and the plausible mistakes that generated tests must expose.

use serde_json::json;

use crate::support::Server;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WipeRule {
    Right,
    OnePassOnly,
    WipesSubstrings,
    IgnoresCase,
    AsteriskIsNoSupport,
    DropsBlankLines,
}

/// The lines left and the words wiped, by rereading the whole paragraph in each round.
pub fn wipe_literally(lines: &[String], rule: WipeRule) -> (Vec<String>, Vec<String>) {
    use WipeRule::*;
    let mut lines = lines.to_vec();
    lines.retain(|line| rule != DropsBlankLines || !line.trim().is_empty());
    let mut wiped = Vec::new();
    loop {
        let key =
            |word: &str| if rule == IgnoresCase { word.to_lowercase() } else { word.to_owned() };
        let holds = |byte: &u8| {
            byte.is_ascii_alphabetic() || (*byte == b'*' && rule != AsteriskIsNoSupport)
        };
        let (mut words, mut falling) = (Vec::new(), std::collections::HashSet::new());
        for (row, line) in lines.iter().enumerate() {
            let below = lines.get(row + 1).map_or(&[][..], String::as_bytes);
            for word in line.split([' ', '*']).filter(|word| !word.is_empty()) {
                let start = word.as_ptr() as usize - line.as_ptr() as usize;
                if !below.iter().skip(start).take(word.len()).any(holds) {
                    falling.insert(key(word));
                }
                words.push((row, start, key(word)));
            }
        }
        let mut listed = std::collections::HashSet::new();
        for (row, start, word) in words.iter().filter(|found| falling.contains(&found.2)) {
            lines[*row].replace_range(*start..start + word.len(), &" ".repeat(word.len()));
            if listed.insert(word) {
                wiped.push(word.clone());
                if rule == WipesSubstrings {
                    lines
                        .iter_mut()
                        .for_each(|line| *line = line.replace(word, &" ".repeat(word.len())));
                }
            }
        }
        if falling.is_empty() || rule == OnePassOnly {
            return (lines.iter().map(|line| line.trim_end().to_owned()).collect(), wiped);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum HangulRule {
    Right,
    FixedSizes,
    AssumesAligned,
    BottomFirst,
    SwapsAAndEo,
    SwapsOAndU,
}

/// Cuts at blank columns, then at blank rows, and tells each letter by its corners.
fn read_literally(rows: &[&[u8]], rule: HangulRule) -> String {
    use HangulRule::*;
    let runs = |length: usize, has_ink: &dyn Fn(usize) -> bool| -> Vec<(usize, usize)> {
        let inked: Vec<usize> = (0..length).filter(|&at| has_ink(at)).collect();
        inked.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1])).collect()
    };
    let word_top = rows.iter().position(|row| row.contains(&b'#')).unwrap();
    let mut sound = String::new();
    for (left, right) in runs(rows[0].len(), &|column| rows.iter().any(|row| row[column] == b'#')) {
        let mut letters = runs(rows.len(), &|row| rows[row][left..=right].contains(&b'#'));
        match rule {
            BottomFirst => letters.reverse(),
            AssumesAligned => letters[0].0 = word_top,
            _ => {}
        }
        for (top, bottom) in letters {
            let inked = |column: &usize| (top..=bottom).any(|row| rows[row][*column] == b'#');
            let mut corner = (bottom, (left..=right).rfind(inked).unwrap());
            if rule == FixedSizes {
                corner = (corner.0.min(top + 2), corner.1.min(left + 2));
            }
            let ink = |row: usize, column: usize| rows[row][column] == b'#';
            sound += match (ink(top, left), ink(top, corner.1), ink(corner.0, corner.1)) {
                _ if corner.1 == left => "i",
                (true, true, true) => "g",
                (true, false, true) => "n",
                (true, false, false) => {
                    if rule == SwapsAAndEo {
                        "eo"
                    } else {
                        "a"
                    }
                }
                (false, true, _) => {
                    if rule == SwapsAAndEo {
                        "a"
                    } else {
                        "eo"
                    }
                }
                (true, true, false) => {
                    if rule == SwapsOAndU {
                        "o"
                    } else {
                        "u"
                    }
                }
                (false, false, _) => {
                    if rule == SwapsOAndU {
                        "u"
                    } else {
                        "o"
                    }
                }
            };
        }
    }
    sound
}

/// Gives `check` each of the seeds 0 to 9 of `edge` and `max`: its name, input and answer.
fn each_test(problem: &str, check: impl Fn(&str, &str, &str)) {
    let server = Server::start();
    for (size, seed) in
        ["edge", "max"].into_iter().flat_map(|size| (0..10).map(move |seed| (size, seed)))
    {
        let test =
            server.json(&format!("/{problem}/generate"), json!({"seed": seed, "size": size})).ok();
        check(
            &format!("{size} {seed}"),
            test["input"].as_str().unwrap(),
            test["expected"].as_str().unwrap(),
        );
    }
}

#[test]
fn every_wipe_test_exposes_every_mutant() {
    use WipeRule::*;
    each_test("wipe", |name, input, expected| {
        let paragraphs = |text: &str| -> Vec<Vec<String>> {
            text.split_terminator("#\n")
                .map(|lines| lines.lines().map(str::to_owned).collect())
                .collect()
        };
        let pairs =
            paragraphs(input.split_once('\n').unwrap().1).into_iter().zip(paragraphs(expected));
        // The cascades are there to time a slow solution out, and these are slow solutions.
        let mut pairs: Vec<_> = pairs.filter(|(lines, _)| lines.len() < 1000).collect();
        pairs.sort_by_key(|(lines, _)| lines.len());
        for rule in
            [Right, OnePassOnly, WipesSubstrings, IgnoresCase, AsteriskIsNoSupport, DropsBlankLines]
        {
            let passes = pairs.iter().all(|(lines, left)| wipe_literally(lines, rule).0 == *left);
            assert_eq!(passes, rule == Right, "{rule:?} on {name}");
        }
    });
}

#[test]
fn every_hangul_test_exposes_every_mutant() {
    use HangulRule::*;
    each_test("hangul", |name, input, expected| {
        let lines: Vec<&[u8]> = input.lines().map(str::as_bytes).collect();
        let images =
            || lines.split(|line| line[0].is_ascii_digit()).filter(|rows| !rows.is_empty());
        for rule in [Right, FixedSizes, AssumesAligned, BottomFirst, SwapsAAndEo, SwapsOAndU] {
            let output: String = images().map(|rows| read_literally(rows, rule) + "\n").collect();
            assert_eq!(output == expected, rule == Right, "{rule:?} on {name}");
        }
    });
}

/// A round of a slow solution rereads the paragraph, so tens of thousands of rounds time it out.
#[test]
fn wipe_max_has_a_tower_that_falls_one_word_a_round() {
    let server = Server::start();
    let test = server.json("/wipe/generate", json!({"seed": 0, "size": "max"})).ok();
    let solved = server.json("/wipe", json!({"input": test["input"]})).ok();
    let paragraphs = test["input"].as_str().unwrap().split_once('\n').unwrap().1.split("#\n");
    let falls_from_the_bottom = |(text, answer): (&str, &serde_json::Value)| {
        text.lines().count() >= 40_000
            && answer["wiped"] == json!(text.lines().rev().collect::<Vec<_>>())
    };
    assert!(paragraphs.zip(solved["answers"].as_array().unwrap()).any(falls_from_the_bottom));
}
