//! The examples that the word network and the letter network learn from.

use super::Progress;
use super::confusable::Confusable;
use super::corpus::WordCounts;
use super::trainer::{Contrast, Trainer};
use super::vocabulary::Vocabulary;
use crate::language::decode::context::{Context, Neighbour};
use crate::language::maths::network::Shape;
use crate::language::tables::embeddings::{LETTER_NETWORK, WORD_NETWORK, letter_row};
use crate::language::text::{BLANK, Case, Word};
use crate::random::Random;

/// One letter in this many is a blank, as in the statement.
const BLANK_ODDS: usize = 20;
/// One paragraph in this many is shown without its case, so that one-case text works.
pub const CASELESS_ODDS: usize = 12;
/// A word with more than this share of the text is subsampled, as in word2vec.
const SUBSAMPLE_THRESHOLD: f32 = 0.002;
/// The sampling rate of a word that no blank makes ambiguous.
const MIN_SAMPLE_RATE: f32 = 0.08;
/// How many words drawn at random are contrasted with the target, and from how many recent ones.
const NEGATIVE_SAMPLES: usize = 10;
const NEGATIVE_POOL: usize = 1 << 18;
/// The letter network learns from words seen at most this often, as unseen words resemble them.
const MAX_UNUSUAL_COUNT: u64 = 120;
/// Of those, it subsamples the words seen more often than this.
const ALWAYS_SAMPLED_COUNT: f32 = 3.0;
/// A longer paragraph is cut up before shuffling.
const MAX_TOKENS: usize = 400;

/// Learns to tell a word from those that it can be confused with, and from words drawn at random.
pub fn word_network(
    vocabulary: &Vocabulary,
    confusable: &Confusable,
    progress: Progress,
) -> Trainer {
    let words = &vocabulary.corpus.words;
    let total: f32 = words.iter().map(|word| word.in_text as f32).sum();
    // Ambiguous words are shown more often, and the very commonest less.
    let shown = |word: usize| {
        let damping = (SUBSAMPLE_THRESHOLD * total / words[word].in_text as f32).sqrt().min(1.0);
        ((confusable.ambiguity[word] + MIN_SAMPLE_RATE) * damping).min(1.0)
    };
    let chances: Vec<f32> = (0..words.len()).map(shown).collect();
    // With its log frequency added to its logit, the network learns only what the context adds.
    let offset = |word: usize| (words[word].in_text as f32 * chances[word]).max(0.1).ln();
    let starts: Contrast = vocabulary.rows.iter().copied().zip((0..).map(offset)).collect();
    // The rows last shown, from which negative samples are drawn by frequency.
    let mut recent = vec![0; NEGATIVE_POOL];
    let mut seen = 0;

    let schedule = Schedule { name: "word network", shape: &WORD_NETWORK, epochs: 3 };
    schedule.run(vocabulary, progress, |trainer, random, context, word, rate_scale| {
        if random.fraction() >= chances[word] {
            return;
        }
        recent[seen % NEGATIVE_POOL] = vocabulary.rows[word];
        seen += 1;
        let mut contrasts: Vec<Contrast> = Vec::new();
        let groups: Vec<&[usize]> = confusable.groups_of(word).collect();
        for _ in 0..groups.len().min(2) {
            let others = random.pick(&groups).iter().filter(|&&other| other != word);
            contrasts.push([&word].into_iter().chain(others).map(|&word| starts[word]).collect());
        }
        let negatives =
            (0..NEGATIVE_SAMPLES).map(|_| recent[random.below(seen.min(NEGATIVE_POOL))]);
        let rows = [vocabulary.rows[word]].into_iter().chain(negatives);
        contrasts.push(rows.map(|row| (row, 0.0)).collect());
        trainer.learn(context.word_inputs(), contrasts, rate_scale);
    })
}

/// Learns the hidden letter of an unusual word.
pub fn letter_network(vocabulary: &Vocabulary, progress: Progress) -> Trainer {
    let words = &vocabulary.corpus.words;
    let chance = |word: &WordCounts| match word.total() {
        count @ ..=MAX_UNUSUAL_COUNT => (ALWAYS_SAMPLED_COUNT / count as f32).sqrt(),
        _ => 0.0,
    };
    let chances: Vec<f32> = words.iter().map(chance).collect();
    let schedule = Schedule { name: "letter network", shape: &LETTER_NETWORK, epochs: 30 };
    schedule.run(vocabulary, progress, |trainer, random, context, word, rate_scale| {
        if chances[word] == 0.0 || random.fraction() >= chances[word] {
            return;
        }
        let mut pattern = Word::new(vocabulary.spelling(word));
        let offset = random.below(pattern.len());
        let truth = pattern[offset];
        if !truth.is_ascii_lowercase() {
            return;
        }
        for other in 0..pattern.len() {
            if pattern[other].is_ascii_lowercase() && random.one_in(BLANK_ODDS) {
                pattern = pattern.with(other, BLANK);
            }
        }
        let mut inputs = context.letter_inputs(&pattern, offset);
        if offset == 0 && context.at(0).case != Case::Upper {
            let mut neighbours = context.words.to_vec();
            neighbours[context.index].case = Case::Hidden;
            inputs = Context { words: &neighbours, ..context }.letter_inputs(&pattern, offset);
        }
        let letters = [truth].into_iter().chain((b'a'..=b'z').filter(|&letter| letter != truth));
        let contrast = letters.map(|letter| (letter_row(letter), 0.0)).collect();
        trainer.learn(inputs, vec![contrast], rate_scale);
    })
}

struct Schedule {
    name: &'static str,
    shape: &'static Shape,
    /// How many times it goes through the corpus.
    epochs: usize,
}

impl Schedule {
    /// Offers `add_examples` every word of the corpus in its context, once in each epoch.
    fn run(
        &self,
        vocabulary: &Vocabulary,
        progress: Progress,
        mut add_examples: impl FnMut(&mut Trainer, &mut Random, Context, usize, f32),
    ) -> Trainer {
        let mut random = Random::new(0);
        let mut trainer = Trainer::new(self.shape, &mut random);
        let mut paragraphs: Vec<_> =
            vocabulary.corpus.paragraphs.iter().flat_map(|uses| uses.chunks(MAX_TOKENS)).collect();
        let steps = self.epochs * paragraphs.len();
        let mut neighbours = Vec::new();
        for step in 0..steps {
            if step % paragraphs.len() == 0 {
                random.shuffle(&mut paragraphs);
            }
            if step > 0 && step * 10 % steps < 10 {
                progress(&format!("{}: {}%", self.name, step * 100 / steps));
            }
            let paragraph = paragraphs[step % paragraphs.len()];
            let is_caseless = random.one_in(CASELESS_ODDS);
            neighbours.clear();
            neighbours.extend(paragraph.iter().map(|token| {
                let is_hidden = is_caseless || random.one_in(BLANK_ODDS);
                let case = if is_hidden { Case::Hidden } else { token.case };
                Neighbour { symbol: 0, row: vocabulary.rows[token.word as usize], case }
            }));
            let rate_scale = 1.0 - step as f32 / steps as f32;
            for (index, token) in paragraph.iter().enumerate() {
                let context = Context { words: &neighbours, index };
                add_examples(&mut trainer, &mut random, context, token.word as usize, rate_scale);
            }
        }
        trainer
    }
}
