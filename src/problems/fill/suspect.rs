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
const ADDRESS_SIGNS: &str = ":// www. ]( localhost: .htm .md# .pdf# .php# .com# .net# .org#";
/// With a capital, these mostly open a question, which is taken to end within so many bytes.
const ASKING: &str = "Am Are Can Could Did Do Does Has Have How Is Shall Should Was Were What Where \
    Which Who Why Will Would";
const LONGEST_QUESTION: usize = 200;
/// Words, and what may follow their apostrophe.
const CONTRACTIONS: [(&str, &str); 5] = [
    (
        "ain aren can couldn didn doesn don hadn hasn haven isn mustn needn shan shouldn wasn weren won wouldn",
        "t",
    ),
    ("he here it let she that there what who", "s"),
    ("he i it she they we you", "ll re ve"),
    ("i they you", "d"),
    ("i", "m"),
];

/// Warns once for each stretch between spaces that has such a mark.
pub fn check(line: &Line, blank: char, notes: &mut Notes) {
    for stretch in runs(line.text, blank, |c| !c.is_whitespace()) {
        let mut words = runs(stretch.text, blank, |c| c == blank || c.is_alphanumeric());
        let found = of_stretch(stretch, blank).map(|meaning| (0, meaning)).or_else(|| {
            words.find_map(|word| Some((word.before.len(), of_word(word, stretch.after, blank)?)))
        });
        let Some((start, meaning)) = found else { continue };
        let offset = stretch.before.len() + start + stretch.text[start..].find(blank).unwrap_or(0);
        notes.advise(Code::SuspectBlank, |code| {
            let mark = shown(blank);
            let detail =
                format!("this `{mark}` may be {meaning}, but it is read as a hidden letter");
            line.fault(offset, code, detail).hint(HINT)
        });
    }
}

/// A stretch within its line, or a word within its stretch.
#[derive(Clone, Copy)]
struct Run<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

/// The longest runs of `belongs` that have a blank.
fn runs(text: &str, blank: char, belongs: impl Fn(char) -> bool) -> impl Iterator<Item = Run<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let at = end + text[end..].find(blank)?;
        let start = text[..at].trim_end_matches(&belongs).len();
        end = text.len() - text[at..].trim_start_matches(&belongs).len();
        Some(Run { before: &text[..start], text: &text[start..end], after: &text[end..] })
    })
}

fn of_stretch(stretch @ Run { text, after, .. }: Run, blank: char) -> Option<&'static str> {
    let next = after.trim_start();
    let is_key = next.starts_with("major") || next.starts_with("minor");
    first_that_holds([
        (blank == '#' && is_heading(stretch), "the mark of a Markdown heading"),
        (is_address(text), "part of a web address"),
        (is_key && matches!(text, "A#" | "D#" | "G#"), "a sharp"),
        (blank == '?' && is_question(stretch), "a question mark"),
        (
            !text.contains(char::is_alphabetic) && text.matches(blank).count() >= STRUCK_OUT - 1,
            "part of a word or number that is struck out",
        ),
    ])
}

/// `later` is what follows its stretch.
fn of_word(
    word @ Run { before, text, after }: Run,
    later: &str,
    blank: char,
) -> Option<&'static str> {
    let (start, end) = text.split_once(blank)?;
    let is_name = end.len() > 3
        && end
            .strip_prefix(char::is_uppercase)
            .is_some_and(|rest| rest.starts_with(char::is_lowercase));
    // As in `two-CD`, `co-wrote` or `CD 101`.
    let is_code = before.ends_with('-')
        || (text == "c#" && after.starts_with('-'))
        || later.chars().skip(1).take(4).take_while(char::is_ascii_digit).count() == 3;
    let is_contraction =
        |(words, ends): &(&str, &str)| is_listed(ends, end) && is_listed(words, start);
    first_that_holds([
        (
            before.ends_with('&') && after.starts_with(';') && end.contains(is_digit),
            "part of an HTML character code",
        ),
        (
            text.split(|c| c != blank).any(|run| run.chars().count() >= STRUCK_OUT),
            "part of a word that is struck out",
        ),
        (is_number(word, blank), "part of a number"),
        (is_listed("c# f# q#", text) && !is_code, "part of a name such as C#"),
        (start.is_empty() && is_name && blank == '#', "the start of a hashtag"),
        (CONTRACTIONS.iter().any(is_contraction), "an apostrophe"),
    ])
}

fn is_heading(Run { before, text, after }: Run) -> bool {
    let title = after.trim_start();
    let is_prose = text.len() == 1
        && title.starts_with(char::is_lowercase)
        && (title.len() > LONGEST_HEADING || title.ends_with('.'));
    text.bytes().all(|byte| byte == b'#')
        && before.trim_end_matches([' ', '\t', '>']).is_empty()
        && !title.is_empty()
        && !is_prose
}

fn is_address(text: &str) -> bool {
    let is_domain = |end: &str| end.len() > 1 && end.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_page = |last: &str| last.contains('#') && last.len() > 8;
    let host = text.split_once('/').and_then(|(host, _)| host.rsplit_once('.'));
    host.is_some_and(|(_, end)| is_domain(end))
        || (text.starts_with('/') && text.rsplit('/').next().is_some_and(is_page))
        || (text.contains(['.', '/', ']'])
            && ADDRESS_SIGNS.split(' ').any(|sign| text.contains(sign)))
}

/// At the end of a line, or of a sentence that starts as questions do.
fn is_question(Run { before, text, after }: Run) -> bool {
    let (bare, next) = (text.trim_end_matches(['"', '”', '\'', '’']), after.trim_start());
    let recent =
        &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_QUESTION))..];
    let sentence = recent.rsplit(['.', '!']).take(1).chain([text]);
    let mut words = sentence.flat_map(|part| part.split(|c: char| !c.is_alphabetic()));
    let is_closed = bare.len() < text.len() || next.starts_with(char::is_uppercase);
    let is_asking = |word: &str| word.starts_with(char::is_uppercase) && is_listed(ASKING, word);
    bare.ends_with('?') && (next.is_empty() || (is_closed && words.any(is_asking)))
}

/// Letters do stand beside digits, as in `M25`, `19th` and `1990s`, so those shapes are let be.
fn is_number(Run { before, text, after }: Run, blank: char) -> bool {
    let Some((start, end)) = text.split_once(blank) else { return false };
    let has_no_letter = !text.contains(char::is_alphabetic);
    if start.is_empty() {
        let is_colour =
            end.len() == 6 && end.contains(is_digit) && end.chars().all(|c| c.is_ascii_hexdigit());
        let is_separator = |c| ".,:".contains(c);
        let is_in_figure = before.ends_with(['$', '£', '€', '¥'])
            || after.starts_with('%')
            || before.strip_suffix(is_separator).is_some_and(|whole| whole.ends_with(is_digit))
            || after
                .strip_prefix(is_separator)
                .is_some_and(|fraction| fraction.starts_with(is_digit));
        end.starts_with(is_digit)
            || is_colour
            || (has_no_letter && (is_in_figure || end.contains(is_digit)))
    } else if start.chars().all(is_digit) {
        let is_decade = end.is_empty() && start.ends_with('0') && start.len() == 4;
        let is_ordinal = start.len() == 1 && end.chars().eq([blank]);
        (has_no_letter && !is_decade && !is_ordinal) || is_listed("st nd rd th", end)
    } else {
        // `issue#42`
        start.len() > 2
            && !end.is_empty()
            && end.chars().all(is_digit)
            && start.ends_with(char::is_lowercase)
    }
}

fn first_that_holds<const N: usize>(rules: [(bool, &'static str); N]) -> Option<&'static str> {
    rules.into_iter().find_map(|(holds, meaning)| holds.then_some(meaning))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
