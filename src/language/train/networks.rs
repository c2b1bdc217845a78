//! The examples that the word network and the letter network learn from.

use super::Progress;
use super::confusable::Confusable;
use super::corpus::{Occurrence, WordCounts};
use super::trainer::{Contender, Contrast, Example, Trainer};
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
/// Keeps the log of a word's count finite, if it is only in a list.
const LEAST_COUNT: f32 = 0.1;
/// In one example, a word is contrasted with at most this many of its groups of confusable words.
const MAX_GROUPS: usize = 2;
/// It is also contrasted with this many words drawn at random from the latest examples.
const NEGATIVE_SAMPLES: usize = 10;
/// How many of those examples are remembered.
const NEGATIVE_POOL: usize = 1 << 18;
/// The letter network learns from words seen at most this often, as unseen words resemble them.
const MAX_UNUSUAL_COUNT: u64 = 120;
/// Of those, it subsamples the words seen more often than this.
const ALWAYS_SAMPLED_COUNT: f32 = 3.0;
/// A longer paragraph is cut up before shuffling.
const MAX_TOKENS: usize = 400;

const WORD_SCHEDULE: Schedule = Schedule { name: "word network", shape: &WORD_NETWORK, epochs: 3 };
const LETTER_SCHEDULE: Schedule =
    Schedule { name: "letter network", shape: &LETTER_NETWORK, epochs: 30 };

/// Learns to tell a word from those that it can be confused with, and from words drawn at random.
pub fn word_network(
    vocabulary: &Vocabulary,
    confusable: &Confusable,
    progress: Progress,
) -> Trainer {
    let mut examples = WordExamples::new(vocabulary, confusable);
    WORD_SCHEDULE
        .run(vocabulary, progress, |word, context, random| examples.draw(word, context, random))
}

/// Learns the hidden letter of an unusual word.
pub fn letter_network(vocabulary: &Vocabulary, progress: Progress) -> Trainer {
    let chances: Vec<f32> = vocabulary.corpus.words.iter().map(letter_example_chance).collect();
    LETTER_SCHEDULE.run(vocabulary, progress, |word, context, random| {
        if chances[word] == 0.0 || random.fraction() >= chances[word] {
            return None;
        }
        letter_example(vocabulary.spelling(word), context, random)
    })
}

struct WordExamples<'a> {
    confusable: &'a Confusable,
    /// By word number, the chance that a use of it becomes an example.
    chances: Vec<f32>,
    /// By word number. With its log frequency among the examples as the offset to its logit, the
    /// network learns only what the context adds.
    contenders: Vec<Contender>,
    /// A ring of the latest examples' rows, so that negative samples are drawn by frequency.
    recent: Vec<u16>,
    examples_made: usize,
}

impl<'a> WordExamples<'a> {
    fn new(vocabulary: &Vocabulary, confusable: &'a Confusable) -> Self {
        let words = &vocabulary.corpus.words;
        let total: f32 = words.iter().map(|word| word.in_text as f32).sum();
        let mut chances = Vec::with_capacity(words.len());
        let mut contenders = Vec::with_capacity(words.len());
        for (word, counts) in words.iter().enumerate() {
            // Ambiguous words are shown more often, and the very commonest less.
            let count = counts.in_text as f32;
            let damping = (SUBSAMPLE_THRESHOLD * total / count).sqrt().min(1.0);
            let chance = ((confusable.ambiguity[word] + MIN_SAMPLE_RATE) * damping).min(1.0);
            chances.push(chance);
            let offset = (count * chance).max(LEAST_COUNT).ln();
            contenders.push(Contender { row: vocabulary.rows[word], offset });
        }
        Self { confusable, chances, contenders, recent: vec![0; NEGATIVE_POOL], examples_made: 0 }
    }

    fn draw(&mut self, word: usize, context: Context, random: &mut Random) -> Option<Example> {
        if random.fraction() >= self.chances[word] {
            return None;
        }
        let row = self.contenders[word].row;
        self.recent[self.examples_made % NEGATIVE_POOL] = row;
        self.examples_made += 1;

        let mut contrasts = Vec::new();
        let groups: Vec<&[usize]> = self.confusable.groups_of(word).collect();
        for _ in 0..groups.len().min(MAX_GROUPS) {
            let group = *random.pick(&groups);
            contrasts.push(self.against_group(word, group));
        }
        contrasts.push(self.against_recent(row, random));
        Some(Example { inputs: context.word_inputs(), contrasts })
    }

    fn against_group(&self, word: usize, group: &[usize]) -> Contrast {
        let others = group.iter().copied().filter(|&other| other != word);
        [word].into_iter().chain(others).map(|member| self.contenders[member]).collect()
    }

    fn against_recent(&self, row: u16, random: &mut Random) -> Contrast {
        let pool = &self.recent[..self.examples_made.min(NEGATIVE_POOL)];
        let mut contrast = Vec::with_capacity(1 + NEGATIVE_SAMPLES);
        contrast.push(Contender::new(row));
        for _ in 0..NEGATIVE_SAMPLES {
            contrast.push(Contender::new(*random.pick(pool)));
        }
        contrast
    }
}

/// The chance that a use of this word becomes an example for the letter network.
fn letter_example_chance(word: &WordCounts) -> f32 {
    if word.total() > MAX_UNUSUAL_COUNT {
        return 0.0;
    }
    (ALWAYS_SAMPLED_COUNT / word.total() as f32).sqrt()
}

/// Asks for one byte of the word, if the one that is drawn is a plain letter.
fn letter_example(word: &[u8], context: Context, random: &mut Random) -> Option<Example> {
    let offset = random.below(word.len());
    let truth = word[offset];
    if !truth.is_ascii_lowercase() {
        return None;
    }
    // The network never sees the byte at `offset`. Others are hidden as they would be in a puzzle.
    let mut pattern = Word::new(word);
    for (other, byte) in word.iter().enumerate() {
        if byte.is_ascii_lowercase() && random.one_in(BLANK_ODDS) {
            pattern = pattern.with(other, BLANK);
        }
    }
    let hides_case = offset == 0 && context.at(0).case != Case::Upper;
    let inputs = if hides_case {
        let mut neighbours = context.words.to_vec();
        neighbours[context.index].case = Case::Hidden;
        Context { words: &neighbours, ..context }.letter_inputs(&pattern, offset)
    } else {
        context.letter_inputs(&pattern, offset)
    };
    let others = (b'a'..=b'z').filter(|&letter| letter != truth);
    let rows = [truth].into_iter().chain(others).map(letter_row);
    Some(Example { inputs, contrasts: vec![rows.map(Contender::new).collect()] })
}

struct Schedule {
    name: &'static str,
    shape: &'static Shape,
    /// How many times it goes through the corpus.
    epochs: usize,
}

impl Schedule {
    /// In each epoch, `example_of` is offered every token of the corpus, as a word number in its context.
    fn run(
        &self,
        vocabulary: &Vocabulary,
        progress: Progress,
        mut example_of: impl FnMut(usize, Context, &mut Random) -> Option<Example>,
    ) -> Trainer {
        let mut random = Random::new(0);
        let mut trainer = Trainer::new(self.shape, &mut random);
        let whole = vocabulary.corpus.paragraphs.iter();
        let mut paragraphs: Vec<_> = whole.flat_map(|tokens| tokens.chunks(MAX_TOKENS)).collect();
        let steps = self.epochs * paragraphs.len();
        let mut step = 0;
        for _ in 0..self.epochs {
            random.shuffle(&mut paragraphs);
            for paragraph in &paragraphs {
                self.report_each_tenth(step, steps, progress);
                let rate_scale = 1.0 - step as f32 / steps as f32;
                let neighbours = as_neighbours(paragraph, vocabulary, &mut random);
                for (index, token) in paragraph.iter().enumerate() {
                    let context = Context { words: &neighbours, index };
                    if let Some(example) = example_of(token.word as usize, context, &mut random) {
                        trainer.learn(example, rate_scale);
                    }
                }
                step += 1;
            }
        }
        trainer
    }

    fn report_each_tenth(&self, step: usize, steps: usize, progress: Progress) {
        let tenths_done = |step: usize| step * 10 / steps;
        if step > 0 && tenths_done(step) > tenths_done(step - 1) {
            progress(&format!("{}: {}%", self.name, step * 100 / steps));
        }
    }
}

/// The tokens as the decoder would see them, with the case of some hidden.
fn as_neighbours(
    paragraph: &[Occurrence],
    vocabulary: &Vocabulary,
    random: &mut Random,
) -> Vec<Neighbour> {
    let is_caseless = random.one_in(CASELESS_ODDS);
    let mut neighbours = Vec::with_capacity(paragraph.len());
    for token in paragraph {
        let is_hidden = is_caseless || random.one_in(BLANK_ODDS);
        let case = if is_hidden { Case::Hidden } else { token.case };
        // The networks do not read the symbol.
        neighbours.push(Neighbour { symbol: 0, row: vocabulary.rows[token.word as usize], case });
    }
    neighbours
}
