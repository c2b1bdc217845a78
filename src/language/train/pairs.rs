//! Counts the pairs of names that the word trigrams do not hold.

use std::cmp::Reverse;

use super::corpus::Occurrence;
use super::vocabulary::Vocabulary;
use crate::language::decode::context::join;
use crate::language::maths::ngrams::NGrams;
use crate::language::maths::table::Item;
use crate::language::tables::embeddings::STOP_WORD_ROWS;
use crate::language::tables::lexicon::UNCOMMON;
use crate::language::tables::pairs::{MAX_COUNT, key};
use crate::language::text::Case;

/// With the other parts' limits, this keeps a model under 32 MiB. A pair takes 2.25 bytes.
const MAX_PAIRS: usize = 850_000;

/// Each pair's key and count. If there are too many, the most frequent stay.
pub fn count(vocabulary: &Vocabulary, trigrams: &NGrams) -> Vec<Item> {
    let spelling = |token: Occurrence| vocabulary.spelling(token.word as usize);
    let mut keys = Vec::new();
    for paragraph in &vocabulary.corpus.paragraphs {
        for &[first, second] in paragraph.array_windows() {
            if is_wanted(vocabulary, trigrams, first, second) {
                keys.push(key(spelling(first), spelling(second)));
            }
        }
    }
    keys.sort_unstable();

    let item = |run: &[u64]| Item { key: run[0], value: run.len().min(MAX_COUNT.into()) as u16 };
    let mut items: Vec<Item> = keys.chunk_by(u64::eq).map(item).collect();
    items.sort_by_key(|item| Reverse(item.value));
    items.truncate(MAX_PAIRS);
    items
}

fn is_wanted(
    vocabulary: &Vocabulary,
    trigrams: &NGrams,
    first: Occurrence,
    second: Occurrence,
) -> bool {
    let are_capitalised = first.case == Case::Capital && second.case == Case::Capital;
    let first_symbol = vocabulary.symbols[first.word as usize];
    let second_symbol = vocabulary.symbols[second.word as usize];
    if first_symbol == UNCOMMON || second_symbol == UNCOMMON {
        are_capitalised
            || (is_content_word(vocabulary, first) && is_content_word(vocabulary, second))
    } else {
        let bigram = join(first_symbol.into(), second_symbol.into());
        are_capitalised && trigrams.lift(bigram).is_none()
    }
}

fn is_content_word(vocabulary: &Vocabulary, token: Occurrence) -> bool {
    let word = token.word as usize;
    !STOP_WORD_ROWS.contains(&vocabulary.rows[word])
        && vocabulary.corpus.words[word].folded.starts_with(char::is_alphabetic)
}
