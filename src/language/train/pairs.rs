//! Counts the pairs of names that the word trigrams do not hold.

use std::cmp::Reverse;

use super::corpus::Occurrence;
use super::vocabulary::Vocabulary;
use crate::language::decode::context::join;
use crate::language::maths::ngrams::NGrams;
use crate::language::tables::embeddings::STOP_WORD_ROWS;
use crate::language::tables::lexicon::UNCOMMON;
use crate::language::tables::pairs::{MAX_COUNT, key};
use crate::language::text::Case;

/// With the other parts' limits, this keeps a model under 32 MiB. A pair takes 2.25 bytes.
const MAX_PAIRS: usize = 850_000;

/// Each pair's key and count.
pub fn count(vocabulary: &Vocabulary, trigrams: &NGrams) -> Vec<(u64, u8)> {
    let Vocabulary { corpus, symbols, rows, .. } = vocabulary;
    let has_meaning = |word: usize| {
        !STOP_WORD_ROWS.contains(&rows[word])
            && corpus.words[word].folded.starts_with(char::is_alphabetic)
    };
    let is_wanted = |pair: &&[Occurrence; 2]| {
        let words = pair.map(|token| token.word as usize);
        let [first, second] = words.map(|word| symbols[word]);
        let are_capitalised = pair.iter().all(|token| token.case == Case::Capital);
        if first == UNCOMMON || second == UNCOMMON {
            are_capitalised || words.into_iter().all(has_meaning)
        } else {
            are_capitalised && trigrams.lift(join(first.into(), second.into())).is_none()
        }
    };
    let spelling = |token: &Occurrence| vocabulary.spelling(token.word as usize);
    let pairs = corpus.paragraphs.iter().flat_map(|uses| uses.array_windows()).filter(is_wanted);
    let mut keys: Vec<u64> = pairs.map(|[a, b]| key(spelling(a), spelling(b))).collect();
    keys.sort_unstable();

    let entry = |run: &[u64]| (run[0], run.len().min(MAX_COUNT.into()) as u8);
    let mut entries: Vec<_> = keys.chunk_by(u64::eq).map(entry).collect();
    entries.sort_by_key(|&(_, count)| Reverse(count));
    entries.truncate(MAX_PAIRS);
    entries
}
