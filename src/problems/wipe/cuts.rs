//! The ways to shrink a failing input of wipe.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Paragraph, TERMINATOR, Wipe};
use crate::contest::shrink::{Cuts, Measure, Pass, Sites};
use crate::text;

/// A paragraph's lines, which are ASCII.
type Lines = Vec<String>;

impl Cuts for Wipe {
    type Draft = Lines;

    const PASSES: &[Pass<Lines>] = &[
        drop_lines,
        drop_columns,
        trim_lines,
        rename_words,
        blank_out_words,
        rename_words_in_place,
        shorten_words,
        drop_shared_columns,
        drop_characters,
        turn_words_to_asterisks,
    ];

    fn draft(paragraph: &Paragraph, _: &str) -> Lines {
        text::ended_lines(&String::from_utf8_lossy(&paragraph.text)).map(str::to_owned).collect()
    }

    fn input(paragraphs: &[Lines]) -> String {
        let mut input = format!("{}\n", paragraphs.len());
        for lines in paragraphs {
            for line in lines {
                input.extend([line, "\n"]);
            }
            input.extend([TERMINATOR, "\n"]);
        }
        input
    }

    fn line_after(earlier: &[Lines]) -> usize {
        2 + earlier.iter().map(|lines| lines.len() + 1).sum::<usize>()
    }

    fn measures(paragraphs: &[Lines]) -> Vec<Measure> {
        let lines = || paragraphs.iter().flatten();
        let mut copies = HashMap::new();
        for word in lines().flat_map(|line| words(line)) {
            *copies.entry(word).or_insert(0) += 1;
        }
        vec![
            Measure { count: paragraphs.len(), of: "paragraphs" },
            Measure::most(paragraphs.iter().map(Vec::len), "lines in a paragraph"),
            Measure::most(lines().map(String::len), "characters in a line"),
            Measure::most(lines().map(|line| words(line).count()), "words in a line"),
            Measure { count: copies.len(), of: "different words" },
            Measure::most(copies.values().copied(), "copies of a word"),
            Measure::most(copies.keys().map(|word| word.len()), "letters in a word"),
        ]
    }
}

fn drop_lines(paragraphs: &mut [Lines], sites: &mut Sites) {
    for lines in paragraphs {
        sites.drop_from(lines);
    }
}

/// What stands on what stays so.
fn drop_columns(paragraphs: &mut [Lines], sites: &mut Sites) {
    for lines in paragraphs {
        let columns = sites.choose(width(lines));
        remove_columns(lines, &columns);
    }
}

/// For a program that sees one paragraph through another.
fn drop_shared_columns(paragraphs: &mut [Lines], sites: &mut Sites) {
    let widest = paragraphs.iter().map(|lines| width(lines)).max().unwrap_or(0);
    let columns = sites.choose(widest);
    for lines in paragraphs {
        remove_columns(lines, &columns);
    }
}

fn drop_characters(paragraphs: &mut [Lines], sites: &mut Sites) {
    for line in paragraphs.iter_mut().flatten() {
        line.drain(sites.choose(line.len()));
    }
}

fn trim_lines(paragraphs: &mut [Lines], sites: &mut Sites) {
    for line in paragraphs.iter_mut().flatten() {
        if line.ends_with(' ') && sites.choose_one() {
            line.truncate(line.trim_end().len());
        }
    }
}

fn blank_out_words(paragraphs: &mut [Lines], sites: &mut Sites) {
    paint_words(paragraphs, sites, " ");
}

/// A word that only holds another up then needs nothing under it.
fn turn_words_to_asterisks(paragraphs: &mut [Lines], sites: &mut Sites) {
    paint_words(paragraphs, sites, "*");
}

/// Every copy of a word loses the same letters, and the rest of its line closes up.
fn shorten_words(paragraphs: &mut [Lines], sites: &mut Sites) {
    let mut spellings = HashMap::new();
    for word in different_words(paragraphs) {
        let mut shorter = word.clone();
        shorter.drain(sites.choose(word.len()));
        spellings.insert(word, shorter);
    }
    respell(paragraphs, &spellings);
}

/// The rest of each line closes up.
fn rename_words(paragraphs: &mut [Lines], sites: &mut Sites) {
    let names = plainer_names(paragraphs, sites);
    respell(paragraphs, &names);
}

/// Blanks make up the length, so that nothing moves.
fn rename_words_in_place(paragraphs: &mut [Lines], sites: &mut Sites) {
    let mut names = plainer_names(paragraphs, sites);
    for (word, name) in &mut names {
        name.push_str(&" ".repeat(word.len() - name.len()));
    }
    respell(paragraphs, &names);
}

/// For each chosen word, the first unused name, if that is plainer.
fn plainer_names(paragraphs: &[Lines], sites: &mut Sites) -> HashMap<String, String> {
    let words = different_words(paragraphs);
    let used: HashSet<&String> = words.iter().collect();
    let mut unused = (0..).map(name).filter(|name| !used.contains(name)).peekable();
    let mut names = HashMap::new();
    for word in &words[sites.choose(words.len())] {
        if let Some(name) = unused.next_if(|name| is_plainer(name, word)) {
            names.insert(word.clone(), name);
        }
    }
    names
}

/// Counts `a` to `z`, then `aa`, `ab` and so on.
fn name(number: usize) -> String {
    let last = char::from(b'a' + (number % 26) as u8);
    match number / 26 {
        0 => last.to_string(),
        rounds => format!("{}{last}", name(rounds - 1)),
    }
}

fn is_plainer(name: &str, word: &str) -> bool {
    let has_capital = word.bytes().any(|byte| byte.is_ascii_uppercase());
    name.len() < word.len() || (name.len() == word.len() && (has_capital || name < word))
}

/// Each copy is a site of its own.
fn paint_words(paragraphs: &mut [Lines], sites: &mut Sites, paint: &str) {
    for line in paragraphs.iter_mut().flatten() {
        let mut painted = String::with_capacity(line.len());
        for piece in pieces(line) {
            if is_word(piece) && sites.choose_one() {
                painted.push_str(&paint.repeat(piece.len()));
            } else {
                painted.push_str(piece);
            }
        }
        *line = painted;
    }
}

fn respell(paragraphs: &mut [Lines], spellings: &HashMap<String, String>) {
    for line in paragraphs.iter_mut().flatten() {
        *line =
            pieces(line).map(|piece| spellings.get(piece).map_or(piece, String::as_str)).collect();
    }
}

/// In the order of their first copies, over all the paragraphs.
fn different_words(paragraphs: &[Lines]) -> Vec<String> {
    let mut seen = HashSet::new();
    let mut different = Vec::new();
    for word in paragraphs.iter().flatten().flat_map(|line| words(line)) {
        if seen.insert(word) {
            different.push(word.to_owned());
        }
    }
    different
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    pieces(line).filter(|piece| is_word(piece))
}

/// The words of a line, and what stands between them.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let is_alike =
        |left: &u8, right: &u8| left.is_ascii_alphabetic() == right.is_ascii_alphabetic();
    line.as_bytes().chunk_by(is_alike).map(|piece| str::from_utf8(piece).expect("it is ASCII"))
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(|first: char| first.is_ascii_alphabetic())
}

fn width(lines: &[String]) -> usize {
    lines.iter().map(String::len).max().unwrap_or(0)
}

fn remove_columns(lines: &mut [String], columns: &Range<usize>) {
    for line in lines {
        line.drain(columns.start.min(line.len())..columns.end.min(line.len()));
    }
}
