//! The examples that the word network and the letter network learn from.

use super::Progress;
use super::confusable::Confusable;
use super::corpus::WordCounts;
use super::learner::{Learner, Lineup};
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
/// A word with more than this share of the text is shown less often than it occurs.
const VERY_COMMON: f32 = 0.002;
/// The chance that a word is shown though no blank makes it ambiguous.
const LEAST_SHOWN: f32 = 0.08;
/// How many words drawn at random stand beside the right one.
const STRANGERS: usize = 10;
/// The letter network learns from words seen at most this often, as unseen words resemble them.
const MAX_UNUSUAL_COUNT: u64 = 120;

/// Learns to tell a word from those that it can be confused with, and from words drawn at random.
pub fn word_network(
    vocabulary: &Vocabulary,
    confusable: &Confusable,
    progress: Progress,
) -> Learner {
    let words = &vocabulary.corpus.words;
    let total: f32 = words.iter().map(|word| word.in_text as f32).sum();
    // Ambiguous words are shown more often, and the very commonest less.
    let shown = |word: usize| {
        let damping = (VERY_COMMON * total / words[word].in_text as f32).sqrt().min(1.0);
        ((confusable.ambiguity[word] + LEAST_SHOWN) * damping).min(1.0)
    };
    let chances: Vec<f32> = (0..words.len()).map(shown).collect();
    // With its frequency as a head start, the network learns only what the context adds.
    let starts: Vec<(u16, f32)> = (0..words.len())
        .map(|word| {
            (vocabulary.rows[word], (words[word].in_text as f32 * chances[word]).max(0.1).ln())
        })
        .collect();
    // The rows last shown, from which strangers are drawn as often as they occur.
    let mut recent = vec![0; 1 << 18];
    let mut seen = 0;

    let schedule = Schedule { name: "word network", shape: &WORD_NETWORK, epochs: 3 };
    schedule.run(vocabulary, progress, |learner, random, context, word, pace| {
        if random.fraction() >= chances[word] {
            return;
        }
        let size = recent.len();
        recent[seen % size] = vocabulary.rows[word];
        seen += 1;
        let mut lineups: Vec<Lineup> = Vec::new();
        let groups: Vec<&[usize]> = confusable.groups_of(word).collect();
        for _ in 0..groups.len().min(2) {
            let others = random.pick(&groups).iter().filter(|&&other| other != word);
            lineups.push([&word].into_iter().chain(others).map(|&word| starts[word]).collect());
        }
        let strangers = (0..STRANGERS).map(|_| recent[random.below(seen.min(size))]);
        lineups.push(
            [vocabulary.rows[word]].into_iter().chain(strangers).map(|row| (row, 0.0)).collect(),
        );
        learner.learn(context.word_inputs(), lineups, pace);
    })
}

/// Learns the hidden letter of an unusual word.
pub fn letter_network(vocabulary: &Vocabulary, progress: Progress) -> Learner {
    let words = &vocabulary.corpus.words;
    let chance = |word: &WordCounts| match word.total() {
        count @ ..=MAX_UNUSUAL_COUNT => (3.0 / count as f32).sqrt(),
        _ => 0.0,
    };
    let chances: Vec<f32> = words.iter().map(chance).collect();
    let schedule = Schedule { name: "letter network", shape: &LETTER_NETWORK, epochs: 30 };
    schedule.run(vocabulary, progress, |learner, random, context, word, pace| {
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
        learner.learn(
            inputs,
            vec![letters.map(|letter| (letter_row(letter), 0.0)).collect()],
            pace,
        );
    })
}

struct Schedule {
    name: &'static str,
    shape: &'static Shape,
    /// How many times it goes through the corpus.
    epochs: usize,
}

impl Schedule {
    /// Offers `teach` every word of the corpus in its context, once in each epoch.
    fn run(
        &self,
        vocabulary: &Vocabulary,
        progress: Progress,
        mut teach: impl FnMut(&mut Learner, &mut Random, Context, usize, f32),
    ) -> Learner {
        let mut random = Random::new(0);
        let mut learner = Learner::new(self.shape, &mut random);
        let mut paragraphs: Vec<_> =
            vocabulary.corpus.paragraphs.iter().flat_map(|uses| uses.chunks(400)).collect();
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
            neighbours.extend(paragraph.iter().map(|used| {
                let is_hidden = is_caseless || random.one_in(BLANK_ODDS);
                let case = if is_hidden { Case::Hidden } else { used.case };
                Neighbour { symbol: 0, row: vocabulary.rows[used.word as usize], case }
            }));
            let pace = 1.0 - step as f32 / steps as f32;
            for (index, used) in paragraph.iter().enumerate() {
                let context = Context { words: &neighbours, index };
                teach(&mut learner, &mut random, context, used.word as usize, pace);
            }
        }
        learner
    }
}
