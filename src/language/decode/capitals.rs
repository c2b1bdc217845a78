//! Whether a restored letter is a capital. The score ignores case, but the restored text shows it.
//!
//! The word's place decides where it can: `km/h`, `example.org`, `didn't`, the start of a sentence.
//! Elsewhere its habit does: how it is usually written.

use super::place::Place;
use super::reading::Choice;
use crate::language::text::{BLANK, Case, Snippet};

/// A word is taken for an acronym if its log-probability of all capitals is over this (22%), and
/// over that of a first capital.
const ACRONYM: f32 = -1.5;
/// The log-probability of a first capital that a word needs in order to get one, beside no, one and
/// two capitalised words: 64%, 30% and 5%. Capitals come in runs, as in `Florida #tate University`.
const CAPITAL_BESIDE: [f32; 3] = [-0.45, -1.2, -3.0];
/// The same after a lower-case word and a hyphen: 95%, which takes `anti-#merican` and leaves
/// `east-#entral`. This and the lists below were chosen on blanks drawn in the training text.
const CAPITAL_AFTER_HYPHEN: f32 = -0.05;
/// The same for a lone noun: 90%, as `Lake` and `King` owe their capitals to the names beside them.
const CAPITAL_OF_LONE_NOUN: f32 = -0.1;

/// How many words may come between a lone noun and its determiner.
const ADJECTIVES: usize = 1;
/// How many tokens, such as `he said`, may come between the two halves of a speech.
const SPEECH_TAG: usize = 16;
/// How many marks may come before a paragraph's first word.
const OPENING_MARKS: usize = 3;
/// A word that starts with a blank may be a name only if it is longer than this.
const LONGEST_SMALL_WORD: usize = 3;

const DETERMINERS: &str = "a an her his its my our the their your";
/// Words that end a noun's phrase, and so are no adjectives.
const LINKS: &str = "and at by for from in of on to with";
/// What follows the apostrophe of `didn't` and its like.
pub const CONTRACTIONS: &str = "d ll m re s t ve";
/// Words whose full stop seldom ends a sentence, as with the last letter of `U.S.` or `i.e.`
const ABBREVIATIONS: &str = "approx bros ca cf co corp etc inc jr lit ltd sq sr vs";
/// Words that start a sentence even after a doubtful full stop, as in `the U.S. The` or `ended.She`.
const OPENERS: &str = "he her his however it its she the there these they this";

/// For the blank at `offset` of token `index`, when that token is read as `choice`.
pub fn is_capital(snippet: &Snippet, index: usize, choice: &Choice, offset: usize) -> bool {
    let place = Place::new(snippet, index);
    let case = place.token().case;
    let habit = &choice.habit;
    if snippet.is_upper || snippet.is_lower {
        return snippet.is_upper;
    }
    if case == Case::Upper {
        return true;
    }
    if case == Case::Hidden && is_always_lower(place, &choice.word) {
        return false;
    }
    let is_acronym = habit.upper > habit.capital.max(ACRONYM);
    if is_acronym && !place.written().contains(char::is_lowercase) {
        return true;
    }
    if offset > 0 {
        return case != Case::Lower && habit.has_inner_capital(offset);
    }
    starts_sentence(place, &choice.word)
        || *choice.word == *b"i"
        || habit.capital > capital_threshold(place)
}

/// Whether the word is joined to others in a way that leaves it in lower case, whatever its habit.
fn is_always_lower(place: Place, word: &[u8]) -> bool {
    let Some(joint) = place.touching_before() else { return starts_lower_compound(place, word) };
    // `21st`, `1990s`
    if joint.is_number() {
        return word.len() > 1 || word == b"s";
    }
    let Some(first) = joint.touching_before().filter(|first| first.is_word()) else {
        return starts_lower_compound(place, word);
    };
    match joint.text() {
        b"'" => is_listed(CONTRACTIONS, word),
        b"." if is_listed(OPENERS, word) => false,
        // `MB/s`, but `I/O`
        b"/" if word.len() == 1 => first.text().len() > 1 || first.is_lower(),
        // `i.e.`, `example.org`, `and/or`, `name@host`
        b"." | b"/" | b"@" | b"_" => first.is_lower(),
        _ => starts_lower_compound(place, word),
    }
}

/// Whether it is the first part of `name@host`, `example.org` or the like.
fn starts_lower_compound(place: Place, word: &[u8]) -> bool {
    let Some(joint) = place.touching_after() else { return false };
    let goes_on_lower =
        joint.touching_after().is_some_and(|last| last.is_word() && last.is_lower());
    match joint.text() {
        b"@" | b"_" => goes_on_lower,
        b"." | b"/" => goes_on_lower && !starts_sentence(place, word),
        _ => false,
    }
}

/// The tokens take every full stop for the end of a sentence, so this looks again.
fn starts_sentence(place: Place, word: &[u8]) -> bool {
    if let Some(stop) = place.before()
        && stop.text() == b"."
        && let Some(ended) = stop.touching_before()
    {
        let has_no_space = place.touching_before().is_some();
        if is_abbreviation(ended) && ended.is_lower() {
            return false;
        }
        // An initial, as in `U.S.` or `J.Smith`
        if ended.is_letter() && has_no_space {
            return true;
        }
        if is_abbreviation(ended) || has_no_space {
            return is_listed(OPENERS, word);
        }
    }
    if follows_exclaimed_speech(place) {
        return false;
    }
    place.token().starts_sentence || opens_speech(place) || opens_paragraph(place)
}

/// As `he` does in `"Why?" he asked`.
fn follows_exclaimed_speech(place: Place) -> bool {
    let Some(quote) = place.before().filter(|mark| mark.is_quote()) else { return false };
    let is_exclaimed =
        quote.touching_before().is_some_and(|mark| matches!(mark.text(), b"?" | b"!"));
    is_exclaimed && place.touching_before().is_none() && !opens_paragraph(place)
}

/// As `Go` does in `He said, "Go home."`, and `and` does not in `"Go," he said, "and rest."`
fn opens_speech(place: Place) -> bool {
    let Some(quote) = place.touching_before().filter(|mark| mark.is_quote()) else { return false };
    let Some(pause) = quote.before().filter(|mark| matches!(mark.text(), b"," | b":")) else {
        return false;
    };
    quote.touching_before().is_none() && !pause.earlier().take(SPEECH_TAG).any(may_close_speech)
}

fn may_close_speech(mark: Place) -> bool {
    match mark.text() {
        b"\"" => true,
        // After a letter it is an apostrophe.
        b"'" => mark.touching_before().is_some_and(|end| !end.is_word()),
        _ => false,
    }
}

/// A bullet or the like may come first.
fn opens_paragraph(place: Place) -> bool {
    let mut marks = place.earlier().take(OPENING_MARKS).take_while(|token| token.is_mark());
    place.starts_paragraph() || marks.any(Place::starts_paragraph)
}

/// The log-probability of a first capital that a word needs here in order to get one.
fn capital_threshold(place: Place) -> f32 {
    if let Some(hyphen) = place.touching_before()
        && hyphen.text() == b"-"
        && hyphen.touching_before().is_some_and(Place::is_lower)
    {
        return CAPITAL_AFTER_HYPHEN;
    }
    let is_name =
        |other: &Place| other.token().case.starts_upper() && !other.token().starts_sentence;
    let names_beside =
        [place.before(), place.after()].into_iter().flatten().filter(is_name).count();
    if names_beside == 0 && is_lone_noun(place) {
        return CAPITAL_OF_LONE_NOUN;
    }
    CAPITAL_BESIDE[names_beside]
}

/// As in `by the quiet lake`, where no longer name follows as it does in `the Lake of Geneva`.
fn is_lone_noun(place: Place) -> bool {
    let has_determiner = place
        .earlier()
        .take(ADJECTIVES + 1)
        .take_while(|word| word.is_word() && !is_listed(LINKS, word.text()))
        .any(|word| is_listed(DETERMINERS, word.text()));
    has_determiner && !place.after().is_some_and(may_continue_name)
}

fn may_continue_name(next: Place) -> bool {
    let word = next.text();
    word == b"of" || (word[0] == BLANK && word.len() > LONGEST_SMALL_WORD)
}

fn is_abbreviation(word: Place) -> bool {
    let follows_stop = word.touching_before().is_some_and(|mark| mark.text() == b".");
    (follows_stop && word.is_letter()) || is_listed(ABBREVIATIONS, word.text())
}

fn is_listed(list: &str, word: &[u8]) -> bool {
    list.split(' ').any(|listed| listed.as_bytes() == word)
}
