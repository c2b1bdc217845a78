//! A cache language model: the n-gram counts of a long text itself, which revise its guesses.
//!
//! Most of a book's words are whole, and they show its names, its turns of phrase, and how far it
//! is from the training text. A novel has `said he` and `I` where Wikipedia hardly does. So each
//! choice is raised by its *lift*, the log of its count in the text over the expected count: alone,
//! in this case, and beside these neighbours.

use super::context::TRIGRAM_NEIGHBOURS;
use super::reading::{Choice, Reading};
use super::text_counts::{EDGE, Id, TextCounts, UNKNOWN};
use crate::cancel::{Cancel, Cancelled};
use crate::language::maths::softmax;
use crate::language::tables::lexicon::{Entry, Lexicon, MAX_PROBED_BLANKS, spellings};
use crate::language::text::{Case, LONGEST_PASSAGE, Snippet, Token, blanks};

/// The weights of the lifts, as fitted on two novels and the dev snippets.
const FREQUENCY_WEIGHT: f32 = 0.2;
const SHARE_WEIGHT: f32 = 0.45;
const CASE_WEIGHT: f32 = 0.55;
const BIGRAM_WEIGHT: f32 = 0.5;
const TRIGRAM_WEIGHT: f32 = 0.4;
/// Additive smoothing of a count and of its expectation.
const PSEUDOCOUNT: f32 = 0.15;
/// The model's habit for a word counts as so many uses in the text.
const CASE_PSEUDOCOUNT: f32 = 2.0;
/// Neither case is ever certain. These limit the chance of a capital by the model's habit, and by the
/// text's.
const LEAST_USUAL_CAPITAL: f32 = 0.01;
const MOST_USUAL_CAPITAL: f32 = 0.99;
const MOST_CAPITAL_HERE: f32 = 0.9999;
/// A word that only the text proposes starts with this much of what the model left for other words.
const PROPOSAL_SHARE: f32 = 0.25;
/// Keeps what is left above 0, whatever the rounding.
const MIN_LEFTOVER: f32 = 1e-6;
/// The log frequency of a word that the model has never seen.
const UNSEEN: f32 = -20.0;
/// The cache's weight goes from 0 to 1 as the text's divergence goes from the first to the second.
const WIKIPEDIA_DIVERGENCE: f32 = 0.12;
const NOVEL_DIVERGENCE: f32 = 0.2;

pub struct CacheModel<'a> {
    lexicon: &'a Lexicon<'a>,
    counts: TextCounts,
    /// From 0 to 1. On text like the training text, the model's far larger counts know better.
    weight: f32,
}

/// The words at the distances of [`TRIGRAM_NEIGHBOURS`].
type Neighbours = [Id; 4];

impl<'a> CacheModel<'a> {
    /// Nothing for a text of one passage, where the match model gives the same evidence.
    pub fn read(
        text: &str,
        lexicon: &'a Lexicon,
        cancel: &Cancel,
    ) -> Result<Option<Self>, Cancelled> {
        if text.len() <= LONGEST_PASSAGE {
            return Ok(None);
        }
        let counts = TextCounts::of(text, lexicon, cancel)?;
        let excess = counts.divergence() - WIKIPEDIA_DIVERGENCE;
        let weight = (excess / (NOVEL_DIVERGENCE - WIKIPEDIA_DIVERGENCE)).clamp(0.0, 1.0);
        Ok(Some(Self { lexicon, counts, weight }))
    }

    /// Renormalises each reading over its choices and the text's words that fit.
    pub fn revise(&self, snippet: &Snippet, readings: &mut [Reading]) {
        // Each token, or for one with blanks the best guess so far.
        let mut ids: Vec<Id> =
            (0..snippet.tokens.len()).map(|index| self.counts.id(snippet.word(index))).collect();
        for reading in readings.iter() {
            ids[reading.index] = self.counts.id(&reading.choices[0].word);
        }
        for reading in readings {
            let index = reading.index;
            let neighbours = TRIGRAM_NEIGHBOURS.map(|distance| {
                let id = index.checked_add_signed(distance).and_then(|other| ids.get(other));
                id.copied().unwrap_or(EDGE)
            });
            let mut choices = std::mem::take(&mut reading.choices);
            let listed: f32 = choices.iter().map(|choice| choice.probability).sum();
            let leftover = (1.0 - listed).max(MIN_LEFTOVER);
            self.propose(snippet.word(index), leftover * PROPOSAL_SHARE, &mut choices);
            self.rescore(&snippet.tokens[index], neighbours, leftover, &mut choices);
            *reading = Reading::new(index, choices);
            ids[index] = self.counts.id(&reading.choices[0].word);
        }
    }

    /// Adds the text's own words that fit: mostly names, which the model may never have seen.
    fn propose(&self, pattern: &[u8], probability: f32, choices: &mut Vec<Choice>) {
        if blanks(pattern).count() > MAX_PROBED_BLANKS {
            return;
        }
        for word in spellings(pattern, |key| self.counts.has_key(key)) {
            let entry = self.entry(&word);
            // The model knows a common word and has turned it down, so only the cache speaks for it.
            let probability =
                if entry.is_common() { self.weight * probability } else { probability };
            if probability > 0.0 && choices.iter().all(|listed| listed.word != word) {
                choices.push(Choice::new(word, &entry, probability));
            }
        }
    }

    /// `leftover` is the probability of all the words that are not among the choices.
    fn rescore(
        &self,
        token: &Token,
        neighbours: Neighbours,
        leftover: f32,
        choices: &mut [Choice],
    ) {
        let ids: Vec<Id> = choices.iter().map(|choice| self.counts.id(&choice.word)).collect();
        let count_of_all: f32 = ids.iter().map(|&id| self.counts.of_word(id)).sum();
        let is_contested = self.weight > 0.0 && choices.len() > 1;

        let mut scores = Vec::with_capacity(choices.len() + 1);
        for (choice, id) in choices.iter_mut().zip(ids) {
            let count = self.counts.of_word(id);
            let expected = self.counts.tokens * self.entry(&choice.word).frequency.exp();
            let frequency_lift = lift(count, expected);
            let case_lift = self.adopt_habit(id, choice, token);
            let mut score = choice.probability.ln();
            // The model has next to no count of an uncommon word, so the text's counts in full.
            if !choice.is_common {
                score += frequency_lift;
            }
            if is_contested {
                let share_lift = lift(count, count_of_all * choice.probability);
                let lifts = FREQUENCY_WEIGHT * frequency_lift
                    + SHARE_WEIGHT * share_lift
                    + CASE_WEIGHT * case_lift
                    + self.context_lift(neighbours, id);
                score += self.weight * lifts;
            }
            scores.push(score);
        }
        scores.push(leftover.ln());

        softmax(&mut scores);
        for (choice, probability) in choices.iter_mut().zip(scores) {
            choice.probability = probability;
        }
    }

    /// Gives a choice the text's habit of capitals. Returns how much that lifts the token's own case.
    fn adopt_habit(&self, id: Id, choice: &mut Choice, token: &Token) -> f32 {
        let word = self.counts.word(id);
        let capitals = word.capital as f32;
        let uses = word.lower as f32 + capitals;
        // The chance of a capital by the model, and then by this text.
        let usual = choice.habit.capital.exp().clamp(LEAST_USUAL_CAPITAL, MOST_USUAL_CAPITAL);
        let smoothed = (capitals + CASE_PSEUDOCOUNT * usual) / (uses + CASE_PSEUDOCOUNT);
        let here = smoothed.min(MOST_CAPITAL_HERE);
        if uses > 0.0 {
            choice.habit.capital = here.ln();
        }
        match token.case {
            _ if token.starts_sentence => 0.0,
            Case::Lower => ((1.0 - here) / (1.0 - usual)).ln(),
            Case::Capital => (here / usual).ln(),
            Case::Upper | Case::Hidden => 0.0,
        }
    }

    /// The weighted lifts of the two bigrams and the three trigrams that the word would be in.
    fn context_lift(&self, neighbours: Neighbours, word: Id) -> f32 {
        if word == UNKNOWN {
            return 0.0;
        }
        let [two_before, before, after, two_after] = neighbours;
        let bigrams = self.bigram_lift(before, word) + self.bigram_lift(word, after);
        let trigrams = self.trigram_lift(two_before, before, word)
            + self.trigram_lift(before, word, after)
            + self.trigram_lift(word, after, two_after);
        BIGRAM_WEIGHT * bigrams + TRIGRAM_WEIGHT * trigrams
    }

    /// A bigram is expected as often as its words would meet by chance.
    fn bigram_lift(&self, first: Id, second: Id) -> f32 {
        let counts = &self.counts;
        let expected = counts.of_word(first) * counts.of_word(second) / counts.tokens;
        lift(counts.of_ngram(&[first, second]), expected)
    }

    /// A trigram is expected as often as its two bigrams would meet by chance, at their shared word.
    fn trigram_lift(&self, first: Id, middle: Id, last: Id) -> f32 {
        let counts = &self.counts;
        let pairings = counts.of_ngram(&[first, middle]) * counts.of_ngram(&[middle, last]);
        if pairings == 0.0 {
            return 0.0;
        }
        lift(counts.of_ngram(&[first, middle, last]), pairings / counts.of_word(middle))
    }

    fn entry(&self, word: &[u8]) -> Entry {
        let known = self.lexicon.common(word).or_else(|| self.lexicon.rare(word));
        known.unwrap_or_else(|| Entry::uncommon(word, UNSEEN, Case::Hidden))
    }
}

fn lift(count: f32, expected: f32) -> f32 {
    ((count + PSEUDOCOUNT) / (expected + PSEUDOCOUNT)).ln()
}
