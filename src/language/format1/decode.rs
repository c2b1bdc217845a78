//! Decodes a snippet in three sweeps, each of which sees the others' best guesses so far: list each
//! blanked word's candidates, score them by trigrams, then rank those that are still open.

use super::candidates::{BlankedWord, Candidate};
use super::context::{self, Context, Neighbour};
use super::lexicon::Entry;
use super::tables::Tables;
use crate::cancel::{Cancel, Cancelled};
use crate::language::model::{Choice, Reading};
use crate::language::text::{BLANK, Case, Snippet};

/// The chance given to a common word that no other candidate comes near.
const UNRIVALLED: f32 = 0.9998;

/// A reading for each word with blanks. `propose` lists the candidates for a token, and `rank` gives
/// a word's finalists their probabilities.
pub fn decode(
    tables: &Tables,
    snippet: &Snippet,
    cancel: &Cancel,
    propose: impl Fn(&Tables, &Snippet, usize) -> BlankedWord,
    mut rank: impl FnMut(&BlankedWord, Context) -> Vec<f32>,
) -> Result<Vec<Reading>, Cancelled> {
    let mut words = Vec::with_capacity(snippet.tokens.len());
    let mut blanked = Vec::new();
    for (index, token) in snippet.tokens.iter().enumerate() {
        cancel.check()?;
        let word = snippet.word(index);
        let entry = if word.contains(&BLANK) {
            blanked.push_mut(propose(tables, snippet, index)).best().entry
        } else {
            tables.lexicon.common(word).unwrap_or_else(|| Entry::uncommon(word, 0.0, Case::Hidden))
        };
        words.push(Neighbour::new(&entry, token.case));
    }

    for word in blanked.iter_mut().filter(|word| word.candidates.len() > 1) {
        cancel.check()?;
        word.weigh(tables, Context { words: &words, index: word.index });
        words[word.index] = Neighbour::new(&word.best().entry, words[word.index].case);
    }

    let mut readings = Vec::with_capacity(blanked.len());
    for mut word in blanked {
        cancel.check()?;
        let context = Context { words: &words, index: word.index };
        if !word.is_settled() {
            word.weigh(tables, context);
            word.keep_finalists();
        }
        let chances = if word.is_settled() { vec![UNRIVALLED] } else { rank(&word, context) };
        let best = &word.candidates[first_highest(&chances[..word.candidates.len()])];
        words[word.index] = Neighbour::new(&best.entry, words[word.index].case);
        let choices = word.candidates.iter().zip(chances).map(choice);
        readings.push(Reading::new(word.index, choices.collect()));
    }
    Ok(readings)
}

/// Goes from the left, and takes for each token the candidate that best follows those before it.
pub fn log_probability(tables: &Tables, phrase: &Snippet) -> f32 {
    let (mut total, mut history) = (0.0, Vec::new());
    for index in 0..phrase.tokens.len() {
        let score = |&Candidate { entry, prior, .. }: &Candidate| {
            let mut score = prior + context::follows(&tables.trigrams, &history, entry.symbol);
            if index > 0 && entry.is_common() {
                score += tables.trigrams.unigram(entry.symbol.into()) - entry.frequency;
            }
            score
        };
        let candidates = BlankedWord::new(tables, phrase, index).candidates;
        let scores: Vec<f32> = candidates.iter().map(score).collect();
        let best = first_highest(&scores);
        total += scores[best];
        history.push(candidates[best].entry.symbol);
    }
    total
}

fn first_highest(values: &[f32]) -> usize {
    (0..values.len()).min_by(|&a, &b| values[b].total_cmp(&values[a])).unwrap_or(0)
}

fn choice((Candidate { word, entry, .. }, probability): (&Candidate, f32)) -> Choice {
    Choice { word: *word, habit: entry.habit, is_common: entry.is_common(), probability }
}
