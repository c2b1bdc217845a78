//! Builds a model file from plain text. The same text always gives the same bytes.
//!
//! Reading a file needs none of the constants in this folder, so they are free to change.

mod clusters;
mod confusable;
mod corpus;
mod kneser_ney;
mod layers;
mod networks;
mod ngram_counts;
mod pairs;
mod ranking;
mod trainer;
mod vocabulary;

pub use corpus::Corpus;

use super::binary::{Reader, Writer};
use super::decode::{context, spelling};
use super::formats::FORMAT_2;
use super::maths::ngrams::{NGrams, suffix};
use super::maths::table;
use super::tables::Tables;
use super::tables::lexicon::{EDGE, SYMBOL_BITS, UNCOMMON};
use confusable::Confusable;
use ngram_counts::Counts;
use vocabulary::Vocabulary;

/// How many n-grams are kept. With the other parts' limits, these keep a model under 32 MiB.
const WORD_GRAMS: usize = 5_900_000;
const SPELLING_GRAMS: usize = 1_500_000;
/// In pruning, a trigram's gain counts this much of a bigram's, since the bigrams settle most blanks.
const TRIGRAM_SHARE: f32 = 0.4;
const READABLE: &str = "the reader and the writer agree";

/// Told of each step as it starts.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);

#[derive(Debug, thiserror::Error)]
#[error("the training text has no words")]
pub struct NoWords;

pub fn train(corpus: &Corpus, progress: Progress) -> Result<Vec<u8>, NoWords> {
    if !corpus.words.iter().any(|word| word.in_text > 0 && word.has_plain_letter()) {
        return Err(NoWords);
    }
    let mut writer = Writer::default();
    progress("lexicon");
    let vocabulary = Vocabulary::new(corpus);
    vocabulary.write(&mut writer);
    let confusable = Confusable::new(&vocabulary);
    let trigrams_start = writer.bytes.len();

    // The word network takes longest, so it has a thread to itself.
    std::thread::scope(|scope| {
        let word_thread =
            scope.spawn(|| networks::word_network(&vocabulary, &confusable, progress));
        progress("word n-grams");
        write_word_grams(&vocabulary, &confusable, &mut writer);
        progress("spelling n-grams");
        write_spelling_grams(&vocabulary, &mut writer);
        let letter_network = networks::letter_network(&vocabulary, progress);
        let word_network =
            word_thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        word_network.write(&mut writer);
        letter_network.write(&mut writer);
    });

    progress("pairs and spelling clusters");
    let trigrams = NGrams::read(&mut Reader::new(&writer.bytes[trigrams_start..])).expect(READABLE);
    table::write(pairs::count(&vocabulary, &trigrams), &mut writer);
    writer.block(&clusters::find(&vocabulary));

    progress("ranker");
    let tables = Tables::read(FORMAT_2, &mut Reader::new(&writer.bytes)).expect(READABLE);
    ranking::train(&tables, &corpus.held_aside).write(&mut writer);
    Ok(FORMAT_2.with_header(&writer.bytes))
}

/// Prefers the n-grams whose words a blank makes ambiguous.
fn write_word_grams(vocabulary: &Vocabulary, confusable: &Confusable, writer: &mut Writer) {
    let paragraphs = vocabulary.corpus.paragraphs.iter().map(|paragraph| {
        let symbols = paragraph.iter().map(|token| vocabulary.symbols[token.word as usize]);
        [EDGE].into_iter().chain(symbols).chain([EDGE])
    });
    let counts = Counts::new(context::ORDER, SYMBOL_BITS, vocabulary.symbol_count(), paragraphs);
    let mut ambiguity = vec![0.0; vocabulary.symbol_count()];
    for &word in &vocabulary.common {
        ambiguity[vocabulary.symbols[word] as usize] = confusable.ambiguity[word];
    }
    ambiguity[UNCOMMON as usize] = 1.0;
    let weight = |gram: u64| {
        // From the last symbol back. A bigram has zero for the third, which is no word's symbol.
        let symbols = [0, 1, 2].map(|place| suffix(gram >> (place * SYMBOL_BITS), SYMBOL_BITS, 1));
        let is_trigram = symbols[2] != 0;
        let total: f32 = symbols.iter().map(|&symbol| ambiguity[symbol as usize]).sum();
        if is_trigram { TRIGRAM_SHARE * total } else { total }
    };
    kneser_ney::write(counts, WORD_GRAMS, weight, writer);
}

/// Each distinct word counts once, as unseen words resemble the dictionary more than running text.
fn write_spelling_grams(vocabulary: &Vocabulary, writer: &mut Writer) {
    let words = vocabulary.common.iter().chain(&vocabulary.rare).map(|&word| {
        let bytes = vocabulary.spelling(word).iter().copied();
        [spelling::SPACE].into_iter().chain(bytes).chain([spelling::SPACE]).map(u32::from)
    });
    let symbol_count = 1 << spelling::SYMBOL_BITS;
    let counts = Counts::new(spelling::ORDER, spelling::SYMBOL_BITS, symbol_count, words);
    kneser_ney::write(counts, SPELLING_GRAMS, |_| 1.0, writer);
}
