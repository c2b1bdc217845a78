//! A cache language model: the n-gram counts of a long text itself, which revise its guesses.
//!
//! Most of a book's words are whole, and they show its names, its turns of phrase, and how far it
//! is from the training text. A novel has `said he` and `I` where Wikipedia hardly does. So each
//! choice is raised by its *lift*, the log of its count in the text over the expected count: alone,
//! in this case, and beside these neighbours.

use hashbrown::{HashMap, HashSet};

use super::context::join;
use super::reading::{Choice, Reading};
use crate::cancel::{Cancel, Cancelled};
use crate::language::maths::softmax;
use crate::language::maths::table::key_of;
use crate::language::tables::lexicon::{Entry, Lexicon, MAX_PROBED_BLANKS, spellings};
use crate::language::text::{
    BLANK, Case, LONGEST_PASSAGE, Snippet, Token, blanks, is_letter, passages,
};

/// The weights of the lifts, as fitted on two novels and the dev snippets. That of an uncommon
/// word's frequency is 1 in any text, since the model has next to no count of it.
const FREQUENCY_WEIGHT: f32 = 0.2;
const SHARE_WEIGHT: f32 = 0.45;
const CASE_WEIGHT: f32 = 0.55;
const BIGRAM_WEIGHT: f32 = 0.5;
const TRIGRAM_WEIGHT: f32 = 0.4;
/// Additive smoothing of a count and of its expectation.
const PSEUDOCOUNT: f32 = 0.15;
/// The model's habit for a word counts as so many uses in the book.
const CASE_PSEUDOCOUNT: f32 = 2.0;
/// A word that only the book proposes starts with this much of what the model left for other words.
const PROPOSAL_SHARE: f32 = 0.25;
/// Keeps that share above 0, whatever the rounding.
const MIN_LEFTOVER: f32 = 1e-6;
/// The log frequency of a word that the model has never seen.
const UNSEEN: f32 = -20.0;
/// Words from this frequency on show a text's style.
const STYLE_WORD: f32 = 1e-5;
/// The cache's weight goes from 0 to 1 as their excess goes from Wikipedia's to a novel's.
const DIVERGENCE: [f32; 2] = [0.12, 0.2];
/// Bounds the memory, and is several times the vocabulary of a long novel.
const MAX_WORDS: usize = 1 << 17;
/// A longer passage that comes again is a copy, and no further evidence.
const LONGEST_REPEAT: usize = 100;

/// A word's place in [`CacheModel::counts`].
type Id = u64;
/// Any word that has blanks, or that the book lacks. It is never counted.
const UNKNOWN: Id = 0;
/// Before and after a passage.
const EDGE: Id = 1;

pub struct CacheModel<'a> {
    lexicon: &'a Lexicon<'a>,
    ids: HashMap<u64, Id>,
    counts: Vec<WordCounts>,
    /// How often each bigram and trigram of whole words occurs.
    ngrams: HashMap<u64, u32>,
    /// How many tokens are whole.
    length: f32,
    /// From 0 to 1. On text like the training text, the model's far larger counts know better.
    weight: f32,
}

#[derive(Clone, Copy, Default)]
struct WordCounts {
    count: u32,
    /// In the middle of a sentence: in lower case, and with a capital.
    cases: [u32; 2],
    /// Its share of the training text, if it is common.
    frequency: f32,
}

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
        let (ids, ngrams) = (HashMap::new(), HashMap::new());
        let counts = vec![WordCounts::default(); EDGE as usize + 1];
        let mut cache = Self { lexicon, ids, counts, ngrams, length: 0.0, weight: 0.0 };
        let mut seen = HashSet::new();
        for passage in passages(text).filter(|&p| p.len() <= LONGEST_REPEAT || seen.insert(p)) {
            cancel.check()?;
            cache.add(&Snippet::new(passage));
        }
        let words = cache.counts[EDGE as usize + 1..].iter().map(|counts| counts.count);
        cache.length = words.sum::<u32>().max(1) as f32;
        let [low, high] = DIVERGENCE;
        cache.weight = ((cache.divergence() - low) / (high - low)).clamp(0.0, 1.0);
        Ok(Some(cache))
    }

    /// Renormalises each reading over its choices and the text's words that fit.
    pub fn revise(&self, snippet: &Snippet, readings: &mut [Reading]) {
        let mut ids: Vec<Id> =
            (0..snippet.tokens.len()).map(|at| self.id(snippet.word(at))).collect();
        readings.iter().for_each(|word| ids[word.index] = self.id(&word.choices[0].word));
        for reading in readings {
            let index = reading.index;
            let at = |distance| index.checked_add_signed(distance).and_then(|at| ids.get(at));
            let neighbours = [-2, -1, 1, 2].map(|distance| *at(distance).unwrap_or(&EDGE));
            let choices = std::mem::take(&mut reading.choices);
            *reading = Reading::new(index, self.rescore(snippet, index, neighbours, choices));
            ids[index] = self.id(&reading.choices[0].word);
        }
    }

    fn rescore(
        &self,
        snippet: &Snippet,
        index: usize,
        neighbours: [Id; 4],
        mut choices: Vec<Choice>,
    ) -> Vec<Choice> {
        let (token, weight) = (&snippet.tokens[index], self.weight);
        let none =
            (1.0 - choices.iter().map(|choice| choice.probability).sum::<f32>()).max(MIN_LEFTOVER);
        self.propose(snippet.word(index), none * PROPOSAL_SHARE, &mut choices);
        let ids: Vec<Id> = choices.iter().map(|choice| self.id(&choice.word)).collect();
        let fitting: f32 = ids.iter().map(|&id| self.count(&[id])).sum();
        let is_contested = weight > 0.0 && choices.len() > 1;
        let score = |(choice, &id): (&mut Choice, &Id)| {
            let count = self.count(&[id]);
            let frequency = lift(count, self.length * self.entry(&choice.word).frequency.exp());
            let case = self.adopt_habit(id, choice, token);
            let mut score =
                choice.probability.ln() + if choice.is_common { 0.0 } else { frequency };
            if is_contested {
                score += weight
                    * (FREQUENCY_WEIGHT * frequency
                        + SHARE_WEIGHT * lift(count, fitting * choice.probability)
                        + CASE_WEIGHT * case
                        + self.context(neighbours, id));
            }
            score
        };
        let mut shares: Vec<f32> =
            choices.iter_mut().zip(&ids).map(score).chain([none.ln()]).collect();
        softmax(&mut shares);
        choices.iter_mut().zip(shares).for_each(|(choice, share)| choice.probability = share);
        choices
    }

    /// Capitalises a choice as the book does, and gives the lift that this is for the token's case.
    fn adopt_habit(&self, id: Id, choice: &mut Choice, token: &Token) -> f32 {
        let [lower, capital] = self.counts[id as usize].cases.map(|counts| counts as f32);
        let usual = choice.habit.capital.exp().clamp(0.01, 0.99);
        let here = (capital + CASE_PSEUDOCOUNT * usual) / (lower + capital + CASE_PSEUDOCOUNT);
        let here = here.min(0.9999);
        if lower + capital > 0.0 {
            choice.habit.capital = here.ln();
        }
        match token.case {
            Case::Lower if !token.starts_sentence => ((1.0 - here) / (1.0 - usual)).ln(),
            Case::Capital if !token.starts_sentence => (here / usual).ln(),
            _ => 0.0,
        }
    }

    /// Adds the book's own words that fit: mostly names, which the model may never have seen.
    fn propose(&self, pattern: &[u8], probability: f32, choices: &mut Vec<Choice>) {
        if blanks(pattern).count() > MAX_PROBED_BLANKS {
            return;
        }
        for word in spellings(pattern, |key| self.ids.contains_key(&key)) {
            let entry @ Entry { habit, .. } = self.entry(&word);
            // The model has already turned a common word down.
            let is_common = entry.is_common();
            let probability = if is_common { self.weight * probability } else { probability };
            if probability > 0.0 && choices.iter().all(|listed| listed.word != word) {
                choices.push(Choice { word, habit, is_common, probability });
            }
        }
    }

    /// For `c` in `a b c d e`. An n-gram is expected as often as its two overlapping parts imply.
    fn context(&self, [a, b, d, e]: [Id; 4], c: Id) -> f32 {
        if c == UNKNOWN {
            return 0.0;
        }
        let (before, after) = (self.count(&[b, c]), self.count(&[c, d]));
        let pair =
            |count, other| lift(count, self.count(&[other]) * self.count(&[c]) / self.length);
        let triple = |ngram: [Id; 3], pairs: f32| match pairs > 0.0 {
            true => lift(self.count(&ngram), pairs / self.count(&ngram[1..2])),
            false => 0.0,
        };
        let beside =
            |pair: f32, other: [Id; 2]| if pair > 0.0 { pair * self.count(&other) } else { 0.0 };
        let triples = triple([a, b, c], beside(before, [a, b]))
            + triple([b, c, d], before * after)
            + triple([c, d, e], beside(after, [d, e]));
        BIGRAM_WEIGHT * (pair(before, b) + pair(after, d)) + TRIGRAM_WEIGHT * triples
    }

    /// How often the book has an n-gram of one to three words.
    fn count(&self, ngram: &[Id]) -> f32 {
        match ngram {
            [id] => self.counts[*id as usize].count as f32,
            _ => ngram_key(ngram).and_then(|key| self.ngrams.get(&key)).map_or(0.0, |&n| n as f32),
        }
    }

    fn add(&mut self, snippet: &Snippet) {
        let mut ids = vec![EDGE];
        for (index, token) in snippet.tokens.iter().enumerate() {
            let id = self.intern(snippet.word(index));
            let follows_word =
                index > 0 && snippet.written(index - 1).starts_with(|c| is_letter(c) || c == ',');
            if id != UNKNOWN && follows_word && token.case != Case::Hidden {
                self.counts[id as usize].cases[usize::from(token.case.starts_upper())] += 1;
            }
            ids.push(id);
        }
        ids.extend([EDGE, UNKNOWN]);
        for ngram in ids.array_windows::<3>().filter(|ngram| ngram[0] != UNKNOWN) {
            self.counts[ngram[0] as usize].count += 1;
            for key in [&ngram[..2], ngram].into_iter().filter_map(ngram_key) {
                *self.ngrams.entry(key).or_default() += 1;
            }
        }
    }

    fn intern(&mut self, word: &[u8]) -> Id {
        let id = self.id(word);
        if id != UNKNOWN || word.contains(&BLANK) || self.counts.len() == MAX_WORDS {
            return id;
        }
        let frequency = self.lexicon.common(word).map_or(0.0, |entry| entry.frequency.exp());
        self.counts.push(WordCounts { frequency, ..WordCounts::default() });
        *self.ids.entry(key_of(word)).or_insert(self.counts.len() as Id - 1)
    }

    /// The share of the tokens by which the words of style are over twice as common as in training,
    /// less what chance would give.
    fn divergence(&self) -> f32 {
        let of_word = |counts: &WordCounts| {
            let count = counts.count as f32;
            (count - 2.0 * self.length * counts.frequency - count.sqrt()).max(0.0)
        };
        self.counts.iter().filter(|counts| counts.frequency > STYLE_WORD).map(of_word).sum::<f32>()
            / self.length
    }

    fn id(&self, word: &[u8]) -> Id {
        self.ids.get(&key_of(word)).copied().unwrap_or(UNKNOWN)
    }

    fn entry(&self, word: &[u8]) -> Entry {
        let known = self.lexicon.common(word).or_else(|| self.lexicon.rare(word));
        known.unwrap_or_else(|| Entry::uncommon(word, UNSEEN, Case::Hidden))
    }
}

fn ngram_key(ngram: &[Id]) -> Option<u64> {
    (!ngram.contains(&UNKNOWN)).then(|| ngram.iter().copied().fold(0, join))
}

fn lift(count: f32, expected: f32) -> f32 {
    ((count + PSEUDOCOUNT) / (expected + PSEUDOCOUNT)).ln()
}
