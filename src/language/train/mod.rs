//! Builds a model file from plain text. The same text always gives the same bytes.

mod corpus;
mod kneser_ney;
mod layers;
mod learner;
mod networks;
mod ranking;
mod rivals;
mod vectors;
mod vocabulary;

pub use corpus::Corpus;

use super::file::Writer;
use super::lexicon::{EDGE, UNCOMMON};
use super::{Model, context, ranker, spelling};
use crate::random::Random;
use kneser_ney::Counter;
use layers::Layers;
use rivals::Rivals;
use vocabulary::Vocabulary;

/// With the other parts' limits, these keep a model under 24 MiB.
const WORD_GRAMS: usize = 5_400_000;
const SPELLING_GRAMS: usize = 1_000_000;

/// Told of each step as it starts.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);

#[derive(Debug, thiserror::Error)]
#[error("the training text has no words")]
pub struct NoWords;

pub fn train(corpus: &Corpus, progress: Progress) -> Result<Vec<u8>, NoWords> {
    let is_word = |word: &corpus::WordCounts| word.folded.bytes().any(|b| b.is_ascii_lowercase());
    if !corpus.words.iter().any(|word| word.in_text > 0 && is_word(word)) {
        return Err(NoWords);
    }
    let mut writer = Writer::default();
    progress("lexicon");
    let vocabulary = Vocabulary::new(corpus);
    vocabulary.write(&mut writer);
    let rivals = Rivals::new(&vocabulary);
    progress("word n-grams");
    write_word_grams(&vocabulary, &rivals, &mut writer);
    progress("spelling n-grams");
    write_spelling_grams(&vocabulary, &mut writer);

    std::thread::scope(|scope| {
        let letters = scope.spawn(|| networks::letter_network(&vocabulary, progress));
        networks::word_network(&vocabulary, &rivals, progress).write(&mut writer);
        letters.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).write(&mut writer);
    });

    progress("ranker");
    let with_ranker = |ranker: &Layers| {
        let mut writer = writer.clone();
        ranker.write(&mut writer);
        writer.seal()
    };
    let untrained = Layers::new(&ranker::SIZES, &mut Random::new(0));
    let draft = with_ranker(&untrained);
    let model = Model::read(&draft).expect("the reader and the writer agree");
    Ok(with_ranker(&ranking::train(&model, &corpus.held_aside, untrained)))
}

fn write_word_grams(vocabulary: &Vocabulary, rivals: &Rivals, writer: &mut Writer) {
    let mut counter = Counter::new(context::ORDER, context::SYMBOL_BITS, vocabulary.symbol_count());
    for paragraph in vocabulary.corpus.paragraphs() {
        let symbols = paragraph.iter().map(|used| vocabulary.symbols[used.word as usize]);
        counter.add([EDGE].into_iter().chain(symbols).chain([EDGE]));
    }
    let mut doubt = vec![0.0; vocabulary.symbol_count()];
    for &word in &vocabulary.common {
        doubt[vocabulary.symbols[word] as usize] = rivals.doubt[word];
    }
    doubt[UNCOMMON as usize] = 1.0;
    let weight = |gram: u64| {
        let symbols = [0, 1, 2]
            .map(|at| gram >> (at * context::SYMBOL_BITS) & ((1 << context::SYMBOL_BITS) - 1));
        // Bigrams have settled much of the doubt before a trigram is asked.
        let share = if symbols[2] == 0 { 1.0 } else { 0.4 };
        share * symbols.iter().map(|&symbol| doubt[symbol as usize]).sum::<f32>()
    };
    counter.write(WORD_GRAMS, weight, writer);
}

/// Each distinct word counts once, as unseen words resemble the dictionary more than running text.
fn write_spelling_grams(vocabulary: &Vocabulary, writer: &mut Writer) {
    let mut counter = Counter::new(spelling::ORDER, spelling::SYMBOL_BITS, 256);
    for &word in vocabulary.common.iter().chain(&vocabulary.rare) {
        let space = [spelling::SPACE];
        let bytes = space.iter().chain(vocabulary.spelling(word)).chain(&space);
        counter.add(bytes.map(|&byte| byte.into()));
    }
    counter.write(SPELLING_GRAMS, |_| 1.0, writer);
}
