//! Paragraphs whose input alone takes at most 200 bytes.

use crate::cancel::Cancel;
use crate::problems::wipe::generate::{CORNER_CASES, permute_letters};
use crate::problems::wipe::solve::{Wall, count_occurrences};
use crate::problems::wipe::{MAX_PARAGRAPHS, Paragraph};
use crate::random::Random;

/// With the count and the terminator, this makes an input of 200 bytes.
const READABLE_BYTES: usize = 196;
pub const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const GRID_TESTS: usize = 5;
/// How many random paragraphs a cascade is the best of.
const CASCADE_CANDIDATES: usize = 12;

/// A program may trim the whole input or output, or skip white space after the count.
pub const MARGINS: [&str; 3] = ["\n  a\n  *\n\n", " \n  a\n  *\n \n", ""];

pub fn margins(index: usize, random: &mut Random) -> Vec<String> {
    let margin = permute_letters(MARGINS[index], random);
    vec![margin.clone(), cascade(random), margin]
}

/// A JavaScript object has some of these as keys from the start, and others pass for values or markers.
pub fn keywords() -> Vec<String> {
    let members = "constructor toString valueOf hasOwnProperty length";
    let values = "null undefined None NaN Infinity true false EOF END";
    vec![stand_and_fall(members, values), stand_and_fall(values, members)]
}

pub fn tiny(random: &mut Random) -> Vec<String> {
    let lines = ["a\n", "*\n", "\n", " \n"];
    let pairs = lines.iter().flat_map(|upper| lines.map(|lower| [upper, lower].concat()));
    let paragraphs = lines.map(str::to_owned).into_iter().chain(pairs);
    paragraphs.map(|paragraph| permute_letters(&paragraph, random)).collect()
}

pub fn rules(random: &mut Random) -> Vec<String> {
    let more = [
        // A word that is its own support, and two that are each other's.
        "a bc de\na de bc\n* *   *\n",
        // One of two supports is doomed twice over, and must be taken away once.
        "arch\nb  c\n   *\nb b\n",
        // One word gives a support with each of its copies.
        "roof  wall\nx x   x  y\n*     *  *\n",
        // The last line is not the last one with a word, and a shorter line hides a longer.
        "over there\n*\nunder here\n**********\n\n",
        // Lines that are left blank are printed, at either end.
        "gone\n\n*\nlost\n\n\n",
    ];
    let rules = CORNER_CASES.iter().chain(&more).map(|rule| permute_letters(rule, random));
    // Each letter must count as one, at the ends of the alphabet too.
    let [lower, upper] = [&LETTERS[..26], &LETTERS[26..]].map(String::from_utf8_lossy);
    let stays = format!("{lower}{upper}\n{}*\n", " ".repeat(51));
    rules.chain([stays, format!("{upper}{lower} A Z a z\n")]).collect()
}

/// Words of one to three letters, over each kind of support at each column from just before to just after.
pub fn supports(random: &mut Random) -> Vec<String> {
    let mut scenes = Vec::new();
    for word in ["a", "aa", "aaa"] {
        for (support, floor) in [("*", " "), ("b", "*"), ("b", " "), ("bb", " *"), ("bb", "  ")] {
            for column in 0..word.len() + support.len() + 2 {
                let [word, under] = [(2, word), (column + 2 - support.len(), support)];
                let rows = [word, under, (under.0, floor)];
                scenes.push(rows.map(|(indent, text)| " ".repeat(indent) + text));
            }
        }
    }
    random.shuffle(&mut scenes);
    side_by_side(&scenes, random)
}

/// A share of the grids that have a letter. Of two that differ by swapping their letters, one will do.
pub fn grids(share: usize, random: &mut Random) -> Vec<String> {
    let grid = |number: usize| {
        let cell = |at: usize| ['a', 'b', '*', ' '][(number >> (2 * at)) & 3];
        [0, 2, 4].map(|at| String::from_iter([cell(at), cell(at + 1)]))
    };
    let starts_with_a = |grid: &[String; 3]| grid.concat().matches(['a', 'b']).next() == Some("a");
    let all = (0..1 << 12).map(grid).filter(starts_with_a);
    let mut grids: Vec<_> = all.skip(share).step_by(GRID_TESTS).collect();
    random.shuffle(&mut grids);
    side_by_side(&grids, random)
}

/// Packs scenes into paragraphs. A blank column parts two scenes, and each has its own letters for
/// `a` and `b`, so none bears on another.
fn side_by_side(scenes: &[[String; 3]], random: &mut Random) -> Vec<String> {
    let paragraph = |scenes: &[[String; 3]]| {
        let (mut letters, mut lines) = (LETTERS.map(char::from), [const { String::new() }; 3]);
        random.shuffle(&mut letters);
        for (scene, own) in scenes.iter().zip(letters.chunks(2)) {
            let width = 1 + scene.iter().map(String::len).max().unwrap_or(0);
            let rename = |c| "ab".find(c).map_or(c, |letter| own[letter]);
            for (line, row) in lines.iter_mut().zip(scene) {
                line.extend(format!("{row:width$}").chars().map(rename));
            }
        }
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    };
    scenes.chunks(scenes.len().div_ceil(MAX_PARAGRAPHS)).map(paragraph).collect()
}

/// In each paragraph some words stand, and others that resemble them fall.
pub fn lookalikes(random: &mut Random) -> Vec<String> {
    let stem = random_word(65, random);
    let (head, tail) = stem.split_at(32);
    let pairs = [
        ("abc acb".to_owned(), "bac cba cab bca".to_owned()),
        ("b bb ab Ab A".to_owned(), "bbb aab AAb ba AA a aa".to_owned()),
        ("aab ad".to_owned(), "abb bc ab".to_owned()),
        ("cat".to_owned(), "Cat cAt caT cats scat ca at c".to_owned()),
        ("concatenate".to_owned(), "con cat ate concatenat oncatenate".to_owned()),
        // Longer than 64 bits can hold, or than an even base remembers.
        (format!("a{stem}"), format!("b{stem}")),
        (format!("{stem}a"), format!("{stem}b")),
        (format!("{head}a{tail}"), format!("{head}b{tail}")),
    ];
    let mut paragraphs: Vec<_> =
        pairs.iter().map(|(stand, fall)| stand_and_fall(stand, fall)).collect();
    // `h * base + c` is the same for one of each list, for any base up to the span of the letters.
    let first = random.below(25);
    let [low, high] = [first, first + 1].map(|at| char::from(LETTERS[at]));
    for order in [|a, b| format!("{a}{b} "), |a, b| format!("{b}{a} ")] {
        let stand: String = LETTERS.iter().map(|&last| order(low, char::from(last))).collect();
        let fall: String = "aAM".chars().map(|last| order(high, last)).collect();
        paragraphs.push(stand_and_fall(&stand, &fall));
    }
    paragraphs
}

/// A tower of the words that stand, on an asterisk in a last line of those that fall.
pub fn stand_and_fall(stand: &str, fall: &str) -> String {
    let tower: String = stand.split_whitespace().flat_map(|word| [word, "\n"]).collect();
    format!("{tower}*{}\n", fall.trim_end())
}

pub fn chains(random: &mut Random) -> Vec<String> {
    let mut letters = LETTERS.map(|letter| char::from(letter).to_string());
    random.shuffle(&mut letters);
    let mut paragraphs = vec![letters.join("\n") + "\n"];
    // Each word rests on a copy of the one that falls before it: from the left, the right, or anywhere.
    let forwards: Vec<_> = letters[..32].windows(2).collect();
    let (backwards, mut shuffled) = (forwards.iter().rev().copied().collect(), forwards.clone());
    random.shuffle(&mut shuffled);
    for links in [forwards, backwards, shuffled] {
        let row =
            |level: usize| links.iter().flat_map(|link| [&link[level], " "]).collect::<String>();
        let piles: String =
            links.iter().map(|link| format!("{}\n{}\n*\n", link[1], link[0])).collect();
        let (floor, first) = ("* ".repeat(links.len()), &letters[0]);
        paragraphs
            .extend([format!("{}\n{}\n{floor}{first}\n", row(1), row(0)), piles + first + "\n"]);
    }
    // Many words on one, and one on many, which fall in the first round or in a later one.
    for count in [3, 4, 9, 25] {
        let (many, long) = (letters[..count].join(" "), random_word(2 * count - 1, random));
        let last = random_word(2 * count - 1, random);
        paragraphs
            .extend([format!("{many}\n{long}\n{last}\n"), format!("{long}\n{many}\n{last}\n")]);
    }
    paragraphs
}

/// Nothing may outlive its paragraph: a fallen word, a support, a count, a longer line or a further one.
pub fn fresh_starts(random: &mut Random) -> Vec<String> {
    let paragraphs = [
        "a b c\n",
        "a b c\n*****\n",
        "a b c\n*\n",
        "a b c\nd e f\n*****\n",
        "a b c\nd e f\n",
        "f e d\nc b a\n* * *\n",
        "f e d\nc b a\n  *\n",
        "",
        "*****\n*****\n*****\n*****\n",
        "a\nb\nc\n",
        "      b\nc a\n* *\n",
        "a c\n* *\n",
    ];
    let all = permute_letters(&paragraphs.join("#"), random);
    let mut paragraphs: Vec<String> = all.split('#').map(str::to_owned).collect();
    while paragraphs.len() < MAX_PARAGRAPHS {
        let paragraph = cascade(random);
        paragraphs.extend([paragraph.clone() + "\n", paragraph]);
    }
    paragraphs
}

pub fn cascades(random: &mut Random) -> Vec<String> {
    let mut paragraphs: Vec<String> = (0..MAX_PARAGRAPHS).map(|_| cascade(random)).collect();
    paragraphs.sort_by_key(String::len);
    paragraphs
}

/// Most random paragraphs lose all their words or none, which shows few mistakes. This takes the one
/// of several with the most rounds that still leaves words standing.
pub fn cascade(random: &mut Random) -> String {
    let height = random.within(3..=14);
    let width = random.within(6..=(READABLE_BYTES - 1) / height - 1);
    let candidates = (0..CASCADE_CANDIDATES).map(|_| ragged_paragraph(height, width, random));
    candidates.max_by_key(|text| cascade_score(text)).unwrap_or_default()
}

/// The lesser of the rounds of falls and the words left standing.
fn cascade_score(text: &str) -> Option<usize> {
    let (paragraph, cancel) = (Paragraph::new(text.as_bytes().into()), Cancel::default());
    let (mut wall, mut rounds) = (Wall::build(&paragraph, &cancel).ok()?, 0);
    wall.collapse(&cancel, |fall| rounds = fall.round).ok()?;
    Some(rounds.min(count_occurrences(&wall.left)))
}

/// Ragged lines from a small stock of words, on a floor with gaps.
fn ragged_paragraph(height: usize, width: usize, random: &mut Random) -> String {
    let longest = random.within(1..=6);
    let stock: Vec<String> = (0..random.within(3..=3 + height * width / (longest + 1)))
        .map(|_| random_word(random.within(1..=longest), random))
        .collect();
    let mut text = String::new();
    for row in 1..=height {
        let mut line = " ".repeat(random.below(2));
        while line.len() < width {
            if row < height || random.one_in(12) {
                line += random.pick::<String>(&stock);
            }
            let gaps = if row < height { [" ", " ", " ", " ", "  ", "*"] } else { FLOOR_PIECES };
            line += random.pick::<&str>(&gaps);
        }
        line.truncate(width - random.below(3));
        text.extend([&line, "\n"]);
    }
    text
}

const FLOOR_PIECES: [&str; 6] = ["*", "*", "**", "***", " ", "  "];

pub fn random_word(length: usize, random: &mut Random) -> String {
    (0..length).map(|_| char::from(*random.pick(LETTERS))).collect()
}
