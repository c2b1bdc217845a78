//! How well some tokens suit the words around a stretch.

use std::ops::Range;

use super::sides::{first_bytes, last_bytes};
use crate::language::decode::context::follows;
use crate::language::tables::Tables;
use crate::language::tables::lexicon::{EDGE, Entry, UNCOMMON};
use crate::language::text::{Case, Snippet, blanks};

/// How many bytes on each side are read for tokens, and how many of those count.
const WINDOW: usize = 24;
const NEAREST: usize = 2;
/// Takes the stretch's place among the tokens.
const PLACEHOLDER: &str = "\u{1}";
/// A shorter neighbour with a mark in it could be anything.
const SHORTEST_GUESSED: usize = 3;
/// Below this log frequency a word has lost most of its n-grams, so it is scored as an uncommon one.
const PRUNED_FREQUENCY: f32 = -14.0;
/// The n-grams know Wikipedia and novels, so they are too sure of any other text.
const TRUST: f32 = 0.7;

/// The default knows nothing, and finds all tokens alike.
#[derive(Default)]
pub struct Context {
    /// As far as the paragraph's edge, or a word that is in doubt.
    before: Vec<Entry>,
    after: Vec<Entry>,
    /// Unknown after a quote, a bracket and the like.
    pub starts_sentence: Option<bool>,
    is_read: bool,
}

impl Context {
    pub fn around(tables: &Tables, text: &str, stretch: Range<usize>) -> Self {
        let left = last_bytes(&text[..stretch.start], WINDOW);
        let right = first_bytes(&text[stretch.end..], WINDOW);
        let snippet = Snippet::new(&[left, PLACEHOLDER, right].concat());
        let count = snippet.tokens.len();
        let index = (0..count).position(|at| snippet.written(at) == PLACEHOLDER).unwrap_or(0);
        let opens_paragraph = |&at: &usize| {
            at == 0 || snippet.paragraph_starts.contains(&snippet.tokens[at].written.start)
        };
        let start = (0..=index).rfind(opens_paragraph).unwrap_or(0);
        let end = (index + 1..count).find(opens_paragraph).unwrap_or(count);

        let mut before = nearest(tables, (start..index).rev().map(|at| snippet.word(at)));
        before.reverse();
        let after = nearest(tables, (index + 1..end).map(|at| snippet.word(at)));
        let starts_sentence = match (index > start).then(|| snippet.written(index - 1)) {
            None | Some("." | "!" | "?") => Some(true),
            Some(word) => word.ends_with(|c: char| c.is_alphabetic() || c == ',').then_some(false),
        };
        Self { before, after, starts_sentence, is_read: true }
    }

    /// The log of how much likelier the tokens, and those after them, are here than anywhere.
    pub fn lift(&self, tables: &Tables, tokens: &[Entry]) -> f32 {
        if !self.is_read {
            return 0.0;
        }
        let mut history = Vec::with_capacity(2 * NEAREST + tokens.len());
        history.extend(self.before.iter().map(symbol_of));
        let mut lift = 0.0;
        for entry in tokens.iter().chain(&self.after) {
            let symbol = symbol_of(entry);
            if !history.is_empty() {
                lift += follows(&tables.trigrams, &history, symbol);
                lift += tables.diversity(&Entry { symbol, ..*entry });
            }
            history.push(symbol);
        }
        TRUST * lift
    }
}

/// What the n-grams make of a name, or of a sign that they have not seen.
pub fn unknown_token() -> Entry {
    Entry::uncommon(&[], 0.0, Case::Hidden)
}

fn symbol_of(entry: &Entry) -> u32 {
    if entry.frequency < PRUNED_FREQUENCY { UNCOMMON } else { entry.symbol }
}

/// `words` run outwards, to the paragraph's edge.
fn nearest<'a>(tables: &Tables, words: impl Iterator<Item = &'a [u8]>) -> Vec<Entry> {
    let frequency = tables.trigrams.unigram(EDGE.into());
    let edge = Entry { symbol: EDGE, frequency, ..unknown_token() };
    let entries = words.map(|word| likeliest(tables, word)).chain([Some(edge)]);
    entries.take(NEAREST).map_while(|entry| entry).collect()
}

/// Nothing if the word's own marks leave it in doubt.
fn likeliest(tables: &Tables, word: &[u8]) -> Option<Entry> {
    match blanks(word).count() {
        0 => Some(tables.lexicon.common(word).unwrap_or_else(unknown_token)),
        1 if word.len() >= SHORTEST_GUESSED => {
            let mut best: Option<Entry> = None;
            tables.lexicon.matches(word, |_, entry| {
                if best.is_none_or(|best| entry.frequency > best.frequency) {
                    best = Some(entry);
                }
            });
            best
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::engine::EMBEDDED;

    fn around(text: &str) -> Context {
        let start = text.find('|').unwrap();
        Context::around(&EMBEDDED.tables, text, start..start + 1)
    }

    fn lift(text: &str, word: &str) -> f32 {
        let entry = EMBEDDED.tables.lexicon.common(word.as_bytes()).unwrap();
        around(text).lift(&EMBEDDED.tables, &[entry])
    }

    #[test]
    fn a_word_suits_its_usual_neighbours_even_if_one_has_a_blank() {
        for text in ["the United | of America", "the Uni#ed | of Ame#ica"] {
            assert!(lift(text, "states") > lift(text, "plates") + 4.0, "{text}");
        }
    }

    #[test]
    fn another_paragraph_is_no_context() {
        assert_eq!(lift("the United\n\n|\n\nof America", "states"), lift("|", "states"));
    }

    #[test]
    fn a_sentence_starts_after_a_stop_and_may_after_a_quote() {
        assert_eq!(around("It ended. |").starts_sentence, Some(true));
        assert_eq!(around("It ended, |").starts_sentence, Some(false));
        assert_eq!(around("He said \"|").starts_sentence, None);
    }
}
