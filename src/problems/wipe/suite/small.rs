//! Paragraphs that are written out to probe one thing each. Alone, each is an input of 200 bytes at most.

use super::ragged::cascade;
use crate::problems::wipe::bounds::MAX_PARAGRAPHS;
use crate::problems::wipe::generate::CORNER_CASES;
use crate::problems::wipe::words::{
    CAPITALS, LETTERS, SMALL_LETTERS, permute_letters, random_word, shuffled_letters,
};
use crate::random::Random;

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
    let mut paragraphs = Vec::new();
    for line in lines {
        paragraphs.push(permute_letters(line, random));
    }
    for upper in lines {
        for lower in lines {
            paragraphs.push(permute_letters(&[upper, lower].concat(), random));
        }
    }
    paragraphs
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
    let mut paragraphs = Vec::new();
    for rule in CORNER_CASES.iter().chain(&more) {
        paragraphs.push(permute_letters(rule, random));
    }
    // Each letter must count as one, at the ends of the alphabet too.
    let small = String::from_utf8_lossy(SMALL_LETTERS);
    let capitals = String::from_utf8_lossy(CAPITALS);
    let indent = " ".repeat(LETTERS.len() - 1);
    paragraphs.push(format!("{small}{capitals}\n{indent}*\n"));
    paragraphs.push(format!("{capitals}{small} A Z a z\n"));
    paragraphs
}

/// In each paragraph some words stand, and others that resemble them fall.
pub fn lookalikes(random: &mut Random) -> Vec<String> {
    // Longer than 64 bits can hold, or than an even base remembers.
    let stem = random_word(65, random);
    let (head, tail) = stem.split_at(32);
    let mut paragraphs = vec![
        stand_and_fall("abc acb", "bac cba cab bca"),
        stand_and_fall("b bb ab Ab A", "bbb aab AAb ba AA a aa"),
        stand_and_fall("aab ad", "abb bc ab"),
        stand_and_fall("cat", "Cat cAt caT cats scat ca at c"),
        stand_and_fall("concatenate", "con cat ate concatenat oncatenate"),
        stand_and_fall(&format!("a{stem}"), &format!("b{stem}")),
        stand_and_fall(&format!("{stem}a"), &format!("{stem}b")),
        stand_and_fall(&format!("{head}a{tail}"), &format!("{head}b{tail}")),
    ];
    // `h * base + c` is the same for one of each list, for any base up to the span of the letters.
    let first = random.below(SMALL_LETTERS.len() - 1);
    let low = char::from(SMALL_LETTERS[first]);
    let high = char::from(SMALL_LETTERS[first + 1]);
    let forwards = |fixed: char, varied: char| format!("{fixed}{varied} ");
    let backwards = |fixed: char, varied: char| format!("{varied}{fixed} ");
    for word in [forwards, backwards] {
        let stand: String = LETTERS.iter().map(|&varied| word(low, char::from(varied))).collect();
        let fall: String = "aAM".chars().map(|varied| word(high, varied)).collect();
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
    let letters = shuffled_letters(random).map(String::from);
    let mut paragraphs = vec![letters.join("\n") + "\n"];

    // Each word rests on a copy of the one that falls before it: from the left, the right, or anywhere.
    let first = &letters[0];
    let forwards: Vec<&[String; 2]> = letters[..32].array_windows().collect();
    let backwards = forwards.iter().rev().copied().collect();
    let mut shuffled = forwards.clone();
    random.shuffle(&mut shuffled);
    for links in [forwards, backwards, shuffled] {
        let uppers: String = links.iter().flat_map(|[_, upper]| [upper, " "]).collect();
        let lowers: String = links.iter().flat_map(|[lower, _]| [lower, " "]).collect();
        let floor = "* ".repeat(links.len());
        paragraphs.push(format!("{uppers}\n{lowers}\n{floor}{first}\n"));
        let piles: String =
            links.iter().map(|[lower, upper]| format!("{upper}\n{lower}\n*\n")).collect();
        paragraphs.push(format!("{piles}{first}\n"));
    }

    // Many words on one, and one on many, which fall in the first round or in a later one.
    for count in [3, 4, 9, 25] {
        let many = letters[..count].join(" ");
        let long = random_word(many.len(), random);
        let last = random_word(many.len(), random);
        paragraphs.push(format!("{many}\n{long}\n{last}\n"));
        paragraphs.push(format!("{long}\n{many}\n{last}\n"));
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
    // They are permuted together, so that they keep their words in common.
    let all = permute_letters(&paragraphs.join("#"), random);
    let mut paragraphs: Vec<String> = all.split('#').map(str::to_owned).collect();
    while paragraphs.len() < MAX_PARAGRAPHS {
        let paragraph = cascade(random);
        paragraphs.push(format!("{paragraph}\n"));
        paragraphs.push(paragraph);
    }
    paragraphs
}
