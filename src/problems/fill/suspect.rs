//! Finds the marks that are probably no hidden letter. Each still gets one, as the statement demands.
//!
//! A rule must be nearly silent on prose that has lost one letter in twenty, where `A#` is `As` and
//! `1990#` is `1990s`.

use super::advice::shown;
use crate::contest::notes::Notes;
use crate::diagnostic::Code;
use crate::text::Line;

const HINT: &str =
    "to keep it, mark the blanks with another character, and name that in `blank` or `--blank`";

/// So many letters in a row are seldom lost by chance, and nor are all of a word of one fewer.
const STRUCK_OUT: usize = 5;
/// A longer line that goes on in lower case is prose, as in `# man was seen`.
const LONGEST_HEADING: usize = 40;
const ADDRESS_SIGNS: [&str; 7] = ["://", "www.", "](#", ".htm", ".md#", ".pdf#", ".php#"];
/// Words, and what follows their apostrophe.
const CONTRACTIONS: [(&str, &str); 2] = [
    (
        "ain aren can couldn didn doesn don hadn hasn haven isn mustn shouldn wasn weren won wouldn",
        "t",
    ),
    ("he i it let she that there they we what you", "ll m re s ve"),
];

/// Warns once for each stretch between spaces that has such a mark.
pub fn check(line: &Line, blank: char, notes: &mut Notes) {
    let whole = Part { before: "", text: line.text, after: "" };
    for stretch in whole.around(blank, |c| !c.is_whitespace()) {
        let words = stretch.around(blank, move |c| c == blank || c.is_alphanumeric());
        let mut found = words.filter_map(|word| Some((word.before.len(), of_word(word, blank)?)));
        let Some((start, meaning)) = of_stretch(stretch, blank).map(|of| (0, of)).or(found.next())
        else {
            continue;
        };
        let offset = stretch.before.len() + start + stretch.text[start..].find(blank).unwrap_or(0);
        notes.advise(Code::SuspectBlank, |code| {
            let detail = format!(
                "this `{}` may be {meaning}, but it is read as a hidden letter",
                shown(blank)
            );
            line.fault(offset, code, detail).hint(HINT)
        });
    }
}

/// A stretch within its line, or a word within its stretch.
#[derive(Clone, Copy)]
struct Part<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

impl Part<'_> {
    /// The longest runs of `belongs` that have a blank.
    fn around(self, blank: char, belongs: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let (text, mut end) = (self.text, 0);
        std::iter::from_fn(move || {
            let at = end + text[end..].find(blank)?;
            let start = text[..at].trim_end_matches(&belongs).len();
            end = text.len() - text[at..].trim_start_matches(&belongs).len();
            Some(Self { before: &text[..start], text: &text[start..end], after: &text[end..] })
        })
    }
}

fn of_stretch(Part { before, text, after }: Part, blank: char) -> Option<&'static str> {
    let (rest, has_letter) = (after.trim_start(), text.contains(char::is_alphabetic));
    let is_prose = || {
        rest.starts_with(char::is_lowercase)
            && (rest.len() > LONGEST_HEADING || rest.ends_with('.'))
    };
    let is_path = |(host, _): (&str, &str)| host.split('.').skip(1).any(|part| part.len() > 1);
    Some(
        if blank == '#'
            && before.trim_start().is_empty()
            && is_all(text, '#')
            && !rest.is_empty()
            && !is_prose()
        {
            "the mark of a Markdown heading"
        } else if ADDRESS_SIGNS.iter().any(|sign| text.contains(sign))
            || text.split_once('/').is_some_and(is_path)
        {
            "part of a web address"
        } else if matches!(text, "A#" | "D#" | "G#")
            && ["major", "minor"].iter().any(|key| rest.starts_with(key))
        {
            "a sharp"
        } else if blank == '?'
            && rest.is_empty()
            && text.trim_end_matches(['"', '”']).ends_with('?')
        {
            "a question mark"
        } else if !has_letter && text.matches(blank).count() >= STRUCK_OUT - 1 {
            "part of a word or number that is struck out"
        } else if !has_letter
            && text.contains(|c| c != blank && is_of_number(c))
            && !has_decade(text, blank)
        {
            "part of a number"
        } else {
            return None;
        },
    )
}

fn of_word(Part { before, text, after }: Part, blank: char) -> Option<&'static str> {
    let (start, end) = text.split_once(blank)?;
    let is_digit = |c: char| c.is_ascii_digit();
    let mut following = end.chars();
    Some(
        if before.ends_with('&')
            && start.is_empty()
            && after.starts_with(';')
            && end.contains(is_digit)
        {
            "part of an HTML character code"
        } else if text.split(|c| c != blank).any(|run| run.chars().count() >= STRUCK_OUT) {
            "part of a word that is struck out"
        } else if (end.contains(is_digit)
            && (start.chars().all(is_digit) || end.len() > 1 && end.chars().all(is_digit)))
            || (start.ends_with(is_digit) && matches!(end, "st" | "nd" | "rd" | "th"))
        {
            "part of a number"
        } else if matches!(text, "C#" | "F#" | "J#" | "Q#" | "c#") {
            "part of a name such as C#"
        } else if start.is_empty()
            && following.next().is_some_and(char::is_uppercase)
            && following.next().is_some_and(char::is_lowercase)
        {
            "the start of a hashtag"
        } else if CONTRACTIONS
            .iter()
            .any(|(words, ends)| is_listed(words, start) && is_listed(ends, end))
        {
            "an apostrophe"
        } else {
            return None;
        },
    )
}

fn is_all(text: &str, character: char) -> bool {
    text.chars().all(|c| c == character)
}

fn is_of_number(character: char) -> bool {
    character.is_ascii_digit() || "$£€¥%".contains(character)
}

/// As in `1990#` or `80#`, but not `190#`.
fn has_decade(text: &str, blank: char) -> bool {
    let mut pieces = text.split(blank);
    let last = pieces.next_back().unwrap_or_default();
    let is_decade = |before: &str| {
        before.ends_with('0')
            && matches!(before.bytes().rev().take_while(u8::is_ascii_digit).count(), 2 | 4)
    };
    pieces.all(is_decade) && !last.starts_with(|c: char| c.is_ascii_digit())
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
