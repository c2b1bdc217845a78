//! Whether a restored letter is a capital. The score ignores case, but the restored text shows it.
//!
//! The word's place decides where it can: `km/h`, `example.org`, `didn't`, the start of a sentence.
//! Elsewhere its habit does.

use super::reading::Choice;
use crate::language::text::{BLANK, Case, Snippet, is_letter};

/// A word is taken for an acronym if its log-probability of all capitals is over this (22%), and
/// over that of a first capital.
const ACRONYM: f32 = -1.5;
/// The log-probability of a first capital that a word needs in order to get one, beside no, one and
/// two capitalised words: 64%, 30% and 5%. Capitals come in runs, as in `Florida #tate University`.
const CAPITAL_BESIDE: [f32; 3] = [-0.45, -1.2, -3.0];
/// The same after a lower-case word and a hyphen: 95%, which takes `anti-#merican` and leaves
/// `east-#entral`. Chosen on blanks drawn in the training text, as the lists below were.
const CAPITAL_AFTER_HYPHEN: f32 = -0.05;

/// The same for a lone noun: 90%, as `Lake` and `King` owe their capitals to the names beside them.
const CAPITAL_OF_LONE_NOUN: f32 = -0.1;
/// How many words may come between such a noun and its determiner.
const ADJECTIVES: usize = 1;
/// How many tokens may part the two halves of a speech.
const SPEECH_TAG: usize = 16;
/// How many marks may come before a paragraph's first word.
const OPENING_MARKS: usize = 3;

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
    let (token, habit) = (&snippet.tokens[index], &choice.habit);
    let place = Place { snippet, index };
    let has_lower = snippet.written(index).chars().any(char::is_lowercase);
    if snippet.is_upper || snippet.is_lower {
        snippet.is_upper
    } else if token.case == Case::Upper {
        true
    } else if token.case == Case::Hidden && place.is_always_lower(&choice.word) {
        false
    } else if habit.upper > habit.capital.max(ACRONYM) && !has_lower {
        true
    } else if offset > 0 {
        token.case != Case::Lower && habit.has_inner_capital(offset)
    } else {
        place.starts_sentence(&choice.word)
            || *choice.word == *b"i"
            || habit.capital > place.capital_threshold()
    }
}

#[derive(Clone, Copy)]
struct Place<'a> {
    snippet: &'a Snippet,
    index: usize,
}

impl<'a> Place<'a> {
    fn is_always_lower(self, word: &[u8]) -> bool {
        let (before, after) = (self.touching(-1), self.touching(1));
        let first = before.and_then(|mark| mark.touching(-1)).filter(|first| first.is_word());
        let last = after.and_then(|mark| mark.touching(1)).filter(|last| last.is_word());
        match (first, before.map(Self::text)) {
            // `21st`, `1990s`
            (_, Some([b'0'..=b'9', ..])) => word.len() > 1 || word == b"s",
            (Some(_), Some(b"'")) => is_listed(CONTRACTIONS, word),
            (Some(_), Some(b".")) if is_listed(OPENERS, word) => false,
            // `MB/s`, but `I/O`
            (Some(first), Some(b"/")) if word.len() == 1 => {
                first.text().len() > 1 || first.is_lower()
            }
            // `i.e.`, `example.org`, `and/or`, `name@host`
            (Some(first), Some(b"." | b"/" | b"@" | b"_")) => first.is_lower(),
            // The first part of one of those
            _ => match (after.map(Self::text), last) {
                (Some(b"@" | b"_"), Some(last)) => last.is_lower(),
                (Some(b"." | b"/"), Some(last)) => last.is_lower() && !self.starts_sentence(word),
                _ => false,
            },
        }
    }

    /// The tokens take every full stop for the end of a sentence, so this looks again.
    fn starts_sentence(self, word: &[u8]) -> bool {
        let stop = self.beside(-1).filter(|mark| mark.text() == b".");
        match stop.and_then(|stop| stop.touching(-1)) {
            Some(ended) if ended.is_abbreviation() && ended.is_lower() => false,
            // An initial, as in `U.S.` or `J.Smith`
            Some(ended) if ended.is_letter() && self.touching(-1).is_some() => true,
            Some(ended) if ended.is_abbreviation() || self.touching(-1).is_some() => {
                is_listed(OPENERS, word)
            }
            // `"Why?" he asked`
            _ if self.follows_exclaimed_speech() => false,
            _ => {
                self.snippet.tokens[self.index].starts_sentence
                    || self.opens_speech()
                    || self.opens_paragraph()
            }
        }
    }

    fn follows_exclaimed_speech(self) -> bool {
        let quote = self.beside(-1).filter(|mark| mark.is_quote() && self.touching(-1).is_none());
        quote
            .and_then(|quote| quote.touching(-1))
            .is_some_and(|mark| matches!(mark.text(), b"?" | b"!"))
            && !self.opens_paragraph()
    }

    /// As in `He said, "Go home."`, but not `"Go," he said, "and rest."`
    fn opens_speech(self) -> bool {
        let quote = self.touching(-1).filter(|mark| mark.is_quote() && mark.touching(-1).is_none());
        // An apostrophe follows a letter.
        let closes = |mark: Self| {
            mark.text() == b"\""
                || (mark.is_quote() && mark.touching(-1).is_some_and(|end| !end.is_word()))
        };
        quote.and_then(|quote| quote.beside(-1)).is_some_and(|pause| {
            matches!(pause.text(), b"," | b":") && !pause.earlier().take(SPEECH_TAG).any(closes)
        })
    }

    /// A bullet or the like may come first.
    fn opens_paragraph(self) -> bool {
        let is_mark = |at: &Self| !at.is_word() && !at.text()[0].is_ascii_digit();
        let marks = self.earlier().take(OPENING_MARKS).take_while(is_mark);
        marks.chain([self]).any(|at| {
            let start = at.snippet.tokens[at.index].written.start;
            start == 0 || at.snippet.paragraph_starts.binary_search(&start).is_ok()
        })
    }

    fn capital_threshold(self) -> f32 {
        let hyphen = self.touching(-1).filter(|mark| mark.text() == b"-");
        if hyphen.and_then(|hyphen| hyphen.touching(-1)).is_some_and(Self::is_lower) {
            return CAPITAL_AFTER_HYPHEN;
        }
        let beside = [-1, 1].into_iter().filter_map(|step| self.beside(step));
        let tokens = beside.map(|other| &self.snippet.tokens[other.index]);
        match tokens.filter(|t| t.case.starts_upper() && !t.starts_sentence).count() {
            0 if self.is_lone_noun() => CAPITAL_OF_LONE_NOUN,
            capitals => CAPITAL_BESIDE[capitals],
        }
    }

    /// As in `by the quiet lake`, where no longer name follows as it does in `the Lake of Geneva`.
    fn is_lone_noun(self) -> bool {
        let phrase = self.earlier().take(ADJECTIVES + 1).take_while(|word| word.is_word());
        let mut phrase = phrase.take_while(|word| !is_listed(LINKS, word.text()));
        let may_go_on =
            |next: Self| next.text() == b"of" || (next.text()[0] == BLANK && next.text().len() > 3);
        phrase.any(|word| is_listed(DETERMINERS, word.text()))
            && !self.beside(1).is_some_and(may_go_on)
    }

    /// The tokens before this one, nearest first.
    fn earlier(self) -> impl Iterator<Item = Self> {
        (0..self.index).rev().map(move |index| Self { index, ..self })
    }

    fn beside(self, step: isize) -> Option<Self> {
        let index = self.index.checked_add_signed(step)?;
        (index < self.snippet.tokens.len()).then_some(Self { index, ..self })
    }

    /// The token before or after, if there is no space between.
    fn touching(self, step: isize) -> Option<Self> {
        self.beside(step).filter(|other| {
            let [this, other] = [self, *other].map(|at| &self.snippet.tokens[at.index].written);
            this.end == other.start || other.end == this.start
        })
    }

    fn text(self) -> &'a [u8] {
        self.snippet.word(self.index)
    }

    fn is_word(self) -> bool {
        self.snippet.written(self.index).starts_with(is_letter)
    }

    fn is_quote(self) -> bool {
        matches!(self.text(), b"\"" | b"'")
    }

    fn is_letter(self) -> bool {
        self.is_word() && self.text().len() == 1
    }

    /// Whether it shows lower-case letters, and no capital.
    fn is_lower(self) -> bool {
        let written = self.snippet.written(self.index);
        written.contains(char::is_lowercase) && !written.contains(char::is_uppercase)
    }

    fn is_abbreviation(self) -> bool {
        let follows_stop = self.touching(-1).is_some_and(|mark| mark.text() == b".");
        (follows_stop && self.is_letter()) || is_listed(ABBREVIATIONS, self.text())
    }
}

fn is_listed(list: &str, word: &[u8]) -> bool {
    list.split(' ').any(|listed| listed.as_bytes() == word)
}
