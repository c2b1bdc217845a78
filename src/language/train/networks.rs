//! The examples that the word network and the letter network learn from.

use super::Progress;
use super::corpus::WordCounts;
use super::learner::{Contest, Learner};
use super::rivals::Rivals;
use super::vocabulary::Vocabulary;
use crate::language::context::{Context, Cue, LETTER_NETWORK, WORD_NETWORK, letter_row};
use crate::language::network::Shape;
use crate::language::tokens::{BLANK, Case, Word};
use crate::random::Random;

/// One paragraph in this many is shown without its case.
const CASELESS: usize = 12;
/// The letter network learns from words seen at most this often, as unseen words resemble them.
const MAX_UNUSUAL_COUNT: u64 = 120;

/// Learns to tell a word from its rivals, and from words drawn at random.
pub fn word_network(vocabulary: &Vocabulary, rivals: &Rivals, progress: Progress) -> Learner {
    let words = &vocabulary.corpus.words;
    let total: f32 = words.iter().map(|word| word.in_text as f32).sum();
    // Words in doubt are shown more often, and the very commonest less.
    let shown = |word: usize| {
        let damping = (0.002 * total / words[word].in_text as f32).sqrt().min(1.0);
        ((rivals.doubt[word] + 0.08) * damping).min(1.0)
    };
    let chances: Vec<f32> = (0..words.len()).map(shown).collect();
    // With its frequency as a head start, the network learns only what the context adds.
    let starts: Vec<(u16, f32)> = (0..words.len())
        .map(|word| {
            (vocabulary.rows[word], (words[word].in_text as f32 * chances[word]).max(0.1).ln())
        })
        .collect();
    let mut recent = vec![0; 1 << 18];
    let mut seen = 0;

    let lesson = Lesson { name: "word network", shape: &WORD_NETWORK, epochs: 3 };
    lesson.run(vocabulary, progress, |learner, random, context, word, pace| {
        if random.fraction() >= chances[word] {
            return;
        }
        let size = recent.len();
        recent[seen % size] = vocabulary.rows[word];
        seen += 1;
        let mut contests: Vec<Contest> = Vec::new();
        let groups: Vec<&[usize]> = rivals.groups_of(word).collect();
        for _ in 0..groups.len().min(2) {
            let others = random.pick(&groups).iter().filter(|&&rival| rival != word);
            contests.push([&word].into_iter().chain(others).map(|&word| starts[word]).collect());
        }
        let strangers = (0..10).map(|_| recent[random.below(seen.min(size))]);
        contests.push(
            [vocabulary.rows[word]].into_iter().chain(strangers).map(|row| (row, 0.0)).collect(),
        );
        learner.learn(&context.word_inputs(), &contests, pace);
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
    let lesson = Lesson { name: "letter network", shape: &LETTER_NETWORK, epochs: 30 };
    lesson.run(vocabulary, progress, |learner, random, context, word, pace| {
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
            if pattern[other].is_ascii_lowercase() && random.one_in(20) {
                pattern = pattern.with(other, BLANK);
            }
        }
        let mut inputs = context.letter_inputs(&pattern, offset);
        if offset == 0 && context.at(0).case != Case::Upper {
            let mut cues = context.cues.to_vec();
            cues[context.index].case = Case::Hidden;
            inputs = Context { cues: &cues, ..context }.letter_inputs(&pattern, offset);
        }
        let letters = [truth].into_iter().chain((b'a'..=b'z').filter(|&letter| letter != truth));
        learner.learn(&inputs, &[letters.map(|letter| (letter_row(letter), 0.0)).collect()], pace);
    })
}

struct Lesson {
    name: &'static str,
    shape: &'static Shape,
    epochs: usize,
}

impl Lesson {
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
            vocabulary.corpus.paragraphs().flat_map(|uses| uses.chunks(400)).collect();
        let steps = self.epochs * paragraphs.len();
        let mut cues = Vec::new();
        for step in 0..steps {
            if step % paragraphs.len() == 0 {
                random.shuffle(&mut paragraphs);
            }
            if step > 0 && step * 10 % steps < 10 {
                progress(&format!("{}: {}%", self.name, step * 100 / steps));
            }
            let paragraph = paragraphs[step % paragraphs.len()];
            let is_caseless = random.one_in(CASELESS);
            cues.clear();
            cues.extend(paragraph.iter().map(|used| {
                let is_hidden = is_caseless || random.one_in(20);
                let case = if is_hidden { Case::Hidden } else { used.case };
                Cue { symbol: 0, row: vocabulary.rows[used.word as usize], case }
            }));
            let pace = 1.0 - step as f32 / steps as f32;
            for (index, used) in paragraph.iter().enumerate() {
                let context = Context { cues: &cues, index };
                teach(&mut learner, &mut random, context, used.word as usize, pace);
            }
        }
        learner
    }
}
